#include "io/export/fbx/fbx_film.h"

#include <nlohmann/json.hpp>

namespace hitmark {

FbxId FbxFilm::addCamera(FbxModel node, const BakedNode& motion, const BakedLens& lens) {
    constexpr double millimetresInInch = 25.4;
    const double height = lens.sensor / m_stage.aspect;
    FbxAnimCurve focalLength = fbxCurveOf(lens.fieldOfView);
    for (float& value : focalLength) {
        value = static_cast<float>(height / 2 / std::tan(value / 2.0));
    }
    const bool hasFocus = lens.fstop.size() > 0;
    const FbxAnimCurve focus = hasFocus ? fbxCurveOf(lens.focus, fbxUnitsInMetre) : FbxAnimCurve{1000};
    const FbxAnimCurve fstop = hasFocus ? fbxCurveOf(lens.fstop) : FbxAnimCurve();
    // Blender sets either to zero where only the other has a curve.
    const bool isKeyed = focalLength.size() > 1 || focus.size() > 1;

    node.type = "Camera";
    // It looks along its X.
    node.aim = glm::angleAxis(pi / 2, unitY);
    node.writeMoreProperties = [&, others = std::move(node.writeMoreProperties)] {
        if (hasFocus) {
            m_document.property("fStop", "Number", "", fstop.size() > 1 ? "A+U" : "AU", double{fstop.front()});
        }
        if (others) {
            others();
        }
    };
    const FbxId id = addFbxNode(m_document, m_curves, node, motion);

    const FbxId camera = m_document.openObject({"NodeAttribute", "NodeAttribute"}, node.name, "Camera");
    constexpr int byFocalLength = 3;
    constexpr int fitToWidth = 2;
    constexpr int atDistance = 1;
    m_document.open("Properties70");
    m_document.constant("AspectWidth", 1920);
    m_document.constant("AspectHeight", std::round(1920 / m_stage.aspect));
    m_document.number("FilmWidth", lens.sensor / millimetresInInch);
    m_document.number("FilmHeight", height / millimetresInInch);
    m_document.constant("FilmAspectRatio", m_stage.aspect);
    m_document.choice("ApertureMode", byFocalLength);
    m_document.choice("GateFit", fitToWidth);
    m_document.property("FieldOfView", "FieldOfView", "", "A",
                        glm::degrees(2 * std::atan(lens.sensor / 2 / focalLength.front())));
    m_document.number("FocalLength", focalLength.front(), isKeyed);
    m_document.constant("NearPlane", 0.05 * fbxUnitsInMetre);
    m_document.constant("FarPlane", 5000 * fbxUnitsInMetre);
    m_document.flag("UseDepthOfField", hasFocus);
    m_document.choice("FocusSource", atDistance);
    m_document.number("FocusDistance", focus.front(), isKeyed);
    m_document.close();
    m_document.leaf("TypeFlags", "Camera");
    m_document.leaf("GeometryVersion", 124);
    m_document.close();
    m_document.connect(camera, id);
    if (isKeyed) {
        m_curves.add(camera, "FocalLength", focalLength, node.jumps);
        m_curves.add(camera, "FocusDistance", focus, node.jumps);
    }
    if (fstop.size() > 1) {
        m_curves.add(id, "fStop", fstop, node.jumps);
    }
    return id;
}

FbxId FbxFilm::addLight(FbxModel node, const BakedNode& motion, const BakedLight& light) {
    std::vector<Setting> settings{{"Intensity", fbxCurveOf(light.candelas, intensityOfLux())}};
    if (light.first.outerAngle) {
        // From edge to edge.
        settings.emplace_back("InnerAngle", fbxCurveOf(light.innerAngle, glm::degrees(2.0)));
        settings.emplace_back("OuterAngle", fbxCurveOf(light.outerAngle, glm::degrees(2.0)));
    }
    return addLamp(std::move(node), motion, light.first.outerAngle ? LightType::Spot : LightType::Point, light.first,
                   settings);
}

void FbxFilm::addCut(const BakedCut& cut) {
    nlohmann::json shots = nlohmann::json::array();
    for (const BakedCut::ShotStart& shot : cut.shots) {
        shots.push_back({{"frame", shot.key}, {"name", shot.name}, {"camera", shot.camera}});
    }
    const auto writeShots = [&] {
        m_document.property("shots", "KString", "", "U",
                            shots.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace));
    };
    addCamera({.name = cut.node.name, .jumps = cut.jumps, .writeMoreProperties = writeShots}, cut.node, cut.lens);
}

void FbxFilm::addSun(const BakedScene& scene) {
    const auto intensity = static_cast<float>(sunLux * scene.environment.strength * intensityOfLux());
    addLamp({.name = scene.sun.name}, scene.sun, LightType::Directional, {.color = srgbToLinear(scene.environment.sun)},
            {{"Intensity", {intensity}}});
}

FbxId FbxFilm::addLamp(FbxModel node, const BakedNode& motion, LightType type, const Beam& beam,
                       const std::vector<Setting>& settings) {
    constexpr int noDecay = 0;
    constexpr int quadraticDecay = 2;
    node.type = "Light";
    // It shines down its -Y.
    node.aim = glm::angleAxis(pi / 2, unitX);
    const FbxId id = addFbxNode(m_document, m_curves, node, motion);
    const FbxId light = m_document.openObject({"NodeAttribute", "NodeAttribute"}, node.name, "Light");
    m_document.open("Properties70");
    m_document.color("Color", beam.color);
    m_document.choice("LightType", static_cast<int>(type));
    m_document.choice("DecayType", type == LightType::Directional ? noDecay : quadraticDecay);
    m_document.number("DecayStart", fbxUnitsInMetre);
    m_document.flag("CastShadows", beam.castsShadows);
    for (const auto& [name, curve] : settings) {
        m_document.number(name, curve.front(), curve.size() > 1);
    }
    m_document.close();
    m_document.leaf("TypeFlags", "Light");
    m_document.leaf("GeometryVersion", 124);
    m_document.close();
    m_document.connect(light, id);
    for (const auto& [name, curve] : settings) {
        if (curve.size() > 1) {
            m_curves.add(light, name, curve);
        }
    }
    return id;
}

double FbxFilm::intensityOfLux() const {
    return 100 / whiteLux * std::exp2(m_stage.environment.exposure);
}

} // namespace hitmark
