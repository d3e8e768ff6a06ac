#include "io/export/gltf_film.h"

#include "base/contract.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

using GltfValue = tinygltf::Value;

bool hasLights(const BakedScene& scene) {
    return std::ranges::any_of(scene.actors, [](const BakedActor& actor) { return actor.light.has_value(); });
}

/// It holds a number for each frame, or only one if that never changes.
GltfValue framesValue(const BakedChannel& channel) {
    GltfValue::Array values;
    for (const float value : channel.values()) {
        values.emplace_back(double{value});
    }
    return GltfValue(values);
}

class FilmWriter {
public:
    FilmWriter(GltfBuilder& builder, GltfAnimation& animation, const BakedScene& scene, double tolerance)
        : m_builder(builder), m_animation(animation), m_scene(scene), m_tolerance(tolerance) {}

    void addLens(int node, const BakedLens& lens, const std::vector<std::size_t>& jumps = {}) {
        tinygltf::Model& gltf = m_builder.gltf();
        GltfNode& holder = m_builder.node(node);
        holder.camera = static_cast<int>(gltf.cameras.size());
        tinygltf::Camera& camera = gltf.cameras.emplace_back();
        camera.name = holder.name;
        camera.type = "perspective";
        camera.perspective.aspectRatio = m_scene.aspect;
        camera.perspective.yfov = lens.fieldOfView.values().front();
        camera.perspective.znear = 0.05;
        camera.perspective.zfar = 5000;
        GltfValue::Object extras{{"sensor", GltfValue(lens.sensor)}};
        if (lens.fstop.size() > 0) {
            // glTF itself has no focus.
            extras["focus"] = framesValue(lens.focus);
            extras["fstop"] = framesValue(lens.fstop);
        }
        camera.extras = GltfValue(extras);
        // What a camera sees is taken to be ten metres off.
        m_animation.add({.property = fmt::format("/cameras/{}/perspective/yfov", holder.camera)}, lens.fieldOfView,
                        {camera.perspective.yfov}, m_tolerance / 10, jumps);
    }

    void addCutCamera(const BakedCut& cut) {
        const int node = m_builder.addNode(cut.node.name, cut.node.rest, -1);
        addLens(node, cut.lens, cut.jumps);
        m_animation.add({node, "translation"}, cut.node.translation, {}, 0, cut.jumps);
        m_animation.add({node, "rotation"}, cut.node.rotation, {}, 0, cut.jumps);
    }

    void addLight(int actorNode, const BakedLight& baked) {
        tinygltf::Model& gltf = m_builder.gltf();
        const std::string name = m_builder.node(actorNode).name;
        const int node = baked.first.shade ? m_builder.addNode(name + ".bulb", {baked.bulb}, actorNode) : actorNode;
        const auto index = static_cast<int>(gltf.lights.size());
        m_builder.node(node).light = index;
        tinygltf::Light& light = gltf.lights.emplace_back();
        light.name = name;
        light.type = baked.first.outerAngle ? "spot" : "point";
        light.color = {baked.first.color.r, baked.first.color.g, baked.first.color.b};
        light.extras = GltfValue(GltfValue::Object{{"shadows", GltfValue(baked.first.castsShadows)}});
        const auto animate = [&](std::string_view property, double& rest, const BakedChannel& channel) {
            rest = channel.values().front();
            m_animation.add({.property = fmt::format("/extensions/KHR_lights_punctual/lights/{}/{}", index, property)},
                            channel, {rest});
        };
        animate("intensity", light.intensity, baked.candelas);
        if (baked.first.outerAngle) {
            animate("spot/innerConeAngle", light.spot.innerConeAngle, baked.innerAngle);
            animate("spot/outerConeAngle", light.spot.outerConeAngle, baked.outerAngle);
        }
    }

    /// It must be the first light.
    void addSun() {
        // In lux. Alone, it suits a viewer's usual exposure: Blender takes 683 for its own strength of 1.
        const double fullSun = hasLights(m_scene) ? sunLux : 2 * 683;
        const Vec3 color = srgbToLinear(m_scene.environment.sun);
        tinygltf::Light& light = m_builder.gltf().lights.emplace_back();
        light.name = m_scene.sun.name;
        light.type = "directional";
        light.color = {color.r, color.g, color.b};
        light.intensity = fullSun * m_scene.environment.strength;
        m_builder.node(m_builder.addNode(light.name, m_scene.sun.rest, -1)).light = 0;
    }

private:
    GltfBuilder& m_builder;
    GltfAnimation& m_animation;
    const BakedScene& m_scene;
    double m_tolerance;
};

GltfValue colorValue(const Vec3& color) {
    return GltfValue(GltfValue::Array{GltfValue(color.r), GltfValue(color.g), GltfValue(color.b)});
}

/// What scripts/open_in_blender.py reads.
GltfValue extrasOf(const BakedScene& scene) {
    GltfValue::Object facts{{"fps", GltfValue(scene.rate)},
                            {"frames", GltfValue(static_cast<int>(scene.keys))},
                            {"aspect", GltfValue(scene.aspect)},
                            {"sky", colorValue(scene.environment.sky)},
                            {"ground", colorValue(scene.environment.ground)}};
    if (hasLights(scene)) {
        facts["whiteLux"] = GltfValue(whiteLux / std::exp2(scene.environment.exposure));
        facts["ambientLux"] = colorValue(srgbToLinear(scene.environment.ambient) * whiteLux);
    }
    if (scene.cut) {
        GltfValue::Array cuts;
        for (const BakedCut::ShotStart& shot : scene.cut->shots) {
            cuts.emplace_back(GltfValue::Object{{"frame", GltfValue(static_cast<int>(shot.key))},
                                                {"name", GltfValue(shot.name)},
                                                {"camera", GltfValue(shot.camera)}});
        }
        facts["cuts"] = GltfValue(cuts);
    }
    return GltfValue(GltfValue::Object{{"hitmark", GltfValue(facts)}});
}

} // namespace

void addFilm(GltfBuilder& builder, GltfAnimation& animation, const BakedScene& scene, const std::vector<int>& roots,
             double tolerance) {
    HITMARK_ASSERT(roots.size() == scene.actors.size());
    FilmWriter writer(builder, animation, scene, tolerance);
    for (std::size_t i = 0; i < scene.actors.size(); ++i) {
        if (const std::optional<BakedLens>& lens = scene.actors[i].lens) {
            writer.addLens(roots[i], *lens);
        }
    }
    if (scene.cut) {
        writer.addCutCamera(*scene.cut);
    }
    writer.addSun();
    for (std::size_t i = 0; i < scene.actors.size(); ++i) {
        if (const std::optional<BakedLight>& light = scene.actors[i].light) {
            writer.addLight(roots[i], *light);
        }
    }
    builder.gltf().extras = extrasOf(scene);
}

} // namespace hitmark
