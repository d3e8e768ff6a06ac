#include "stage/features/architecture/rooms.h"

#include "stage/features/architecture/architecture.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/place/place.h"

namespace hitmark {

namespace {

/// Above 0 if they run anticlockwise from above.
double signedAreaOf(const std::vector<Vec3>& corners) {
    double twice = 0;
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
        twice += glm::cross(corners[i] - corners[0], corners[i + 1] - corners[0]).y;
    }
    return twice / 2;
}

Interior roomInside(const Stage& stage, std::size_t actor, const WallShape& wall, const Transform& world) {
    Interior room{.wall = actor};
    for (const Vec3& point : wall.points) {
        room.corners.push_back(world.apply(point));
        room.bounds.add(room.corners.back());
        room.bounds.add(world.apply(point + unitY * wall.height));
    }
    if (signedAreaOf(room.corners) < 0) {
        std::ranges::reverse(room.corners);
    }
    room.needsFloor = std::abs(room.bounds.min.y - stage.ground.level()) < 1e-3;
    room.needsCeiling = true;
    const Bounds within = room.bounds.grownBy(-0.25);
    for (const SetPiece& piece : stage.ground.pieces()) {
        if (!piece.bounds.meets({within.min - unitY * 0.3, within.max + unitY * 0.3})) {
            continue;
        }
        room.needsFloor = room.needsFloor && piece.bounds.min.y > room.bounds.min.y - 0.25;
        if (piece.bounds.max.y > room.bounds.max.y - 0.01) {
            const Kind kind = required(stage.actor(piece.owner)).kind;
            room.needsCeiling =
                room.needsCeiling && (kind == kinds::wall || kind == kinds::window || kind == kinds::door);
        }
    }
    return room;
}

} // namespace

bool Interior::contains(const Vec3& point) const {
    bool isInside = false;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3& a = corners[i];
        const Vec3& b = corners[(i + 1) % corners.size()];
        if ((a.z > point.z) != (b.z > point.z) && point.x < glm::mix(a.x, b.x, (point.z - a.z) / (b.z - a.z))) {
            isInside = !isInside;
        }
    }
    return isInside && point.y >= bounds.min.y && point.y <= bounds.max.y;
}

double Interior::surfaceArea() const {
    double area = 2 * signedAreaOf(corners);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        area += glm::distance(corners[i], corners[(i + 1) % corners.size()]) * bounds.size().y;
    }
    return area;
}

bool makesRoom(const WallShape& wall) {
    constexpr double leastHeight = 2;
    constexpr double largestArea = 500;
    constexpr std::size_t mostCorners = 32;
    return wall.isClosed && wall.height >= leastHeight && wall.points.size() <= mostCorners &&
           std::abs(signedAreaOf(wall.points)) <= largestArea && problemWithFloor(wall.points).empty();
}

double wallHeightUpTo(const Stage& stage, const Interior& room, double level) {
    const double height = required(wallOf(stage.actors[room.wall])).shape.height;
    return std::ceil(10 * height * (level - room.bounds.min.y) / room.bounds.size().y - 1e-6) / 10;
}

std::vector<Interior> roomsOf(const Stage& stage, const Frame& frame) {
    std::vector<Interior> rooms;
    for (std::size_t i = 0; i < stage.actors.size(); ++i) {
        const Wall* wall = wallOf(stage.actors[i]);
        const Transform& world = frame.actors[i].world;
        if (wall && wall->floor && (world.rotation * unitY).y > 0.9999 && world.scale.y > 0) {
            rooms.push_back(roomInside(stage, i, wall->shape, world));
        }
    }
    for (std::size_t i = 0; i < stage.actors.size(); ++i) {
        const Opening* opening = stage.actors[i].kind == kinds::window ? openingOf(stage.actors[i]) : nullptr;
        const std::optional<std::size_t> wall = opening ? parentOf(stage.actors[i]) : std::nullopt;
        const auto room = wall ? std::ranges::lower_bound(rooms, *wall, {}, &Interior::wall) : rooms.end();
        if (room != rooms.end() && room->wall == wall) {
            const OpeningShape& shape = opening->shape;
            const Transform& world = frame.actors[i].world;
            room->windows.push_back({world.apply(unitY * (shape.sill + shape.height / 2)), world.rotation * unitZ,
                                     shape.width * shape.height});
        }
    }
    return rooms;
}

} // namespace hitmark
