#include "stage/features/action/schema.h"
#include "ui/director.h"

namespace hitmark::test {

namespace {

const std::string actingSet = R"(<wall points="-5 0 -4; 5 0 -4"><door id="door" position="0 0 -4"/></wall>
    <actor id="chair" model="chair" position="-3 0 0"/><actor id="stool" model="stool" position="-3 0 2.5"/>
    <actor id="table" model="table" position="3 0 -1"/><actor id="bottle" model="bottle" position="3 0.75 -0.75"/>
    <actor id="ben" model="man" position="3 0 2.5"/>)";

constexpr Vec3 onChair(-3, 0.45, 0);
constexpr Vec3 onBottle(3, 0.85, -0.75);
constexpr Vec3 onBen(3, 1.2, 2.5);

/// Ada is selected, and has `steps` after her first mark.
struct ActingStudio : Director {
    explicit ActingStudio(const std::string& steps = "", const std::string& more = "")
        : Director(actingSet + R"(<actor id="ada" model="woman">)" +
                   (steps.empty() ? "" : R"(<path><AP id="start" p0="0 0 0"/>)" + steps + "</path>") + "</actor>" +
                   more) {
        viewport.controller().orbit = {{0, 0.5, 0}, 0.1, 0.6, 12};
        select("ada");
    }

    void select(const std::string& id) { editor.selection().select(uidOf(editor.scene(), id)); }
    Vec3 spotOf(const std::string& step) const { return placeOf(editor.stage(), "ada", when(step)); }
    bool has(const std::string& text) const { return contains(xml(), text); }
};

} // namespace

TEST_CASE("A right click offers just what can be done with a thing", "[ui][acting]") {
    ActingStudio studio;
    const auto verbsAt = [&](const Vec3& point) { return studio.rightClick(point).join(", ").toStdString(); };
    CHECK(verbsAt(onChair) == "Sit on chair, Start Seated on chair, Other Commands…");
    CHECK(verbsAt({0, 1.2, -4}) == "Open door, Other Commands…");
    CHECK(verbsAt(onBottle) == "Take bottle, Other Commands…");
    CHECK(verbsAt(onBen) == "Shake hands with ben, Hug ben, Punch ben, Kick ben, Shove ben, Other Commands…");
    CHECK(studio.history.count() == 0);

    // With nothing in her hand, a table has only its own commands.
    CHECK(studio.rightClick({3.5, 0.75, -1.2}).contains("Delete"));
    CHECK(studio.editor.selection().primary() == uidOf(studio.editor.scene(), "table"));
}

TEST_CASE("From above, a right click on someone who stands on a mark is for the person", "[ui][acting]") {
    ActingStudio studio("", R"(<actor id="cy" model="man"><path><AP p0="-1 0 2"/><AP p0="-1 0 3.5"/></path></actor>
        <actor id="cab" model="car" position="6 0 3"/>)");
    studio.viewport.controller().orbit = {{0, 0.5, 0}, 0, 1.55, 16};
    CHECK(studio.rightClick({-1, 0, 2}).contains("Hug cy"));
    const QStringList forCar = studio.rightClick({6, 1, 3});
    CHECK((forCar.contains("Get into cab") && forCar.contains("Start Seated in cab")));
}

TEST_CASE("One click does an action and shows its beat, and one undo takes it back", "[ui][acting]") {
    ActingStudio studio;
    const std::string before = studio.xml();
    studio.rightClick(onBottle, "Take bottle");
    CHECK(studio.editor.time() == Approx(studio.when("ada.take.beat")).margin(0.03));
    studio.rightClick(onBen, "Give bottle to ben");
    studio.rightClick({0, 1.2, -4}, "Open door");
    studio.rightClick(onChair, "Sit on chair");
    INFO(studio.xml());
    CHECK(problemsOf(studio.editor.stage()).empty());
    CHECK(studio.when("ada.give.beat") < studio.when("ada.open"));
    CHECK(studio.when("ada.open.beat") < studio.when("ada.sit"));
    for (int i = 0; i < 4; ++i) {
        studio.press("Ctrl+Z");
    }
    CHECK(studio.xml() == before);
}

TEST_CASE("The verbs are in the palette, and Pick Up or Take makes an action", "[ui][acting]") {
    ActingStudio studio;
    const auto chooseFromList = [&](const QString& entry) {
        QStringList entries;
        studio.withDialog([&] { studio.press("Return"); },
                          [&](QWidget& menu) { entries = Director::chooseEntry(menu, entry); });
        return entries;
    };
    studio.withDialog([&] { studio.press("Ctrl+K"); },
                      [](QWidget& palette) {
                          QTest::keyClicks(palette.findChild<QLineEdit*>(), "sit");
                          QTest::keyClick(palette.findChild<QLineEdit*>(), Qt::Key_Return);
                      });
    CHECK(chooseFromList("Sit on stool") == QStringList{"Sit on chair", "Sit on stool"});
    CHECK(studio.has(R"(<sit id="sit" target="stool"/>)"));

    studio.run("pickUp");
    chooseFromList("Take bottle");
    studio.run("putDown");
    chooseFromList("Put bottle on chair");
    CHECK(studio.has(R"(<take id="take" target="bottle"/>)"));
    CHECK(studio.has(R"(<put id="put" item="bottle" target="chair"/>)"));
    CHECK(!studio.has("<attach"));
    CHECK(problemsOf(studio.editor.stage()).empty());
}

TEST_CASE("The first action of someone with no path waits for a typed tie", "[ui][acting]") {
    ActingStudio studio("", R"(<say id="ask" actor="ben" text="Would you bring me that bottle?" start="4"/>)");
    studio.goTo("ask.end");
    studio.rightClick(onBottle, "Take bottle");
    CHECK(studio.has(R"(until="ask.end")"));
    CHECK(studio.when("ada.take.beat") > studio.when("ask.end"));
}

TEST_CASE("A new line starts at the selected action or at a typed tie, whichever was chosen later", "[ui][acting]") {
    ActingStudio studio(R"(<sit id="down" target="chair"/>)", R"(<cue id="bell" time="9"/>)");
    const bool typesLast = GENERATE(true, false);
    if (!typesLast) {
        studio.goTo("bell");
    }
    studio.editor.selection().select(uidOf(studio.editor.scene(), "down"));
    if (typesLast) {
        studio.goTo("bell");
    }
    studio.press("Y");
    QTest::keyClicks(QApplication::focusWidget(), "Ada: Who is there?");
    studio.press("Return");
    QTest::keyClicks(QApplication::focusWidget(), "Ada: Anyone?");
    studio.press("Return");
    CHECK(studio.has(R"(start="bell")") == typesLast);
    CHECK(studio.has(R"(start="ada.down.beat")") != typesLast);
}

TEST_CASE("Stand Up at a typed tie comes then, after what is done in the seat", "[ui][acting]") {
    ActingStudio studio(
        "", R"(<actor id="desk" model="table" position="8 0 0"/><actor id="pew" model="chair" position="8 0 -0.7"/>
        <actor id="cup" model="mug" position="8 0.75 -0.25"/><cue id="bell" time="9"/>
        <actor id="cy" model="man"><path><sit target="pew"/><take id="get" target="cup"/></path></actor>)");
    studio.editor.selection().select(uidOf(studio.editor.scene(), "cy"));
    studio.goTo("bell");
    studio.run("standUp");
    CHECK(studio.when("cy.get.beat") < 3);
    CHECK(studio.when("cy.stand.beat") == Approx(10.5).margin(1));
}

TEST_CASE("The timeline says that a car is sat in", "[ui][acting]") {
    ActingStudio studio(R"(<sit target="cab"/>)", R"(<actor id="cab" name="Taxi" model="car" position="0 0 6"/>)");
    const std::vector<TimelineRow>& rows = studio.find<ui::TimelineView>().controller().rows();
    const auto row = std::ranges::find(rows, QString("Actions"), &TimelineRow::label);
    REQUIRE(row != rows.end());
    CHECK(row->items.at(0).label == "sit in Taxi");
}

TEST_CASE("An action is a block on the timeline, which is pinned, held and tied to by dragging", "[ui][acting]") {
    ActingStudio studio(R"(<sit id="down" target="chair"/>)", R"(<cue id="bell" time="1"/><cue id="end" time="12"/>)");
    auto& timeline = studio.find<ui::TimelineView>();
    const std::vector<TimelineRow>& rows = timeline.controller().rows();
    const auto row = std::ranges::find(rows, QString("Actions"), &TimelineRow::label);
    REQUIRE(row != rows.end());
    CHECK(row->items.at(0).label == "sit on chair");
    CHECK(row->items.at(0).beat == studio.when("ada.down.beat"));

    studio.drag(timeline, studio.rowPixel("Cues", 1), studio.rowPixel("Actions", studio.when("ada.down.beat")));
    CHECK(studio.has(R"(<cue id="bell" time="ada.down.beat"/>)"));
    studio.drag(timeline, studio.rowPixel("Actions", studio.when("ada.down.beat")), studio.rowPixel("Actions", 7));
    CHECK(studio.has("hit="));
    CHECK(studio.when("bell") == Approx(7).margin(0.05));
    studio.drag(timeline, studio.rowPixel("Actions", studio.when("ada.down.leave")), studio.rowPixel("Actions", 10));
    CHECK(studio.when("ada.down.leave") == Approx(10).margin(0.05));
    CHECK(studio.history.count() == 3);
    CHECK(problemsOf(studio.editor.stage()).empty());
}

TEST_CASE("Actions are reordered on the timeline and by key, and repeated", "[ui][acting]") {
    ActingStudio studio(R"(<sit id="down" target="chair"/><greet id="shake" target="ben"/>)");
    const std::string before = studio.xml();
    studio.drag(studio.find<ui::TimelineView>(), studio.rowPixel("Actions", studio.when("ada.shake.beat")),
                studio.rowPixel("Actions", 1));
    CHECK(studio.when("ada.shake") < studio.when("ada.down"));
    CHECK(studio.history.count() == 1);
    studio.press("Alt+Up");
    CHECK(studio.history.count() == 1);
    studio.press("Alt+Down");
    CHECK(studio.xml() == before);
    studio.press("Ctrl+D");
    CHECK(studio.when("ada.shake2.beat") > studio.when("ada.shake.leave"));
    CHECK(problemsOf(studio.editor.stage()).empty());
}

TEST_CASE("An action's spot is dragged round its target, and on to another", "[ui][acting]") {
    ActingStudio studio(R"(<greet id="shake" target="ben"/><sit id="down" target="chair"/>)");
    studio.drag(studio.viewport, studio.pixelOf(studio.spotOf("ada.shake")), studio.pixelOf({4.5, 0, 2.5}));
    INFO(studio.xml());
    CHECK(studio.has(R"(angle="90")"));
    CHECK(studio.spotOf("ada.shake").x > 3.5);

    studio.drag(studio.viewport, studio.pixelOf(studio.spotOf("ada.down")), studio.pixelOf({-3, 0.45, 2.5}));
    CHECK(studio.has(R"(<sit id="down" target="stool"/>)"));
    CHECK(studio.history.count() == 2);
    CHECK(problemsOf(studio.editor.stage()).empty());
}

TEST_CASE("A seat is dragged by its ring, and the sitter follows", "[ui][acting]") {
    ActingStudio studio(
        R"(<sit id="down" target="bench"/>)",
        R"(<actor id="bench" model="box" position="0 0.22 3" scale="3 0.44 0.5"><seat position="0 0.5 0"/></actor>)");
    studio.editor.selection().select(uidsOf(studio.editor.scene(), kinds::seat).at(0));
    studio.drag(studio.viewport, studio.handle(Handle::Type::Place).knob(), studio.pixelOf({1, 0.44, 3}));
    CHECK(placeOf(studio.editor.stage(), "ada:hips", studio.when("ada.down.leave")).x == Approx(1).margin(0.05));
}

TEST_CASE("A walk through a shut door is mended with one click", "[ui][acting]") {
    ActingStudio studio(R"(<AP p0="0 0 -7"/>)");
    studio.run("showProblems");
    REQUIRE(QTest::qWaitFor([&] { return !studio.editor.problems().empty(); }));
    QApplication::processEvents();
    studio.click(studio.find<QPushButton>("fix"));
    CHECK(QTest::qWaitFor([&] { return studio.editor.problems().empty(); }));
    CHECK(studio.has(R"(<open id="open" target="door"/>)"));
}

TEST_CASE("The end of an action is dragged though another follows at once", "[ui][acting]") {
    ActingStudio studio(
        R"(<sit id="down" target="chair"/><take id="get" target="cup"/>)",
        R"(<actor id="cup" model="mug" parent="chair" position="0.45 0.6 0.2"/><cue id="end" time="14"/>)");
    REQUIRE(studio.when("ada.get") == Approx(studio.when("ada.down.leave")));
    studio.drag(studio.find<ui::TimelineView>(), studio.rowPixel("Actions", studio.when("ada.get")) - Vec2(2, 0),
                studio.rowPixel("Actions", 10));
    CHECK(studio.when("ada.down.leave") == Approx(10).margin(0.05));
    CHECK_FALSE(studio.has("hit="));
}

TEST_CASE("A seat's ring goes on to the surface that is under the pointer", "[ui][acting]") {
    ActingStudio studio(
        "",
        R"(<actor id="bench" model="box" position="0 0.22 3" scale="3 0.44 0.5"><seat position="0 -0.5 0.5"/></actor>)");
    const Uid seat = uidsOf(studio.editor.scene(), kinds::seat).at(0);
    studio.editor.selection().select(seat);
    studio.drag(studio.viewport, studio.handle(Handle::Type::Place).knob(), studio.pixelOf({1, 0.44, 3}));
    CHECK(required(studio.editor.scene().find(seat)).value(prop::fittingPosition).y == Approx(0.5).margin(1e-3));
}

} // namespace hitmark::test
