#include "io/import/fbx/fbx_scene.h"

namespace hitmark {

Quat FbxPivots::rotationOf(const Vec3& degrees) const {
    Quat rotation = noRotation;
    for (const int axis : rotationOrder) {
        rotation = glm::angleAxis(glm::radians(degrees[axis]), Mat3(1)[axis]) * rotation;
    }
    return rotation;
}

// T · Roff · Rp · Rpre · R · Rpost⁻¹ · Rp⁻¹ · Soff · Sp · S · Sp⁻¹
Transform FbxPivots::localOf(const FbxPose& pose) const {
    const auto& [translation, degrees, scale] = pose;
    const Quat rotation = preRotation * rotationOf(degrees) * glm::conjugate(postRotation);
    const Vec3 scaledOrigin = scalingOffset + scalingPivot - scale * scalingPivot;
    return {translation + rotationOffset + rotationPivot + rotation * (scaledOrigin - rotationPivot), rotation, scale};
}

FbxScene::FbxScene(std::string_view bytes) : m_file(parseFbx(bytes)) {
    std::map<FbxId, const FbxRecord*> objects;
    for (const FbxRecord& object : m_file.root.child("Objects").children) {
        objects[object.value(0).whole] = &object;
    }
    for (const FbxRecord& link : m_file.root.child("Connections").children) {
        if (const auto from = objects.find(link.value(1).whole); from != objects.end()) {
            m_connections.emplace(link.value(2).whole, Connection{from->first, from->second, link.value(3).text});
        }
    }
    for (const FbxRecord& type : m_file.root.child("Definitions").children) {
        if (type.value(0).text == "Model") {
            m_modelTemplate = &type.child("PropertyTemplate");
        }
    }
}

std::vector<FbxScene::Connection> FbxScene::connectedTo(FbxId id, std::string_view kind) const {
    std::vector<Connection> found;
    for (auto [link, end] = m_connections.equal_range(id); link != end; ++link) {
        if (link->second.object->name == kind) {
            found.push_back(link->second);
        }
    }
    return found;
}

std::vector<FbxScene::Connection> FbxScene::clustersOf(FbxId model) const {
    std::vector<Connection> clusters;
    for (const Connection& geometry : connectedTo(model, "Geometry")) {
        for (const Connection& skin : connectedTo(geometry.id, "Deformer")) {
            std::ranges::copy(connectedTo(skin.id, "Deformer"), std::back_inserter(clusters));
        }
    }
    return clusters;
}

std::string FbxScene::nameOf(const FbxRecord& object) {
    // A binary file has "name\0\1Class", and an ASCII one "Class::name".
    const std::string& written = object.value(1).text;
    if (const std::size_t end = written.find('\0'); end != std::string::npos) {
        return written.substr(0, end);
    }
    const std::size_t colons = written.find("::");
    return colons == std::string::npos ? written : written.substr(colons + 2);
}

const FbxRecord& FbxScene::propertyOf(const FbxRecord& model, std::string_view name) const {
    const FbxRecord& own = model.property(name);
    return own.empty() && m_modelTemplate ? m_modelTemplate->property(name) : own;
}

Vec3 FbxScene::vectorOf(const FbxRecord& model, std::string_view name, const Vec3& otherwise) const {
    const FbxRecord& found = propertyOf(model, name);
    return found.empty() ? otherwise : Vec3(found.value(4).number, found.value(5).number, found.value(6).number);
}

FbxPivots FbxScene::pivotsOf(const FbxRecord& model) const {
    constexpr auto orders =
        std::to_array<std::array<int, 3>>({{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}});
    const auto order = static_cast<std::size_t>(propertyOf(model, "RotationOrder").value(4).whole);
    return {vectorOf(model, "RotationOffset"),
            vectorOf(model, "RotationPivot"),
            vectorOf(model, "ScalingOffset"),
            vectorOf(model, "ScalingPivot"),
            fromEulerDegrees(vectorOf(model, "PreRotation")),
            fromEulerDegrees(vectorOf(model, "PostRotation")),
            orders[order < orders.size() ? order : 0],
            propertyOf(model, "InheritType").value(4).whole != 2};
}

FbxPose FbxScene::restOf(const FbxRecord& model) const {
    return {vectorOf(model, fbxPoseProperties[0]), vectorOf(model, fbxPoseProperties[1]),
            vectorOf(model, fbxPoseProperties[2], Vec3(1))};
}

} // namespace hitmark
