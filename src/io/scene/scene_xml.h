/// Parsing a scene's text with tinyxml2, and refusing what it would otherwise lose in silence.
#pragma once

#include <tinyxml2.h>

#include <string>

namespace hitmark {

/// `text` is from `sceneTextFrom`. Throws `FileError`, with the line and the cause, where it is not well-formed or is
/// past a limit. Several root elements are left for the caller to judge.
void parseXml(const std::string& text, tinyxml2::XMLDocument& xml);

} // namespace hitmark
