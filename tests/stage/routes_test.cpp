#include "support/floor_plans.h"
#include "support/staging.h"

#include <cstdlib>

namespace hitmark::test {

namespace {

/// The clearance that is promised, and that with which a way is sure to be found.
constexpr double leastRoom = 0.2;
constexpr double ampleRoom = 0.32;

/// More with HITMARK_TRIALS, for the figures in the manual.
int trialsOr(int usual) {
    const char* asked = std::getenv("HITMARK_TRIALS");
    return asked ? std::stoi(asked) : usual;
}

std::string shellOf(FloorPlan& plan, double level) {
    return plan.addWall({0, 0}, {10, 0}, level) + plan.addWall({10, 0}, {10, 7}, level) +
           plan.addWall({10, 7}, {0, 7}, level) + plan.addWall({0, 7}, {0, 0}, level);
}

std::string walkerBetween(const Vec2& from, const Vec2& to, double level = 0) {
    return fmt::format(R"(<actor id="a" model="mannequin"><path><AP p0="{} 0 {}"/><AP p0="{} {} {}"/></path></actor>)",
                       from.x, from.y, to.x, level, to.y);
}

struct Tally {
    int found = 0;
    int refused = 0;
    double longest = 0;
    double closest = infinity;

    /// `planAt` gives the storey that a height is on, or null between two.
    void judge(const Stage& stage, const std::function<double(double)>& shortest,
               const std::function<const FloorPlan*(double)>& planAt) {
        INFO(problemsOf(stage));
        const double ample = shortest(ampleRoom);
        const double least = shortest(leastRoom);
        if (!stage.diagnostics.empty()) {
            REQUIRE(stage.diagnostics.front().code == "no-route");
            CHECK(ample == infinity);
            ++refused;
            return;
        }
        REQUIRE(least < infinity);
        const Trajectory& path = *stage.actors.back().path->trajectory;
        double length = 0;
        double clearance = infinity;
        for (int step = 1; step <= 600; ++step) {
            const Vec3 point = path.stateAt(path.end() * step / 600).position;
            length += glm::length(horizontal(point - path.stateAt(path.end() * (step - 1) / 600).position));
            if (const FloorPlan* plan = planAt(point.y)) {
                clearance = std::min(clearance, plan->clearanceOf({point.x, point.z}));
            }
        }
        CHECK(clearance >= leastRoom);
        // A gap that is too tight for comfort need not be taken.
        double roomiest = ample;
        for (double room = ampleRoom - 0.02; roomiest == infinity; room -= 0.02) {
            roomiest = shortest(room);
        }
        const double ratio = length / (roomiest > 1.08 * least ? roomiest : least);
        CAPTURE(length, ample, least);
        CHECK(ratio <= 1.15);
        ++found;
        longest = std::max(longest, ratio);
        closest = std::min(closest, clearance);
    }

    void report() const {
        CHECK(found > 0);
        if (trialsOr(0) > 0) {
            WARN(fmt::format("{} found, {} refused; at worst {:.3f} times the shortest, and {:.3f} m from the set",
                             found, refused, longest, closest));
        }
    }
};

} // namespace

TEST_CASE("In a random flat a short, clear way is found if there is one", "[stage][routes]") {
    Random random(151);
    Tally tally;
    for (int trial = 0; trial < trialsOr(25); ++trial) {
        FloorPlan plan;
        std::string body = shellOf(plan, 0);
        const double split = random.between(3, 7);
        body += plan.addWall({split, 0}, {split, 7}, 0,
                             random.chance(0.85) ? std::optional(random.between(0.7, 6.3)) : std::nullopt);
        for (std::size_t i = 3 + random.below(5); i > 0; --i) {
            body += plan.addFurniture(random, {0.5, 0.5}, {9.5, 6.5}, 0);
        }
        const Vec2 from = plan.freeSpot(random, {0, 0}, {split, 7});
        const Vec2 to = plan.freeSpot(random, {split - 1, 0}, {10, 7});
        body += walkerBetween(from, to);
        INFO(body);
        tally.judge(
            stageOf(body), [&](double radius) { return plan.shortest(from, to, radius); },
            [&](double /*height*/) { return &plan; });
    }
    tally.report();
    CHECK(tally.refused > 0);
}

TEST_CASE("In a random house the way to the upper floor is by its stairs", "[stage][routes]") {
    constexpr double upper = 15 * 0.175;
    Random random(152);
    Tally tally;
    for (int trial = 0; trial < trialsOr(10); ++trial) {
        // The stairs run along +X between two walls, under a slot in the upper floor.
        std::array<FloorPlan, 2> plans;
        const double foot = random.between(1.5, 4);
        const double top = foot + 15 * 0.28;
        std::string body = fmt::format(
            R"(<stairs position="{0} 0 0.56" euler="0 90 0"/><floor points="0 {2} 1.06; {1} {2} 1.06; {1} {2} 0; 10 {2} 0; 10 {2} 7; 0 {2} 7"/>)",
            foot, top, upper);
        std::array<Vec2, 2> ends{};
        for (std::size_t storey = 0; storey < 2; ++storey) {
            FloorPlan& plan = plans[storey];
            const double level = upper * static_cast<double>(storey);
            body += shellOf(plan, level) +
                    plan.addWall({storey == 0 ? foot : 0, 1.12}, {storey == 0 ? 10 : top, 1.12}, level);
            body += plan.addWall({0, 4}, {10, 4}, level,
                                 random.chance(0.9) ? std::optional(random.between(0.7, 9.3)) : std::nullopt);
            for (int i = 0; i < 3; ++i) {
                body += plan.addFurniture(random, {0.5, 2.3}, {9.5, 6.5}, level);
            }
            ends[storey] = plan.freeSpot(random, {0, 1.3}, {10, 7});
        }
        body += walkerBetween(ends[0], ends[1], upper);
        INFO(body);
        const Vec2 middle((foot + top) / 2, 0.56);
        tally.judge(
            stageOf(body),
            [&](double radius) {
                return plans[0].shortest(ends[0], middle, radius) + plans[1].shortest(middle, ends[1], radius);
            },
            [&](double height) { return &plans[height < upper / 2 ? 0 : 1]; });
    }
    tally.report();
}

TEST_CASE("A route steps over the crack between the stairs and the floor beside them", "[stage]") {
    Random random(154);
    for (int trial = 0; trial < 12; ++trial) {
        std::array<Vec3, 2> ends{{{random.between(-3.4, 3.4), 0, random.between(-1, 2.4)},
                                  {random.between(-3.4, 3.4), 2.625, random.between(-1, 2.4)}}};
        if (trial % 2 == 0) {
            std::ranges::reverse(ends);
        }
        const Stage stage = stageOf(fmt::format(
            R"(<wall points="-4 0 -3; 4 0 -3; 4 0 3; -4 0 3" closed="true"/><stairs position="-2 0 -2.4" euler="0 90 0"/>
            <floor points="2.2 2.625 -3; 4 2.625 -3; 4 2.625 3; -4 2.625 3; -4 2.625 -1.85; 2.2 2.625 -1.85"/>
            <actor id="a" model="mannequin"><path><AP p0="{}"/><AP p0="{}"/></path></actor>)",
            formatValue(ends[0]), formatValue(ends[1])));
        REQUIRE(problemsOf(stage).empty());
        const Trajectory& path = *stage.actors.back().path->trajectory;
        for (int step = 0; step <= 300; ++step) {
            const Vec3 point = path.stateAt(path.end() * step / 300).position;
            CAPTURE(trial, formatValue(point));
            const bool isOnFlight = point.z < -1.5;
            REQUIRE(std::abs(point.y - (isOnFlight ? std::clamp((point.x + 2.14) * 0.625, 0.0, 2.625)
                                                   : 2.625 * std::round(point.y / 2.625))) < 0.3);
        }
    }
}

TEST_CASE("A routed path keeps the natural solver's promises", "[stage]") {
    Random random(153);
    for (int trial = 0; trial < 25; ++trial) {
        FloorPlan plan;
        std::string body;
        for (int i = 0; i < 7; ++i) {
            body += plan.addFurniture(random, {0, 0}, {10, 7}, 0);
        }
        body += R"(<actor id="a" model="mannequin"><path>)";
        std::vector<Mark> marks;
        for (int i = 0; i < 5; ++i) {
            const Vec2 spot = plan.freeSpot(random, {-1, -1}, {11, 8});
            Mark& mark = marks.emplace_back(Mark{{spot.x, 0, spot.y}});
            mark.speed =
                random.chance(0.5) ? std::optional(random.chance(0.3) ? 0 : random.between(0.5, 2)) : std::nullopt;
            mark.time = i > 0 && random.chance(0.3) ? std::optional(i * 25 + random.between(0, 5)) : std::nullopt;
            body += fmt::format(R"(<AP p0="{}" {} {}/>)", formatValue(mark.position),
                                mark.speed ? fmt::format(R"(speed="{}")", *mark.speed) : "",
                                mark.time ? fmt::format(R"(time="{}")", *mark.time) : "");
        }
        body += "</path></actor>";
        INFO(body);
        const Stage stage = stageOf(body);
        REQUIRE(!hasErrors(stage.diagnostics));
        const Trajectory& path = *stage.actors.back().path->trajectory;
        for (std::size_t i = 0; i < marks.size(); ++i) {
            const double arrival = path.solved().marks[i].arrive;
            CHECK(glm::distance(path.stateAt(arrival).position, marks[i].position) < 1e-6);
            CHECK(glm::length(path.stateAt(arrival).velocity) ==
                  Approx(marks[i].speed.value_or(glm::length(path.stateAt(arrival).velocity))).margin(1e-6));
            CHECK(std::abs(arrival - marks[i].time.value_or(arrival)) < 1e-9);
        }
        const std::vector<AccelerationPoint>& arcs = path.solved().points;
        double jump = 0;
        double clearance = infinity;
        for (std::size_t i = 1; i < arcs.size(); ++i) {
            const double seconds = arcs[i].time - arcs[i - 1].time;
            jump = std::max({jump, glm::distance(arcs[i - 1].positionAfter(seconds), arcs[i].p0),
                             glm::distance(arcs[i - 1].velocityAfter(seconds), arcs[i].v0)});
            clearance = std::min(clearance, plan.clearanceOf({arcs[i].p0.x, arcs[i].p0.z}));
        }
        CHECK(jump < 1e-6);
        CHECK((clearance >= leastRoom || contains(problemsOf(stage), "straight through")));
    }
}

TEST_CASE("A leg that is clear is solved as if there were no set", "[stage]") {
    const std::string walker =
        R"(<actor id="a" model="mannequin"><path><AP p0="-3 0 1.5"/><AP p0="0 0 1" speed="2"/><AP p0="3 0 1.5" time="5"/></path></actor>)";
    const Stage bare = stageOf(walker);
    const Stage furnished =
        stageOf(walker + R"(<actor id="t" model="table"/><floor points="-9 0 -9; 9 0 -9; 9 0 9; -9 0 9"/>)");
    for (const double time : {0.7, 2.2, 4.1}) {
        CHECK(glm::distance(placeOf(bare, "a:foot_l", time), placeOf(furnished, "a:foot_l", time)) < 1e-6);
    }
}

TEST_CASE("Someone too tall for a doorway goes round by the taller one", "[stage]") {
    const auto widestOf = [](double scale) {
        const Stage stage = stageOf(fmt::format(
            R"(<wall points="-30 0 0; 30 0 0" height="4"><door position="0 0 0" leaf="false"/><door position="5 0 0" width="1.4" height="3" leaf="false"/></wall>
            <actor id="a" model="mannequin" scale="{}"><path><AP p0="0 0 -2"/><AP id="end" p0="0 0 2"/></path></actor>)",
            scale));
        return placeOf(stage, "a", timeOf(stage, "a.end") / 2).x;
    };
    CHECK(widestOf(1) == 0);
    CHECK(widestOf(1.4) == Approx(5).margin(0.5));
}

TEST_CASE("A route goes round a vehicle for as long as that is parked, whichever way it has come", "[stage]") {
    Random random(7);
    for (int trial = 0; trial < 12; ++trial) {
        const Vec3 start = yawRotation(random.between(-pi, pi)) * unitZ * 20.0;
        const auto crossingAt = [&](double time) {
            return stageOf(fmt::format(
                R"(<actor id="car" model="car"><path><AP p0="{} 0 {}"/><AP id="park" p0="0 0 0" time="30"/></path></actor>
                <actor id="a" model="man"><path><AP p0="-5 0 0.3" time="{}"/><AP id="end" p0="5 0 0.3"/></path></actor>)",
                start.x, start.z, time));
        };
        const Stage parked = crossingAt(31);
        INFO(trial << " " << problemsOf(parked));
        CHECK(parked.diagnostics.empty());
        const Transform car = frameAt(parked, "car", 31);
        const Bounds& body = parked.actors[0].model->bounds;
        double clearance = infinity;
        for (int step = 0; step <= 100; ++step) {
            const Vec3 own = car.unapply(placeOf(parked, "a", glm::mix(31.0, timeOf(parked, "a.end"), step / 100.0)));
            clearance = std::min(clearance, glm::length(horizontal(own - glm::clamp(own, body.min, body.max))));
        }
        CHECK(clearance >= leastRoom);
        CHECK(clearance < 1);
        const Stage early = crossingAt(0);
        CHECK(placeOf(early, "a", timeOf(early, "a.end") / 2).z == Approx(0.3));
    }
}

TEST_CASE("A small low import is walked round, and a wide one is walked over", "[stage]") {
    const auto halfWayOver = [](double width) {
        const Stage stage =
            stageOf(fmt::format(R"(<model id="m" file="/usr/share/assimp/models/OBJ/box.obj" origin="base"/>
            <actor id="low" model="m" scale="{0} 0.15 {0}" set="true"/>
            <actor id="a" model="man"><path><AP p0="-4 0 0"/><AP id="end" p0="4 0 0"/></path></actor>)",
                                width));
        return placeOf(stage, "a", timeOf(stage, "a.end") / 2);
    };
    CHECK(std::abs(halfWayOver(0.7).z) > 0.35 + leastRoom);
    CHECK(halfWayOver(0.7).y == Approx(0).margin(1e-6));
    CHECK(halfWayOver(3).y == Approx(0.15));
}

} // namespace hitmark::test
