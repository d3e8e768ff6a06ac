#include "io/obj_export.h"

#include <fmt/format.h>

#include <map>

namespace hitmark {

std::string writeObj(const Model& model, const std::string& name, double shape) {
    std::string text = fmt::format("o {}\n", name);
    auto out = std::back_inserter(text);
    std::size_t firstNormal = 1;
    // Vertices in one place share a number, so that a closed surface is still closed in the file.
    std::map<std::array<float, 3>, std::size_t> places;
    for (const Mesh& mesh : model.meshes) {
        std::vector<std::size_t> placeOf;
        for (const auto& [position, normal, uv, skin] : mesh.morphed(model.weightsOfShape(shape))) {
            const auto [place, isNew] =
                places.emplace(std::array{position.x, position.y, position.z}, places.size() + 1);
            placeOf.push_back(place->second);
            if (isNew) {
                fmt::format_to(out, "v {} {} {}\n", position.x, position.y, position.z);
            }
            fmt::format_to(out, "vt {} {}\nvn {} {} {}\n", uv.x, 1 - uv.y, normal.x, normal.y, normal.z);
        }
        for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
            fmt::format_to(out, "{0} {1}/{2}/{2}{3}", i % 3 == 0 ? "f" : "", placeOf[mesh.indices[i]],
                           firstNormal + mesh.indices[i], i % 3 == 2 ? "\n" : "");
        }
        firstNormal += mesh.vertices.size();
    }
    return text;
}

} // namespace hitmark
