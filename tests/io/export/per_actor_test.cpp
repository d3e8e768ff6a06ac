#include "io/export/bake.h"
#include "support/staging.h"

namespace hitmark::test {

TEST_CASE("Each actor who moves can have a file, and the named one has the rest", "[io]") {
    const Stage stage =
        stageOf(R"(<actor id="ada" model="mannequin"><path><AP p0="0 0 0"/><AP p0="1 0 0"/></path></actor>
        <actor id="ball" model="sphere"><key time="0" position="0 1 0"/><key time="1" position="0 2 0"/></actor>
        <actor id="desk" model="table" position="0 0 3"/><camera id="eye" position="0 1 5"/>)");
    const TempFolder folder;
    const std::vector<FilePath> files{folder / "take_ada.gltf", folder / "take_ball.gltf", folder / "take.gltf"};
    CHECK(filesOfBake(stage, files.back(), {0, 4}, {.perActor = true}) == files);
    bake(stage, {files.back(), {}}, {0, 4}, ignoreProgress, {.perActor = true});
    const auto namesIn = [](const FilePath& file) {
        std::string found;
        for (const char* name : {"ada", "ball", "desk", "eye"}) {
            found += contains(readFile(file), fmt::format("\"{}\"", name)) ? fmt::format("{} ", name) : "";
        }
        return found;
    };
    CHECK(namesIn(files[0]) == "ada ");
    CHECK(namesIn(files[1]) == "ball ");
    CHECK(namesIn(files[2]) == "desk eye ");
    CHECK_THROWS_AS(filesOfBake(stage, folder / "take.csv", {0, 4}, {.perActor = true}), FileError);
}

} // namespace hitmark::test
