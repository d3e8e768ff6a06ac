#include "support/editing.h"
#include "support/playing.h"
#include <QTest>

namespace hitmark::test {

namespace {

void awaitSimulation(const Editor& editor) {
    REQUIRE(QTest::qWaitFor([&] { return !editor.simulator().isBusy(); }, 60'000));
}

} // namespace

TEST_CASE("The editor reviews each edit, and lists a collision until it is gone", "[editor]") {
    Desk desk(R"(<actor id="a" model="mannequin"><path><AP p0="-5 0 0"/><AP p0="5 0 0"/></path></actor>
        <actor id="b" model="mannequin"><path><AP p0="0 0 -5"/><AP p0="0 0 5"/></path></actor>)");
    REQUIRE(QTest::qWaitFor([&] { return !desk.editor.problems().empty(); }));
    CHECK(desk.editor.problems().front().code == "collision");
    desk.editor.apply("Delete", desk.editor.scene().remove({desk.uid("b")}));
    CHECK(QTest::qWaitFor([&] { return desk.editor.problems().empty(); }));
}

TEST_CASE("The editor simulates in the background, and shows the old result until it has a new one", "[editor]") {
    Desk desk(R"(<crowd id="c" count="50"><path><AP p0="0 0 0"/><AP p0="0 0 20"/></path></crowd><camera id="eye"/>)");
    Editor& editor = desk.editor;
    const auto change = [&](const char* id, const char* attribute, const char* text) {
        editor.apply("Edit",
                     editor.scene().update(desk.uid(id), [&](Element& element) { element.setText(attribute, text); }));
    };
    awaitSimulation(editor);
    editor.playback().seek(10);
    const std::shared_ptr<const Recording> first = editor.stage().recording;
    change("c", "color", "#102030");
    change("eye", "position", "0 2 0");
    CHECK((!editor.simulator().isBusy() && editor.stage().recording == first));
    change("c", "spacing", "2");
    CHECK((editor.simulator().isStaleAt(10) && editor.stage().recording == first));
    awaitSimulation(editor);
    CHECK(standingAt(editor.stage(), 10) == standingAt(simulated(stageOf(editor.scene()), 10), 10));
    editor.playback().seek(40);
    awaitSimulation(editor);
    CHECK(editor.simulator().reached() > 40);
}

} // namespace hitmark::test
