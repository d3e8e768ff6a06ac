#include "io/export/rigid_motion.h"
#include "io/export/writers.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// The degrees for R = Rz·Rx·Ry, the order that every reader takes, as near to `near` as they can be.
Vec3 toZxyDegrees(const Quat& rotation, const Vec3& near) {
    const Mat3 m = glm::mat3_cast(glm::normalize(rotation));
    const double level = std::hypot(m[0][2], m[2][2]);
    // In gimbal lock only the sum of the turns about Z and Y is known, so Z takes it all.
    const bool isLocked = level <= 1e-9;
    const double aboutZ = isLocked ? std::atan2(m[0][1], m[0][0]) : std::atan2(-m[1][0], m[1][1]);
    const double aboutY = isLocked ? 0 : std::atan2(-m[0][2], m[2][2]);
    const Vec3 angles = glm::degrees(Vec3(aboutZ, std::atan2(m[1][2], level), aboutY));
    const auto unwound = [&](const Vec3& given) { return given + 360.0 * glm::round((near - given) / 360.0); };
    const Vec3 same = unwound(angles);
    const Vec3 flipped = unwound(Vec3(180 + angles.x, 180 - angles.y, 180 + angles.z));
    return glm::distance(flipped, near) < glm::distance(same, near) ? flipped : same;
}

/// A BVH joint is not turned at rest, so each bone's own rest rotation is taken out of its frames.
class BvhWriter {
public:
    BvhWriter(Take& take, const Performer& performer)
        : m_take(take), m_skeleton(performer.skeleton()), m_rest(m_skeleton, m_skeleton.restPose()),
          m_motion(bakeRigidMotion(take, performer)), m_scale(take.performanceAt(0).frameOf(performer).world.scale) {
        const std::vector<BoneIndex> roots = m_skeleton.children(noBone);
        m_text = "HIERARCHY\n";
        addJoint(roots.size() == 1 ? roots.front() : noBone, std::nullopt, performer.id, 0);
    }

    std::string finish() {
        m_text += fmt::format("MOTION\nFrames: {}\nFrame Time: {:.9f}\n", m_take.keys, 1 / m_take.rate);
        for (std::size_t key = 0; key < m_take.keys; ++key) {
            for (Joint& joint : m_joints) {
                const Transform local = localOf(joint, key);
                joint.angles = toZxyDegrees(local.rotation, joint.angles);
                m_text += (joint.moves ? numbers(local.position) + " " : "") + numbers(joint.angles) + " ";
            }
            m_text.back() = '\n';
        }
        return std::move(m_text);
    }

private:
    /// `noBone` stands for the actor itself, above a skeleton with several roots.
    struct Joint {
        BoneIndex bone = noBone;
        std::optional<BoneIndex> parent;
        bool moves = false;
        Vec3 angles{0};
    };

    static std::string numbers(const Vec3& v) { return fmt::format("{:.6f} {:.6f} {:.6f}", v.x, v.y, v.z); }

    Vec3 restPositionOf(BoneIndex bone) const { return bone == noBone ? Vec3(0) : m_rest.position(bone) * m_scale; }

    Transform localOf(const Joint& joint, std::size_t key) const {
        const auto worldOf = [&](BoneIndex bone) {
            return bone == noBone ? m_motion[key].front()
                                  : m_motion[key][bone + 1] * Transform{Vec3(0), glm::conjugate(m_rest.rotation(bone))};
        };
        return joint.parent ? worldOf(*joint.parent).rigidInverse() * worldOf(joint.bone) : worldOf(joint.bone);
    }

    void addJoint(BoneIndex bone, std::optional<BoneIndex> parent, const std::string& actorId, std::size_t depth) {
        const Vec3 offset = parent ? restPositionOf(bone) - restPositionOf(*parent) : Vec3(0);
        Joint joint{bone, parent, !parent};
        for (std::size_t key = 0; !joint.moves && key < m_take.keys; ++key) {
            joint.moves = glm::distance(localOf(joint, key).position, offset) > 1e-5;
        }
        m_joints.push_back(joint);
        // A name is one word.
        std::string name = bone == noBone ? actorId : m_skeleton[bone].name;
        std::ranges::replace_if(
            name, [](char c) { return static_cast<unsigned char>(c) <= ' ' || c == '{' || c == '}'; }, '_');
        const std::string indent(std::min<std::size_t>(depth, 32), '\t');
        m_text += fmt::format("{0}{1} {2}\n{0}{{\n{0}\tOFFSET {3}\n{0}\tCHANNELS {4} Zrotation Xrotation Yrotation\n",
                              indent, parent ? "JOINT" : "ROOT", name, numbers(offset),
                              joint.moves ? "6 Xposition Yposition Zposition" : "3");
        const std::vector<BoneIndex> children = m_skeleton.children(bone);
        for (const BoneIndex child : children) {
            addJoint(child, bone, actorId, depth + 1);
        }
        if (children.empty()) {
            m_text += fmt::format("{0}\tEnd Site\n{0}\t{{\n{0}\t\tOFFSET {1}\n{0}\t}}\n", indent,
                                  numbers((m_rest.tip(bone) - m_rest.position(bone)) * m_scale));
        }
        m_text += indent + "}\n";
    }

    const Take& m_take;
    const Skeleton& m_skeleton;
    Posture m_rest;
    RigidMotion m_motion;
    Vec3 m_scale;
    std::vector<Joint> m_joints;
    std::string m_text;
};

void writeBvhFile(Take& take, const ExportFiles& files) {
    const Performer& performer =
        take.onlyPerformer([](const Performer& each) { return each.skeleton().size() > 0; }, "actor with bones");
    const std::string text = BvhWriter(take, performer).finish();
    take.report(take.keys);
    files.write(take.file, text);
}

} // namespace

const BakeWriter writers::bvh{.write = writeBvhFile};

} // namespace hitmark
