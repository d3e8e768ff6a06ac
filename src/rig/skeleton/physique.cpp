#include "rig/skeleton/physique.h"

#include <algorithm>

namespace hitmark {

namespace {

class PhysiqueBuilder {
public:
    explicit PhysiqueBuilder(const Model& model)
        : m_model(model), m_skeleton(model.skeleton), m_rest(m_skeleton, m_skeleton.restPose()),
          m_points(m_skeleton.size()),
          m_materials(m_skeleton.size(), std::vector<std::size_t>(model.materials.size())) {}

    Physique build() {
        std::vector<Vec3> all = gatherVertices();
        for (BoneIndex bone = 0; bone < m_skeleton.size(); ++bone) {
            std::optional<VolumeFit>& fit = m_physique.bones.emplace_back();
            if (!m_points[bone].empty()) {
                fit = fitOn(bone, m_points[bone]);
            }
            if (m_model.meshes.empty()) {
                all.push_back(m_rest.position(bone));
            }
        }
        all.resize(std::max<std::size_t>(all.size(), 1), Vec3(0));
        m_physique.whole = VolumeFit::of(all);
        const Vec3 size = 2.0 * m_physique.whole.box.half;
        m_size = std::max({size.x, size.y, size.z, 1e-3});
        if (!m_model.isSkinned()) {
            m_physique.parts = {{.volume = m_physique.whole.tighter()}};
            return m_physique;
        }
        // More parts than this make a rag doll slow and springy.
        constexpr std::size_t mostParts = 32;
        for (double shortest = 0.1 * m_size; chooseParts(shortest) > mostParts;) {
            shortest *= 1.3;
        }
        fitParts();
        setJoints();
        return m_physique;
    }

private:
    /// Gives each vertex to the bone that moves it most, and returns them all.
    std::vector<Vec3> gatherVertices() {
        std::vector<Vec3> all = m_model.posedVertices(m_rest.matrices());
        auto position = all.begin();
        for (const Mesh& mesh : m_model.meshes) {
            for (const Vertex& vertex : mesh.vertices) {
                if (!vertex.skin.empty()) {
                    m_points[vertex.skin.bones[0]].push_back(*position);
                    ++m_materials[vertex.skin.bones[0]][mesh.material];
                }
                ++position;
            }
        }
        return all;
    }

    Vec3 alongOf(BoneIndex bone) const {
        return glm::conjugate(m_rest.rotation(bone)) * unitOr(m_rest.tip(bone) - m_rest.position(bone), unitY);
    }

    VolumeFit fitOn(BoneIndex bone, std::vector<Vec3> points) const {
        const Transform toBone = frameOfBone(m_rest, bone).rigidInverse();
        for (Vec3& point : points) {
            point = toBone.apply(point);
        }
        return VolumeFit::of(points, alongOf(bone));
    }

    /// Makes a part of each bone that is at least `shortest` long, and returns how many there are.
    std::size_t chooseParts(double shortest) {
        // Each bone's own length, and how far the chain below it reaches.
        std::vector<double> own(m_skeleton.size());
        std::vector<double> below(m_skeleton.size());
        for (BoneIndex bone = m_skeleton.size(); bone-- > 0;) {
            double flesh = 0;
            for (const Vec3& point : m_points[bone]) {
                flesh = std::max(flesh, glm::distance(point, m_rest.position(bone)));
            }
            if (own[bone] == 0) {
                own[bone] = flesh;
            }
            below[bone] = std::max(below[bone], flesh);
            // A bone that moves no vertex is a marker at the end of a chain, or a helper.
            if (const BoneIndex parent = m_skeleton[bone].parent;
                parent != noBone && (below[bone] > 0 || m_model.meshes.empty())) {
                const double span = glm::distance(m_rest.position(bone), m_rest.position(parent));
                own[parent] = std::max(own[parent], span);
                below[parent] = std::max(below[parent], span + below[bone]);
            }
        }
        const BoneIndex hub = m_skeleton.hub();
        std::vector<Physique::Part>& parts = m_physique.parts;
        parts = {{hub}};
        m_physique.partOfBone.assign(m_skeleton.size(), 0);
        for (BoneIndex bone = hub + 1; bone < m_skeleton.size(); ++bone) {
            if (!m_skeleton.isBelow(bone, hub)) {
                continue;
            }
            const std::size_t above = m_physique.partOfBone[m_skeleton[bone].parent];
            const bool isFar = glm::distance(m_rest.position(bone), m_rest.position(parts[above].bone)) >= 2 * shortest;
            const bool swings = own[bone] >= shortest || (isFar && below[bone] >= shortest);
            m_physique.partOfBone[bone] = swings ? parts.size() : above;
            if (swings) {
                parts.push_back({bone, above});
            }
        }
        return parts.size();
    }

    void fitParts() {
        double total = 0;
        for (std::size_t index = 0; index < m_physique.parts.size(); ++index) {
            Physique::Part& part = m_physique.parts[index];
            std::vector<Vec3> points;
            std::vector<std::size_t> uses(m_model.materials.size());
            for (BoneIndex bone = 0; bone < m_skeleton.size(); ++bone) {
                const BoneIndex parent = m_skeleton[bone].parent;
                if (m_physique.partOfBone[bone] == index) {
                    points.insert(points.end(), m_points[bone].begin(), m_points[bone].end());
                    std::ranges::transform(uses, m_materials[bone], uses.begin(), std::plus());
                }
                const bool startsHere = m_physique.partOfBone[bone] == index ||
                                        (parent != noBone && m_physique.partOfBone[parent] == index);
                if (startsHere && m_skeleton.isBelow(bone, part.bone)) {
                    points.push_back(m_rest.position(bone));
                }
            }
            part.volume = fitOn(part.bone, std::move(points)).box;
            part.volume.half = glm::max(part.volume.half, 0.015 * m_size);
            part.along = alongOf(part.bone);
            part.material = static_cast<std::size_t>(std::ranges::max_element(uses) - uses.begin());
            total += part.volume.cubicMetres();
        }
        // A solver cannot hold a feather to an anvil, so the lightest parts are made heavier.
        double sum = 0;
        for (Physique::Part& part : m_physique.parts) {
            part.massShare = std::max(part.volume.cubicMetres() / total, 0.035);
            sum += part.massShare;
        }
        for (Physique::Part& part : m_physique.parts) {
            part.massShare /= sum;
        }
    }

    /// Makes hinges of knees and elbows, and gives the other joints of a body a person's ranges.
    void setJoints() {
        for (Physique::Part& part : m_physique.parts) {
            const Vec3 front = part.bone == noBone ? unitZ : glm::conjugate(m_rest.rotation(part.bone)) * unitZ;
            part.forward = unitOr(across(front, part.along), sideways(part.along));
        }
        for (const auto& [name, bone] : m_skeleton.bodyParts) {
            Physique::Part& part = m_physique.parts[m_physique.partOfBone[bone]];
            if (part.bone != bone || m_physique.partOfBone[bone] == 0) {
                continue;
            }
            if (name.starts_with("shin") || name.starts_with("forearm")) {
                const Vec3 bendsToward = name.starts_with("shin") ? -unitZ : unitZ;
                const BoneIndex upper = m_physique.parts[part.parent].bone;
                part.hinge = glm::conjugate(m_rest.rotation(upper)) *
                             unitOr(glm::cross(m_rest.position(bone) - m_rest.position(upper), bendsToward), unitX);
            } else if (name.starts_with("thigh")) {
                std::tie(part.swing, part.sideSwing, part.ahead) = std::tuple(0.9, 0.45, 0.6);
            } else if (name.starts_with("upper_arm")) {
                std::tie(part.swing, part.sideSwing, part.ahead) = std::tuple(1.6, 1.7, 0.6);
            } else if (name == "spine" || name == "chest") {
                std::tie(part.swing, part.sideSwing, part.ahead) = std::tuple(0.42, 0.3, 0.16);
            } else if (name.starts_with("foot")) {
                std::tie(part.swing, part.sideSwing) = std::pair(0.5, 0.35);
            }
        }
    }

    const Model& m_model;
    const Skeleton& m_skeleton;
    Posture m_rest;
    std::vector<std::vector<Vec3>> m_points;           ///< Of each bone, in the model's space.
    std::vector<std::vector<std::size_t>> m_materials; ///< How many of each bone's vertices have each.
    double m_size = 1;
    Physique m_physique;
};

} // namespace

Physique Physique::of(const Model& model) {
    return PhysiqueBuilder(model).build();
}

double Physique::usualMass(const Vec3& scale) const {
    // Boxes round limbs are about half empty, and a prop is seldom solid.
    constexpr double density = 500;
    double cubicMetres = 0;
    for (const Part& part : parts) {
        cubicMetres += part.volume.cubicMetres();
    }
    return std::max(density * cubicMetres * std::abs(scale.x * scale.y * scale.z), 1e-3);
}

} // namespace hitmark
