#include "io/export/usd/usd_layer.h"

#include "io/export/usd/usd_channels.h"
#include "io/export/usd/usd_film.h"
#include "io/export/usd/usd_material.h"
#include "io/export/usd/usd_model.h"

#include <deque>

namespace hitmark {

namespace {

std::array<double, 3> orderable(const Vec3& color) {
    return {color.r, color.g, color.b};
}

/// Each actor is a prim under `World` that refers to its model, under the class `Models`. Only those actors have the
/// names of their ids.
class UsdLayerWriter {
public:
    UsdLayerWriter(UsdText& out, const Take& take, const UsdTextures& textures)
        : m_out(out), m_take(take), m_textures(textures) {
        // An id that is a legal name keeps it, whatever the others are made into.
        for (const bool isLegal : {true, false}) {
            for (const Performer& performer : take.cast) {
                if ((usdIdentifier(performer.id) == performer.id) == isLegal) {
                    m_actorNames[performer.id] = m_names.add(performer.id);
                }
            }
        }
        m_world = m_names.add("World");
        m_modelScope = m_names.add("Models");
        m_materialScope = m_names.add("Materials");
        m_bulb = m_names.add("bulb");
    }

    /// Returns what it could not carry.
    std::set<std::string> write() {
        writeHeader();
        m_out.open("def Xform", m_world, R"(kind = "assembly")");
        const BakedScene scene = bakeScene(m_take, [this](const BakedActor& actor) { writeActor(actor); });
        if (scene.cut) {
            writeUsdCut(m_out, m_names.add(scene.cut->node.name), *scene.cut, m_take);
        }
        // Files for each actor are put together again, which would add up their suns.
        if (!m_take.options.perActor) {
            writeUsdSun(m_out, m_names.add(scene.sun.name), scene);
            writeUsdAmbientLight(m_out, m_names.add("ambient"), scene.environment);
        }
        m_out.open("def Scope", m_materialScope);
        for (const auto& [path, look] : m_sharedLooks) {
            writeUsdMaterial(m_out, path, look, m_textures, {}, m_losses);
        }
        m_out.close();
        m_out.close();

        m_out.open("class Scope", m_modelScope);
        for (const UsdModel& model : m_models) {
            m_take.report(m_take.keys);
            model.write(m_out);
        }
        m_out.close();
        return std::move(m_losses);
    }

private:
    void writeHeader() {
        m_out.line("#usda 1.0");
        m_out.line("(");
        m_out.line("  doc = \"Baked by Hitmark " HITMARK_VERSION "\"");
        m_out.line("  defaultPrim = \"{}\"", m_world);
        m_out.line("  metersPerUnit = 1");
        m_out.line("  upAxis = \"Y\"");
        m_out.line("  framesPerSecond = {}", m_take.rate);
        m_out.line("  timeCodesPerSecond = {}", m_take.rate);
        m_out.line("  startTimeCode = 0");
        m_out.line("  endTimeCode = {}", m_take.keys - 1);
        m_out.line(")");
    }

    void writeActor(const BakedActor& actor) {
        const Performer& performer = actor.performer;
        const std::string& name = m_actorNames.at(performer.id);
        const UsdModel* model = performer.model && !actor.lens ? &modelOf(actor) : nullptr;
        const bool isOnlyLight = actor.light && !model;
        if (model) {
            m_out.open(model->skeleton() ? "def SkelRoot" : "def Xform", name,
                       fmt::format(R"(kind = "component"; prepend references = <{}>)", model->path()));
        } else if (isOnlyLight) {
            m_out.open("def SphereLight", name, usdSchemasOf(*actor.light));
        } else {
            m_out.open(actor.lens ? "def Camera" : "def Xform", name);
        }
        m_out.line("custom uniform string hitmark:id = {}", usdString(performer.id));
        writeUsdMotion(m_out, actor.nodes.front(), !actor.lens && !isOnlyLight);
        if (model) {
            writeBody(actor, *model, fmt::format("/{}/{}", m_world, name));
        }
        if (actor.lens) {
            writeUsdLens(m_out, *actor.lens, m_take.stage.aspect);
        } else if (isOnlyLight) {
            writeUsdLight(m_out, actor, m_take.stage.environment);
        } else if (actor.light) {
            writeBulb(actor);
        }
        m_out.close();
    }

    void writeBulb(const BakedActor& lamp) {
        m_out.open("def SphereLight", m_bulb, usdSchemasOf(*lamp.light));
        m_out.line("double3 xformOp:translate = {}", usdTuple(glm::vec3(lamp.light->bulb)));
        m_out.line(R"(uniform token[] xformOpOrder = ["xformOp:translate"])");
        writeUsdLight(m_out, lamp, m_take.stage.environment);
        m_out.close();
    }

    void writeBody(const BakedActor& actor, const UsdModel& model, const std::string& path) {
        const std::vector<float>& opacity = actor.opacity.values();
        if (std::ranges::count(opacity, 0.0F) > 0) {
            m_out.keyed("token visibility", opacity.size(),
                        [&](std::size_t key) { return usdString(opacity[key] > 0 ? "inherited" : "invisible"); });
        }
        if (const std::optional<UsdSkeleton>& skeleton = model.skeleton()) {
            skeleton->writeAnimation(m_out, actor, m_take.keys);
            if (skeleton->roundingOf(actor) > 0.001) {
                m_losses.insert("USD keeps a joint's scale in 16 bits, so what is stretched on a bone may stray by a "
                                "two-thousandth of its size");
            }
        }
        const bool fades = std::ranges::any_of(opacity, [](float value) { return value > 0 && value < 1; });
        const Model& source = *actor.performer.model;
        for (std::size_t i = 0; i < source.meshes.size(); ++i) {
            const UsdLook look(source, source.meshes[i], actor.performer.color);
            const std::string material = fades ? path + "/" + model.nameOfFadingMaterial(i) : sharedMaterialOf(look);
            if (fades) {
                writeUsdMaterial(m_out, material, look, m_textures, opacity, m_losses);
            }
            m_out.open("over", model.nameOfMesh(i));
            m_out.line("rel material:binding = <{}>", material);
            if (look.mesh.colors.empty()) {
                m_out.line("color3f[] primvars:displayColor = [{}]", usdTuple(glm::vec3(look.color)));
            }
            m_out.close();
        }
    }

    /// A surface cannot tint vertex colours, so a model that has them is written for each tint.
    const UsdModel& modelOf(const BakedActor& actor) {
        const Performer& performer = actor.performer;
        const bool hasColors =
            std::ranges::any_of(performer.model->meshes, [](const Mesh& mesh) { return !mesh.colors.empty(); });
        const Vec3 tint = hasColors ? performer.color.value_or(Vec3(-1)) : Vec3(-1);
        const auto [entry, isNew] =
            m_modelIndices.try_emplace({performer.model.get(), orderable(tint)}, m_models.size());
        if (isNew) {
            const std::string name = m_innerNames.add(performer.modelName.empty() ? "model" : performer.modelName);
            m_models.emplace_back(actor, fmt::format("/{}/{}", m_modelScope, name), m_names);
        }
        return m_models[entry->second];
    }

    std::string sharedMaterialOf(const UsdLook& look) {
        const bool isMeshPlain = look.mesh.colors.empty() && look.mesh.uvSets.empty();
        const auto [entry, isNew] = m_lookIndices.try_emplace(
            {&look.material, isMeshPlain ? nullptr : &look.mesh, orderable(look.color)}, m_sharedLooks.size());
        if (isNew) {
            const std::string name = m_innerNames.add(look.material.name.empty() ? "material" : look.material.name);
            m_sharedLooks.emplace_back(fmt::format("/{}/{}/{}", m_world, m_materialScope, name), look);
        }
        return m_sharedLooks[entry->second].first;
    }

    UsdText& m_out;
    const Take& m_take;
    const UsdTextures& m_textures;
    UsdNames m_names;
    UsdNames m_innerNames{&m_names}; ///< Of models and materials.
    std::map<std::string, std::string> m_actorNames;
    std::string m_world;
    std::string m_modelScope;
    std::string m_materialScope;
    std::string m_bulb;
    std::deque<UsdModel> m_models;
    std::map<std::pair<const Model*, std::array<double, 3>>, std::size_t> m_modelIndices;
    std::vector<std::pair<std::string, UsdLook>> m_sharedLooks; ///< With their paths.
    std::map<std::tuple<const Material*, const Mesh*, std::array<double, 3>>, std::size_t> m_lookIndices;
    std::set<std::string> m_losses;
};

void noteWhatUsdLacks(Take& take) {
    if (!take.stage.sounds.empty()) {
        take.notes.emplace_back("the USD file has no sound; a video, an edit list or an .otio file carries it");
    }
    const Environment usual = Environment::of();
    const Environment& own = take.stage.environment;
    if (own.toon || own.rooms || own.sky != usual.sky || own.ground != usual.ground) {
        take.notes.emplace_back("the USD file has no sky, ground, toon look, or rooms' floors and ceilings; of the "
                                "environment it carries the sun and the ambient light");
    }
}

} // namespace

void writeUsdLayer(UsdText& out, Take& take, const UsdTextures& textures) {
    const std::set<std::string> losses = UsdLayerWriter(out, take, textures).write();
    out.flush();
    take.notes.insert(take.notes.end(), losses.begin(), losses.end());
    noteWhatUsdLacks(take);
}

} // namespace hitmark
