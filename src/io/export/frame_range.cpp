#include "io/export/frame_range.h"

#include "base/limits.h"
#include "base/result.h"

#include <fmt/format.h>

namespace hitmark {

FilePath numbered(const FilePath& pattern, long frame) {
    std::string name = pattern.filename().string();
    const std::size_t last = name.rfind('#');
    if (last != std::string::npos) {
        const std::size_t first = name.find_last_not_of('#', last) + 1;
        name.replace(first, last + 1 - first, fmt::format("{:0{}}", frame, last + 1 - first));
    }
    return pattern.parent_path() / name;
}

bool isSequence(const FilePath& pattern) {
    return numbered(pattern, 0) != numbered(pattern, 1);
}

void requireFileForEachFrame(const FilePath& pattern, std::size_t count) {
    requireFramesWithinLimit(count);
    if (count > 1 && !isSequence(pattern)) {
        throw FileError(
            fmt::format("each {0} file holds one frame; name a sequence like frame_####{0}, or ask for a single frame",
                        extensionOf(pattern)));
    }
}

void requireFramesWithinLimit(std::size_t count) {
    if (count > limits::exportedFrames) {
        throw FileError(fmt::format("{} frames are more than the limit of {}; export a shorter range", count,
                                    limits::exportedFrames));
    }
}

} // namespace hitmark
