/// What one bake is of: who is in it, and the times of its keys.
#pragma once

#include "io/export/bake.h"
#include "stage/recording/cast.h"

namespace hitmark {

/// A writer gets its motion from a take in one of three ways: as a `BakedScene`, for a format with a hierarchy and
/// channels; as a `RigidMotion`, for one skeleton; or a key at a time, for a format that has each frame in full.
struct Take {
    Stage stage; ///< Simulated as far as the last key, by the time that a writer has it.
    Cast cast;
    FilePath file;
    FrameRange frames;
    BakeOptions options;
    double rate = 24;     ///< Keys a second.
    std::size_t keys = 1; ///< At least one.
    Progress progress = ignoreProgress;
    Names notes; ///< What the format cannot carry.

    /// Throws `FileError` if the options name an actor that the stage lacks.
    static Take of(const Stage& stage, const FilePath& file, const FrameRange& frames, const BakeOptions& options);

    /// In the file.
    double secondsOf(std::size_t key) const { return static_cast<double>(key) / rate; }
    /// In the scene.
    double timeOf(std::size_t key) const {
        return rate == stage.fps ? frames.timeOf(key, rate) : frames.timeOf(0, stage.fps) + secondsOf(key);
    }
    /// Counted from the scene's time 0, at the take's rate.
    long frameNumberOf(std::size_t key) const { return std::lround(timeOf(key) * rate); }
    Performance performanceAt(std::size_t key) const { return {stage, timeOf(key)}; }
    /// Tells `progress` that the keys before this one are done.
    void report(std::size_t key) const { progress(static_cast<double>(key) / static_cast<double>(keys)); }

    /// The only one of the cast that `suits`. Throws `FileError`, saying that the format holds one `what`, otherwise.
    const Performer& onlyPerformer(const std::function<bool(const Performer&)>& suits, std::string_view what) const;
    /// Whether its opacity has keys.
    bool fades(const Performer& performer) const;
    /// The file's name without its extension or frame number.
    std::string stem() const;
};

} // namespace hitmark
