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

bool isBakeFormat(const FilePath& file);

/// Writes a .glb or a self-contained .gltf with one animation, whose time 0 is the first frame of the range.
/// The file is replaced only on success. Throws `FileError`, or whatever `progress` throws.
void bake(const Stage& stage, const FilePath& file, const FrameRange& frames,
          const Progress& progress = ignoreProgress);

} // namespace hitmark
