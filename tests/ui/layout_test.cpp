#include "support/studio.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QSettings>

namespace hitmark::test {

TEST_CASE("The stage view keeps what was in sight when another opens beside it", "[ui][layout]") {
    const char* command = GENERATE("shotView", "plan");
    Studio studio(R"(<actor id="a" model="mannequin"/><camera id="eye" position="0 1 6"/>)");
    ViewController& view = studio.viewport.controller();
    view.look(GENERATE(ViewPreset::Perspective, ViewPreset::Top));
    const Camera before = view.camera();
    const auto toggle = [&] {
        studio.run(command);
        QApplication::processEvents();
        studio.viewport.grab();
    };
    toggle();
    REQUIRE(view.size.x < 0.7 * before.size.x);
    for (const Vec2& corner : {Vec2(0.01), Vec2(0.99)}) {
        for (const double depth : {-0.5, 0.0, 5.0}) {
            const Ray ray = before.rayThrough(corner * before.size);
            const Vec3 point =
                ray.at(must(ray.hitPlane(before.focus(), before.forward())) + depth * before.focusDistance);
            const Vec2 seen = studio.pixelOf(point) / view.size;
            CHECK(seen.x == Approx(corner.x));
            CHECK(std::abs(seen.y - 0.5) < 0.5);
        }
    }
    toggle();
    CHECK(view.camera().viewProjection() == before.viewProjection());
}

TEST_CASE("A tick in the boards box moves nothing in the Export dialog", "[ui][layout]") {
    QSettings().clear();
    Studio studio(R"(<camera id="eye" position="0 1 6"/><shot camera="eye" start="0"/>)");
    studio.withDialog([&] { studio.run("export"); },
                      [](QWidget& dialog) {
                          const auto& buttons = *dialog.findChild<QDialogButtonBox*>();
                          const auto& layout = *dialog.findChild<QComboBox*>("layout");
                          const QRect before = buttons.geometry();
                          CHECK_FALSE(layout.isEnabled());
                          dialog.findChild<QCheckBox*>("boards")->click();
                          QApplication::processEvents();
                          CHECK((layout.isVisible() && layout.isEnabled()));
                          CHECK(buttons.geometry() == before);
                          dialog.close();
                      });
}

} // namespace hitmark::test
