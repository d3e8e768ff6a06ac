#pragma once

#include "base/files.h"
#include "base/progress.h"
#include "stage/stage.h"

namespace hitmark {

/// Both ends are included.
struct FrameRange {
    long first = 0;
    long last = 0;

    std::size_t count() const { return static_cast<std::size_t>(last - first + 1); }
    double timeOf(std::size_t index, double fps) const {
        return static_cast<double>(first + static_cast<long>(index)) / fps;
    }
};

struct BakeOptions {
    std::optional<double> rate; ///< Keys a second, in place of the scene's frame rate.
    Names actors;               ///< See `castOf`.
    double tolerance = 0;       ///< In metres: how far a glTF may stray from the scene by dropping keys.
    bool bones = false;         ///< Whether a CSV has rows for bones.
};

/// Each with its dot.
inline constexpr std::array<std::string_view, 8> bakeExtensions{".glb", ".gltf", ".bvh", ".ms3d",
                                                                ".obj", ".csv",  ".xml", ".otio"};
bool isBakeFormat(const FilePath& file);

/// Puts the frame's number in place of the last run of # in the file's name.
FilePath numbered(const FilePath& pattern, long frame);
inline bool isSequence(const FilePath& pattern) {
    return numbered(pattern, 0) != numbered(pattern, 1);
}

/// Writes the format that the extension names, simulating first if need be. The file's time 0 is the first frame of the
/// range, and it is replaced only on success. Returns what the format could not carry, as words for the user.
/// Throws `FileError`, or whatever `progress` throws.
Names bake(const Stage& stage, const FilePath& file, const FrameRange& frames,
           const Progress& progress = ignoreProgress, const BakeOptions& options = {});

/// A scene of each path as its acceleration points. With `only`, just those of these actors.
std::string writeSolvedPaths(const Stage& stage, const Names& only = {});

} // namespace hitmark
