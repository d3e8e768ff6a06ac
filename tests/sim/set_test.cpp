#include "sim/simulation.h"
#include "stage/recording/agents.h"
#include "support/floor_plans.h"
#include "support/playing.h"

namespace hitmark::test {

namespace {

/// The least that any agent keeps from the walls, all the while.
double closestToWalls(const Stage& stage, const FloorPlan& plan, double seconds) {
    double closest = infinity;
    for (int sample = 0; sample < 5 * seconds; ++sample) {
        for (const Crowd& crowd : stage.crowds) {
            const Agents agents(stage, crowd, sample / 5.0);
            for (std::size_t agent = 0; agent < crowd.size(); ++agent) {
                const Vec3 feet = agents.stateOf(agent).position;
                closest = std::min(closest, plan.clearanceOf({feet.x, feet.z}));
            }
        }
    }
    return closest;
}

} // namespace

TEST_CASE("A ball goes under a table and through a window, and bounces off a wall when it should", "[sim]") {
    const std::string set =
        R"(<actor id="t" model="table"/><wall points="-4 0 3; 4 0 3" thickness="0.2"><window position="2 0 3"/></wall>)";
    const auto thrown = [&](const std::string& from) {
        return played(
            set + R"(<projectile id="b" radius="0.05" bounce="0.5" velocity="0 1.5 20" from=")" + from + R"("/>)", 0.5);
    };
    const Stage under = thrown("0 0.3 -2");
    const double hit = (2.9 - 0.05 + 2) / 20;
    CHECK(placeOf(under, "b", hit - 1e-3).z == Approx(2.85 - 0.02).margin(1e-6));
    CHECK(velocityOf(under, actorNamed(under, "b"), hit + 1e-3).z == Approx(-10));
    CHECK(placeOf(thrown("2 1.4 -2"), "b", 0.4).z == Approx(6));
}

TEST_CASE("Things come to rest on a table, on the stairs and in a pit", "[sim]") {
    const Stage stage = played(
        R"(<actor id="t" model="table"/><stairs position="5 0 0" steps="4" run="2" width="3"/><floor points="10 -2 -2; 14 -2 -2; 14 -2 2; 10 -2 2"/>
        <projectile id="on_table" shape="box" size="0.2 0.2 0.2" from="0 1.5 0"/><projectile id="on_stairs" radius="0.1" from="5 2 3"/>
        <projectile id="in_pit" radius="0.1" from="12 1 0"/><projectile id="on_plane" shape="box" size="0.2 0.2 0.2" from="-4 1 0"/>)",
        4);
    CHECK(placeOf(stage, "on_table", 4).y == Approx(0.85).margin(0.01));
    CHECK(placeOf(stage, "on_stairs", 4).y == Approx(0.45).margin(0.01));
    CHECK(placeOf(stage, "in_pit", 4).y == Approx(-1.9).margin(0.01));
    CHECK(placeOf(stage, "on_plane", 4).y == Approx(0.1).margin(0.01));
}

TEST_CASE("A rag doll lies on a landing, and a shut door stops a ball that an open one lets by", "[sim]") {
    const Stage fallen = played(
        R"(<floor points="-3 2 -3; 3 2 -3; 3 2 3; -3 2 3"/><actor id="a" model="mannequin" position="0 2 0"><ragdoll time="0.1"/></actor>)",
        4);
    for (const char* bone : {"a:hips", "a:head", "a:hand_l", "a:foot_r"}) {
        CHECK(placeOf(fallen, bone, 4).y == Approx(2.2).margin(0.2));
    }
    for (const int angle : {0, 90}) {
        const Stage stage = played(
            fmt::format(
                R"(<wall points="-2 0 0; 2 0 0"><door position="0 0 0" angle="{}"/></wall><projectile id="b" radius="0.05" from="0 1.5 -2" velocity="0 1 10"/>)",
                angle),
            0.5);
        CHECK((placeOf(stage, "b", 0.4).z > 0) == (angle == 90));
    }
}

TEST_CASE("A block marches through a gate and out of a dead end, and forms up again", "[sim]") {
    FloorPlan plan;
    std::string body = plan.addWall({-20, 0}, {-1, 0}, 0) + plan.addWall({1, 0}, {20, 0}, 0);
    // A pocket that opens toward it, across the way of its right wing.
    body += plan.addWall({-1, 0}, {-1, -3}, 0) + plan.addWall({-6, 0}, {-6, -4}, 0);
    const Stage stage = played(
        body + R"(<crowd id="c" count="48" columns="8"><path><AP p0="0 0 -14"/><AP p0="0 0 14"/></path></crowd>)", 45);
    CHECK(closestToWalls(stage, plan, 45) > 0.1);
    const Crowd& crowd = stage.crowds.front();
    const Agents agents(stage, crowd, 45);
    for (std::size_t slot = 0; slot < crowd.size(); ++slot) {
        double nearest = infinity;
        for (std::size_t agent = 0; agent < crowd.size(); ++agent) {
            nearest = std::min(nearest, glm::distance(agents.stateOf(agent).position,
                                                      crowd.formation.slotOf(crowd.formation.ranksAt(45), slot)));
        }
        CHECK(nearest < 0.5);
    }
}

TEST_CASE("Fighters go round by the doorway, and strike nobody through a wall", "[sim]") {
    FloorPlan plan;
    const std::string wall = plan.addWall({-30, 0}, {30, 0}, 0, 38);
    const Stage stage = played(
        wall +
            R"(<crowd id="red" count="6" position="0 0 -0.6" enemy="blue"/><crowd id="blue" count="3" position="0 0 0.6"/>)",
        20);
    CHECK(closestToWalls(stage, plan, 20) > 0.1);
    int fighting = 0;
    for (std::size_t agent = 0; agent < 6; ++agent) {
        CHECK(Agents(stage, stage.crowds[0], 1).stateOf(agent).attack == 0);
        const AgentState last = Agents(stage, stage.crowds[0], 20).stateOf(agent);
        CHECK(last.position.z > 0);
        fighting += last.attack > 0 ? 1 : 0;
    }
    CHECK(fighting >= 3);
}

TEST_CASE("Agents stand on a hill, wherever they are", "[sim]") {
    const TempFolder folder;
    folder.write("roof.obj",
                 "v -20 0 -12\nv 20 0 -12\nv 20 3 0\nv -20 3 0\nv 20 0 12\nv -20 0 12\nf 1 4 3 2\nf 4 6 5 3\n");
    const Stage stage = simulated(stageOf(R"(<model id="hill" file="roof.obj"/><actor id="h" model="hill" set="true"/>
        <crowd id="c" count="30" columns="5"><path><AP p0="0 9 -10"/><AP p0="2 9 8"/></path></crowd>)",
                                          folder.path()),
                                  14);
    REQUIRE(problemsOf(stage).empty());
    for (const double time : {0.0, 3.3, 7.1, 14.0}) {
        const Agents agents(stage, stage.crowds.front(), time);
        for (std::size_t agent = 0; agent < 30; ++agent) {
            const Vec3 feet = agents.stateOf(agent).position;
            CHECK(feet.y == Approx(std::max(0.0, 3 - std::abs(feet.z) / 4)).margin(0.015));
        }
    }
    CHECK(Agents(stage, stage.crowds.front(), 14).extent().center().z == Approx(8).margin(0.5));
}

} // namespace hitmark::test
