#include "editor/viewport/picking.h"
#include "support/editing.h"

namespace hitmark::test {

TEST_CASE("A click lands on the ground at its own level", "[editor]") {
    const Camera camera = Orbit{{0, 2, 0}, 0.4, 0.5, 9}.camera({320, 240});
    const Vec3 spot(1, 2, -1.5);
    CHECK(glm::distance(groundPointAt(camera, must(camera.project(spot)), Ground(2)), spot) < 1e-9);
    CHECK(groundPointAt(camera, {160, -500}, Ground(2)).y == 2);
}

TEST_CASE("An actor that has faded out is picked only where nothing else is", "[editor]") {
    const Desk desk(R"(<actor id="case" model="box" scale="3" opacity="0"/><actor id="inside" model="box"/>)");
    const Camera camera = Orbit{{0, 0, 0}, 0, 0, 9}.camera({320, 240});
    CHECK(pickActor(desk.editor, camera, must(camera.project({0, 0, 0}))) == desk.uid("inside"));
    CHECK(pickActor(desk.editor, camera, must(camera.project({1.2, 0, 1.5}))) == desk.uid("case"));
}

} // namespace hitmark::test
