#include "io/import/obj/mtl_import.h"

#include "base/numbers.h"
#include "base/text.h"
#include "io/import/obj/obj_statements.h"

namespace hitmark {

namespace {

struct MtlMap {
    Texture texture;
    Vec2 scale{1};
    Vec2 offset{0};
};

/// Options, each with one word or up to three numbers, and then a path that may have spaces in it.
MtlMap parseMap(std::string_view rest, std::string_view folder) {
    MtlMap map;
    while (rest.starts_with('-')) {
        std::string_view unread = rest;
        const std::string option = lowerCase(takeWord(unread));
        const std::string_view first = takeWord(unread);
        std::vector<double> numbers{parseNumber(first).value_or(option == "-s" ? 1 : 0)};
        const bool takesSeveral = option == "-o" || option == "-s" || option == "-t" || option == "-mm";
        for (std::string_view ahead = unread; takesSeveral && numbers.size() < 3; unread = ahead) {
            const Result<double> number = parseNumber(takeWord(ahead));
            if (!number || ahead.empty()) {
                break;
            }
            numbers.push_back(*number);
        }
        if (unread.empty()) {
            break;
        }
        if (option == "-s") {
            map.scale = {numbers[0], numbers.size() > 1 ? numbers[1] : 1};
        } else if (option == "-o") {
            map.offset = {numbers[0], numbers.size() > 1 ? numbers[1] : 0};
        } else if (option == "-clamp" && equalsIgnoringCase(first, "on")) {
            map.texture.sampler = {Sampler::clampToEdge, Sampler::clampToEdge};
        }
        rest = trim(unread);
    }
    const std::string_view path = trim(rest, "\"");
    map.texture.path = std::string(path.empty() || path.starts_with('/') ? "" : folder).append(path);
    return map;
}

/// Exporters disagree on which way `d` and `Tr` count, so what would be invisible is taken to be solid.
double visibleOpacity(double opacity) {
    return opacity > 0 ? saturate(opacity) : 1;
}

} // namespace

void readMtl(std::string_view bytes, std::string_view folder, MtlLibrary& library) {
    MtlMaterial* open = nullptr;
    bool hasDissolve = false;
    // The format names no colour space. Blender writes its linear values, where others write what their pickers show.
    const bool isLinear = bytes.starts_with("# Blender");
    forEachStatement(bytes, [&](const ObjStatement& statement) {
        const auto& [keyword, rest, line] = statement;
        if (keyword == "newmtl") {
            open = &(library[std::string(rest)] = {{.name = std::string(rest), .color = Vec3(1)}});
            hasDissolve = false;
        }
        if (!open) {
            return;
        }
        Material& material = open->material;
        const std::vector<double> numbers = parseNumbers(rest).value_or(std::vector<double>());
        if (keyword == "map_kd") {
            const MtlMap map = parseMap(rest, folder);
            material.texture = map.texture;
            open->uvScale = map.scale;
            open->uvOffset = map.offset;
        } else if (keyword == "map_d") {
            material.alphaPath = parseMap(rest, folder).texture.path;
        } else if (keyword == "kd" && !numbers.empty()) {
            const Vec3 color = numbers.size() < 3 ? Vec3(numbers[0]) : Vec3(numbers[0], numbers[1], numbers[2]);
            const Vec3 written = glm::clamp(color, 0.0, 1.0);
            material.color = isLinear ? linearToSrgb(written) : written;
        } else if (keyword == "d" && !numbers.empty()) {
            material.opacity = visibleOpacity(numbers[0]);
            hasDissolve = true;
        } else if (keyword == "tr" && !numbers.empty() && !hasDissolve) {
            material.opacity = visibleOpacity(1 - numbers[0]);
        }
    });
}

} // namespace hitmark
