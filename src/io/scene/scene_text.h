/// From a scene file's bytes to text that an XML parser can be given.
#pragma once

#include <string>
#include <string_view>

namespace hitmark {

/// UTF-8 with LF line ends, on the lines that the file had. A list of APs with no angle brackets gets them.
/// Throws `FileError` for what is not text, or has no elements.
std::string sceneTextFrom(std::string_view bytes);

/// Throws `FileError` for text that is so far past a limit that parsing it would exhaust memory or time. Both tinyxml2
/// and libxml2 take time by the square of a tag's attributes, and neither can be stopped within a tag.
void requireAffordableXml(std::string_view text);

} // namespace hitmark
