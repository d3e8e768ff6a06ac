#include "base/seeded.h"
#include "builtin/people/skull.h"
#include "geometry/shapes.h"

namespace hitmark {

namespace {

/// A shell over the skull. Lengths are shares of the head's height.
struct HairCut {
    /// The height of its edge at these many degrees from the front.
    std::vector<Vec2> edge;
    double thickness = 0.04;
    double locks = 0;   ///< How deeply the edge is cut between them.
    double sweep = 0;   ///< How much lower the fringe is on the left.
    double quiff = 0;   ///< How much thicker it is over the forehead.
    double curls = 0;   ///< The height of its bumps.
    bool hangs = false; ///< It falls straight from where the skull is widest.
};

HairCut cutOf(HairStyle style) {
    // clang-format off
    switch (style) {
    case HairStyle::Short: return {{{0, 0.79}, {36, 0.79}, {58, 0.69}, {76, 0.45}, {92, 0.54}, {112, 0.46}, {135, 0.29}, {180, 0.24}}, 0.042, 0.018, 0.02, 0.075};
    case HairStyle::Mop:   return {{{0, 0.7}, {36, 0.69}, {60, 0.6}, {76, 0.46}, {95, 0.5}, {120, 0.3}, {180, 0.2}}, 0.07, 0.055, 0.05, 0.01};
    case HairStyle::Curly: return {{{0, 0.76}, {36, 0.74}, {62, 0.6}, {78, 0.46}, {95, 0.5}, {122, 0.3}, {180, 0.22}}, 0.125, 0, 0, 0, 0.03};
    case HairStyle::Bob:   return {{{0, 0.67}, {44, 0.66}, {64, 0.1}, {120, 0.06}, {180, 0.1}}, 0.062, 0.018, 0, 0, 0, true};
    case HairStyle::Long:  return {{{0, 0.8}, {24, 0.74}, {46, 0.58}, {66, -0.06}, {112, -0.1}, {150, -0.5}, {180, -0.6}}, 0.055, 0.03, 0.1, 0.02, 0, true};
    default:               return {{{0, 0.79}, {30, 0.75}, {58, 0.62}, {78, 0.48}, {95, 0.53}, {125, 0.34}, {180, 0.27}}, 0.034, 0, style == HairStyle::Bun ? 0 : 0.11, 0.025};
    }
    // clang-format on
}

double edgeHeightOf(const HairCut& cut, double azimuth) {
    const double degrees = std::min(glm::degrees(std::abs(azimuth)), 179.999);
    const auto next = std::ranges::upper_bound(cut.edge, degrees, {}, [](const Vec2& point) { return point.x; });
    const Vec2 before = *(next - 1);
    const double height = glm::mix(before.y, next->y, (degrees - before.x) / (next->x - before.x));
    return height - cut.sweep * std::sin(azimuth * 2) * std::pow(std::max(0.0, std::cos(azimuth)), 2);
}

void addShell(const PersonFrame& frame, const HairCut& cut, Mesh& mesh) {
    const Skull skull(frame);
    const int rows = frame.person.isSimple ? 5 : 13;
    const int columns = frame.person.isSimple ? 12 : 32;
    appendGrid(mesh, rows, columns, true, [&](int row, int column) {
        const double azimuth = wrapAngle(2 * pi * column / columns);
        const double lock =
            column % 2 == 0 || frame.person.isSimple ? 0 : 0.6 + 0.4 * seeded(1, static_cast<std::uint64_t>(column), 0);
        const double edge = edgeHeightOf(cut, azimuth) - cut.locks * lock;
        // The last row turns in to the skull, which gives the edge its thickness.
        const bool turnsIn = row == rows - 1;
        const double down = std::min(1.0, row / (rows - 2.0));
        const double height = Skull::heightOfArc(Skull::arcOfHeight(edge) * down);
        Vec3 point = skull.pointAt(azimuth, cut.hangs ? std::max(height, 0.5) : height);
        const Vec3 outward = Skull::normalAt(point);
        if (cut.hangs && height < 0.5) {
            point = Vec3(1, 0, 1) * point * (1 - 0.1 * easeInOut((0.4 - height) / 0.5)) + unitY * height;
            point.z -= 0.42 * std::max(0.0, -height);
        }
        const double forelock = std::pow(std::max(0.0, std::cos(azimuth - 0.25)), 3) * std::sin(0.9 * pi * down * down);
        const double bump = row == 0
                                ? 0
                                : cut.curls * ((row / 2 + column / 2) % 2 == 0 ? 1 : -0.4) * std::min(1.0, 3 * down) +
                                      0.22 * cut.locks * lock * down;
        const double thickness = (cut.thickness + bump) * (1 - 0.55 * std::pow(down, 5)) + cut.quiff * forelock;
        // Long hair lies on the back, whichever way the head turns.
        const double onBack = easeInOut((0.15 - height) / 0.7);
        return Vertex{point + outward * (turnsIn ? -0.015 : thickness),
                      row == 0 ? unitY : Vec3(0),
                      {},
                      frame.on(1, {{"head", 1 - onBack}, {"chest", onBack}})};
    });
}

void addKnot(const PersonFrame& frame, Mesh& mesh) {
    const auto ring = [&](double height, double behind, double radius, double onBack = 0) {
        return Ring{{0, height, -behind}, radius, radius, frame.on(1, {{"head", 1 - onBack}, {"chest", onBack}})};
    };
    const std::size_t sides = frame.person.isSimple ? 5 : 9;
    if (frame.person.hair == HairStyle::Bun) {
        appendLoft(mesh,
                   {ring(0.86, 0.3, 0.1), ring(0.92, 0.36, 0.17), ring(0.98, 0.42, 0.185), ring(1.05, 0.49, 0.12),
                    ring(1.075, 0.515, 0)},
                   glm::normalize(Vec3(0, 1, -1)), sides);
    } else if (frame.person.hair == HairStyle::Ponytail) {
        appendLoft(mesh,
                   {ring(-0.12, 0.56, 0, 0.3), ring(0.12, 0.56, 0.07, 0.15), ring(0.4, 0.64, 0.13),
                    ring(0.62, 0.63, 0.14), ring(0.76, 0.55, 0.11), ring(0.8, 0.4, 0)},
                   unitY, sides);
    }
}

} // namespace

void addHair(const PersonFrame& frame, Mesh& mesh) {
    if (frame.person.hair != HairStyle::None) {
        addShell(frame, cutOf(frame.person.hair), mesh);
        addKnot(frame, mesh);
        completeNormals(mesh);
        transformMesh(mesh, frame.head().matrix());
    }
}

} // namespace hitmark
