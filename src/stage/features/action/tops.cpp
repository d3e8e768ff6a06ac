#include "stage/features/action/tops.h"

#include "stage/compiler/figure.h"
#include "stage/features/action/schema.h"
#include "stage/features/path/written_path.h"
#include "stage/features/place/place.h"
#include "stage/features/set/set.h"
#include "stage/vehicle.h"

namespace hitmark {

namespace {

/// A cushion or a moulded seat is level to within this.
constexpr double unevenness = 0.035;
constexpr double widthOfPlace = 0.58;

Vec3 safeScale(const Vec3& scale) {
    return glm::mix(scale, Vec3(1e-6), glm::lessThan(glm::abs(scale), Vec3(1e-6)));
}

/// The middles of a grid of cells over the box, seen from above.
std::vector<Vec3> gridOver(const Bounds& box, double spacing, int mostAcross) {
    const glm::ivec3 counts = glm::clamp(glm::ivec3(glm::min(box.size() / spacing, Vec3(1e6))), 3, mostAcross);
    std::vector<Vec3> points;
    for (int x = 0; x < counts.x; ++x) {
        for (int z = 0; z < counts.z; ++z) {
            points.push_back(glm::mix(box.min, box.max, Vec3((x + 0.5) / counts.x, 0, (z + 0.5) / counts.z)));
        }
    }
    return points;
}

} // namespace

Tops::Tops(Graph& graph, Uid thing, const Transform& frame)
    : m_graph(graph), m_thing(thing), m_frame(frame), m_scale(safeScale(restingFrameOf(graph, thing).scale)),
      m_piece(thing, solidOf(graph, likenessOf(graph, thing).model), Transform{.scale = m_scale}.matrix()) {
    // A model that is laid on its side or its back is measured as it lies.
    if (const Vec3 up = frame.rotation * unitY; up.y < 0.9) {
        m_frame.rotation = rotationBetween(up, unitY) * frame.rotation;
        m_piece = SetPiece(thing, m_piece.solid,
                           Transform{Vec3(0), glm::conjugate(m_frame.rotation) * frame.rotation, m_scale}.matrix());
    }
}

std::vector<double> Tops::heightsOver(const Vec3& point) const {
    std::vector<double> heights;
    m_piece.visitWithin({{point.x, -infinity, point.z}, {point.x, infinity, point.z}}, [&](const Triangle& triangle) {
        if (const std::optional<double> height = heightOn(triangle, point)) {
            heights.push_back(*height);
        }
    });
    std::ranges::sort(heights);
    return heights;
}

std::optional<double> Tops::heightAt(const Vec3& point, double reach) const {
    const std::vector<double> heights = heightsOver(point);
    const auto above = std::ranges::upper_bound(heights, point.y + reach);
    return above == heights.begin() ? std::nullopt : std::optional(*(above - 1));
}

double Tops::extentFrom(const Vec3& from, const Vec3& direction) const {
    const double step = std::max(0.01, m_piece.bounds.radius() / 200);
    double distance = 0;
    while (std::abs(heightAt(from + direction * (distance + step), 0.6).value_or(-infinity) - from.y) <
           1.3 * unevenness) {
        distance += step;
    }
    return distance + step / 2;
}

std::optional<Tops::Patch> Tops::largestPatch() const {
    std::vector<Vec3> points;
    for (const Vec3& point : gridOver(m_piece.bounds, 0.025, 36)) {
        if (const std::optional<double> height = heightAt(point)) {
            points.emplace_back(point.x, *height, point.z);
        }
    }
    std::ranges::sort(points, {}, [](const Vec3& point) { return point.y; });
    std::span<const Vec3> level;
    for (auto first = points.begin(), last = first; first != points.end(); ++first) {
        last = std::find_if(last, points.end(), [&](const Vec3& point) { return point.y > first->y + unevenness; });
        level = last - first > std::ssize(level) ? std::span<const Vec3>(first, last) : level;
    }
    if (level.empty()) {
        return std::nullopt;
    }
    Patch patch;
    for (const Vec3& point : level) {
        patch.bounds.add({point.x, level[level.size() / 2].y, point.z});
    }
    Vec3 sum(0);
    for (const Vec3& point : points) {
        const double above = point.y - patch.bounds.max.y;
        sum += horizontal(point - patch.bounds.center()) * (above > 0.1 ? above : 0);
    }
    patch.towardBack = glm::length(sum) > 2e-4 * static_cast<double>(points.size()) ? nearestAxis(sum) : Vec3(0);
    return patch;
}

Seat Tops::seatAt(const Vec3& point, const Vec3& facing) const {
    const double ahead = extentFrom(point, facing);
    const double behind = extentFrom(point, -facing);
    Seat seat{.edge = {point + facing * ahead, yawRotation(yawOf(facing))}, .depth = ahead + behind};
    seat.hasBack = heightAt(point - facing * (behind + 0.02), 0.6).value_or(-infinity) > point.y + 0.1;
    for (std::size_t side = 0; side < 2; ++side) {
        const Vec3 outward = sideways(facing) * (side == 0 ? 1.0 : -1.0);
        const double extent = extentFrom(point, outward);
        const bool hasArm = heightAt(point + outward * (extent + 0.03), 0.6).value_or(-infinity) > point.y + 0.1;
        const double toFloor = glm::dot(glm::max(m_piece.bounds.min * outward, m_piece.bounds.max * outward), Vec3(1)) -
                               glm::dot(point, outward);
        seat.toSides[side] = hasArm || extent > 0.8 * widthOfPlace ? infinity : std::min(toFloor, extent + 0.3);
    }
    return seat;
}

bool Tops::isImportedVehicle() const {
    return isImported(likenessOf(m_graph, m_thing).asset) && hasCab(m_piece.bounds.size(), hasPath(m_graph, m_thing));
}

/// Such a model has no doors that open, and often no inside, so only its outer skin is gone by.
Seat Tops::cabSeatAt(const Vec3& point, const Vec3& facing) const {
    constexpr double inset = 0.3;
    Seat seat{.edge = {point + facing * inset, yawRotation(yawOf(facing))},
              .depth = 0.45,
              .hasBack = true,
              .toSides = {infinity, infinity},
              .written = inset,
              .isInCab = true};
    const std::size_t side = glm::dot(point - m_piece.bounds.center(), sideways(facing)) >= 0 ? 0 : 1;
    const Vec3 outward = sideways(facing) * (side == 0 ? 1.0 : -1.0);
    double toSkin = m_piece.bounds.radius();
    while (toSkin > 0.2 && !heightAt(point + outward * toSkin)) {
        toSkin -= 0.02;
    }
    seat.toSides[side] = toSkin;
    return seat;
}

std::vector<Seat> Tops::seats() const {
    std::vector<Seat> found;
    if (isImportedVehicle() && childrenOf(m_graph, m_thing, kinds::seat).empty()) {
        // Side by side amidships, with a head's room under the roof.
        const Bounds& box = m_piece.bounds;
        const double height = std::clamp(box.max.y - 1.0, box.min.y + 0.25, box.min.y + 1.0);
        for (const double side : {1.0, -1.0}) {
            const Vec3 offset(side * std::min(0.18 * box.size().x, 0.45), height, -0.06 * box.size().z);
            found.push_back(cabSeatAt(horizontal(box.center()) + offset, unitZ));
        }
        return found;
    }
    for (const ElementPtr& written : childrenOf(m_graph, m_thing, kinds::seat)) {
        const Vec3 point = written->value(prop::fittingPosition) * m_scale;
        const Vec3 facing = unitOr(horizontal(fromEulerDegrees(written->value(prop::fittingEuler)) * unitZ), unitZ);
        if (isImportedVehicle()) {
            found.push_back(cabSeatAt(point, facing));
            continue;
        }
        Seat& seat = found.emplace_back(seatAt(point, facing));
        // It may be off the shape, or far in on a wide one.
        const double inset = std::clamp(glm::distance(seat.edge.position, point), 0.12, 1.0);
        seat.edge.position = point + facing * inset;
        seat.written = inset;
    }
    const Likeness& likeness = likenessOf(m_graph, m_thing);
    if (const Furnishing* builtin = furnishingOf(likeness.asset.get()); builtin && found.empty()) {
        for (const Vec3& point : builtin->seats) {
            const Vec3 place = point * m_scale * likeness.model->bounds.size() / builtin->size;
            found.push_back(seatAt({place.x, heightAt(place, 0.1).value_or(place.y), place.z}, unitZ));
        }
    }
    const std::optional<Patch> patch = found.empty() ? largestPatch() : std::nullopt;
    if (!patch) {
        return found;
    }
    const Vec3 size = patch->bounds.size();
    for (const Vec3& facing : {unitZ, unitX, -unitX, -unitZ}) {
        // One sits sideways to a back only on something as deep as a bed.
        const bool isDeep = std::abs(glm::dot(size, patch->towardBack)) > 1;
        if (facing == patch->towardBack || (patch->towardBack != Vec3(0) && facing != -patch->towardBack && !isDeep)) {
            continue;
        }
        const double width = std::abs(glm::dot(size, sideways(facing)));
        const double inset = std::max(std::abs(glm::dot(size, facing)) / 2 - 0.2, 0.0);
        const int places = std::clamp(static_cast<int>(width / widthOfPlace + 0.2), 1, 30);
        for (int i = 0; i < places; ++i) {
            const Vec3 point =
                patch->bounds.center() + facing * inset + sideways(facing) * (width * ((i + 0.5) / places - 0.5));
            if (const double top = heightAt(point).value_or(-infinity); std::abs(top - point.y) < unevenness) {
                found.push_back(seatAt({point.x, top, point.z}, facing));
            }
        }
    }
    return found;
}

std::optional<Berth> Tops::berth() const {
    const std::optional<Patch> patch = largestPatch();
    if (!patch) {
        return std::nullopt;
    }
    const Vec3 size = patch->bounds.size();
    Vec3 toFeet = size.x > size.z ? unitX : unitZ;
    toFeet = toFeet == patch->towardBack ? -toFeet : toFeet;
    const double length = std::max(size.x, size.z);
    return Berth{
        {patch->bounds.center() - toFeet * (length / 2), yawRotation(yawOf(toFeet))}, length, std::min(size.x, size.z)};
}

std::vector<Vec3> Tops::placeAt(const Vec3& point) const {
    // A point of no height means the top, and any other the shelf that it is near.
    const std::optional<double> near = point.y == 0 ? std::nullopt : heightAt(point, 0.1);
    const std::optional<double> height = near && *near > point.y - 0.4 ? near : heightAt(point);
    return height ? std::vector{m_frame.apply({point.x, *height, point.z})} : std::vector<Vec3>();
}

std::vector<Vec3> Tops::placesFor(const Vec3& size, double heading) const {
    const double headroom = size.y;
    const Quat turn = glm::conjugate(m_frame.rotation) * yawRotation(heading);
    const auto isFreeAt = [&](const Vec3& point) {
        return std::abs(heightAt(point, headroom + 0.08).value_or(-infinity) - point.y) < 0.004;
    };
    std::vector<Vec3> places;
    for (const Vec3& point : gridOver(m_piece.bounds, 0.07, 24)) {
        const std::vector<double> heights = heightsOver(point);
        for (std::size_t i = 0; i < heights.size(); ++i) {
            const Vec3 place(point.x, heights[i], point.z);
            // Any but the highest must be the top of a board, and not the bottom of a solid, which is met twice on a
            // seam.
            const bool isTop = i + 1 == heights.size() ||
                               (i > 0 && heights[i] - heights[i - 1] < 0.1 && heights[i] > heights.front() + 1e-6);
            const std::array around{unitX, -unitX, unitZ, -unitZ};
            if (isTop && isFreeAt(place) && std::ranges::all_of(around, [&](const Vec3& way) {
                    return isFreeAt(place + turn * (way * size) / 2.0);
                })) {
                places.push_back(m_frame.apply(place));
            }
        }
    }
    return places;
}

} // namespace hitmark
