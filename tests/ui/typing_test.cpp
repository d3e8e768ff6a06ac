#include "editor/timeline/time_axis.h"
#include "support/studio.h"
#include "ui/dialogs/type_ahead_menu.h"

namespace hitmark::test {

TEST_CASE("The inspector takes units, sums, frames, whole vectors and colour names", "[ui]") {
    Studio studio(
        R"(<actor id="a" model="box" position="0 50cm 0"/><actor id="b" model="box"><path><AP id="m" p0="3 0 0"/></path></actor>)");
    studio.editor.selection().select(uidOf(studio.editor.scene(), "a"));
    studio.type("position", "0.1+0.2");
    CHECK(contains(studio.xml(), R"(position="0.3 0.5 0")"));
    studio.type("position", "(1, 0, 200cm)", 1);
    CHECK(contains(studio.xml(), R"(position="1 0 2")"));
    studio.type("color", "teal");
    CHECK(studio.editor.stage().actors[0].color == Vec3(0, 128, 128) / 255.0);

    QString notice;
    QObject::connect(&studio.editor, &Editor::notice, [&](const QString& text) { notice = text; });
    const std::string before = studio.xml();
    studio.type("euler", "2m");
    CHECK(notice.contains("this is an angle"));
    CHECK(studio.xml() == before);

    studio.editor.selection().select(uidOf(studio.editor.scene(), "m"));
    studio.type("hold", "7f");
    CHECK(contains(studio.xml(), R"(hold="7f")"));
    CHECK(studio.when("b.m.leave") == Approx(7.0 / 24));
}

TEST_CASE("Drop-frame timecode is shown and typed", "[ui]") {
    const Stage stage = stageOf(parseScene(R"(<scene fps="30000/1001"/>)"));
    const auto frameOf = [&](const char* typed) {
        return std::round(must(parseShownTime(typed, TimeUnits::Timecode, stage)) * stage.fps);
    };
    CHECK(frameOf("00:00:10;15") == 315);
    CHECK(frameOf("1:00;02") == 1800);
    CHECK(formatTime(1800 / stage.fps, TimeUnits::Timecode, stage.fps) == "00:01:00;02");
    CHECK(!parseShownTime("00:01:00;00", TimeUnits::Timecode, stage));
    CHECK(!parseShownTime("00:00:xx:10", TimeUnits::Timecode, stage));
}

TEST_CASE("A name is found in a list of choices by typing it", "[ui]") {
    const Studio studio;
    const auto pickedBy = [](const char* typed) {
        ui::TypeAheadMenu menu;
        for (const char* name : {"boxy_soldier", "chair", "child", "lamp", "Look at mara"}) {
            menu.addAction(name);
        }
        menu.popup({100, 100});
        QTest::keyClicks(&menu, typed);
        return menu.activeAction() ? menu.activeAction()->text().toStdString() : "";
    };
    CHECK(pickedBy("child") == "child");
    CHECK(pickedBy("Mara") == "Look at mara");
    CHECK(pickedBy("chimp").empty());
}

} // namespace hitmark::test
