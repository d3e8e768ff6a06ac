/// Rooms as rectangles on paper, and the shortest way among them, found with none of the product's code.
#pragma once

#include "support/testing.h"

#include <fmt/format.h>

namespace hitmark::test {

struct Block {
    Vec2 center{0};
    Vec2 half{0};
    double turn = 0; ///< About +Y.

    Vec2 toWorld(const Vec2& own) const {
        return center +
               Vec2(own.x * std::cos(turn) + own.y * std::sin(turn), own.y * std::cos(turn) - own.x * std::sin(turn));
    }
    Vec2 toOwn(const Vec2& point) const { return Block{Vec2(0), half, -turn}.toWorld(point - center); }
    double distanceTo(const Vec2& point) const { return glm::length(glm::max(glm::abs(toOwn(point)) - half, 0.0)); }

    /// The distance to a convex shape is convex along a line, so a ternary search finds its least.
    bool comesWithin(double gap, const Vec2& from, const Vec2& to) const {
        const Vec2 a = toOwn(from);
        const Vec2 b = toOwn(to);
        if (glm::any(glm::greaterThan(glm::min(a, b), half + gap)) ||
            glm::any(glm::lessThan(glm::max(a, b), -half - gap))) {
            return false;
        }
        const auto at = [&](double u) {
            return std::hypot(std::max(std::abs(a.x + (b.x - a.x) * u) - half.x, 0.0),
                              std::max(std::abs(a.y + (b.y - a.y) * u) - half.y, 0.0));
        };
        double low = 0;
        double high = 1;
        for (int step = 0; step < 20; ++step) {
            const double third = (high - low) / 3;
            const double early = at(low + third);
            if (early < gap) {
                return true;
            }
            (early < at(high - third) ? high : low) += early < at(high - third) ? -third : third;
        }
        return false;
    }
};

/// Of one storey.
struct FloorPlan {
    std::vector<Block> blocks;

    double clearanceOf(const Vec2& point) const {
        double least = infinity;
        for (const Block& block : blocks) {
            least = std::min(least, block.distanceTo(point));
        }
        return least;
    }

    /// For a disc of that radius, over a visibility graph. Infinite if there is no way.
    double shortest(const Vec2& from, const Vec2& to, double radius) const {
        std::vector<Vec2> nodes{from, to};
        for (const Block& block : blocks) {
            for (int i = 0; i < 8; ++i) {
                const Vec2 outward(std::cos((i + 0.5) * pi / 4), std::sin((i + 0.5) * pi / 4));
                const Vec2 corner =
                    block.toWorld(glm::sign(outward) * block.half + outward * (1.001 * radius / std::cos(pi / 8)));
                if (clearanceOf(corner) >= radius) {
                    nodes.push_back(corner);
                }
            }
        }
        std::vector<double> reached(nodes.size(), infinity);
        std::vector<bool> isDone(nodes.size());
        reached[0] = 0;
        for (std::size_t here = 0; here != 1;) {
            isDone[here] = true;
            std::size_t next = 1;
            for (std::size_t other = 1; other < nodes.size(); ++other) {
                const double length = reached[here] + glm::distance(nodes[here], nodes[other]);
                const auto bars = [&](const Block& block) {
                    return block.comesWithin(radius, nodes[here], nodes[other]);
                };
                if (!isDone[other] && length < reached[other] && std::ranges::none_of(blocks, bars)) {
                    reached[other] = length;
                }
                next = !isDone[other] && reached[other] + glm::distance(nodes[other], to) <
                                             reached[next] + glm::distance(nodes[next], to)
                           ? other
                           : next;
            }
            here = next;
        }
        return reached[1];
    }

    /// Adds a wall along x or z, perhaps with a doorway whose middle is that far along it, and gives its element.
    std::string addWall(const Vec2& from, const Vec2& to, double level, std::optional<double> doorway = std::nullopt) {
        const Vec2 along = glm::normalize(to - from);
        const auto addStretch = [&](const Vec2& a, const Vec2& b) {
            blocks.push_back({(a + b) / 2.0, glm::max(glm::abs(b - a) / 2.0, 0.06)});
        };
        std::string door;
        if (doorway) {
            const Vec2 middle = from + along * *doorway;
            addStretch(from, middle - along * 0.45);
            addStretch(middle + along * 0.45, to);
            door = fmt::format(R"(<door position="{} {} {}" leaf="false"/>)", middle.x, level, middle.y);
        } else {
            addStretch(from, to);
        }
        return fmt::format(R"(<wall points="{0} {4} {1}; {2} {4} {3}" height="2.5">{5}</wall>)", from.x, from.y, to.x,
                           to.y, level, door);
    }

    /// Adds a table, a bed or a crate somewhere in the area, and gives its element.
    std::string addFurniture(Random& random, const Vec2& low, const Vec2& high, double level) {
        const Block block{{random.between(low.x, high.x), random.between(low.y, high.y)},
                          {random.between(0.3, 0.9), random.between(0.25, 0.6)},
                          random.between(0, pi)};
        blocks.push_back(block);
        const bool isCrate = random.chance(0.4);
        return fmt::format(
            R"(<actor id="f{}_{}" model="{}" set="true" {}="{} 0.75 {}" position="{} {} {}" euler="0 {} 0"/>)",
            std::lround(level), blocks.size(), isCrate ? "box" : "table", isCrate ? "scale" : "size", 2 * block.half.x,
            2 * block.half.y, block.center.x, level + (isCrate ? 0.375 : 0), block.center.y, glm::degrees(block.turn));
    }

    Vec2 freeSpot(Random& random, const Vec2& low, const Vec2& high) const {
        Vec2 spot(0);
        for (int tried = 0; tried == 0 || (tried < 1000 && clearanceOf(spot) < 0.4); ++tried) {
            spot = {random.between(low.x, high.x), random.between(low.y, high.y)};
        }
        return spot;
    }
};

} // namespace hitmark::test
