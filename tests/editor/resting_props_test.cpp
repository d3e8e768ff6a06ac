#include "support/body_measures.h"
#include "support/editing.h"

namespace hitmark::test {

TEST_CASE("A prop goes with the table that it stands on, though it was not its child", "[editor][sets]") {
    Desk desk(R"(<actor id="top" model="table"/><actor id="mug" model="mug" position="0.5 0.75 0"/>
        <actor id="under" model="bottle" position="0.2 0 0"/><actor id="over" model="book" position="0 1.5 0"/>)");
    const std::string before = desk.xml();
    desk.editor.apply("Move", withAttribute(withAttribute(desk.editor.scene(), "top", "position", "3 0 1"), "top",
                                            "euler", "0 90 0"));
    const Stage& stage = desk.editor.stage();
    CHECK(glm::distance(placeOf(stage, "mug", 0), Vec3(3, 0.75, 0.5)) < 1e-3);
    CHECK(placeOf(stage, "under", 0) == Vec3(0.2, 0, 0));
    CHECK(placeOf(stage, "over", 0) == Vec3(0, 1.5, 0));
    desk.editor.document().history().undo();
    CHECK(desk.xml() == before);
}

} // namespace hitmark::test
