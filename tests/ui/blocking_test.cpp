#include "stage/features/path/schema.h"
#include "ui/director.h"

#include <QLineEdit>

namespace hitmark::test {

namespace {

struct BlockingStudio : Director {
    explicit BlockingStudio(const std::string& body) : Director(body) {
        viewport.controller().orbit = {{0, 0.5, 0}, 0.1, 0.9, 12};
    }

    Uid uid(const std::string& id) const { return uidOf(editor.scene(), id); }
    void ask(const char* words) {
        withDialog([&] { press("Ctrl+K"); },
                   [&](QWidget& palette) {
                       QTest::keyClicks(palette.findChild<QLineEdit*>(), words);
                       QTest::keyClick(palette.findChild<QLineEdit*>(), Qt::Key_Return);
                   });
    }
};

const std::string twoWalkers = R"(
    <actor id="ada" model="woman"><path><AP id="a1" p0="-3 0 0"/><AP id="a2" p0="-3 0 2"/></path></actor>
    <actor id="ben" model="man"><path><AP id="b1" p0="3 0 -2"/><AP id="b2" p0="3 0 0"/><AP id="b3" p0="3 0 2"/></path></actor>)";

} // namespace

TEST_CASE("Asking to get up has someone stand before they take a thing", "[ui][blocking]") {
    BlockingStudio studio(R"(<actor id="table" model="table"/><actor id="chair" model="chair" position="0 0 -0.7"/>
        <actor id="mug" model="mug" position="0.2 0.75 -0.2"/>
        <actor id="ada" model="woman"><path><sit id="down" target="chair"/><take id="take" target="mug"/></path></actor>)");
    const std::string before = studio.xml();
    const auto hipsAtBeat = [&] { return placeOf(studio.editor.stage(), "ada:hips", studio.when("ada.take.beat")).y; };
    const double seated = hipsAtBeat();
    for (const auto& [selected, words] : {std::pair("ada", "get up"), {"down", "stand up"}, {"take", "get up"}}) {
        studio.editor.selection().select(studio.uid(selected));
        studio.ask(words);
        CHECK(hipsAtBeat() > seated + 0.2);
        CHECK(problemsOf(studio.editor.stage()).empty());
        studio.press("Ctrl+Z");
        CHECK(studio.xml() == before);
    }
}

TEST_CASE("The Path tool switches to the path whose mark is clicked, and adds after the selected mark",
          "[ui][blocking]") {
    BlockingStudio studio(twoWalkers);
    studio.editor.selection().select(studio.uid("ada"));
    studio.press("P");
    studio.click(studio.viewport, studio.pixelOf({3, 0, 0}));
    CHECK(studio.history.count() == 0);
    CHECK(studio.editor.selection().primary() == studio.uid("b2"));

    QString told;
    const QMetaObject::Connection listening =
        QObject::connect(&studio.editor, &Editor::notice, [&](const QString& text) { told = text; });
    studio.click(studio.viewport, studio.pixelOf({1, 0, 1}));
    QObject::disconnect(listening);
    CHECK(told.contains("between 'b2' and 'b3'"));
    CHECK(studio.when("ben.b2") < studio.when("ben.m1"));
    CHECK(studio.when("ben.m1") < studio.when("ben.b3"));

    studio.editor.selection().select(studio.uid("ada"));
    studio.click(studio.viewport, studio.pixelOf({3, 0, 2}), Qt::ShiftModifier);
    CHECK(contains(studio.xml(), R"(at="ben.b3")"));
}

TEST_CASE("Run breaks into a run, at an acceleration that the inspector can change", "[ui][blocking]") {
    BlockingStudio studio(twoWalkers);
    const std::string before = studio.xml();
    const auto goneIn = [&](double time) { return placeOf(studio.editor.stage(), "ben", time).z + 2; };
    studio.editor.selection().select(studio.uid("b2"));
    studio.press("4");
    CHECK(goneIn(0.5) == Approx(4 * 0.125).margin(1e-3));
    studio.type("accel", "6");
    CHECK(goneIn(0.5) == Approx(6 * 0.125).margin(1e-3));
    REQUIRE(studio.history.count() == 2);
    studio.history.setIndex(0);
    CHECK(studio.xml() == before);
}

TEST_CASE("Hurrying on stairs gives the pace that they allow", "[ui][blocking]") {
    BlockingStudio studio(R"(<stairs position="0 0 0" steps="7"/><actor id="ada" model="woman"><path>
        <AP p0="0.9 0 0.1"/><AP id="climb" p0="0 0.175 0.1"/><AP p0="0 1.225 1.85"/></path></actor>)");
    studio.editor.selection().select(studio.uid("climb"));
    studio.ask("hurry");
    const auto speedGiven = [&] {
        return required(studio.editor.scene().find(studio.uid("climb"))).value(prop::speed);
    };
    CHECK(speedGiven() == 1.4);
    studio.press("4");
    CHECK(speedGiven() > 1.4);
    CHECK(speedGiven() <= 1.8);
    CHECK(problemsOf(studio.editor.stage()).empty());
}

} // namespace hitmark::test
