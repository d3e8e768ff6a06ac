#include "edit/element_edits.h"
#include "stage/features/shot/schema.h"
#include "support/random_edits.h"

namespace hitmark::test {

TEST_CASE("Deleting a mark or an actor leaves what was tied to it where it was", "[edit]") {
    Workbench bench(tiedScene);
    const double bang = bench.when("bang");
    bench.apply(deleteElements(bench, {bench.uid("mid")}));
    CHECK(bench.when("bang") == Approx(bang).margin(5e-4));
    const double meet = bench.when("b.meet");
    bench.apply(deleteElements(bench, {bench.uid("a")}));
    CHECK(bench.when("b.meet") == Approx(meet).margin(5e-4));
    CHECK(problemsOf(*bench.stage).empty());
}

TEST_CASE("Deleting what a shot or a throw names leaves a sound scene", "[edit]") {
    Workbench bench(
        R"(<actor id="a" model="mannequin"/><actor id="b" model="mannequin" position="0 0 5"/>)"
        R"(<camera id="c"/><shot camera="c"/><projectile id="p" from="a:hand_r" target="b:head" hit="1"/>)");
    const Vec3 midway = placeOf(*bench.stage, "p", 0.5);
    bench.apply(deleteElements(bench, {bench.uid("a"), bench.uid("b"), bench.uid("c")}));
    CHECK(problemsOf(*bench.stage).empty());
    CHECK(bench.all(kinds::shot).empty());
    CHECK(glm::distance(placeOf(*bench.stage, "p", 0.5), midway) < 1e-3);
}

TEST_CASE("Deleting a line that has no id deletes nothing else", "[edit]") {
    Workbench bench(R"(<actor id="a" model="mannequin"/><camera id="eye"/><shot camera="eye"/>
        <say actor="a" text="Hello" voice="none"/>)");
    bench.apply(deleteElements(bench, {bench.scene.things().back()->uid}));
    CHECK(bench.scene.things().size() == 3);
}

} // namespace hitmark::test
