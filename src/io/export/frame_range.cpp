#include "io/export/frame_range.h"

#include "base/limits.h"
#include "base/result.h"
#include "base/text.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// As in `shot #1` and `C# minor`.
bool isNumberSign(std::string_view name, std::size_t at) {
    const char next = at + 1 < name.size() ? name[at + 1] : '.';
    return (at == 0 || name[at - 1] != '#') && (isDigit(next) || isLetter(next) || next == ' ');
}

} // namespace

FilePath numbered(const FilePath& pattern, long frame) {
    std::string name = pattern.filename().string();
    for (std::size_t end = name.size(); end > 0; --end) {
        if (name[end - 1] == '#' && !isNumberSign(name, end - 1)) {
            const std::size_t first = name.find_last_not_of('#', end - 1) + 1;
            name.replace(first, end - first, fmt::format("{:0{}}", frame, end - first));
            break;
        }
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
