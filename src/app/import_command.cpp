#include "app/console.h"
#include "edit/screenplay/script_import.h"
#include "io/import/fountain/fountain.h"
#include "io/scene/scene_file.h"

#include <fmt/format.h>

namespace hitmark::app {

int importScript(const Options& options) {
    if (extensionOf(options.output) != ".xml") {
        throw UsageError(fmt::format("cannot import to '{}': a scene's name must end in .xml", options.output));
    }
    const std::string* atFault = &options.input;
    try {
        const Screenplay play = loadFountain(options.input);
        for (const Diagnostic& warning : play.warnings) {
            printDiagnostic(warning, options.input);
        }
        const Result<std::size_t> index = findScriptScene(play, options.scene);
        if (!index) {
            throw FileError(index.error());
        }
        const ScriptScene& chosen = play.scenes[*index];
        const Result<ImportedScript> imported = importScriptScene(Scene(), play, *index);
        if (!imported) {
            throw FileError(imported.error(), chosen.line);
        }
        for (const std::string& warning : imported->warnings) {
            printDiagnostic({Severity::Warning, "silent-line", warning, chosen.line}, options.input);
        }
        atFault = &options.output;
        exportOneFile({options.output, {options.input}}, writeScene(imported->edit.scene));
        fmt::print("{}: {}\n", options.output, imported->summary);
        return exitSuccess;
    } catch (const WouldReplaceSource& refusal) {
        throw UsageError(refusal.what());
    } catch (const FileError& error) {
        printError(error, *atFault);
        return exitFailure;
    }
}

} // namespace hitmark::app
