#include "base/contract.h"
#include "io/export/bake.h"
#include "io/export/formats.h"
#include "support/staging.h"

#include <set>

namespace hitmark::test {

TEST_CASE("An export cannot write a file that it did not plan", "[io]") {
    const TempFolder folder;
    const FilePath source = folder.write("source.png", "old");
    const ExportFiles files({folder / "planned.obj"}, {source});
    files.write(folder / "planned.obj", "new");
    CHECK(readFile(folder / "planned.obj") == "new");
    CHECK_THROWS_AS(files.write(source, "new"), BrokenContract);
    CHECK_THROWS_AS(exportOneFile({source, {source}}, "new"), WouldReplaceSource);
    CHECK(readFile(source) == "old");
}

TEST_CASE("Each format of animation writes exactly the files that it plans", "[io]") {
    const Stage stage = stageOf(R"(<model id="m" file="tube.ms3d" texture="obj/red.png"/><actor id="a" model="m"/>)");
    for (const ExportFormat& format : exportFormats()) {
        INFO(format.name);
        REQUIRE((format.writer != nullptr) == (format.command() == ExportCommand::Bake));
        if (!format.writer) {
            continue;
        }
        const TempFolder folder;
        const FilePath file = folder / (std::string("take_##") + format.extension);
        bake(stage, {file, {}}, {2, 4});
        const std::vector<FilePath> planned = filesOfBake(stage, file, {2, 4});
        const std::set<FilePath> written(std::filesystem::directory_iterator(folder.path()), {});
        CHECK(written == std::set<FilePath>(planned.begin(), planned.end()));
    }
    CHECK(filesOfBake(stage, "out/take_##.obj", {2, 3}) ==
          std::vector<FilePath>{"out/take_02.obj", "out/take_03.obj", "out/take.mtl", "out/take_texture1.png"});
}

} // namespace hitmark::test
