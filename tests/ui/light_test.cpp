#include "editor/viewport/stage_picture.h"
#include "stage/features/light/light.h"
#include "support/studio.h"

namespace hitmark::test {

TEST_CASE("Lights are added, picked by their gizmos, changed and undone", "[ui][light]") {
    Studio studio(R"(<actor id="a" model="mannequin"/><actor id="far" model="box" position="4 3 0"/>)");
    const std::string before = studio.xml();
    studio.run("addPointLight");
    const Uid point = studio.editor.selection().primary();
    studio.editor.selection().select(studio.editor.stage().actors[0].element);
    studio.run("addSpotLight");
    const Transform spot = frameAt(studio.editor.stage(), "spot1", 0);
    CHECK(angleBetween(spot.rotation * -unitZ, 0.9 * unitY - spot.position) < 0.05);
    studio.type("cone", "25");
    CHECK(contains(studio.xml(), R"(cone="25")"));

    studio.click(studio.viewport, studio.pixelOf(placeOf(studio.editor.stage(), "light1", 0)) + Vec2(4, 3));
    CHECK(studio.editor.selection().primary() == point);
    studio.type("power", "300");
    CHECK(required(lightOf(required(studio.editor.stage().actor(point)))).lumens.at(0).x == 300);
    while (studio.history.canUndo()) {
        studio.history.undo();
    }
    CHECK(studio.xml() == before);
}

TEST_CASE("The shot view is lit as the film is, and the working view stays in daylight", "[ui][light]") {
    Studio studio(R"(<environment preset="night"/><light id="l" position="0 3 0" power="10"/>
        <actor id="a" model="box" position="0 0.5 0" color="1 1 1"/><camera id="eye" position="0 0.5 5"/>)");
    const auto faceOfBox = [&] {
        const Vec2 pixel = studio.pixelOf({0.2, 0.3, 0.5});
        return qRed(studio.viewport.grab().toImage().pixel(static_cast<int>(pixel.x), static_cast<int>(pixel.y)));
    };
    CHECK(faceOfBox() > 170);
    const Camera camera = studio.viewport.controller().camera();
    CHECK(shotPictureOf(studio.editor, camera).lines.empty());
    studio.press("0");
    REQUIRE(studio.viewport.controller().lookedThrough());
    CHECK(faceOfBox() < 110);
    CHECK(faceOfBox() > 20);
}

} // namespace hitmark::test
