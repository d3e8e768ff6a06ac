#include "support/staging.h"

#include <cstdlib>

namespace hitmark::test {

namespace {

/// In lengths of a leg, from hip to ankle.
struct Carriage {
    double lowestOnFloors = infinity; ///< The hip joints above the floor or the landing, off the flight.
    double mostFolded = infinity;     ///< The longer of the two legs, anywhere.
};

Carriage carriageOn(const Stage& stage, double flightLength, double landingHeight) {
    const auto boneAt = [&](const std::string& bone, double time) { return placeOf(stage, "a:" + bone, time); };
    const double leg = glm::distance(boneAt("thigh_l", 0), boneAt("shin_l", 0)) +
                       glm::distance(boneAt("shin_l", 0), boneAt("foot_l", 0));
    Carriage found;
    for (int frame = 0; frame < 24 * (stage.duration + 1); ++frame) {
        const double time = frame / 24.0;
        const Vec3 left = boneAt("thigh_l", time);
        const Vec3 right = boneAt("thigh_r", time);
        const double longer =
            std::max(glm::distance(left, boneAt("foot_l", time)), glm::distance(right, boneAt("foot_r", time)));
        found.mostFolded = std::min(found.mostFolded, longer / leg);
        if (const double along = placeOf(stage, "a", time).z; along < -0.1 || along > flightLength + 0.05) {
            const double floor = along < 0 ? 0 : landingHeight;
            found.lowestOnFloors = std::min(found.lowestOnFloors, ((left.y + right.y) / 2 - floor) / leg);
        }
    }
    return found;
}

} // namespace

TEST_CASE("People stay upright before, on and after a flight of stairs", "[stage][footing][upright]") {
    const std::string model = GENERATE("child", "woman", "man");
    const bool goesUp = GENERATE(true, false);
    const int steps = GENERATE(5, 12);
    // So that the first riser is met at any moment of a stride.
    const double runUp = GENERATE(0.0, 0.2, 0.45);
    const double height = 0.175 * steps;
    const double length = 0.28 * steps;
    const std::array<Vec3, 2> ends{{{0, 0, -2 - runUp}, {0, height, length + 1.6 + runUp}}};
    const Stage stage = stageOf(fmt::format(
        R"(<stairs steps="{0}"/><floor points="-0.5 {1} {2}; 0.5 {1} {2}; 0.5 {1} 9; -0.5 {1} 9"/>
           <actor id="a" model="{3}"><path><AP p0="{4}"/><AP p0="{5}"/></path></actor>)",
        steps, height, length, model, formatValue(ends[goesUp ? 0 : 1]), formatValue(ends[goesUp ? 1 : 0])));
    REQUIRE(problemsOf(stage).empty());
    const Carriage found = carriageOn(stage, length, height);
    const std::string figures = fmt::format("{} {} {} steps: hips {:.2f}, longer leg {:.2f}", model,
                                            goesUp ? "up" : "down", steps, found.lowestOnFloors, found.mostFolded);
    if (std::getenv("HITMARK_TRIALS")) {
        WARN(figures);
    }
    INFO(figures);
    // A riser is a third of a child's leg, and a fifth of an adult's.
    CHECK(found.lowestOnFloors > 0.92);
    CHECK(found.mostFolded > (model == "child" ? 0.76 : 0.82));
}

TEST_CASE("The knees do not dip in the short steps of a start or a stop", "[stage][upright]") {
    const Stage stage = stageOf(R"(<actor id="a" model="man"><path><AP p0="0 0 -6"/><AP p0="0 0 -2"/></path></actor>)");
    // Which is a bend of 36 degrees.
    CHECK(carriageOn(stage, 0, 0).mostFolded > 0.95);
}

} // namespace hitmark::test
