#pragma once

#include "base/result.h"

#include <optional>
#include <string>
#include <string_view>

namespace hitmark {

struct SceneText {
    /// UTF-8 with LF line ends, on the lines that the file had.
    std::string xml;
    /// The first of the faults that tinyxml2 would pass over, losing some of the text.
    std::optional<FileError> fault;
};

/// Throws `FileError` for what is not text, or has more in it than an XML parser should be given.
SceneText sceneTextFrom(std::string_view bytes);

} // namespace hitmark
