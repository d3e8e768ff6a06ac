#include "edit/projectile_edits.h"
#include "stage/features/projectile/schema.h"
#include "support/workbench.h"

namespace hitmark::test {

TEST_CASE("A new projectile is aimed at the ground, and an arc ends on it", "[edit]") {
    Workbench bench(R"(<projectile id="p" from="0 5 0" velocity="2 0 0"/>)");
    bench.raiseGround(3);
    CHECK(glm::distance(Arc::of(bench, bench.uid("p")).to, Vec3(2 * std::sqrt(2 * 2 / gravity), 3, 0)) < 1e-9);
    bench.apply(addProjectile(bench, ProjectilePreset::Boulder, 0, {0, 3, 0}));
    CHECK(must(bench.element(bench.uid("boulder1")).value(prop::aim).point) == Vec3(0, 3, 7));
}

} // namespace hitmark::test
