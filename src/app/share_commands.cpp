#include "app/share_commands.h"

#include "app/console.h"
#include "io/scene/collect.h"
#include "io/scene/scene_file.h"
#include "scene/takes.h"
#include "scene/xml_schema.h"
#include "stage/features/registry.h"

#include <fmt/format.h>

namespace hitmark::app {

int collect(const Options& options) {
    const InterruptionWatch watch;
    const FilePath scene = options.input;
    try {
        const Scene whole = loadScene(scene);
        const Scene wanted = options.take.empty() ? whole : withoutTakes(openedAtTake(whole, options.take));
        for (const Diagnostic& warning : collectScene(wanted, scene.parent_path(), options.output / scene.filename())) {
            printDiagnostic(warning, options.input);
        }
        return exitSuccess;
    } catch (const FileError& error) {
        printError(error, options.input);
        return exitFailure;
    }
}

int schema(const Options& /*options*/) {
    fmt::print("{}", writeXmlSchema(allKinds()));
    return exitSuccess;
}

} // namespace hitmark::app
