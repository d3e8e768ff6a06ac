#include "stage/features/gait/gait.h"
#include "support/staging.h"

#include <cstdlib>

namespace hitmark::test {

namespace {

/// A surface in closed form.
struct Land {
    std::string elements;
    /// How far a point is above it; below 0, how deep it is inside.
    std::function<double(const Vec3&)> clearance;
    std::array<Vec3, 2> ends;
    int treads = 0;
};

Land flight() {
    constexpr double rise = 0.175;
    constexpr double run = 0.28;
    return {R"(<stairs steps="12" width="2"/><floor points="-1 2.1 3.36; 1 2.1 3.36; 1 2.1 9; -1 2.1 9"/>)",
            [](const Vec3& point) {
                const double tread = std::clamp(std::ceil(point.z / run), 0.0, 12.0);
                const double above = point.y - tread * rise;
                return above >= 0 || tread == 0 || point.y < (tread - 1) * rise
                           ? above
                           : std::max(above, (tread - 1) * run - point.z);
            },
            {{{0, 0, -4}, {0, 2.1, 7.5}}},
            12};
}

/// A mesh of `height`, written as an OBJ.
Land imported(const TempFolder& folder, const std::function<double(double, double)>& height,
              const std::array<Vec2, 2>& ends) {
    constexpr int cells = 80;
    std::string obj;
    for (int z = 0; z <= cells; ++z) {
        for (int x = 0; x <= cells; ++x) {
            obj += fmt::format("v {} {} {}\n", 0.25 * x - 10, height(0.25 * x - 10, 0.25 * z - 10), 0.25 * z - 10);
            const int last = z * (cells + 1) + x + 1;
            obj += x > 0 && z > 0 ? fmt::format("f {} {} {} {}\n", last - cells - 2, last - 1, last, last - cells - 1)
                                  : "";
        }
    }
    folder.write("land.obj", obj);
    const auto at = [&](const Vec2& spot) { return Vec3(spot.x, height(spot.x, spot.y), spot.y); };
    return {R"(<model id="land" file="land.obj"/><actor id="ground" model="land" set="true"/>)",
            [height](const Vec3& point) { return point.y - height(point.x, point.z); },
            {at(ends[0]), at(ends[1])}};
}

struct Footing {
    double deepest = 0; ///< Of any vertex of a foot.
    double highest = 0; ///< Of the lowest vertex of a planted foot.
    double slide = 0;
    double hipJolt = 0; ///< The hips' greatest vertical acceleration, off the level.
    double deepestAt = 0;
    std::vector<double> plantHeights;
};

Footing watchFooting(const Stage& stage, const Land& terrain) {
    constexpr double step = 1.0 / 120;
    const StageActor& actor = stage.actors.back();
    const Gait& gait = required(walkerOf(actor)).gait();
    std::vector<BoneIndex> owners;
    for (const Mesh& mesh : actor.model->meshes) {
        std::ranges::transform(mesh.vertices, std::back_inserter(owners),
                               [](const Vertex& vertex) { return vertex.skin.bones[0]; });
    }
    Footing found;
    std::vector<Vec3> toes(gait.legs.size());
    std::vector<std::optional<Vec3>> landings(gait.legs.size());
    std::vector<int> stillFor(gait.legs.size());
    std::vector<double> hips;
    for (int i = 0; i * step < stage.duration + 1; ++i) {
        const ActorFrame frame = Evaluator(stage, i * step).actor(stage.actors.size() - 1);
        const std::vector<Vec3> vertices = verticesOf(actor, frame);
        hips.push_back(frame.bonePosition(gait.pelvis).y);
        for (std::size_t foot = 0; foot < gait.legs.size(); ++foot) {
            double lowest = infinity;
            for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
                if (owners[vertex] == gait.legs[foot].toe || owners[vertex] == gait.legs[foot].limb.end) {
                    lowest = std::min(lowest, terrain.clearance(vertices[vertex]));
                }
            }
            found.deepestAt = -lowest > found.deepest ? i * step : found.deepestAt;
            found.deepest = std::max(found.deepest, -lowest);
            const Vec3 toe = frame.bonePosition(gait.legs[foot].toe);
            const bool isDown = std::abs(terrain.clearance(toe) - gait.standingFeet[foot].toe.y) < 0.005;
            // A toe may be still for an instant at the top of its swing.
            stillFor[foot] = glm::distance(std::exchange(toes[foot], toe), toe) < 1e-4 ? stillFor[foot] + 1 : 0;
            if (stillFor[foot] > 2) {
                found.highest = std::max(found.highest, lowest);
            }
            if (isDown && !landings[foot]) {
                found.plantHeights.push_back(toe.y);
            }
            landings[foot] = isDown ? std::optional(landings[foot].value_or(toe)) : std::nullopt;
            found.slide = std::max(found.slide, glm::length(horizontal(toe - landings[foot].value_or(toe))));
        }
    }
    // Over a frame of film.
    for (std::size_t i = 10; i < hips.size(); ++i) {
        if (std::abs(velocityOf(stage, stage.actors.size() - 1, static_cast<double>(i - 5) * step).y) > 0.01) {
            found.hipJolt =
                std::max(found.hipJolt, std::abs(hips[i] - 2 * hips[i - 5] + hips[i - 10]) / (25 * step * step));
        }
    }
    return found;
}

} // namespace

TEST_CASE("Feet stand on stairs, a ramp and a hill, up and down, walking and running", "[stage][footing]") {
    const TempFolder folder;
    const std::string kind = GENERATE("stairs", "ramp", "hill");
    const double speed = GENERATE(1.4, 3.5);
    const bool goesUp = GENERATE(true, false);
    // So that the first riser is met at any moment of a stride.
    const double runUp = GENERATE_COPY(range(0.0, kind == "stairs" ? 0.8 : 0.1, 0.15));
    Land terrain = flight();
    terrain.ends[0].z -= runUp;
    terrain.ends[1].z += runUp;
    if (kind == "ramp") {
        terrain = imported(folder, [](double /*x*/, double z) { return 0.3 * std::clamp(z + 3, 0.0, 6.0); },
                           {{{0, -7}, {1, 7}}});
    } else if (kind == "hill") {
        terrain = imported(folder, [](double x, double z) { return 2.5 * std::exp(-(x * x + z * z) / 24); },
                           {{{-8, -5}, {2, -1}}});
    }
    const Stage stage = stageOf(
        terrain.elements +
            fmt::format(
                R"(<actor id="a" model="mannequin"><path cruise="{}" accel="3"><AP p0="{}"/><AP p0="{}"/></path></actor>)",
                speed, formatValue(terrain.ends[goesUp ? 0 : 1]), formatValue(terrain.ends[goesUp ? 1 : 0])),
        folder.path());
    REQUIRE(problemsOf(stage).empty());
    const Footing found = watchFooting(stage, terrain);
    const std::string figures =
        fmt::format("{} {} at {} m/s: {:.1f} mm deep at {:.2f} s, {:.1f} mm high, {:.1f} mm slide, hips {:.1f} m/s²",
                    kind, goesUp ? "up" : "down", speed, 1000 * found.deepest, found.deepestAt, 1000 * found.highest,
                    1000 * found.slide, found.hipJolt);
    if (std::getenv("HITMARK_TRIALS")) {
        WARN(figures);
    }
    INFO(figures);
    CHECK(found.deepest < 0.01);
    CHECK(found.highest < 0.01);
    CHECK(found.slide < 0.01);
    CHECK(found.hipJolt < (speed > 2 ? 4 : 1.5) * gravity);
    if (terrain.treads > 0) {
        std::vector<long> treads;
        for (const double height : found.plantHeights) {
            if (const long tread = std::lround(height / 0.175); tread > 0 && tread < terrain.treads) {
                treads.push_back(tread);
            }
        }
        CAPTURE(treads);
        REQUIRE(treads.size() >= (speed > 2 ? 5 : 11));
        int oddSteps = 0;
        for (std::size_t i = 1; i < treads.size(); ++i) {
            oddSteps += std::abs(treads[i] - treads[i - 1]) == (speed > 2 ? 2 : 1) ? 0 : 1;
        }
        // A runner may need one short step to meet the flight.
        CHECK(oddSteps <= (speed > 2 ? 1 : 0));
    }
}

TEST_CASE("Stairs are taken more slowly than the level, unless the arrival is pinned", "[stage]") {
    const auto speedOnStairs = [](const std::string& pin) {
        const Stage stage =
            stageOf(flight().elements +
                    R"(<actor id="a" model="mannequin"><path><AP p0="0 0 -4"/><AP id="top" p0="0 2.1 7.5" )" + pin +
                    "/></path></actor>");
        return glm::length(velocityOf(stage, 2, timeOf(stage, "a.top") / 2));
    };
    CHECK(speedOnStairs("") == Approx(0.63).margin(0.03));
    CHECK(speedOnStairs("time='6'") > 1.2);
}

} // namespace hitmark::test
