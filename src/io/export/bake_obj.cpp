#include "io/export/obj_export.h"
#include "io/export/take.h"
#include <fmt/format.h>

namespace hitmark {

void bakeObj(Take& take) {
    std::string library;
    std::map<std::pair<const Material*, std::array<double, 3>>, std::size_t> materials;
    std::map<const Image*, std::string> textures;
    const auto materialFor = [&](const Performer& performer, const Material& material) {
        const Vec3 color = performer.color ? material.tinted(*performer.color) : material.color;
        const auto [entry, isNew] =
            materials.emplace(std::pair(&material, std::array{color.r, color.g, color.b}), materials.size() + 1);
        if (isNew) {
            library += fmt::format("newmtl material{}\nKd {:.6f} {:.6f} {:.6f}\nd {:.6f}\n", entry->second, color.r,
                                   color.g, color.b, material.opacity);
            if (const Image* image = material.texture.get()) {
                if (!textures.contains(image)) {
                    textures.emplace(image, take.writeTexture(*image, textures.size() + 1));
                }
                library += "map_Kd " + textures[image] + "\n";
            }
        }
        return entry->second;
    };
    for (std::size_t key = 0; key < take.keys; ++key) {
        take.report(key);
        Performance performance(take.stage, take.timeOf(key));
        ObjWriter writer;
        writer.addLine("mtllib " + take.stem() + ".mtl");
        for (const Performer& performer : take.cast) {
            if (!performer.model) {
                continue;
            }
            const ActorFrame frame = performance.frameOf(performer);
            writer.startObject(performer.id);
            for (const Mesh& mesh :
                 posedMeshes(*performer.model, frame.posture.matrices(), frame.world.matrix(), frame.morphWeights)) {
                writer.addLine(fmt::format("usemtl material{}",
                                           materialFor(performer, performer.model->materials[mesh.material])));
                writer.addMesh(mesh.vertices, mesh.indices);
            }
        }
        if (key == 0) {
            writeFileAtomically(take.file.parent_path() / (take.stem() + ".mtl"), library);
        }
        writeFileAtomically(numbered(take.file, std::lround(take.timeOf(key) * take.rate)), writer.text());
    }
    if (take.stage.cameraAt(0)) {
        take.notes.emplace_back("OBJ has no cameras; glTF carries them");
    }
}

} // namespace hitmark
