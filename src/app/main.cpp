#include "app/commands.h"
#include "app/console.h"
#include "app/share_commands.h"
#include "base/platform/signals.h"
#include "base/progress.h"
#include "base/text.h"
#include "io/export/formats.h"
#include "io/scene/scene_file.h"
#include "output/board_layout.h"
#include "scene/takes.h"
#include "ui/application.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace hitmark::app {

namespace {

using Command = int (*)(const Options&);

void addTakeOption(CLI::App& command, std::string& take) {
    // Or a script whose variable is empty would get the current take without a word.
    const auto isNamed = [](const std::string& name) {
        return std::string(trim(name).empty() ? "it needs a name" : "");
    };
    command.add_option("--take", take, "One of the scene's takes, in place of the current one")
        ->type_name("NAME")
        ->check(isNamed);
}

std::map<std::string, Command> declareCommands(CLI::App& program, Options& options) {
    std::map<std::string, Command> commands;
    const auto add = [&](const std::string& name, Command command, const std::string& help,
                         const std::string& input = "SCENE") {
        commands[name] = command;
        CLI::App* added = program.add_subcommand(name, help);
        const std::map<std::string, std::string> inputs{{"SCENE", "A scene file"},
                                                        {"MODEL", "A model file, a built-in model's name, or a scene"},
                                                        {"SCRIPT", "A screenplay in Fountain"}};
        added->add_option(input, options.input, inputs.at(input))->required();
        if (input != "SCRIPT") {
            addTakeOption(*added, options.take);
        }
        return added;
    };
    const auto withJson = [&](CLI::App* command) { command->add_flag("--json", options.json, "Print JSON"); };
    const auto withFrames = [&](CLI::App* command) {
        command->add_option("--frames", options.frames, "The frames from A to B, both included")->type_name("A:B");
        return command;
    };
    const auto withOutput = [&](CLI::App* command, const std::string& help) {
        command->add_option("-o,--output", options.output, help)->type_name("FILE")->required();
        return command;
    };

    const auto withActors = [&](CLI::App* command) {
        command->add_option("--actors", options.actors, "Only these actors, cameras, crowds or agents, such as army[3]")
            ->type_name("ID,ID,...");
        return command;
    };

    const auto withPicture = [&](CLI::App* command, const std::string& heading = "Options") {
        command->add_option("--size", options.size, "In pixels; by default 1280 wide, in the scene's aspect")
            ->type_name("WxH")
            ->group(heading);
        command->add_flag("--burn-in", options.exporting.burnIn, "Write the shot, frame and lens on the picture")
            ->group(heading);
        command->add_flag("--subtitles", options.exporting.subtitles, "Write the lines on the picture")->group(heading);
        return command;
    };

    withJson(add("check", check, "List a scene's errors and warnings"));
    withJson(add("solve", solve, "Print each path as acceleration points"));
    CLI::App* sampling =
        withFrames(add("sample", sample, "Print where everything is, as one line of JSON for each time"));
    sampling->add_option("--times", options.times, "Seconds, frames (60f), marks or cues")->type_name("T,T,...");
    sampling->add_flag("--bones", options.bones, "Include each bone");
    sampling->add_flag("--vertices", options.vertices, "Include each skinned vertex");
    withActors(sampling);
    withJson(add("info", info, "Describe a model, or a scene and its takes", "MODEL"));
    withOutput(add("import", importScript, "Stage a scene of a screenplay, with its cast, lines and cameras", "SCRIPT"),
               "An .xml file")
        ->add_option("--scene", options.scene,
                     "The script's own number for it, or its count from 1; by default the first with dialogue")
        ->type_name("N");
    CLI::App* baking = withActors(
        withOutput(withFrames(add("bake", bake, "Export the animation")), describeFilesOf(ExportCommand::Bake)));
    baking->add_option("--rate", options.rate, "Keys a second; the scene's frame rate by default")->type_name("FPS");
    baking->add_option("--tolerance", options.exporting.tolerance,
                       "Drop a glTF's keys while no point strays by more metres than this");
    baking->add_flag("--bones", options.bones, "Give each bone rows of its own in a CSV");
    baking->add_flag("--shots", options.exporting.shots, "Make a CSV the shot list");
    baking->add_flag("--per-actor", options.exporting.perActor,
                     "A file for each actor, with its travel on a root bone");
    baking->add_option("--handles", options.exporting.handles, "Spare frames at each end of an edit list's videos")
        ->option_text("N");
    baking->add_flag("--list-only", options.exporting.listOnly, "Write an edit list without its videos");
    withPicture(baking, "For an edit list's videos");
    CLI::App* rendering =
        withPicture(withOutput(withFrames(add("render", render, "Draw frames, a video or a storyboard")),
                               describeFilesOf(ExportCommand::Render)));
    rendering->add_option("--camera", options.exporting.camera, "One camera throughout, in place of the cut")
        ->type_name("ID");
    std::string layoutHelp = "Of a storyboard";
    for (const BoardLayout& layout : boardLayouts) {
        layoutHelp += fmt::format("\n{}: {}", layout.name, layout.description);
    }
    rendering->add_option("--layout", options.exporting.layout, layoutHelp)->option_text("NAME");
    rendering->add_option("--paper", options.exporting.paper, "Of a storyboard")->option_text("a4|letter");
    rendering->add_flag("--skip-existing", options.exporting.skipExisting,
                        "Leave alone the files that are already there");
    CLI::App* exporting = withOutput(add("surface", surface, "Export a surface as OBJ"), "An .obj file");
    exporting->add_option("ID", options.id, "The surface")->required();
    exporting->add_option("--shape", options.shape, "0 for its first curve, 1 for its second, and so on")
        ->check(CLI::Range(0.0, 1e6));
    add("collect", collect, "Copy a scene and every file that it needs into one folder")
        ->add_option("-o,--output", options.output, "A new or empty folder")
        ->type_name("FOLDER")
        ->required();
    commands[program.add_subcommand("schema", "Print the scene format's XML schema")->get_name()] = schema;
    return commands;
}

int openEditor(const std::string& file, const std::string& example, const std::string& take,
               const std::map<std::string, Command>& commands) {
    if (!file.empty() && !std::filesystem::exists(file)) {
        if (file.find_first_of("./") == std::string::npos) {
            throw UsageError(
                fmt::format("'{}' is neither a command nor a file{}", file, suggestion(file, sortedKeysOf(commands))));
        }
        fmt::print(stderr, "{}: error: cannot read the file: No such file or directory\n", file);
        return exitFailure;
    }
    if (!take.empty()) {
        if (file.empty()) {
            throw UsageError("--take needs a scene file");
        }
        try {
            openedAtTake(loadScene(file), take);
        } catch (const FileError& error) {
            printError(error, file);
            return exitFailure;
        }
    }
    return ui::runEditor(file, example, take);
}

int run(int argc, char** argv) {
    CLI::App program("Hitmark: direct animation by dropping marks on the floor.\nWith no command it opens the editor.",
                     "hitmark");
    program.set_version_flag("--version", "hitmark " HITMARK_VERSION);
    program.require_subcommand(0, 1);
    std::string sceneToEdit;
    program.add_option("SCENE", sceneToEdit, "A scene to open in the editor");
    std::string example;
    program.add_option("--example", example, "A bundled scene to open in the editor")->type_name("NAME");
    Options options;
    addTakeOption(program, options.take);
    const std::map<std::string, Command> commands = declareCommands(program, options);
    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return program.exit(request);
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    if (program.get_subcommands().empty()) {
        return openEditor(sceneToEdit, example, options.take, commands);
    }
    if (!sceneToEdit.empty()) {
        throw UsageError(fmt::format("'{}' was not expected; the command comes first", sceneToEdit));
    }
    const int status = commands.at(program.get_subcommands().front()->get_name())(options);
    if (std::fflush(stdout) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot write the output");
    }
    return status;
}

} // namespace

} // namespace hitmark::app

int main(int argc, char** argv) {
    using namespace hitmark::app;
    hitmark::surviveFileSizeLimit();
    try {
        return run(argc, argv);
    } catch (const UsageError& error) {
        std::fprintf(stderr, "hitmark: error: %s\nSee 'hitmark --help'.\n", error.what());
        return exitUsage;
    } catch (const hitmark::Cancelled&) {
        std::fputs("hitmark: cancelled\n", stderr);
        return exitFailure;
    } catch (const std::bad_alloc&) {
        std::fputs("hitmark: error: there is not enough memory\n", stderr);
        return exitFailure;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "hitmark: error: %s\n", error.what());
        return exitFailure;
    } catch (...) {
        // Some libraries throw types of their own.
        std::fputs("hitmark: error: a library failed without saying why\n", stderr);
        return exitFailure;
    }
}
