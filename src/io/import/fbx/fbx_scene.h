/// The objects of an FBX, their connections, and its formula for a node's transform.
#pragma once

#include "base/transform.h"
#include "io/import/fbx/fbx_records.h"

#include <array>
#include <map>

namespace hitmark {

using FbxId = std::int64_t;

/// The three properties of a node that can be animated: translation, rotation in degrees, and scale.
using FbxPose = std::array<Vec3, 3>;
inline constexpr std::array<std::string_view, 3> fbxPoseProperties{"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};

/// What stays the same in a node's transform.
struct FbxPivots {
    Vec3 rotationOffset{0};
    Vec3 rotationPivot{0};
    Vec3 scalingOffset{0};
    Vec3 scalingPivot{0};
    Quat preRotation{1, 0, 0, 0};
    Quat postRotation{1, 0, 0, 0};
    std::array<int, 3> rotationOrder{0, 1, 2}; ///< The axes, as they are turned about in turn.
    bool inheritsScale = true;

    Quat rotationOf(const Vec3& degrees) const;
    /// In the parent's frame.
    Transform localOf(const FbxPose& pose) const;
};

class FbxScene {
public:
    struct Connection {
        FbxId id = 0;
        const FbxRecord* object = nullptr;
        std::string_view property; ///< Of the object that it is connected to; empty for the whole.
    };

    /// Throws `FileError`.
    explicit FbxScene(std::string_view bytes);
    FbxScene(const FbxScene&) = delete;
    FbxScene& operator=(const FbxScene&) = delete;
    ~FbxScene() = default;

    const FbxFile& file() const { return m_file; }
    /// The objects of one kind, such as `Model`, that are connected to `id`, in the file's order. The root is 0.
    std::vector<Connection> connectedTo(FbxId id, std::string_view kind) const;
    /// The parts of a model's skin, one for each bone.
    std::vector<Connection> clustersOf(FbxId model) const;
    /// Without its class.
    static std::string nameOf(const FbxRecord& object);

    FbxPivots pivotsOf(const FbxRecord& model) const;
    FbxPose restOf(const FbxRecord& model) const;

private:
    const FbxRecord& propertyOf(const FbxRecord& model, std::string_view name) const;
    Vec3 vectorOf(const FbxRecord& model, std::string_view name, const Vec3& otherwise = Vec3(0)) const;

    FbxFile m_file;
    std::multimap<FbxId, Connection> m_connections;
    const FbxRecord* m_modelTemplate = nullptr;
};

} // namespace hitmark
