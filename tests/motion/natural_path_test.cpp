#include "motion/trajectory.h"
#include "support/random_paths.h"

namespace hitmark::test {

namespace {

Trajectory solved(const PathSpec& spec) {
    return {spec, solvePath(spec), true};
}

/// The worst step in position or velocity between one arc and the next.
double worstJoin(const SolvedPath& path) {
    double worst = 0;
    for (std::size_t i = 0; i + 1 < path.points.size(); ++i) {
        const AccelerationPoint& next = path.points[i + 1];
        const double duration = next.time - path.points[i].time;
        const double step = glm::distance(path.points[i].positionAfter(duration), next.p0) +
                            glm::distance(path.points[i].velocityAfter(duration), next.v0);
        worst = duration > 0 && std::isfinite(step) ? std::max(worst, step) : 1;
    }
    return worst;
}

/// The worst miss of a mark's place, or of the speed or velocity that it asks for.
double worstMiss(const PathSpec& spec, const Trajectory& path) {
    double worst = 0;
    for (std::size_t i = 0; i < spec.marks.size(); ++i) {
        const Mark& mark = spec.marks[i];
        const PathState state = path.stateAt(path.solved().marks[i].arrive);
        const double speed = glm::length(state.velocity);
        worst =
            std::max({worst, glm::distance(state.position, mark.position), std::abs(mark.speed.value_or(speed) - speed),
                      glm::distance(mark.velocity.value_or(state.velocity), state.velocity)});
    }
    return worst;
}

template <class Visit>
void alongLeg(const Trajectory& path, std::size_t leg, const Visit& visit) {
    for (int step = 0; step <= 100; ++step) {
        visit(
            path.stateAt(glm::mix(path.solved().marks[leg].leave, path.solved().marks[leg + 1].arrive, step / 100.0)));
    }
}

double fastestTurn(const Trajectory& path, double from, double to) {
    constexpr double step = 0.002;
    double fastest = 0;
    for (int i = 0; from + i * step < to; ++i) {
        fastest = std::max(fastest, std::abs(path.yawAt(from + (i + 1) * step) - path.yawAt(from + i * step)) / step);
    }
    return fastest;
}

} // namespace

TEST_CASE("Random paths with stops and hairpins solve, hit their marks and keep their speeds", "[motion]") {
    Random random(10);
    double worstSpeed = 0;
    for (int run = 0; run < 4000; ++run) {
        const PathSpec spec = randomPath(
            random,
            {.shortestLeg = run % 2 == 0 ? 2 : 0.01, .slowest = 0.05, .fastest = 12, .climb = run % 3 == 0 ? 3.0 : 0});
        const Trajectory path = solved(spec);
        INFO("run " << run);
        REQUIRE(path.solved().problems.empty());
        REQUIRE(worstJoin(path.solved()) < 1e-6);
        REQUIRE(worstMiss(spec, path) < 1e-6);
        for (std::size_t leg = 0; leg + 1 < spec.marks.size(); ++leg) {
            const auto [low, high] = std::minmax({must(spec.marks[leg].speed), must(spec.marks[leg + 1].speed)});
            const double top = high > 0 ? high : spec.cruise;
            alongLeg(path, leg, [&, floor = low](const PathState& state) {
                const double speed = glm::length(state.velocity);
                worstSpeed = std::max({worstSpeed, speed / top - 1, floor > 0 ? 1 - speed / floor : 0});
            });
        }
        REQUIRE(worstSpeed < 0.02);
    }
}

TEST_CASE("Straight legs take the time that their closed forms give", "[motion]") {
    const auto duration = [](double length, double from, double to) {
        return solvePath({{{Vec3(0), from}, {unitX * length, to}}}).marks[1].arrive;
    };
    CHECK(duration(10, 0, 0) == Approx(10 / 1.4 + 1.4 / 1.5));
    CHECK(duration(0.6, 0, 0) == Approx(2 * std::sqrt(0.6 / 1.5)));
    CHECK(duration(10, 1, 3) == Approx(2 / 1.5 + (10 - 8 / 3.0) / 3));
    CHECK(duration(10, 3, 1) == Approx(duration(10, 1, 3)));
    CHECK(duration(1, 1, 3) == Approx(0.5));
}

TEST_CASE("Moving a mark reshapes two legs on each side at most", "[motion]") {
    Random random(11);
    for (int run = 0; run < 300; ++run) {
        PathSpec spec = randomPath(random, {}, 10);
        const Trajectory before = solved(spec);
        const std::size_t moved = random.below(10);
        spec.marks[moved].position += random.vector(2);
        const Trajectory after = solved(spec);
        for (std::size_t leg = 0; leg < 9; ++leg) {
            if (leg + 2 < moved || leg >= moved + 2) {
                const auto middle = [&](const Trajectory& path) {
                    return path.stateAt(path.solved().marks[leg].leave + 0.4).position;
                };
                REQUIRE(glm::distance(middle(before), middle(after)) < 1e-9);
            }
        }
    }
}

TEST_CASE("Legs keep near their chords, and level legs stay level beside slopes", "[motion]") {
    Random random(12);
    for (int run = 0; run < 1000; ++run) {
        const PathSpec spec = randomPath(
            random, {.sharpestTurn = run % 2 == 0 ? pi / 2 : 1, .shortestLeg = 1, .climb = run % 2 == 0 ? 0 : 0.5});
        const Trajectory path = solved(spec);
        for (std::size_t leg = 0; leg + 1 < spec.marks.size(); ++leg) {
            const Vec3 from = spec.marks[leg].position;
            const Vec3 chord = spec.marks[leg + 1].position - from;
            double stray = 0;
            double rise = 0;
            alongLeg(path, leg, [&](const PathState& state) {
                stray = std::max(stray, glm::length(across(state.position - from, glm::normalize(chord))));
                rise = std::max(rise, std::abs(state.position.y - from.y));
            });
            REQUIRE(stray <= glm::length(chord) / 4);
            REQUIRE((chord.y != 0 || rise < 1e-9));
        }
    }
}

TEST_CASE("Pinned times and velocities are met exactly, however hurried or slack", "[motion]") {
    Random random(13);
    for (int run = 0; run < 1500; ++run) {
        PathSpec spec = randomPath(random, {});
        double time = random.between(-3, 3);
        spec.marks.front().time = time;
        for (std::size_t i = 1; i < spec.marks.size(); ++i) {
            Mark& mark = spec.marks[i];
            time += spec.marks[i - 1].hold + std::pow(10.0, random.between(-1, 2));
            mark.time = random.chance(0.4) ? std::optional(time) : std::nullopt;
            if (mark.hold == 0 && random.chance(0.5)) {
                mark.speed.reset();
                mark.velocity = random.chance(0.5) ? std::optional(random.vector(3)) : std::nullopt;
            }
        }
        const Trajectory path = solved(spec);
        INFO("run " << run);
        REQUIRE(path.solved().problems.empty());
        REQUIRE(worstJoin(path.solved()) < 1e-6);
        REQUIRE(worstMiss(spec, path) < 1e-6);
        for (std::size_t i = 0; i < spec.marks.size(); ++i) {
            REQUIRE(std::abs(spec.marks[i].time.value_or(path.solved().marks[i].arrive) -
                             path.solved().marks[i].arrive) < 1e-9);
        }
    }
}

TEST_CASE("Spare time is spent waiting at the last stop, and otherwise spread over the legs", "[motion]") {
    PathSpec spec{{{Vec3(0)}, {unitX * 4.0, 0}, {unitX * 8.0}, {unitX * 12.0}}};
    const SolvedPath free = solvePath(spec);
    spec.marks[3].time = free.marks[3].arrive + 5;
    const SolvedPath waiting = solvePath(spec);
    CHECK(waiting.marks[1].arrive == Approx(free.marks[1].arrive));
    CHECK(waiting.marks[1].leave == Approx(free.marks[1].leave + 5));

    const SolvedPath slowed =
        solvePath({{{Vec3(0), 1.4}, {unitX * 7.0}, {.position = unitX * 14.0, .speed = 1.4, .time = 20}}});
    CHECK(slowed.marks[1].arrive == Approx(10));
}

TEST_CASE("A pin that leaves no time after the holds is an error, and the path still solves", "[motion]") {
    const SolvedPath path = solvePath({{{.position = Vec3(0), .hold = 3}, {.position = unitX, .time = 3}}});
    REQUIRE(path.problems.size() == 1);
    CHECK(path.problems[0].kind == PathProblem::Kind::NoTime);
    CHECK(path.marks[1].arrive > 3);
}

TEST_CASE("Odd paths work: one mark, two in one place, and a velocity pointing back", "[motion]") {
    CHECK(solvePath({}).points.empty());
    CHECK(solved({{{unitX}}}).stateAt(5).position == unitX);

    const SolvedPath twice = solvePath({{{Vec3(0)}, {unitX * 3.0, 1}, {unitX * 3.0, 2}, {unitX * 6.0}}});
    CHECK(twice.marks[1].arrive == twice.marks[2].arrive);
    REQUIRE(twice.problems.size() == 1);
    CHECK_FALSE(twice.problems[0].isError());
    CHECK(worstJoin(twice) < 1e-9);

    const SolvedPath stay =
        solvePath({{{Vec3(0)}, {.position = unitX, .time = 2}, {.position = unitX, .time = 5}, {Vec3(0)}}});
    CHECK(stay.problems.empty());
    CHECK(stay.marks[1].leave == Approx(5));

    const PathSpec back{{{.position = Vec3(0), .velocity = -unitX}, {.position = unitX * 4.0, .velocity = -unitX}}};
    CHECK(worstMiss(back, solved(back)) < 1e-9);
    CHECK(worstJoin(solvePath(back)) < 1e-9);
    CHECK(fastestTurn(solved(back), 0, solved(back).end()) < 30);
}

TEST_CASE("A loop closes smoothly and repeats", "[motion]") {
    const Trajectory path = solved({.marks = {{Vec3(0)}, {unitX * 4.0}, {Vec3(4, 0, 4)}, {unitZ * 4.0}}, .loop = true});
    const double lap = path.end();
    CHECK(glm::distance(path.stateAt(lap).velocity, path.stateAt(0).velocity) < 1e-9);
    CHECK(glm::distance(path.stateAt(7 * lap + 1).position, path.stateAt(1).position) < 1e-9);
    CHECK(path.distanceAt(3 * lap) == Approx(3 * lap * 1.4).epsilon(0.005));
    CHECK(fastestTurn(path, 0, 4 * lap) < 1);
}

TEST_CASE("Facing follows the travel, and never snaps at a stop", "[motion]") {
    Random random(14);
    for (int run = 0; run < 100; ++run) {
        PathSpec spec = randomPath(random, {.sharpestTurn = 2, .fastest = 2, .stops = 0.4}, 6);
        for (Mark& mark : spec.marks) {
            mark.heading = random.chance(0.5) ? std::optional(random.between(-pi, pi)) : std::nullopt;
        }
        const Trajectory path = solved(spec);
        REQUIRE(fastestTurn(path, -1, path.end() + 2) < 12);
        for (std::size_t i = 1; i + 1 < spec.marks.size(); ++i) {
            const MarkTiming& timing = path.solved().marks[i];
            const Vec3 velocity = path.stateAt(timing.arrive).velocity;
            if (velocity != Vec3(0)) {
                REQUIRE(std::abs(wrapAngle(path.yawAt(timing.arrive) - yawOf(velocity))) < 1e-6);
            } else if (spec.marks[i].heading) {
                const double reached = std::min(timing.arrive + 1, timing.leave);
                REQUIRE(std::abs(wrapAngle(path.yawAt(reached) - must(spec.marks[i].heading))) < 1e-6);
            }
        }
    }
}

} // namespace hitmark::test
