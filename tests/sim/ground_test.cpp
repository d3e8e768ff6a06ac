#include "base/text.h"
#include "stage/recording/cast.h"
#include "support/playing.h"

namespace hitmark::test {

namespace {

/// `body` has `%` for the height of the ground, and `^` for two metres above it.
Stage playedOnGroundAt(int level, const std::string& body, double until) {
    ModelLibrary library({});
    StageCache cache(library, Ground(level));
    const Stage stage = compile(
        sceneOf(replaceAll(replaceAll(body, "%", std::to_string(level)), "^", std::to_string(level + 2))), cache);
    INFO(problemsOf(stage));
    REQUIRE_FALSE(hasErrors(stage.diagnostics));
    return simulated(stage, until);
}

/// The farthest that any body or bone on a ground at 3 m strays from 3 m above where it is on the ordinary one.
double worstStray(const std::string& body, int seconds) {
    const Stage low = playedOnGroundAt(0, body, seconds);
    const Stage high = playedOnGroundAt(3, body, seconds);
    const Cast lowCast = required(castOf(low));
    const Cast highCast = required(castOf(high));
    double worst = 0;
    for (int tenth = 0; tenth <= 10 * seconds; ++tenth) {
        Performance below(low, tenth / 10.0);
        Performance above(high, tenth / 10.0);
        for (std::size_t i = 0; i < lowCast.size(); ++i) {
            const ActorFrame expected = below.frameOf(lowCast[i]);
            const ActorFrame found = above.frameOf(highCast.at(i));
            worst = std::max(worst, glm::distance(expected.world.position + unitY * 3.0, found.world.position));
            for (BoneIndex bone = 0; bone < lowCast[i].skeleton().size(); ++bone) {
                worst =
                    std::max(worst, glm::distance(expected.bonePosition(bone) + unitY * 3.0, found.bonePosition(bone)));
            }
        }
    }
    return worst;
}

} // namespace

// Tumbling magnifies rounding, as much when a scene is moved sideways as when it is raised: to about a millimetre for
// the brick here, and to a centimetre or two for a rag doll.
TEST_CASE("On a higher ground, projectiles bounce, roll and stick as they do on the ordinary one", "[sim]") {
    CHECK(worstStray(R"(<projectile id="ball" from="0 ^ 0" velocity="3 1 0" bounce="0.6"/>
        <projectile id="spear" shape="trident" from="0 ^ 5" velocity="6 2 0"/>
        <projectile id="lob" from="0 ^ 15" target="4 % 15" radius="0.3"/>
        <projectile id="brick" shape="box" from="0 ^ 10" velocity="2 0 0"/>)",
                     4) < 0.005);
}

TEST_CASE("On a higher ground, a rag doll falls as it does on the ordinary one", "[sim]") {
    CHECK(worstStray(R"(<actor id="a" model="mannequin" position="0 % 0"><ragdoll time="0.2"/></actor>)", 2) < 0.05);
}

TEST_CASE("On a higher ground, a crowd goes round obstacles as it does on the ordinary one", "[sim]") {
    // The mat is too thin to shut the corner of the wall that it lies at.
    CHECK(worstStray(R"(<crowd id="c" count="6" columns="3"><path><AP p0="0 % -6"/><AP p0="0 % 6"/></path></crowd>
        <actor id="wall" position="0 % 0"><collider shape="box" size="4 2 0.5" center="0 1 0"/></actor>
        <actor id="mat" position="2.5 % 0"><collider shape="box" size="1 0.04 1" center="0 0.02 0"/></actor>)",
                     9) < 1e-6);
}

} // namespace hitmark::test
