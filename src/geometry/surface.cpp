#include "geometry/surface.h"

#include "base/contract.h"
#include "base/transform.h"

namespace hitmark {

namespace {

constexpr double touching = 1e-9;

struct SplinePlace {
    std::size_t span;
    double u;
};

bool endsMeet(const Spline& spline) {
    return glm::distance(spline.points.front(), spline.points.back()) < touching;
}

bool isOnAxis(const Vec3& point) {
    return glm::length(horizontal(point)) < touching;
}

void closeWhereAsked(std::vector<Spline>& group) {
    if (std::ranges::any_of(group, [](const Spline& spline) { return spline.closed && !endsMeet(spline); })) {
        std::ranges::transform(group, group.begin(), &Spline::joinedUp);
    }
}

/// Adds straight spans from both ends in to the axis.
Spline withLids(Spline profile) {
    for (int end = 0; end < 2; ++end) {
        const Vec3 rim = profile.points.back();
        for (const double u : {1 / 3.0, 2 / 3.0, 1.0}) {
            profile.points.push_back(rim - horizontal(rim) * u);
        }
        std::ranges::reverse(profile.points);
    }
    return profile;
}

/// Frames that turn no more than the rail makes them, so that they neither twist nor flip.
std::vector<Transform> framesAlong(const Spline& rail, std::size_t segments) {
    const std::size_t perSpan = (segments + rail.spans() - 1) / rail.spans();
    std::vector<Transform> frames{{rail.points.front(), facing(rail.directionAt(0, 0))}};
    for (std::size_t i = 0; i < rail.spans() * perSpan; ++i) {
        const double u = static_cast<double>(i % perSpan + 1) / static_cast<double>(perSpan);
        const std::size_t span = i / perSpan;
        const Vec3 onward = u == 1 && span + 1 < rail.spans() ? rail.directionAt(span + 1, 0) : Vec3(0);
        const Quat before = frames.back().rotation;
        frames.push_back(
            {rail.at(span, u), rotationBetween(before * unitZ, rail.directionAt(span, u) + onward) * before});
    }
    if (endsMeet(rail)) {
        // Whatever twist a closed rail gathers is spread along it, so that its ends join.
        const Vec3 side = glm::conjugate(frames.back().rotation) * frames.front().rotation * unitX;
        for (std::size_t i = 0; i < frames.size(); ++i) {
            frames[i].rotation *= glm::angleAxis(
                std::atan2(side.y, side.x) * static_cast<double>(i) / static_cast<double>(frames.size() - 1), unitZ);
        }
        frames.back() = frames.front();
    }
    return frames;
}

class SurfaceBuilder {
public:
    explicit SurfaceBuilder(SurfaceSpec spec) : m_spec(std::move(spec)), m_revolves(m_spec.rails.empty()) {
        closeWhereAsked(m_spec.profiles);
        closeWhereAsked(m_spec.rails);
        if (m_revolves && m_spec.caps == Caps::All && !endsMeet(m_spec.profiles.front())) {
            std::ranges::transform(m_spec.profiles, m_spec.profiles.begin(), withLids);
        }
        placeRows();
        for (std::size_t shape = 0; shape < std::max(m_spec.profiles.size(), m_spec.rails.size()); ++shape) {
            m_shapes.push_back({m_spec.profiles[std::min(shape, m_spec.profiles.size() - 1)], framesOf(shape)});
        }
    }

    Mesh build() {
        addWalls();
        const Shape& first = m_shapes.front();
        const bool encloses = endsMeet(first.profile) || (m_revolves && isOnAxis(first.profile.points.front()) &&
                                                          isOnAxis(first.profile.points.back()));
        if (m_spec.caps != Caps::None && encloses && first.frames.front() != first.frames.back()) {
            addCap(0);
            addCap(first.frames.size() - 1);
        }
        Mesh mesh{first.vertices, std::move(m_indices)};
        for (auto shape = m_shapes.begin() + 1; shape != m_shapes.end(); ++shape) {
            MorphTarget& target = mesh.morphs.emplace_back();
            for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
                target.positions.push_back(shape->vertices[i].position - mesh.vertices[i].position);
                target.normals.push_back(shape->vertices[i].normal - mesh.vertices[i].normal);
            }
        }
        return mesh;
    }

private:
    struct Shape {
        Spline profile;
        std::vector<Transform> frames;
        std::vector<Vertex> vertices;
    };

    /// An anchor that is a corner in any profile gets two rows, one for the normal on each side.
    void placeRows() {
        const std::size_t steps = std::max<std::size_t>(m_spec.segments / 4, 1);
        for (std::size_t span = 0; span < m_spec.profiles.front().spans(); ++span) {
            const bool corner =
                span == 0 || std::ranges::any_of(m_spec.profiles, [&](const Spline& profile) {
                    return angleBetween(profile.directionAt(span - 1, 1), profile.directionAt(span, 0)) > 0.2;
                });
            for (std::size_t step = corner ? 0 : 1; step <= steps; ++step) {
                m_rows.push_back({span, static_cast<double>(step) / static_cast<double>(steps)});
            }
        }
    }

    std::vector<Transform> framesOf(std::size_t shape) const {
        if (!m_revolves) {
            return framesAlong(m_spec.rails[std::min(shape, m_spec.rails.size() - 1)], m_spec.segments);
        }
        std::vector<Transform> frames;
        for (std::size_t i = 0; i <= m_spec.segments; ++i) {
            const bool comesRound = i == m_spec.segments && m_spec.angle >= 2 * pi - 1e-9;
            const double angle = m_spec.angle * static_cast<double>(i) / static_cast<double>(m_spec.segments);
            frames.push_back({Vec3(0), yawRotation(comesRound ? 0 : angle)});
        }
        return frames;
    }

    Vec3 pointOf(const Shape& shape, std::size_t row) const {
        return shape.profile.at(m_rows[row].span, m_rows[row].u);
    }

    /// The way that a revolved profile lies from the axis.
    static Vec3 outwardOf(const Shape& shape) {
        return unitOr(horizontal(std::ranges::max(shape.profile.points, {},
                                                  [](const Vec3& p) { return glm::length(horizontal(p)); })),
                      unitX);
    }

    /// The way that the profile is carried, in its own frame.
    Vec3 travelOf(const Shape& shape) const { return m_revolves ? glm::cross(unitY, outwardOf(shape)) : unitZ; }

    /// The profile, flat, in axes that make it anticlockwise when the walls as first wound face outwards.
    std::vector<Vec2> outline() const {
        const Shape& shape = m_shapes.front();
        std::vector<Vec2> flat;
        flat.reserve(m_rows.size());
        for (std::size_t row = 0; row < m_rows.size(); ++row) {
            flat.emplace_back(glm::dot(pointOf(shape, row), glm::cross(unitY, travelOf(shape))), pointOf(shape, row).y);
        }
        return flat;
    }

    void addTriangle(std::size_t a, std::size_t b, std::size_t c) {
        const auto hasArea = [&](const Shape& shape) {
            const auto apart = [&](std::size_t i, std::size_t j) {
                return glm::distance(shape.vertices[i].position, shape.vertices[j].position) > touching;
            };
            return apart(a, b) && apart(b, c) && apart(c, a);
        };
        if (std::ranges::any_of(m_shapes, hasArea)) {
            for (const std::size_t corner : m_side > 0 ? std::array{a, b, c} : std::array{a, c, b}) {
                m_indices.push_back(static_cast<std::uint32_t>(corner));
            }
        }
    }

    void addWalls() {
        const std::vector<Vec2> flat = outline();
        double area = 0;
        for (std::size_t i = 0; i + 1 < flat.size(); ++i) {
            area += (flat[i].x + flat[i + 1].x) * (flat[i + 1].y - flat[i].y);
        }
        m_side = area < 0 ? -1 : 1;
        const std::size_t columns = m_shapes.front().frames.size();
        for (Shape& shape : m_shapes) {
            const Vec3 travel = travelOf(shape);
            for (std::size_t row = 0; row < m_rows.size(); ++row) {
                const Vec3 point = pointOf(shape, row);
                const Vec3 onward = m_revolves ? unitOr(glm::cross(unitY, point), travel) : travel;
                const Vec3 normal = unitOr(
                    glm::cross(shape.profile.directionAt(m_rows[row].span, m_rows[row].u), onward) * m_side, unitY);
                for (std::size_t column = 0; column < columns; ++column) {
                    const Vec2 uv(static_cast<double>(column) / static_cast<double>(columns - 1),
                                  1 - (static_cast<double>(m_rows[row].span) + m_rows[row].u) /
                                          static_cast<double>(shape.profile.spans()));
                    shape.vertices.push_back(
                        {shape.frames[column].apply(point), shape.frames[column].rotation * normal, uv});
                }
            }
        }
        for (std::size_t row = 0; row + 1 < m_rows.size(); ++row) {
            for (std::size_t corner = row * columns; corner + 1 < (row + 1) * columns; ++corner) {
                addTriangle(corner, corner + columns, corner + columns + 1);
                addTriangle(corner, corner + columns + 1, corner + 1);
            }
        }
    }

    void addCap(std::size_t column) {
        const std::vector<Vec2> flat = outline();
        std::vector<Vec2> polygon;
        const std::size_t first = m_shapes.front().vertices.size();
        for (std::size_t row = 0; row < flat.size(); ++row) {
            const bool repeats =
                row > 0 && (m_rows[row].u == 0 || (row + 1 == flat.size() && endsMeet(m_shapes.front().profile)));
            if (repeats) {
                continue;
            }
            polygon.push_back(flat[row]);
            for (Shape& shape : m_shapes) {
                const Transform& frame = shape.frames[column];
                shape.vertices.push_back({frame.apply(pointOf(shape, row)),
                                          frame.rotation * travelOf(shape) * (column == 0 ? -1.0 : 1.0), flat[row]});
            }
        }
        for (const auto& [a, b, c] : triangulate(polygon)) {
            if (column == 0) {
                addTriangle(first + a, first + c, first + b);
            } else {
                addTriangle(first + a, first + b, first + c);
            }
        }
    }

    SurfaceSpec m_spec;
    bool m_revolves;
    double m_side = 1; ///< -1 where the profile runs the other way round, so that every triangle is turned over.
    std::vector<SplinePlace> m_rows;
    std::vector<Shape> m_shapes;
    std::vector<std::uint32_t> m_indices;
};

} // namespace

Mesh makeSurface(SurfaceSpec spec) {
    HITMARK_ASSERT(!spec.profiles.empty() && spec.segments > 0);
    return SurfaceBuilder(std::move(spec)).build();
}

} // namespace hitmark
