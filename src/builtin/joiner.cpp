#include "builtin/joiner.h"

#include "geometry/crease.h"
#include "geometry/shapes.h"
#include "geometry/surface.h"

namespace hitmark {

Joiner::Joiner(const Vec3& paint) {
    constexpr Material::Tint fixed = Material::Tint::Ignore;
    m_model.materials = {{.name = "paint", .color = paint, .roughness = 0.8, .tint = Material::Tint::Replace},
                         {.name = "timber", .color = timberColor, .roughness = 0.8, .tint = fixed},
                         {.name = "linen", .color = {0.93, 0.91, 0.86}, .roughness = 0.9, .tint = fixed},
                         {.name = "dark", .color = {0.22, 0.21, 0.22}, .tint = fixed},
                         {.name = "metal", .color = {0.76, 0.77, 0.8}, .roughness = 0.3, .tint = fixed},
                         {.name = "glass", .color = {0.25, 0.34, 0.42}, .roughness = 0.2, .tint = fixed},
                         {.name = "glow", .color = {0.96, 0.88, 0.7}, .tint = fixed, .emission = {0.4, 0.3, 0.14}},
                         {.name = "trim", .color = {0.47, 0.35, 0.27}, .roughness = 0.8, .tint = fixed}};
    m_model.meshes.resize(finishCount);
}

void Joiner::bindTo(BoneIndex bone) {
    m_skin = {};
    m_skin.add(bone, 1);
}

std::size_t Joiner::addVertex(Finish finish, const Vec3& position, const Vec3& normal) {
    std::vector<Vertex>& vertices = m_model.meshes[finish].vertices;
    vertices.push_back({position, normal, {}, m_skin});
    return vertices.size() - 1;
}

void Joiner::addFace(Finish finish, const std::vector<std::size_t>& corners, const Vec3& outward) {
    Mesh& mesh = m_model.meshes[finish];
    const auto at = [&](std::size_t corner) { return Vec3(mesh.vertices[corners[corner]].position); };
    for (std::size_t i = 1; i + 1 < corners.size(); ++i) {
        const bool isReversed = glm::dot(glm::cross(at(i) - at(0), at(i + 1) - at(0)), outward) < 0;
        mesh.addTriangle(corners[0], corners[isReversed ? i + 1 : i], corners[isReversed ? i : i + 1]);
    }
}

// Each corner has a vertex on each of its three faces, with that face's normal, so the bevels shade as if they were
// round.
void Joiner::block(Finish finish, const Vec3& corner, const Vec3& opposite, double bevel) {
    const Vec3 center = (corner + opposite) / 2.0;
    const Vec3 half = glm::abs(opposite - corner) / 2.0;
    bevel = std::min(bevel, 0.9 * std::min({half.x, half.y, half.z}));
    const std::array<Vec3, 8> signs = Bounds{Vec3(-1), Vec3(1)}.corners();
    const std::size_t first = m_model.meshes[finish].vertices.size();
    for (const Vec3& sign : signs) {
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 normal = Mat3(1)[axis] * sign;
            addVertex(finish, center + sign * (half - bevel) + normal * bevel, normal);
        }
    }
    const auto at = [&](std::size_t which, std::size_t axis) { return first + 3 * which + axis % 3; };
    for (std::size_t which = 0; which < signs.size(); ++which) {
        addFace(finish, {at(which, 0), at(which, 1), at(which, 2)}, signs[which]);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t along = 1U << axis;
            const std::size_t u = 1U << ((axis + 1) % 3);
            const std::size_t v = 1U << ((axis + 2) % 3);
            if ((which & along) == 0) {
                addFace(finish,
                        {at(which, axis + 1), at(which, axis + 2), at(which | along, axis + 2),
                         at(which | along, axis + 1)},
                        signs[which]);
            }
            if ((which & (u | v)) == 0) {
                addFace(finish, {at(which, axis), at(which | u, axis), at(which | u | v, axis), at(which | v, axis)},
                        signs[which]);
            }
        }
    }
}

void Joiner::pair(Finish finish, const Vec3& corner, const Vec3& opposite, double bevel) {
    for (const Vec3& mirror : {Vec3(1), Vec3(-1, 1, 1)}) {
        block(finish, corner * mirror, opposite * mirror, bevel);
    }
}

void Joiner::turned(Finish finish, const Vec3& base, const std::vector<Vec2>& profile, const Vec3& axis,
                    std::size_t sides) {
    std::vector<Ring> rings;
    rings.reserve(profile.size());
    for (const Vec2& point : profile) {
        rings.push_back({base + axis * point.y, point.x, point.x, m_skin});
    }
    appendLoft(m_model.meshes[finish], rings, axis, sides);
}

void Joiner::prism(Finish finish, Finish cap, const std::vector<Vec3>& bottom, const std::vector<Vec3>& top) {
    const auto addFlat = [&](Finish of, const std::vector<Vec3>& points, const Vec3& outward) {
        const Vec3 normal = unitOr(glm::cross(points[2] - points[0], points.back() - points[1]), Vec3(0));
        if (normal == Vec3(0)) {
            return;
        }
        std::vector<std::size_t> corners;
        corners.reserve(points.size());
        for (const Vec3& point : points) {
            corners.push_back(addVertex(of, point, glm::dot(normal, outward) < 0 ? -normal : normal));
        }
        addFace(of, corners, outward);
    };
    std::vector<Vec2> plan;
    double area = 0;
    for (std::size_t i = 0; i < top.size(); ++i) {
        plan.emplace_back(top[i].x, top[i].z);
        area += glm::cross(top[i] - top[0], top[(i + 1) % top.size()] - top[0]).y;
    }
    for (const auto& [a, b, c] : triangulate(plan)) {
        addFlat(cap, {top[a], top[b], top[c]}, unitY);
        addFlat(finish, {bottom[a], bottom[b], bottom[c]}, -unitY);
    }
    for (std::size_t i = 0; i < top.size(); ++i) {
        const std::size_t next = (i + 1) % top.size();
        addFlat(finish, {bottom[i], bottom[next], top[next], top[i]},
                glm::cross(bottom[next] - bottom[i], unitY) * area);
    }
}

Model Joiner::finish(Skeleton skeleton) {
    Model model{.skeleton = std::move(skeleton)};
    for (std::size_t i = 0; i < m_model.meshes.size(); ++i) {
        if (Mesh& mesh = m_model.meshes[i]; !mesh.indices.empty()) {
            addCreasedNormals(mesh, glm::radians(35.0));
            mesh.material = model.materials.size();
            model.materials.push_back(m_model.materials[i]);
            model.meshes.push_back(std::move(mesh));
        }
    }
    model.measure();
    return model;
}

} // namespace hitmark
