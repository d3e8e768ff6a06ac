#include "geometry/cage.h"

#include <map>

namespace hitmark {

namespace {

/// A weighted mean of points, skin weights and all.
class PointMean {
public:
    void add(const Cage::Point& point, double weight) {
        m_position += point.position * weight;
        m_total += weight;
        for (std::size_t i = 0; i < point.skin.bones.size() && point.skin.weights[i] > 0; ++i) {
            m_skin[point.skin.bones[i]] += point.skin.weights[i] * weight;
        }
    }

    Cage::Point mean() const {
        Cage::Point point{m_position / m_total};
        for (const auto& [bone, weight] : m_skin) {
            point.skin.add(bone, weight);
        }
        point.skin.normalize();
        return point;
    }

private:
    Vec3 m_position{0};
    double m_total = 0;
    std::map<std::size_t, double> m_skin;
};

struct CageEdge {
    std::size_t middle = 0; ///< Its point in the finer cage.
    std::vector<std::size_t> quads;
};

} // namespace

// The finer cage has the old points, then one for each quad, and then one for each edge.
Cage Cage::subdivided() const {
    Cage fine{points};
    std::map<std::pair<std::size_t, std::size_t>, CageEdge> edges;
    const auto edgeOf = [&](const Quad& quad, std::size_t side) -> CageEdge& {
        return edges[std::minmax(quad.corners[side % 4], quad.corners[(side + 1) % 4])];
    };
    for (std::size_t index = 0; index < quads.size(); ++index) {
        PointMean middle;
        for (std::size_t side = 0; side < 4; ++side) {
            middle.add(points[quads[index].corners[side]], 1);
            edgeOf(quads[index], side).quads.push_back(index);
        }
        fine.points.push_back(middle.mean());
    }

    std::vector<PointMean> neighbourhoods(points.size());
    std::vector<int> valences(points.size());
    std::vector<bool> isOnOpening(points.size());
    for (auto& [ends, edge] : edges) {
        const bool isOpen = edge.quads.size() < 2;
        PointMean middle;
        for (const auto& [end, other] : {ends, {ends.second, ends.first}}) {
            middle.add(points[end], 1);
            neighbourhoods[end].add(points[other], 1);
            ++valences[end];
            isOnOpening[end] = isOnOpening[end] || isOpen;
        }
        for (std::size_t i = 0; !isOpen && i < edge.quads.size(); ++i) {
            const Point& face = fine.points[points.size() + edge.quads[i]];
            middle.add(face, 1);
            neighbourhoods[ends.first].add(face, 0.5);
            neighbourhoods[ends.second].add(face, 0.5);
        }
        edge.middle = fine.points.size();
        fine.points.push_back(middle.mean());
    }
    for (std::size_t point = 0; point < points.size(); ++point) {
        if (valences[point] > 0 && !isOnOpening[point]) {
            neighbourhoods[point].add(points[point], valences[point] * (valences[point] - 2));
            fine.points[point] = neighbourhoods[point].mean();
        }
    }

    for (std::size_t index = 0; index < quads.size(); ++index) {
        const Quad& quad = quads[index];
        for (std::size_t side = 0; side < 4; ++side) {
            fine.quads.push_back(
                {{quad.corners[side], edgeOf(quad, side).middle, points.size() + index, edgeOf(quad, side + 3).middle},
                 quad.mesh});
        }
    }
    return fine;
}

void Cage::appendTo(std::vector<Mesh>& meshes) const {
    std::vector<Vec3> normals(points.size(), Vec3(0));
    for (const Quad& quad : quads) {
        const auto diagonal = [&](std::size_t from) {
            return points[quad.corners[from + 2]].position - points[quad.corners[from]].position;
        };
        for (const std::size_t corner : quad.corners) {
            normals[corner] += glm::cross(diagonal(0), diagonal(1));
        }
    }
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> vertices;
    for (const Quad& quad : quads) {
        Mesh& mesh = meshes[quad.mesh];
        std::array<std::size_t, 4> own{};
        std::ranges::transform(quad.corners, own.begin(), [&](std::size_t corner) {
            const auto [found, isNew] = vertices.try_emplace({quad.mesh, corner}, mesh.vertices.size());
            if (isNew) {
                mesh.vertices.push_back(
                    {points[corner].position, unitOr(normals[corner], unitY), {}, points[corner].skin});
            }
            return found->second;
        });
        mesh.addTriangle(own[0], own[1], own[2]);
        mesh.addTriangle(own[0], own[2], own[3]);
    }
}

} // namespace hitmark
