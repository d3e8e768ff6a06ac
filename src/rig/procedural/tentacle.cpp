#include "rig/procedural/tentacle.h"

#include "base/contract.h"
#include "geometry/shapes.h"
#include "geometry/spline.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

Mesh taperedSkin(const TentacleShape& shape, BoneIndex first) {
    const auto count = static_cast<double>(shape.count);
    const auto ringAt = [&](double bones, double girth) {
        // Each joint is shared evenly by the two bones that meet at it.
        const double between = std::clamp(bones - 0.5, 0.0, count - 1);
        Ring ring{unitY * (shape.length * bones / count), girth, girth};
        ring.skin.add(first + static_cast<BoneIndex>(between), 1 - fraction(between));
        ring.skin.add(first + static_cast<BoneIndex>(between) + 1, fraction(between));
        ring.skin.normalize();
        return ring;
    };
    std::vector<Ring> rings{ringAt(0, 0)};
    for (std::size_t half = 0; half < 2 * shape.count; ++half) {
        const double bones = static_cast<double>(half) / 2;
        rings.push_back(ringAt(bones, shape.radius * glm::mix(1.0, 0.2, bones / count)));
    }
    rings.push_back(ringAt(count - 0.12, 0.2 * shape.radius));
    rings.push_back(ringAt(count, 0));
    Mesh mesh;
    appendLoft(mesh, rings, unitY, 10);
    completeNormals(mesh);
    return mesh;
}

} // namespace

void growTentacle(Model& model, const TentacleShape& shape) {
    Skeleton& skeleton = model.skeleton;
    HITMARK_ASSERT(shape.count > 0 && (shape.parent == noBone || shape.parent < skeleton.size()));
    const Mat4 parent = shape.parent == noBone ? Mat4(1) : skeleton.modelMatrices(skeleton.restPose())[shape.parent];
    // A rig may count in its own units, which the first bone's scale undoes.
    const double unit = std::max(glm::length(Vec3(parent[1])), 1e-12);
    const Transform root{shape.root.position / unit, shape.root.rotation, Vec3(1 / unit)};
    const Vec3 step = unitY * (shape.length / static_cast<double>(shape.count));
    const BoneIndex first = skeleton.size();
    Mat4 placed = parent;
    for (std::size_t i = 0; i < shape.count; ++i) {
        const Transform rest = i == 0 ? root : Transform{step};
        const BoneIndex above = i == 0 ? shape.parent : first + i - 1;
        placed *= rest.matrix();
        skeleton.add({fmt::format("{}_{}", shape.id, i + 1), above, rest, glm::inverse(placed), step});
    }
    if (shape.radius > 0) {
        Mesh& skin = model.meshes.emplace_back(taperedSkin(shape, first));
        transformMesh(skin, parent * root.matrix());
        skin.material = model.materials.size();
        const auto plain = std::ranges::find(model.materials, Material::Tint::Replace, &Material::tint);
        model.materials.push_back({.name = shape.id,
                                   .color = plain == model.materials.end() ? Vec3(0.6) : plain->color,
                                   .roughness = 0.5,
                                   .tint = Material::Tint::Replace});
    }
}

Chain Chain::between(const Skeleton& skeleton, BoneIndex root, BoneIndex end) {
    Chain chain;
    for (BoneIndex bone = end; skeleton.isBelow(bone, root); bone = skeleton[bone].parent) {
        chain.bones.insert(chain.bones.begin(), bone);
    }
    return chain;
}

Vec3 Chain::tipOf(const Posture& posture, std::size_t index) const {
    return index + 1 < bones.size() ? posture.pose()[bones[index + 1]].position
                                    : posture.skeleton().tipOf(bones[index]);
}

void Chain::applyWave(Pose& pose, const Wave& wave, const Vec3& axis) const {
    for (std::size_t i = 0; i < bones.size(); ++i) {
        pose[bones[i]].rotation *= glm::angleAxis(wave.angleAt(shareAt(i)), axis);
    }
}

void Chain::layAlong(Posture& posture, const std::vector<Vec3>& guides) const {
    HITMARK_ASSERT(!bones.empty());
    constexpr int piecesPerSpan = 48;
    std::vector<Vec3> stops{posture.position(bones.front())};
    stops.insert(stops.end(), guides.begin(), guides.end());
    const Spline spline = Spline::through(stops);
    std::vector<Vec3> line{stops.front()};
    for (std::size_t span = 0; span < spline.spans(); ++span) {
        for (int piece = 1; piece <= piecesPerSpan; ++piece) {
            line.push_back(spline.at(span, static_cast<double>(piece) / piecesPerSpan));
        }
    }
    std::size_t next = 1;
    for (std::size_t i = 0; i < bones.size(); ++i) {
        const Vec3 head = posture.position(bones[i]);
        const Vec3 span = transformPoint(posture.matrices()[bones[i]], tipOf(posture, i)) - head;
        while (next < line.size() && glm::distance(line[next], head) < glm::length(span)) {
            ++next;
        }
        // Where the line leaves the sphere that the bone's tip can reach.
        const Vec3 direction =
            next < line.size() ? unitOr(line[next] - line[next - 1], unitY) : spline.directionAt(spline.spans() - 1, 1);
        const Vec3 aside = across(line[next - 1] - head, direction);
        const double ahead = std::sqrt(std::max(0.0, glm::dot(span, span) - glm::dot(aside, aside)));
        posture.turn(bones[i], rotationBetween(span, aside + direction * ahead));
    }
}

} // namespace hitmark
