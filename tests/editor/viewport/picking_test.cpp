#include "editor/viewport/picking.h"
#include "support/editing.h"

namespace hitmark::test {

TEST_CASE("A click lands on what is seen, and passes through a wall that is cut away", "[editor]") {
    const Desk desk(
        R"(<wall id="room" points="-3 0 -3; 3 0 -3; 3 0 3; -3 0 3" closed="true"/><floor id="shelf" points="0 1 -2; 2 1 -2; 2 1 0; 0 1 0"/>)");
    const Camera camera = Orbit{{0, 1, 0}, 0.1, 0.4, 12}.camera({320, 240});
    for (const auto& [spot, thing] : {std::pair(Vec3(1, 1, -1.5), desk.uid("shelf")),
                                      {Vec3(-1, 0, 1.5), 0},
                                      {Vec3(-2, 2, -2.94), desk.uid("room")}}) {
        const Touch touch = touchAt(desk.editor, camera, must(camera.project(spot)));
        CHECK(glm::distance(touch.point, spot) < 1e-6);
        CHECK(touch.thing == thing);
        CHECK(pickActor(desk.editor, camera, must(camera.project(spot))) == thing);
    }
    CHECK(touchAt(desk.editor, camera, {160, -500}).point.y == 0);
}

TEST_CASE("An actor that has faded out is picked only where nothing else is", "[editor]") {
    const Desk desk(R"(<actor id="case" model="box" scale="3" opacity="0"/><actor id="inside" model="box"/>)");
    const Camera camera = Orbit{{0, 0, 0}, 0, 0, 9}.camera({320, 240});
    CHECK(pickActor(desk.editor, camera, must(camera.project({0, 0, 0}))) == desk.uid("inside"));
    CHECK(pickActor(desk.editor, camera, must(camera.project({1.2, 0, 1.5}))) == desk.uid("case"));
}

} // namespace hitmark::test
