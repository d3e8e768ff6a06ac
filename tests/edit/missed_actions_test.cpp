#include "edit/element_edits.h"
#include "support/workbench.h"

namespace hitmark::test {

namespace {

/// A child is to fetch a bottle from the middle of a square pillar, and to give it to Ben.
std::string errandTo(double height, double width) {
    return fmt::format(R"(<actor id="pillar" model="box" set="true" position="0 {0} 0" scale="{2} {1} {2}"/>
        <actor id="bottle" model="bottle" position="0 {1} 0"/><actor id="ben" model="man" position="5 0 1"/>
        <actor id="ada" model="child"><path><AP p0="-3 0 0"/><take target="bottle"/><give item="bottle" target="ben"/></path></actor>)",
                       height / 2, height, width);
}

} // namespace

TEST_CASE("One who has nothing to give still goes up to the partner, and faces them", "[edit][actions]") {
    const Stage stage = stageOf(errandTo(2, 0.5));
    REQUIRE(contains(problemsOf(stage), "is not in its hand"));
    const Transform ada = frameAt(stage, "ada", stage.duration);
    const Vec3 toBen = placeOf(stage, "ben", stage.duration) - ada.position;
    CHECK(glm::length(toBen) == Approx(1).margin(0.3));
    CHECK(angleBetween(ada.rotation * unitZ, toBen) < 0.1);
    CHECK(placeOf(stage, "bottle", stage.duration) == Vec3(0, 2, 0));
}

TEST_CASE("The fix for a thing that is out of reach leaves no warning", "[edit][actions]") {
    const auto [height, width, label] = GENERATE(table<double, double, std::string>(
        {{0.8, 1.6, "Move it within reach"}, {2, 0.5, "Put it on the floor"}, {1.5, 0.8, "Put it on the floor"}}));
    Workbench bench(errandTo(height, width));
    REQUIRE(!bench.stage->diagnostics.empty());
    const Fix fix = must(bench.stage->diagnostics.front().fix);
    CHECK(fix.label == label);
    bench.apply(applyFix(bench.scene, fix));
    CHECK(problemsOf(*bench.stage).empty());
    CHECK(placeOf(*bench.stage, "bottle", 0).y == Approx(label == "Put it on the floor" ? 0 : height).margin(0.002));
}

} // namespace hitmark::test
