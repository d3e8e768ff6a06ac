/// What the commands share: reading the scene, and writing to the terminal.
#pragma once

#include "api/reports.h"
#include "app/commands.h"
#include "base/platform/signals.h"
#include "io/export/bake.h"

namespace hitmark::app {

using reports::Json;
using reports::toJson;

/// On one line of standard output.
void printJson(const Json& json);
void printDiagnostic(const Diagnostic& diagnostic, const std::string& file);
void printError(const FileError& error, const std::string& file);

struct CompiledFile {
    Stage stage;
    std::vector<FilePath> sources; ///< The scene's file, and all that were read for it.
};

/// Of the take that is asked for. A file that cannot be read gives an empty stage with that one error.
/// With `reviewed` it also gets the slower warnings, such as collisions.
CompiledFile compileFile(const Options& options, bool reviewed = false);
/// Prints its diagnostics, and gives nothing if any is an error.
std::optional<CompiledFile> compileWithoutErrors(const Options& options);

/// `A:B`, or one frame; nothing for empty text.
std::optional<FrameRange> parseFrames(const std::string& text);

/// `a,b,c`.
Names parseActors(const std::string& text);

/// Draws on standard error, and only if that is a terminal. While it lasts, Ctrl+C makes it throw `Cancelled`, so that
/// the work can clear up after itself.
class ProgressBar {
public:
    explicit ProgressBar(std::string label);
    ~ProgressBar();

    void operator()(double done);

private:
    InterruptionWatch m_interruption;
    std::string m_label;
    bool m_onTerminal;
    int m_percent = -1;
};

} // namespace hitmark::app
