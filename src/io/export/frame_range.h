/// The frames that an export covers, and the names of files that hold one frame each.
#pragma once

#include "base/files.h"

namespace hitmark {

/// Both ends are included, and `last` is not before `first`.
struct FrameRange {
    long first = 0;
    long last = 0;

    std::size_t count() const { return static_cast<std::size_t>(last - first + 1); }
    double timeOf(std::size_t index, double fps) const {
        return static_cast<double>(first + static_cast<long>(index)) / fps;
    }
};

/// Puts the frame's number in place of the last run of # in the file's name. A single # before a digit, a letter or a
/// space is part of the name.
FilePath numbered(const FilePath& pattern, long frame);
bool isSequence(const FilePath& pattern);

/// Throws `FileError` unless `pattern` can name a file for each of `count` frames.
void requireFileForEachFrame(const FilePath& pattern, std::size_t count);
/// Throws `FileError` for more frames than one export may have.
void requireFramesWithinLimit(std::size_t count);

} // namespace hitmark
