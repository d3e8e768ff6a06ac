#include "io/export/usd/usd_layer.h"
#include "io/export/usd/usd_package.h"
#include "io/export/writers.h"
#include "io/images.h"

namespace hitmark {

namespace {

bool isUsdPackage(const Take& take) {
    return extensionOf(take.file) == ".usdz";
}

std::vector<FilePath> sideFilesOfUsd(const Take& take) {
    std::vector<FilePath> files;
    if (!isUsdPackage(take)) {
        const UsdTextures textures(take);
        for (const UsdTextures::File& texture : textures.files()) {
            files.push_back(take.file.parent_path() / texture.path);
        }
    }
    return files;
}

void writeUsdFile(Take& take, const ExportFiles& files) {
    const UsdTextures textures(take);
    auto draft = files.draft(take.file);
    if (isUsdPackage(take)) {
        UsdPackage package(draft);
        package.startFile("scene.usda");
        UsdText layer([&](std::string_view text) { package.write(text); });
        writeUsdLayer(layer, take, textures);
        for (const UsdTextures::File& texture : textures.files()) {
            package.startFile(texture.path);
            package.write(exportedBytesOf(*texture.image));
        }
        package.finish();
    } else {
        UsdText layer([&](std::string_view text) { draft.write(text); });
        writeUsdLayer(layer, take, textures);
        for (const UsdTextures::File& texture : textures.files()) {
            files.write(take.file.parent_path() / texture.path, exportedBytesOf(*texture.image));
        }
    }
    draft.commit();
}

} // namespace

const BakeWriter writers::usd{.write = writeUsdFile, .sideFiles = sideFilesOfUsd};

} // namespace hitmark
