#include "fuzz/fuzzing.h"
#include "io/scene/scene_file.h"
#include "scene/validate.h"
#include "stage/features/registry.h"

namespace hitmark::test {

namespace {

std::optional<Scene> readOrSalvage(std::string_view input) {
    try {
        return parseScene(input);
    } catch (const FileError& refusal) {
        expect(refusal.line() > 0, "a refusal has a line");
        return salvageScene(input);
    }
}

} // namespace

void fuzz(std::string_view input) {
    const std::optional<Scene> scene = readOrSalvage(input);
    if (!scene) {
        return;
    }
    for (const Diagnostic& problem : validate(*scene, allKinds())) {
        expect(problem.line > 0 && !problem.message.empty(), "a problem has a line and a cause");
    }
    const std::string saved = writeScene(*scene);
    try {
        expect(writeScene(parseScene(saved)) == saved, "the second save is the first");
    } catch (const FileError&) {
        expect(false, "a saved scene reopens");
    }
}

} // namespace hitmark::test
