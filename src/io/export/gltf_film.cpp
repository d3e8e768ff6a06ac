#include "io/export/gltf_animation.h"
#include <fmt/format.h>
#include <glm/gtc/vec1.hpp>

namespace hitmark {

namespace {

using GltfValue = tinygltf::Value;

/// Later tinygltf has a field for this, and earlier leaves it to the node's extensions.
template <class Node>
void giveFirstLight(Node& node) {
    if constexpr (requires { node.light; }) {
        node.light = 0;
    } else {
        node.extensions["KHR_lights_punctual"] = GltfValue(GltfValue::Object{{"light", GltfValue(0)}});
    }
}

class FilmWriter {
public:
    FilmWriter(GltfBuilder& builder, GltfAnimation& animation, Take& take)
        : m_builder(builder), m_animation(animation), m_take(take), m_stage(take.stage) {}

    void addLens(int node, const std::function<std::size_t(std::size_t key)>& cameraAt,
                 const std::vector<std::size_t>& jumps) {
        BakedChannel zoom;
        for (std::size_t key = 0; key < m_take.keys; ++key) {
            const double angle = lensOf(cameraAt(key)).fieldOfViewAt(m_take.timeOf(key), m_stage.aspect);
            zoom.add(glm::vec1(static_cast<float>(angle)), key);
        }
        tinygltf::Model& gltf = m_builder.gltf();
        tinygltf::Node& holder = gltf.nodes[static_cast<std::size_t>(node)];
        holder.camera = static_cast<int>(gltf.cameras.size());
        tinygltf::Camera& camera = gltf.cameras.emplace_back();
        camera.name = holder.name;
        camera.type = "perspective";
        camera.perspective.aspectRatio = m_stage.aspect;
        camera.perspective.yfov = zoom.values().front();
        camera.perspective.znear = 0.05;
        camera.perspective.zfar = 5000;
        camera.extras = GltfValue(GltfValue::Object{{"sensor", GltfValue(lensOf(cameraAt(0)).sensor)}});
        m_animation.add({.property = fmt::format("/cameras/{}/perspective/yfov", holder.camera)}, zoom,
                        {camera.perspective.yfov}, m_take.options.tolerance / 10, jumps);
    }

    /// Returns the cuts, for the scene's extras.
    GltfValue::Array addCutCamera() {
        const auto cameraAt = [&](std::size_t key) { return m_stage.cameraAt(m_take.timeOf(key)).value_or(0); };
        BakedChannel translation;
        BakedChannel rotation;
        std::vector<std::size_t> jumps;
        for (std::size_t key = 0; key < m_take.keys; ++key) {
            const Transform pose = Evaluator(m_stage, m_take.timeOf(key)).frameOf({cameraAt(key)});
            translation.add(glm::vec3(pose.position), key);
            rotation.add(pose.rotation, key);
            if (key > 0 && cameraAt(key) != cameraAt(key - 1)) {
                jumps.push_back(key);
            }
        }
        const int node =
            m_builder.addNode(freeName("cut"), Evaluator(m_stage, m_take.timeOf(0)).frameOf({cameraAt(0)}), -1);
        addLens(node, cameraAt, jumps);
        m_animation.add({node, "translation"}, translation, {}, 0, jumps);
        m_animation.add({node, "rotation"}, rotation, {}, 0, jumps);
        GltfValue::Array cuts;
        for (std::size_t key = 0; key < m_take.keys; ++key) {
            if (const Shot* shot = m_stage.shotAt(m_take.timeOf(key));
                key == 0 || shot != m_stage.shotAt(m_take.timeOf(key - 1))) {
                cuts.emplace_back(GltfValue::Object{{"frame", GltfValue(static_cast<int>(key))},
                                                    {"name", GltfValue(shot->name)},
                                                    {"camera", GltfValue(m_stage.actors[shot->camera].id)}});
            }
        }
        return cuts;
    }

    void addSun() {
        // In lux. Blender takes 683 for its own strength of 1.
        constexpr double fullSun = 2 * 683;
        const Environment& environment = m_stage.environment;
        const Vec3 color = srgbToLinear(environment.sun);
        tinygltf::Light& light = m_builder.gltf().lights.emplace_back();
        light.name = freeName("sun");
        light.type = "directional";
        light.color = {color.r, color.g, color.b};
        light.intensity = fullSun * environment.strength;
        m_builder.addNode(light.name, {unitY * 10.0, facing(environment.toSun)}, -1);
        giveFirstLight(m_builder.gltf().nodes.back());
    }

private:
    const Lens& lensOf(std::size_t actor) const {
        static const Lens none;
        const std::optional<Lens>& lens = m_stage.actors[actor].lens;
        return lens ? *lens : none;
    }

    std::string freeName(std::string name) const {
        while (std::ranges::count(m_stage.actors, name, &StageActor::id) > 0) {
            name += "_";
        }
        return name;
    }

    GltfBuilder& m_builder;
    GltfAnimation& m_animation;
    Take& m_take;
    const Stage& m_stage;
};

GltfValue colorValue(const Vec3& color) {
    return GltfValue(GltfValue::Array{GltfValue(color.r), GltfValue(color.g), GltfValue(color.b)});
}

} // namespace

void addFilm(GltfBuilder& builder, GltfAnimation& animation, Take& take, const std::vector<int>& nodes) {
    const Stage& stage = take.stage;
    FilmWriter writer(builder, animation, take);
    bool anyCamera = false;
    for (std::size_t i = 0; i < take.cast.size(); ++i) {
        if (const Performer& performer = take.cast[i]; !performer.crowd && stage.actors[performer.index].lens) {
            anyCamera = true;
            writer.addLens(nodes[i], [&](std::size_t /*key*/) { return performer.index; }, {});
        }
    }
    GltfValue::Object facts{{"fps", GltfValue(take.rate)},
                            {"frames", GltfValue(static_cast<int>(take.keys))},
                            {"aspect", GltfValue(stage.aspect)},
                            {"sky", colorValue(stage.environment.sky)},
                            {"ground", colorValue(stage.environment.ground)}};
    if (anyCamera && !stage.shots.empty()) {
        facts["cuts"] = GltfValue(writer.addCutCamera());
    }
    writer.addSun();
    builder.gltf().extras = GltfValue(GltfValue::Object{{"hitmark", GltfValue(facts)}});

    if (!stage.sounds.empty()) {
        take.notes.emplace_back("glTF has no sound; a video or an .otio file carries it");
    }
    const Environment usual = Environment::of();
    const Environment& own = stage.environment;
    if (own.toon || own.sky != usual.sky || own.ground != usual.ground || own.ambient != usual.ambient) {
        take.notes.emplace_back(
            "glTF has no sky, ground, ambient light or toon look; of the environment it carries only the sun");
    }
}

} // namespace hitmark
