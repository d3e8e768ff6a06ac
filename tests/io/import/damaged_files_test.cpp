#include "io/import/fbx/fbx_records.h"
#include "support/models.h"

namespace hitmark::test {

namespace {

/// Cut off, or with a few bytes changed. A digit becomes another, so that most texts still parse.
std::string damaged(std::string bytes, Random& random) {
    if (random.chance(0.1)) {
        return bytes.substr(0, random.below(bytes.size()));
    }
    for (int changes = 0; changes < 3;) {
        char& byte = bytes[random.below(bytes.size())];
        const bool isDigit = byte >= '0' && byte <= '9';
        if (isDigit || random.chance(0.02)) {
            byte = static_cast<char>(isDigit ? '0' + random.below(10) : random.below(256));
            ++changes;
        }
    }
    return bytes;
}

} // namespace

TEST_CASE("A damaged glTF or BVH is refused with a reason, or gives finite vertices", "[io]") {
    const TempFolder folder;
    Random random(1);
    for (const char* name : {"gltf/formula.gltf", "gltf/morph_default.gltf", "gltf/card_instanced.gltf",
                             "gltf/card_meshopt.glb", "gltf/card_quantised.gltf", "rigs/root_only_moves.bvh"}) {
        const std::string whole = readFile(dataFile("faults") / name);
        for (int trial = 0; trial < 150; ++trial) {
            INFO(name << " " << trial);
            const ModelFile file = importModel(folder.write("a" + extensionOf(name), damaged(whole, random)));
            REQUIRE((file.model != nullptr) == file.error.empty());
            if (file.model && !file.model->animations.empty()) {
                REQUIRE(std::ranges::all_of(verticesAt(*file.model, 0.01),
                                            [](const Vec3& vertex) { return std::isfinite(glm::length(vertex)); }));
            }
        }
    }
}

TEST_CASE("The records of a damaged FBX are refused or read", "[io]") {
    Random random(2);
    for (const FilePath& file : {dataFile("faults/other/trim.fbx"), FilePath("/usr/share/assimp/models/FBX/box.fbx")}) {
        const std::string whole = readFile(file);
        int read = 0;
        for (int trial = 0; trial < 200; ++trial) {
            try {
                read += parseFbx(damaged(whole, random)).root.children.empty() ? 0 : 1;
            } catch (const FileError& error) {
                REQUIRE_FALSE(std::string_view(error.what()).empty());
            }
        }
        CHECK(read > 0);
    }
}

} // namespace hitmark::test
