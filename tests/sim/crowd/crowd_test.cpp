#include "geometry/collision.h"
#include "stage/features/actor/schema.h"
#include "stage/features/collider/collider.h"
#include "stage/recording/cast.h"
#include "support/playing.h"
#include <hwy/targets.h>
#include <numeric>
#include <tbb/task_arena.h>

namespace hitmark::test {

namespace {

std::string marching(const std::string& id, const std::string& attributes, const std::string& marks) {
    return fmt::format(R"(<crowd id="{}" {}><path>{}</path></crowd>)", id, attributes, marks);
}

const std::string skirmish =
    marching("red", R"(model="boxy_soldier" count="60" enemy="blue" engage="6")",
             R"(<AP p0="0 0 -12"/><AP p0="0 0 0"/>)") +
    marching("blue", R"(count="45" enemy="red" engage="6")", R"(<AP p0="0 0 12"/><AP p0="0 0 0"/>)");

/// The most that any agent's velocity changes from one sample to the next, in m/s.
double worstJolt(const Stage& stage, double from, double to) {
    double worst = 0;
    for (int i = 0; from + i / 15.0 < to; ++i) {
        for (const Crowd& crowd : stage.crowds) {
            const Agents now(stage, crowd, from + (i + 0.5) / 15);
            const Agents next(stage, crowd, from + (i + 1.5) / 15);
            for (std::size_t agent = 0; agent < crowd.size(); ++agent) {
                worst = std::max(worst, glm::distance(now.velocityOf(agent), next.velocityOf(agent)));
            }
        }
    }
    return worst;
}

} // namespace

TEST_CASE("A formation is centred on its path, and wheels to end in rank and file", "[sim]") {
    const bool isColumn = GENERATE(false, true);
    const Stage stage = played(
        marching(
            "c", isColumn ? R"(count="40" columns="2")" : R"(count="40" columns="8")",
            R"(<AP p0="0 0 0"/><AP p0="0 0 20"/><AP p0="0 0 30"/><AP p0="10 0 30"/><AP p0="20 0 30"/><AP p0="50 0 30"/>)"),
        70);
    const std::size_t columns = isColumn ? 2 : 8;
    for (const auto& [time, center, forward] : {std::tuple(0.0, Vec3(0), unitZ), {69.0, Vec3(50, 0, 30), unitX}}) {
        const std::vector<Vec3> places = standingAt(stage, time);
        CHECK(glm::distance(std::accumulate(places.begin(), places.end(), Vec3(0)) / 40.0, center) < 0.02);
        for (std::size_t i = columns; i < places.size(); ++i) {
            REQUIRE(glm::distance(places[i - columns] - places[i], forward * 1.5) < 0.02);
        }
        CHECK(angleBetween(Agents(stage, stage.crowds[0], time).worldOf(5).rotation * unitZ, forward) < 0.02);
    }
    for (int second = 0; second < 69; ++second) {
        const std::vector<Vec3> places = standingAt(stage, second);
        for (std::size_t i = 1; i < places.size(); ++i) {
            INFO(isColumn << " " << second << " " << i);
            REQUIRE((i % columns == 0 ? 1.5 : glm::distance(places[i], places[i - 1])) == Approx(1.5).margin(0.25));
        }
    }
    CHECK(worstJolt(stage, 0, 68) < 0.25);
}

TEST_CASE("Two blocks of 500 pass through each other round a box", "[sim]") {
    const std::string block = R"(count="500" columns="25" spacing="1.5" radius="0.4")";
    const Stage stage = played(marching("a", block, R"(<AP p0="0 0 -20"/><AP p0="0 0 40"/>)") +
                                   marching("b", block, R"(<AP p0="0 0 20"/><AP p0="0 0 -40"/>)") +
                                   R"(<actor id="box" model="box" position="0 1 0" scale="6 2 6"/>)",
                               60);
    double overlap = 0;
    double nearestToBox = infinity;
    for (int frame = 0; frame <= 60 * 24; ++frame) {
        const std::vector<Vec3> places = standingAt(stage, frame / 24.0);
        overlap = std::max(overlap, worstOverlap(places, 0.4));
        for (const Vec3& place : places) {
            nearestToBox = std::min(nearestToBox, glm::length(glm::max(glm::abs(horizontal(place)) - 3.0, 0.0)));
        }
    }
    const std::vector<Vec3> end = standingAt(stage, 60);
    int across = 0;
    for (std::size_t i = 0; i < end.size(); ++i) {
        across += end[i].z * (i < 500 ? 1 : -1) > 20 ? 1 : 0;
    }
    CHECK(overlap < 0.001);
    CHECK(across >= 990);
    CHECK(nearestToBox == Approx(0.45).margin(0.051));
}

TEST_CASE("Agents go round a wall of several boxes, a walker, and a box that drives through them", "[sim]") {
    const std::string others = GENERATE(
        as<std::string>(),
        R"(<actor id="a" model="box" position="-3 1 0" scale="3 2 1"/><actor id="b" model="box" position="0 1 0" scale="3 2 1"/><actor id="c" model="box" position="3 1 0" scale="3 2 1"/>)",
        R"(<actor id="a" model="mannequin"><path><AP p0="0.7 0 14"/><AP p0="0.7 0 -20"/></path></actor>)",
        R"(<actor id="a" model="box" position="0 1 0" scale="2"><path><AP p0="-12 0 1"/><AP p0="20 0 1"/></path></actor>)");
    const Stage stage =
        played(marching("crowd", R"(count="36" columns="6")", R"(<AP p0="0 0 -10"/><AP p0="0 0 14"/>)") + others, 40);
    for (int frame = 0; frame < 400; ++frame) {
        Evaluator evaluator(stage, frame / 10.0);
        const std::vector<Vec3> places = standingAt(stage, frame / 10.0);
        for (std::size_t actor = 1; actor < stage.actors.size(); ++actor) {
            for (const Vec3& place : places) {
                REQUIRE_FALSE(intersect(Volume::sphere(place + unitY, 0.36),
                                        volumeOf(evaluator, actor, collidersOf(stage.actors[actor])[0])));
            }
        }
    }
    const std::vector<Vec3> end = standingAt(stage, 40);
    const auto ranks = stage.crowds[0].formation.ranksAt(40);
    for (std::size_t i = 0; i < end.size(); ++i) {
        const Vec3 slot = stage.crowds[0].formation.slotOf(ranks, i);
        REQUIRE(std::ranges::any_of(end, [&](const Vec3& place) { return glm::distance(place, slot) < 0.1; }));
    }
}

TEST_CASE("Enemies keep ranks until they are near, then close and fight without jitter", "[sim]") {
    const Stage stage = played(skirmish, 30);
    const auto ranks = stage.crowds[0].formation.ranksAt(3);
    CHECK(glm::distance(standingAt(stage, 3)[7], stage.crowds[0].formation.slotOf(ranks, 7)) < 0.15);
    const std::vector<Vec3> places = standingAt(stage, 29);
    int fighting = 0;
    for (std::size_t i = 0; i < 60; ++i) {
        fighting += std::any_of(places.begin() + 60, places.end(),
                                [&](const Vec3& enemy) { return glm::distance(enemy, places[i]) < 1.7; })
                        ? 1
                        : 0;
    }
    CHECK(fighting >= 55);
    for (int frame = 0; frame < 29 * 24; ++frame) {
        REQUIRE(worstOverlap(standingAt(stage, frame / 24.0), 0.4) < 0.001);
    }
    CHECK(worstJolt(stage, 25, 29) < 0.4);
}

TEST_CASE("Agents that would start in each other or in a box step aside first", "[sim]") {
    const Stage stage = played(
        R"(<crowd id="a" count="30" columns="6"/><crowd id="b" count="30" columns="6"/><actor id="box" model="box" scale="3"/>)",
        1);
    CHECK(worstOverlap(standingAt(stage, 0), 0.4) < 0.005);
    for (const Vec3& place : standingAt(stage, 0)) {
        CHECK(glm::length(glm::max(glm::abs(place) - 1.5, 0.0)) > 0.39);
    }
}

TEST_CASE("A battle is the same on every run, with any threads and vectors, however far it is taken", "[sim]") {
    const Stage stage = stageOf(marching("red", R"(count="1100" columns="50" enemy="blue" lethality="0.1")",
                                         R"(<AP p0="0 0 -19"/><AP p0="0 0 0"/>)") +
                                R"(<crowd id="blue" count="100" columns="50" enemy="red" position="0 0 2"/>
<projectile id="rock" from="0 2 -30" target="0 0 -8" hit="1.5" radius="0.5"/><projectile id="rain" shape="trident" count="10" from="0 2 30" target="0 0 -5" hit="2"/>)");
    const auto outcome = [&](double until) {
        const Stage result = simulated(stage, until);
        Performance performance(result, 3.9);
        std::vector<Transform> all;
        int fallen = 0;
        const Result<Cast> cast = castOf(result);
        for (const Performer& performer : *cast) {
            const ActorFrame frame = performance.frameOf(performer);
            all.push_back(frame.world);
            all.insert(all.end(), frame.posture.pose().begin(), frame.posture.pose().end());
            fallen += performance.isLimp(performer) ? 1 : 0;
        }
        CHECK(fallen > 5);
        return all;
    };
    const std::vector<Transform> first = outcome(3.9);
    CHECK((outcome(4.5) == first));
    CHECK(tbb::task_arena(1).execute([&] { return outcome(3.9) == first; }));
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        CHECK((outcome(3.9) == first));
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST_CASE("Only what a simulation reads changes its signature", "[sim]") {
    const Scene scene = sceneOf(skirmish + R"(<camera id="c"/><actor id="box" model="box"/>)");
    ModelLibrary library({});
    StageCache cache(library);
    const auto with = [&](const char* id, const char* attribute, const char* text) {
        return compile(scene.update(scene.withId(kinds::actor, id)->uid,
                                    [&](Element& element) { element.setText(attribute, text); }),
                       cache)
            .signature;
    };
    const std::uint64_t usual = compile(scene, cache).signature;
    CHECK(with("red", "color", "#ff0000") == usual);
    CHECK(with("c", "position", "1 2 3") == usual);
    CHECK(with("red", "seed", "5") != usual);
    CHECK(with("box", "position", "1 0 0") != usual);
}

TEST_CASE("Too many agents, or too long a recording, is refused by the compiler", "[sim]") {
    CHECK(contains(problemsOf(stageOf(R"(<crowd id="a" count="60000"/><crowd id="b" count="40001"/>)")),
                   "100001 agents, and the limit is 100000"));
    CHECK(contains(problemsOf(stageOf(R"(<crowd id="a" count="100000"/><cue id="end" time="600"/>)")), "GB to record"));
    CHECK_THROWS_AS(simulated(stageOf(R"(<crowd id="a"/>)"), 1e6), FileError);
}

TEST_CASE("Agents walk round spent shot and the fallen", "[sim]") {
    const Stage stage =
        played(marching("c", R"(count="2" columns="2" spacing="6")", R"(<AP p0="0 0 -8"/><AP p0="0 0 6"/>)") +
                   R"(<projectile id="rock" radius="0.5" from="-3.1 0.6 0"/>
<actor id="body" model="mannequin" position="2.1 0.2 0" euler="90 90 0"><ragdoll time="0"/></actor>)",
               15);
    for (int frame = 0; frame < 150; ++frame) {
        const std::vector<Vec3> places = standingAt(stage, frame / 10.0);
        REQUIRE(glm::length(horizontal(places[0] - placeOf(stage, "rock", frame / 10.0))) > 0.89);
        REQUIRE(glm::length(horizontal(places[1] - placeOf(stage, "body:hips", frame / 10.0))) > 0.4);
    }
    CHECK(glm::distance(standingAt(stage, 15)[1], Vec3(3, 0, 6)) < 0.1);
}

} // namespace hitmark::test
