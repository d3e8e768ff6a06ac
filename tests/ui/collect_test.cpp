#include "support/studio.h"

namespace hitmark::test {

TEST_CASE("File > Collect copies the scene as it stands, with its model", "[ui]") {
    const TempFolder folder;
    const FilePath model = folder.write("tube.ms3d", readFile(dataFile("tube.ms3d")));
    Studio studio(fmt::format(R"(<model id="tube" file="{}"/><actor id="a" model="tube"/>)", model.string()));
    studio.editor.document().saveAs(folder / "take.xml");
    studio.run("addBox");
    studio.withDialog([&] { studio.run("collect"); }, typeAndEnter(folder / "sent"));
    std::filesystem::remove(model);

    const Stage collected = stageOf(loadScene(folder / "sent/take.xml"), folder / "sent");
    CHECK_FALSE(hasErrors(collected.diagnostics));
    CHECK(collected.actors.size() == 2);
    CHECK(studio.editor.document().file() == folder / "take.xml");
}

} // namespace hitmark::test
