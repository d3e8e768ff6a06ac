#include "io/export/obj_export.h"
#include "io/export/texture_files.h"
#include "io/export/writers.h"

#include <fmt/format.h>
#include <set>

namespace hitmark {

namespace {

/// The .mtl that all frames share: each material once for each colour and opacity that actors give it.
class MaterialLibrary {
public:
    explicit MaterialLibrary(const TextureFiles& textures) : m_textures(textures) {}

    static FilePath fileOf(const Take& take) { return take.file.parent_path() / (take.stem() + ".mtl"); }

    /// One for each step of a fade, whatever the frames, so that frames baked in several runs can share the file.
    std::string nameInFade(const Performer& performer, const Material& material, double opacity) {
        constexpr int steps = 100;
        const auto nameOfStep = [&](double step) { return nameFor(performer, material, step / steps); };
        if (m_faded.emplace(&performer, &material).second) {
            for (int step = 0; step <= steps; ++step) {
                nameOfStep(step);
            }
        }
        return nameOfStep(std::round(opacity * steps));
    }

    /// Adds the material if it is new.
    std::string nameFor(const Performer& performer, const Material& material, double opacity) {
        const Vec3 color = performer.color ? material.tinted(*performer.color) : material.color;
        const auto [entry, isNew] = m_numbers.emplace(
            std::pair(&material, std::array{color.r, color.g, color.b, opacity}), m_numbers.size() + 1);
        std::string name = fmt::format("material{}", entry->second);
        if (isNew) {
            m_text += fmt::format("newmtl {}\nKd {:.6f} {:.6f} {:.6f}\nd {:.6f}\n", name, color.r, color.g, color.b,
                                  material.opacity * opacity);
            if (material.texture.image) {
                m_text += "map_Kd " + m_textures.nameOf(*material.texture.image) + "\n";
            }
        }
        return name;
    }

    const std::string& text() const { return m_text; }

private:
    const TextureFiles& m_textures;
    std::map<std::pair<const Material*, std::array<double, 4>>, std::size_t> m_numbers;
    std::set<std::pair<const Performer*, const Material*>> m_faded;
    std::string m_text;
};

ObjWriter objOfKey(const Take& take, std::size_t key, MaterialLibrary& library) {
    Performance performance = take.performanceAt(key);
    ObjWriter writer;
    writer.addLine("mtllib " + MaterialLibrary::fileOf(take).filename().string());
    for (const Performer& performer : take.cast) {
        if (!performer.model) {
            continue;
        }
        const ActorFrame frame = performance.frameOf(performer);
        writer.startObject(performer.id);
        for (const Mesh& mesh :
             posedMeshes(*performer.model, frame.posture.matrices(), frame.world.matrix(), frame.morphWeights)) {
            const Material& material = performer.model->materials[mesh.material];
            writer.addLine("usemtl " + (take.fades(performer) ? library.nameInFade(performer, material, frame.opacity)
                                                              : library.nameFor(performer, material, frame.opacity)));
            writer.addMesh(mesh);
        }
    }
    return writer;
}

std::vector<FilePath> objSideFiles(const Take& take) {
    std::vector<FilePath> files = TextureFiles(take, take.cast).files();
    files.insert(files.begin(), MaterialLibrary::fileOf(take));
    return files;
}

void writeObjFiles(Take& take, const ExportFiles& files) {
    const TextureFiles textures(take, take.cast);
    MaterialLibrary library(textures);
    for (std::size_t key = 0; key < take.keys; ++key) {
        take.report(key);

        const ObjWriter obj = objOfKey(take, key, library);
        // The first frame brings all the materials.
        if (key == 0) {
            textures.write(files);
            files.write(MaterialLibrary::fileOf(take), library.text());
        }
        files.write(numbered(take.file, take.frameNumberOf(key)), obj.text());
    }
    if (take.stage.cameraAt(0)) {
        take.notes.emplace_back("OBJ has no cameras; glTF carries them");
    }
}

} // namespace

const BakeWriter writers::obj{.write = writeObjFiles, .sideFiles = objSideFiles};

} // namespace hitmark
