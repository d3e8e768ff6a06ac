#include "base/contract.h"
#include "io/export/byte_writer.h"
#include "io/export/obj_export.h"
#include "io/export/rigid_motion.h"
#include "io/export/texture_files.h"
#include "io/export/writers.h"
#include "stage/features/actor/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// Joint 0 carries the actor's own motion, and joint i + 1 is bone i. The scale goes into the lengths.
class MilkShapeWriter {
public:
    MilkShapeWriter(Take& take, const Performer& performer, const TextureFiles& textures)
        : m_take(take), m_performer(performer), m_textures(textures), m_model(required(performer.model)),
          m_rest(m_model.skeleton, m_model.skeleton.restPose()), m_first(take.performanceAt(0).frameOf(performer)) {}

    std::string write() {
        std::size_t vertices = 0;
        for (const Mesh& mesh : m_model.meshes) {
            vertices += mesh.vertices.size();
        }
        const auto limit = [](std::size_t count, std::size_t most, std::string_view what) {
            if (count > most) {
                throw FileError(fmt::format("MS3D holds at most {} {}, and this needs {}; glTF has no such limit", most,
                                            what, count));
            }
        };
        limit(vertices, 65534, "vertices");
        limit(m_model.triangleCount(), 65534, "triangles");
        limit(m_model.meshes.size(), 127, "meshes");
        limit(m_model.skeleton.size() + 1, 128, "joints");
        limit(m_take.keys, 65535, "frames");
        const RigidMotion motion = bakeRigidMotion(m_take, m_performer);
        m_take.report(m_take.keys);

        m_out.put<std::int32_t>(4);
        m_out.put<std::uint16_t>(vertices);
        writeGeometry();
        writeGroups();
        writeJoints(motion);
        writeWeights();
        return std::move(m_out.bytes);
    }

private:
    void put(const Vec3& v) { m_out.put<float>(v.x, v.y, v.z); }

    /// A vertex that no bone moves goes with the actor's own joint. -1 is no joint.
    static int jointOf(const Influences& skin, std::size_t i) {
        if (skin.weights[i] > 0) {
            return skin.bones[i] + 1;
        }
        return i == 0 ? 0 : -1;
    }

    void writeGeometry() {
        const std::vector<Mesh> meshes = posedMeshes(
            m_model, m_rest.matrices(), Transform{.scale = m_first.world.scale}.matrix(), m_first.morphWeights);
        for (const Mesh& mesh : meshes) {
            for (const Vertex& vertex : mesh.vertices) {
                m_out.put<std::uint8_t>(0);
                put(vertex.position);
                m_out.put<std::int8_t>(jointOf(vertex.skin, 0), 1);
            }
        }
        m_out.put<std::uint16_t>(m_model.triangleCount());
        std::size_t first = 0;
        for (const Mesh& mesh : meshes) {
            for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
                const auto corner = [&](std::size_t k) -> const Vertex& { return mesh.vertices[mesh.indices[i + k]]; };
                m_out.put<std::uint16_t>(0, first + mesh.indices[i], first + mesh.indices[i + 1],
                                         first + mesh.indices[i + 2]);
                for (std::size_t k = 0; k < 3; ++k) {
                    put(corner(k).normal);
                }
                m_out.put<float>(corner(0).uv.x, corner(1).uv.x, corner(2).uv.x, corner(0).uv.y, corner(1).uv.y,
                                 corner(2).uv.y);
                m_out.put<std::uint8_t>(1, &mesh - meshes.data());
            }
            first += mesh.vertices.size();
        }
    }

    /// A group and a material for each mesh.
    void writeGroups() {
        m_out.put<std::uint16_t>(m_model.meshes.size());
        std::size_t triangle = 0;
        for (std::size_t i = 0; i < m_model.meshes.size(); ++i) {
            m_out.put<std::uint8_t>(0);
            m_out.text(fmt::format("mesh{}", i + 1), 32);
            m_out.put<std::uint16_t>(m_model.meshes[i].triangleCount());
            for (std::size_t k = 0; k < m_model.meshes[i].triangleCount(); ++k) {
                m_out.put<std::uint16_t>(triangle++);
            }
            m_out.put<std::int8_t>(i);
        }

        m_out.put<std::uint16_t>(m_model.meshes.size());
        for (const Mesh& mesh : m_model.meshes) {
            const Material& material = m_model.materials[mesh.material];
            const Vec3 color = m_performer.color ? material.tinted(*m_performer.color) : material.color;
            m_out.text(material.name.substr(0, 31), 32);
            // Ambient, diffuse, specular and emissive.
            for (const Vec3& part : {color * 0.2, color, Vec3(0), Vec3(0)}) {
                put(part);
                m_out.put<float>(1);
            }
            m_out.put<float>(128 * saturate((0.9 - material.roughness) / 0.5), material.opacity * m_first.opacity);
            m_out.put<std::uint8_t>(0);
            m_out.text(material.texture.image ? m_textures.nameOf(*material.texture.image) : "", 128);
            m_out.text("", 128);
        }
    }

    void writeJoints(const RigidMotion& motion) {
        const Skeleton& skeleton = m_model.skeleton;
        // A name has 31 bytes, and it is by name that a joint finds its parent.
        Skeleton named;
        for (const Bone& bone : skeleton.bones) {
            named.add({bone.name.size() > 31 ? bone.name.substr(0, 26) : bone.name});
        }
        const std::string rootName = named[named.add({"root"})].name;
        const auto nameOf = [&](std::size_t joint) { return joint == 0 ? rootName : named[joint - 1].name; };
        const auto bindOf = [&](std::size_t joint) {
            return joint == 0 ? Transform()
                              : Transform{m_rest.position(joint - 1) * m_first.world.scale, m_rest.rotation(joint - 1)};
        };
        m_out.put<float>(m_take.rate, 1);
        m_out.put<std::int32_t>(m_take.keys);
        m_out.put<std::uint16_t>(skeleton.size() + 1);
        for (std::size_t joint = 0; joint <= skeleton.size(); ++joint) {
            const std::size_t parent =
                joint == 0 || skeleton[joint - 1].parent == noBone ? 0 : skeleton[joint - 1].parent + 1;
            const Transform bind = bindOf(parent).rigidInverse() * bindOf(joint);
            m_out.put<std::uint8_t>(0);
            m_out.text(nameOf(joint), 32);
            m_out.text(joint == 0 ? "" : nameOf(parent), 32);
            put(glm::radians(toEulerDegrees(bind.rotation)));
            put(bind.position);
            m_out.put<std::uint16_t>(m_take.keys, m_take.keys);
            for (const bool turning : {true, false}) {
                for (std::size_t key = 0; key < m_take.keys; ++key) {
                    const Transform keyed = bind.rigidInverse() *
                                            (joint == 0 ? Transform() : motion[key][parent].rigidInverse()) *
                                            motion[key][joint];
                    // Its first frame is frame 1.
                    m_out.put<float>(m_take.secondsOf(key + 1));
                    put(turning ? glm::radians(toEulerDegrees(keyed.rotation)) : keyed.position);
                }
            }
        }
    }

    void writeWeights() {
        // No comments, and then the subversion whose weights run to 255.
        m_out.put<std::int32_t>(1, 0, 0, 0, 0, 1);
        for (const Mesh& mesh : m_model.meshes) {
            for (const Vertex& vertex : mesh.vertices) {
                m_out.put<std::int8_t>(jointOf(vertex.skin, 1), jointOf(vertex.skin, 2), jointOf(vertex.skin, 3));
                float sum = 0;
                for (std::size_t i = 0; i < 3; ++i) {
                    const long before = std::lround(255 * sum);
                    sum += vertex.skin.weights[i];
                    m_out.put<std::uint8_t>(std::lround(255 * sum) - before);
                }
            }
        }
    }

    Take& m_take;
    const Performer& m_performer;
    const TextureFiles& m_textures;
    const Model& m_model;
    Posture m_rest;
    ActorFrame m_first;
    ByteWriter m_out{"MS3D000000"};
};

const Performer& milkShapePerformer(const Take& take) {
    return take.onlyPerformer([](const Performer& each) { return each.model != nullptr; }, "actor with a model");
}

std::vector<FilePath> milkShapeSideFiles(const Take& take) {
    return TextureFiles(take, {milkShapePerformer(take)}).files();
}

void writeMilkShapeFiles(Take& take, const ExportFiles& files) {
    const Performer& performer = milkShapePerformer(take);
    const TextureFiles textures(take, {performer});
    const std::string bytes = MilkShapeWriter(take, performer, textures).write();
    textures.write(files);
    files.write(take.file, bytes);
    if (take.fades(performer)) {
        take.notes.emplace_back(
            "MS3D has no fades, so the actor keeps the opacity of its first frame; glTF carries them");
    }
}

} // namespace

const BakeWriter writers::milkShape{.write = writeMilkShapeFiles, .sideFiles = milkShapeSideFiles};

} // namespace hitmark
