/// Exporting a scene's animation, in any format of the table in formats.h.
#pragma once

#include "base/progress.h"
#include "io/export/export_files.h"
#include "io/export/frame_range.h"
#include "stage/stage.h"

namespace hitmark {

struct BakeOptions {
    std::optional<double> rate; ///< Keys a second, in place of the scene's frame rate.
    Names actors;               ///< See `castOf`.
    double tolerance = 0;       ///< In metres: how far a glTF may stray from the scene by dropping keys.
    bool bones = false;         ///< Whether a CSV has rows for bones.
    bool shots = false;         ///< Whether a CSV is the shot list.
    /// A file for each actor that moves or has bones, named `STEM_ID`, with its travel on a root bone. The named file
    /// has the rest.
    bool perActor = false;
    long handles = 0;      ///< Spare frames at each end of an edit list's videos.
    bool listOnly = false; ///< Whether `exportScene` leaves those videos out. `bake` always does.

    static constexpr long mostHandles = 1000;
};

/// Writes the format that the extension names, simulating first if need be. The file's time 0 is the first frame of the
/// range, and it is replaced only on success. Returns what the format could not carry, as words for the user.
/// Throws `WouldReplaceSource` before anything is written, another `FileError`, or whatever `progress` throws.
Names bake(const Stage& stage, const Destination& destination, const FrameRange& frames,
           const Progress& progress = ignoreProgress, const BakeOptions& options = {});

/// Every file that `bake` would write. Throws `FileError` for a bake that is certain to be refused.
std::vector<FilePath> filesOfBake(const Stage& stage, const FilePath& file, const FrameRange& frames,
                                  const BakeOptions& options = {});

/// A scene of each path as its acceleration points. With `only`, just those of these actors.
std::string writeSolvedPaths(const Stage& stage, const Names& only = {});

} // namespace hitmark
