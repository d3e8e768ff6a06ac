/// The scene format as an XSD, for other programs and for editors that complete XML.
#pragma once

#include "scene/schema.h"

namespace hitmark {

/// The scene format as an XML Schema 1.0, for other programs and for XML editors. It describes the tidy form of a
/// scene; Hitmark itself also reads other letter case, and keeps unknown elements.
std::string writeXmlSchema(std::span<const Kind> format);

} // namespace hitmark
