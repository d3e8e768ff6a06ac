#pragma once

#include "io/export/bake.h"
#include "stage/recording/cast.h"

namespace hitmark {

/// What one bake is of. Each format has a function that writes it.
struct Take {
    Stage stage; ///< Simulated as far as the last key.
    Cast cast;
    FilePath file;
    FrameRange frames;
    BakeOptions options;
    Progress progress;
    double rate = 24;
    std::size_t keys = 1;
    Names notes; ///< What the format cannot carry.

    double secondsOf(std::size_t key) const { return static_cast<double>(key) / rate; }
    /// In the scene.
    double timeOf(std::size_t key) const {
        return rate == stage.fps ? frames.timeOf(key, rate) : frames.timeOf(0, stage.fps) + secondsOf(key);
    }
    void report(std::size_t key) const { progress(static_cast<double>(key) / static_cast<double>(keys)); }
    /// The only one of the cast that `suits`. Throws `FileError`, saying that the format holds one `what`, otherwise.
    const Performer& soloist(const std::function<bool(const Performer&)>& suits, std::string_view what) const;
    /// At each key: the performer's frame and then each bone's, in the world and with no scale. Notes a scale that
    /// changes.
    std::vector<std::vector<Transform>> rigidMotionOf(const Performer& performer);
    /// Writes an image beside the file, and returns its name there.
    std::string writeTexture(const Image& image, std::size_t number) const;
    /// The file's name without its extension or frame number.
    std::string stem() const;
};

void bakeGltf(Take& take);
void bakeBvh(Take& take);
void bakeMilkShape(Take& take);
void bakeObj(Take& take);
void bakeCsv(Take& take);
void bakeTimeline(Take& take);

} // namespace hitmark
