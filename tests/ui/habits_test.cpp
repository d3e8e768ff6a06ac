#include "stage/features/path/schema.h"
#include "stage/features/play/schema.h"
#include "stage/features/say/schema.h"
#include "ui/director.h"
#include "ui/views/pointer_overlay.h"
#include "ui/views/stage_labels.h"
#include "ui/views/viewport_overlay.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QLabel>

#include <regex>

namespace hitmark::test {

namespace {

const std::string twoAndAChair = R"(<actor id="a" name="Ada" model="mannequin" position="-2 0 0"/>
    <actor id="b" model="mannequin" position="0 0 -2" scale="1.1"/>
    <actor id="chair" name="Old chair" model="chair" position="2.13 0 1.07"/>
    <camera id="eye" position="3 1.5 -3"/>)";
const QStringList mixedSigns{"mixed", "—"};
const Vec3 chairSeat(2.13, 0.45, 1.07);

struct HabitStudio : Director {
    explicit HabitStudio(const std::string& body = twoAndAChair) : Director(body) {
        INFO(problemsOf(editor.stage()));
        REQUIRE_FALSE(hasErrors(editor.stage().diagnostics));
        viewport.controller().orbit = {};
    }

    Uid uid(const std::string& id) const { return uidOf(editor.scene(), id); }
    void select(const Names& ids) {
        UidSet chosen;
        for (const std::string& id : ids) {
            chosen.insert(uid(id));
        }
        editor.selection().set(chosen, uid(ids.back()));
        QApplication::processEvents();
    }
    long count(const std::string& text) const { return static_cast<long>(toQt(xml()).count(toQt(text))); }
    QLineEdit& field(const QString& property, int component = 0) const {
        return *find<ui::PropertyField>(property).findChildren<QLineEdit*>().at(component);
    }
    std::string attribute(const std::string& id, const char* name) const {
        const std::string* text = required(editor.scene().find(uid(id))).text(name);
        return text ? *text : "";
    }
    /// Returns what was shown beside the pointer just before the release.
    QString dragAndRead(const Vec2& from, const Vec2& to, Qt::KeyboardModifiers modifiers = {}) {
        send(viewport, QTest::MousePress, from);
        send(viewport, QTest::MouseMove, (from + to) / 2.0, modifiers);
        send(viewport, QTest::MouseMove, to, modifiers);
        QString shown = editor.readout().text;
        send(viewport, QTest::MouseRelease, to, modifiers);
        return shown;
    }
};

} // namespace

TEST_CASE("A typed component changes just that on all that is selected, and what differs says so", "[ui][habits]") {
    HabitStudio studio;
    studio.select({"a", "eye", "b"});
    const QList<QLabel*> headings = studio.window.findChildren<QLabel*>("heading");
    CHECK(std::ranges::count(headings, "Actor and others (3 selected)", &QLabel::text) == 1);
    CHECK(mixedSigns.contains(studio.field("position", 1).placeholderText()));
    CHECK(studio.field("euler", 1).text() == "0");

    studio.type("position", "0.5", 1);
    CHECK(studio.attribute("a", "position") == "-2 0.5 0");
    CHECK(studio.attribute("b", "position") == "0 0.5 -2");
    CHECK(studio.attribute("eye", "position") == "3 0.5 -3");
    CHECK(studio.field("position", 1).text() == "0.5");
    CHECK(mixedSigns.contains(studio.field("position", 0).placeholderText()));
    CHECK(studio.history.count() == 1);

    studio.drag(studio.field("position", 0), {8, 8}, {58, 8});
    CHECK(studio.attribute("a", "position") == "-1.5 0.5 0");
    CHECK(studio.attribute("b", "position") == "0.5 0.5 -2");

    // A camera has no use for a colour, and an id is each one's own.
    studio.type("color", "#ff0000");
    CHECK(studio.count("#ff0000") == 2);
    studio.type("id", "ben");
    CHECK(studio.uid("a") != 0);
    CHECK(studio.uid("ben") != 0);
    studio.click(*studio.find<ui::PropertyField>("position").findChild<QToolButton*>("small"));
    CHECK(studio.count("<key ") == 3);
    CHECK(studio.history.count() == 5);
}

TEST_CASE("The marks and the paths of several actors are changed together", "[ui][habits]") {
    HabitStudio studio(R"(<actor id="a"><path loop="true"><AP p0="0 0 0"/><AP id="m" p0="3 0 1"/></path></actor>
        <actor id="b"><path><AP p0="0 0 4"/><AP id="n" p0="5 0 2"/></path></actor>)");
    studio.select({"m", "n"});
    studio.type("p0", "7", 0);
    CHECK(studio.attribute("m", "p0") == "7 0 1");
    CHECK(studio.attribute("n", "p0") == "7 0 2");
    studio.type("cruise", "2");
    CHECK(studio.count(R"(cruise="2")") == 2);
    auto& loop = *studio.find<ui::PropertyField>("loop").findChild<QCheckBox*>();
    CHECK(loop.checkState() == Qt::PartiallyChecked);
    loop.click();
    CHECK(studio.count(R"(loop="true")") == 2);
    loop.click();
    CHECK(studio.count(R"(loop="true")") == 0);
}

TEST_CASE("Commands act on all that is selected, in one step", "[ui][habits]") {
    HabitStudio studio(twoAndAChair +
                       R"(<actor id="c" model="mannequin" position="-4 0 -3"><play clip="wave" start="1"/></actor>
        <actor id="sofa" model="sofa" position="-1 0 4"/>)");
    studio.editor.selection().select(uidsOf(studio.editor.scene(), kinds::play).at(0));
    studio.run("copy");
    const std::string before = studio.xml();
    for (const auto& [command, text] : std::vector<std::pair<const char*, std::string>>{{"ragdoll", "<ragdoll"},
                                                                                        {"goLimp", "<ragdoll"},
                                                                                        {"addCollider", "<collider"},
                                                                                        {"addGait", "<gait"},
                                                                                        {"addTentacle", "<tentacle"},
                                                                                        {"addSpotLight", "<light"},
                                                                                        {"addBoulder", "<projectile"},
                                                                                        {"paste", "<play"},
                                                                                        {"look", "<look"},
                                                                                        {"reach", "<reach"},
                                                                                        {"attach", "<attach"},
                                                                                        {"setParent", "parent="},
                                                                                        {"sit", "<sit"}}) {
        INFO(command);
        const long had = studio.count(text);
        studio.select({"a", "b"});
        studio.viewport.controller().orbit = {};
        studio.run(command);
        if (studio.editor.targetPick()) {
            studio.click(studio.viewport, studio.pixelOf({-1, 0.4, 4}));
        }
        CHECK(studio.count(text) == had + 2);
        REQUIRE(studio.history.index() == 1);
        studio.press("Ctrl+Z");
        REQUIRE(studio.xml() == before);
    }
    studio.select({"c", "a"});
    studio.run("frameTwo");
    CHECK(studio.count(R"(subject="a" size="medium" with="c")") == 1);
}

TEST_CASE("The commands for one kind act on all of that kind that are selected", "[ui][habits]") {
    HabitStudio studio(twoAndAChair + R"(<camera id="eye2" position="-3 1.5 3"/><cue id="go" time="1"/>
        <stairs id="s1" position="-6 0 -4"/><stairs id="s2" position="6 0 -4"/>
        <projectile id="p1" from="-3 1 3" target="0 0 4"/><projectile id="p2" from="-3 1 4" target="0 0 5"/>
        <actor id="squid" position="5 0 5"><tentacle id="t1"/><tentacle id="t2"/></actor>
        <crowd id="c1" count="1" position="20 0 0"/><crowd id="c2" count="1" position="30 0 0"/><crowd id="c3" count="1" position="40 0 0"/>)");
    struct Case {
        const char* command;
        Names selected;
        std::string text;
    };
    for (const Case& each : std::vector<Case>{{"pushIn", {"eye", "eye2"}, "<move"},
                                              {"rackFocus", {"eye", "eye2"}, R"(focus="a")"},
                                              {"addLanding", {"s1", "s2"}, "<floor"},
                                              {"aimAt", {"p1", "p2"}, R"(target="a:)"},
                                              {"addGuide", {"t1", "t2"}, " guide="},
                                              {"makeEnemies", {"c1", "c2"}, R"(enemy="c3")"},
                                              {"duplicate", {"go", "chair"}, " id="},
                                              {"setKey", {"a", "b"}, R"(<key time="0" ease="smooth" position)"}}) {
        INFO(each.command);
        const long had = studio.count(each.text);
        studio.select(each.selected);
        studio.run(each.command);
        studio.editor.endPick(0);
        CHECK(studio.count(each.text) == had + 2);
        REQUIRE(studio.history.index() == 1);
        studio.run("undo");
    }

    studio.select({"a", "b"});
    studio.withDialog([&] { studio.run("add:play"); }, [](QWidget& menu) { Director::chooseEntry(menu, "wave"); });
    CHECK(studio.count(R"(<play clip="wave")") == 2);

    studio.editor.selection().select(studio.uid("a"), "forearm_l");
    studio.type("euler", "50", 2);
    studio.select({"a", "chair"});
    QString notice;
    QObject::connect(&studio.editor, &Editor::notice, &studio.window,
                     [&notice](const QString& text) { notice = text; });
    studio.run("resetPose");
    CHECK(notice.startsWith("Reset Pose left out 1 of 2"));
}

TEST_CASE("Several lines or steps move together, and keep their order", "[ui][habits]") {
    HabitStudio studio(
        R"(<actor id="a" model="mannequin"><path><AP id="m1" p0="0 0 0"/><AP id="m2" p0="2 0 0"/><AP id="m3" p0="2 0 2"/><AP id="m4" p0="0 0 2"/></path></actor>
        <say id="l1" actor="a" text="A" voice="none"/><say id="l2" actor="a" text="B" voice="none"/><say id="l3" actor="a" text="C" voice="none"/>)");
    const auto order = [&](Kind kind) {
        std::string ids;
        for (const Uid each : uidsOf(studio.editor.scene(), kind)) {
            ids += required(studio.editor.scene().find(each)).id();
        }
        return ids;
    };
    studio.select({"m2", "m3"});
    studio.run("stepLater");
    studio.run("stepLater");
    CHECK(order(kinds::mark) == "m1m4m2m3");
    studio.select({"l2", "l3"});
    studio.run("lineEarlier");
    studio.run("lineEarlier");
    CHECK(order(kinds::say) == "l2l3l1");
    CHECK(studio.history.count() == 2);
}

TEST_CASE("A drag says how far it has gone, and snaps by whole steps from where it began", "[ui][habits]") {
    HabitStudio studio(R"(<actor id="box" model="box" position="0.13 0.5 0.07" euler="0 10 0"/>
        <actor id="a"><path><AP p0="-4 0 3"/><AP id="m" p0="-2.06 0 3.11"/></path></actor>
        <wall id="w" points="2 0 -3; 5 0 -3" height="2.43"/>)");
    const Vec3 mark(-2.06, 0, 3.11);
    CHECK(studio.dragAndRead(studio.pixelOf(mark), studio.pixelOf(mark + Vec3(0.8, 0, -0.95)), Qt::ControlModifier) ==
          "1.25 m  ·  X +0.75  Z −1");
    CHECK(studio.attribute("m", "p0") == "-1.31 0 2.11");
    CHECK(studio.editor.readout().text.isEmpty());

    studio.select({"w"});
    const std::vector<Handle> knobs = handlesOf(studio.editor, studio.viewport.controller().camera());
    const auto height = std::ranges::find_if(knobs, [](const Handle& each) { return each.measure != nullptr; });
    REQUIRE(height != knobs.end());
    CHECK(studio.dragAndRead(height->knob(), studio.pixelOf(height->pivot - unitY * 0.55), Qt::ControlModifier) ==
          "Height 1.93 m  ·  −0.5");

    studio.select({"box"});
    studio.press("W");
    const Handle arrow = studio.handle(Handle::Type::MoveAxis, 0);
    const double reach = 84 * studio.viewport.controller().camera().metresPerPixelAt(arrow.pivot);
    CHECK(studio.dragAndRead(arrow.knob(), studio.pixelOf(arrow.pivot + unitX * (reach + 1.05)), Qt::ControlModifier) ==
          "X +1 m");
    CHECK(studio.attribute("box", "position") == "1.13 0.5 0.07");

    studio.press("E");
    const Handle ring = studio.handle(Handle::Type::Turn, 1);
    const Ray ray = studio.viewport.controller().camera().rayThrough(ring.outline[22]);
    const Vec3 spoke = ray.at(must(ray.hitPlane(ring.pivot, unitY))) - ring.pivot;
    CHECK(studio.dragAndRead(ring.outline[22], studio.pixelOf(ring.pivot + yawRotation(0.8) * spoke),
                             Qt::ControlModifier) == "Y +45°");
    CHECK(studio.attribute("box", "euler") == "0 55 0");

    studio.press("R");
    const Handle stalk = studio.handle(Handle::Type::ScaleAxis, 1);
    CHECK(studio.dragAndRead(stalk.knob(), 2.0 * stalk.knob() - studio.pixelOf(stalk.pivot), Qt::ControlModifier) ==
          "Y ×2");
}

TEST_CASE("No drag leaves a long number in the file", "[ui][habits]") {
    HabitStudio studio(twoAndAChair +
                       R"(<actor id="mug" model="mug" position="1 0 3"/><stairs id="up" position="-4 0 -2"/>
        <wall id="w" points="2 0 -4; 5 0 -5"><door id="d" position="3.5 0 -4.5"/></wall><projectile id="p" from="-3 1 3" target="0 0 4"/>
        <actor id="c"><path><AP p0="-4 0 1"/><AP id="m" p0="-1 0 2"/><AP id="n" p0="0 0 1" at="chair"/></path></actor>)");
    const std::regex longNumber(R"(\.\d{5})");
    Random random(5);
    const Names ids{"a", "chair", "eye", "mug", "up", "w", "d", "p", "c", "m", "n"};
    for (int step = 0; step < 60; ++step) {
        studio.editor.selection().select(studio.uid(random.pick(ids)));
        studio.editor.setModes([&](Modes& modes) {
            modes.tool = random.pick(std::array{Tool::Select, Tool::Move, Tool::Rotate, Tool::Scale});
        });
        const std::vector<Handle> handles = handlesOf(studio.editor, studio.viewport.controller().camera());
        const Vec2 from = handles.empty() ? studio.pixelOf(chairSeat) : random.pick(handles).knob();
        studio.viewport.controller().press(Qt::LeftButton, {from});
        studio.editor.moveGesture({from + Vec2(random.vector(40))});
        studio.editor.endGesture();
        INFO(studio.xml());
        REQUIRE_FALSE(std::regex_search(studio.xml(), longNumber));
    }
    CHECK(studio.history.count() > 40);
}

TEST_CASE("The Path tool stays with its actor over props and other paths, and starts at the playhead", "[ui][habits]") {
    HabitStudio studio(twoAndAChair + R"(<actor id="mug" model="mug" position="0 0 3"/>
        <actor id="cart" model="box"><path><AP p0="-4 0 3"/><AP p0="-4 0 -3"/></path></actor>)");
    studio.select({"a"});
    studio.editor.playback().seek(19);
    studio.press("P");
    for (const Vec3& point : {chairSeat, Vec3(0.1, 0.05, 3), Vec3(-4, 0, 1), Vec3(-4, 0.3, -3)}) {
        studio.click(studio.viewport, studio.pixelOf(point));
        CHECK(required(studio.editor.activeActor()).id() == "a");
    }
    const ActorPath& path = required(required(studio.editor.stage().actor(studio.uid("a"))).path);
    CHECK(path.markElements.size() == 5);
    CHECK(path.timeAt(0, MarkMoment::Departure) == 19);
    studio.click(studio.viewport, studio.pixelOf({0, 1.3, -2}));
    CHECK(studio.editor.selection().primary() == studio.uid("b"));
}

TEST_CASE("A box selects only things, or only marks", "[ui][habits]") {
    HabitStudio studio(
        R"(<actor id="box" model="box"/><actor id="a" model="mannequin"><path><AP id="m" p0="-2 0 0"/><AP id="n" p0="-2 0 2"/></path></actor>)");
    const auto boxed = [&](const char* command, const Vec2& from) {
        studio.run(command);
        studio.editor.selection().clear();
        studio.drag(studio.viewport, from, studio.viewport.controller().size - 5.0);
        return studio.editor.selection().elements();
    };
    CHECK(boxed("boxThings", {5, 5}) == UidSet{studio.uid("box"), studio.uid("a")});
    CHECK(boxed("boxMarks", {5, 5}) == UidSet{studio.uid("m"), studio.uid("n")});
    const Vec2 pastTheMarks(studio.pixelOf({-1, 0, 0}).x, 5);
    CHECK(boxed("boxMarks", pastTheMarks).empty());
    CHECK(boxed("boxEverything", pastTheMarks) == UidSet{studio.uid("box")});
}

TEST_CASE("A target is clicked, listed, selected or given up", "[ui][habits]") {
    HabitStudio studio;
    studio.select({"chair"});
    studio.run("lock");
    studio.select({"a"});
    studio.run("look");
    studio.send(studio.viewport, QTest::MouseMove, studio.pixelOf(chairSeat));
    CHECK(studio.editor.pointedTarget() == studio.uid("chair"));
    studio.click(studio.viewport, studio.pixelOf({-2, 1, 0}));
    REQUIRE(studio.editor.targetPick());
    studio.press("Esc");
    CHECK_FALSE(studio.editor.targetPick());
    CHECK(studio.editor.selection().primary() == studio.uid("a"));
    CHECK(studio.history.count() == 1);

    studio.run("look");
    studio.click(studio.viewport, studio.pixelOf(chairSeat));
    CHECK(studio.count(R"(<look target="chair")") == 1);

    // The inspector's own button.
    studio.click(*studio.find<ui::PropertyField>("target").findChild<QToolButton*>("small"));
    studio.click(studio.viewport, studio.pixelOf({0, 1.3, -2}));
    CHECK(studio.count(R"(<look target="b")") == 1);

    studio.run("reach");
    studio.select({"chair"});
    CHECK(studio.count(R"(<reach target="chair")") == 1);

    studio.select({"eye"});
    studio.run("duplicate");
    studio.run("rackFocus");
    QStringList listed;
    const QPointF button = ui::targetListButton(studio.editor, studio.viewport.controller()).center();
    studio.withDialog([&] { studio.click(studio.viewport, {button.x(), button.y()}); },
                      [&](QWidget& menu) { listed = Director::chooseEntry(menu, "Ada"); });
    CHECK(listed == QStringList{"Ada", "b", "Old chair"});
    CHECK(studio.count(R"(focus="a")") == 1);

    studio.select({"a"});
    studio.run("sit");
    studio.press("Ctrl+Z");
    CHECK_FALSE(studio.editor.targetPick());
}

TEST_CASE("Labels never overlap, the selection keeps its own, and names are used", "[ui][habits]") {
    std::string body = R"(<actor id="seat" name="Throne" model="chair" position="6 0 0"/>
        <actor id="king" name="King Lear" model="mannequin"><path><AP p0="0 0 0"/><sit target="seat"/></path></actor>)";
    for (int i = 0; i < 30; ++i) {
        body += fmt::format(
            R"(<camera id="cam{0}" position="{1} 2 0.1"/><actor id="x{0}"><path><AP p0="{1} 0 0"/><AP id="to{0}" p0="{1} 0 3"/></path></actor>)",
            i, i * 0.05);
    }
    HabitStudio studio(body);
    studio.press("7");
    QImage picture(1, 1, QImage::Format_RGB32);
    const QPainter painter(&picture);
    for (const auto& [selected, wanted] :
         {std::pair("cam17", "cam17"), {"king", "King Lear"}, {"king", "sit on Throne"}, {"to29", "stands"}}) {
        studio.select({selected});
        const Camera camera = studio.viewport.controller().camera();
        const std::vector<ui::Label> labels =
            ui::labelsOf(painter, studio.editor, camera, visibleMarks(studio.editor), handlesOf(studio.editor, camera));
        INFO(wanted);
        CHECK(std::ranges::any_of(labels,
                                  [&, text = wanted](const ui::Label& each) { return each.text.endsWith(text); }));
        for (const ui::Label& label : labels) {
            CHECK(std::ranges::count_if(
                      labels, [&](const ui::Label& other) { return other.area.intersects(label.area); }) == 1);
        }
    }
}

TEST_CASE("A click on a name selects its owner, whatever lies under it", "[ui][habits]") {
    HabitStudio studio(R"(<actor id="rug" model="table" scale="4 0.05 6"/><actor id="king" name="Lear" model="man"/>)");
    studio.press("7");
    studio.viewport.grab();
    QImage picture(1, 1, QImage::Format_RGB32);
    QPainter painter(&picture);
    const std::vector<ui::Label> labels =
        ui::paintOverlay(painter, studio.editor, studio.viewport.controller(), std::nullopt);
    const auto name = std::ranges::find(labels, "Lear", &ui::Label::text);
    REQUIRE(name != labels.end());
    studio.click(studio.viewport, {name->area.left() + 3, name->area.top() + 3});
    CHECK(required(studio.editor.activeActor()).id() == "king");
}

TEST_CASE("The colour dialog opens on the colour that is seen, and previews", "[ui][habits]") {
    HabitStudio studio(R"(<actor id="a" model="mannequin" color="#336699"/><actor id="rock" model="boulder"/>)");
    const auto opensOn = [&](const char* id, bool accepts) {
        studio.select({id});
        QColor first;
        studio.withDialog([&] { studio.find<ui::PropertyField>("color").findChild<QPushButton*>()->click(); },
                          [&](QWidget& widget) {
                              auto& dialog = dynamic_cast<QColorDialog&>(widget);
                              first = dialog.currentColor();
                              dialog.setCurrentColor(Qt::red);
                              CHECK(studio.attribute(id, "color") == "#ff0000");
                              dynamic_cast<QDialog&>(widget).done(accepts ? QDialog::Accepted : QDialog::Rejected);
                          });
        return first.name();
    };
    CHECK(opensOn("a", false) == "#336699");
    CHECK(studio.attribute("a", "color") == "#336699");
    CHECK(opensOn("rock", true) == "#807a73");
    CHECK(studio.attribute("rock", "color") == "#ff0000");
    CHECK(studio.history.count() == 1);
}

} // namespace hitmark::test
