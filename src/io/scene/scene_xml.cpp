#include "io/scene/scene_xml.h"

#include "base/limits.h"
#include "base/result.h"
#include "base/text.h"
#include "io/scene/scene_text.h"

#include <fmt/format.h>

#include <charconv>

namespace hitmark {

namespace {

std::string causeOf(const tinyxml2::XMLDocument& document) {
    const std::string_view detail = document.ErrorStr();
    const std::size_t named = detail.find("name=");
    const std::string tag =
        named == std::string_view::npos ? "an element" : fmt::format("<{}>", detail.substr(named + 5));
    switch (document.ErrorID()) {
    case tinyxml2::XML_ERROR_MISMATCHED_ELEMENT:
        return fmt::format("{} is not closed, or is closed by another tag", tag);
    case tinyxml2::XML_ERROR_PARSING_ATTRIBUTE:
        return fmt::format("an attribute of {} is repeated, or is not written as name=\"value\" in straight quotes",
                           tag);
    case tinyxml2::XML_ERROR_PARSING_ELEMENT: return "a tag is cut off or has a stray character in it";
    case tinyxml2::XML_ERROR_PARSING_COMMENT: return "a comment is not closed";
    case tinyxml2::XML_ERROR_PARSING_TEXT: return "there is text outside the elements, or the file is cut off";
    case tinyxml2::XML_ERROR_PARSING_DECLARATION:
        return "an <?xml ...?> declaration is malformed, or is not at the start";
    case tinyxml2::XML_ELEMENT_DEPTH_EXCEEDED: return "elements are nested too deeply";
    default: return "an element is not closed; the file may be cut off";
    }
}

/// Whether `text` starts with a whole reference, such as `&#233;`, to a character that XML has.
bool startsWithCharacterReference(std::string_view text) {
    const bool isHex = text.starts_with("&#x");
    const char* end = text.data() + text.size();
    unsigned code = 0;
    const char* stop = std::from_chars(text.data() + (isHex ? 3 : 2), end, code, isHex ? 16 : 10).ptr;
    const bool isCharacter = code == '\t' || code == '\n' || code == '\r' || (code >= ' ' && code < 0xD800) ||
                             (code >= 0xE000 && code <= 0x10FFFF);
    return stop != end && *stop == ';' && isCharacter;
}

/// tinyxml2 would cut the text off at `&#0;`, and make bytes that are not UTF-8 of `&#xD800;`.
/// This visits a document whose references were left as they are written.
class ReferenceCheck : public tinyxml2::XMLVisitor {
public:
    bool VisitEnter(const tinyxml2::XMLElement& /*element*/, const tinyxml2::XMLAttribute* first) override {
        for (const tinyxml2::XMLAttribute* attribute = first; attribute; attribute = attribute->Next()) {
            check(attribute->Value(), attribute->GetLineNum());
        }
        return true;
    }

    bool Visit(const tinyxml2::XMLText& text) override {
        if (!text.CData()) {
            check(trim(text.Value()), text.GetLineNum());
        }
        return true;
    }

private:
    static void check(std::string_view text, int line) {
        for (std::size_t at = text.find("&#"); at != std::string_view::npos; at = text.find("&#", at + 2)) {
            if (const std::string_view rest = text.substr(at); !startsWithCharacterReference(rest)) {
                throw FileError(fmt::format("malformed XML: '{:.20}' is not a character; write & itself as &amp;",
                                            rest.substr(0, rest.find_first_not_of("&#x0123456789abcdefABCDEF"))),
                                line + static_cast<int>(std::ranges::count(text.substr(0, at), '\n')));
            }
        }
    }
};

class AttributeLimitCheck : public tinyxml2::XMLVisitor {
public:
    bool VisitEnter(const tinyxml2::XMLElement& /*element*/, const tinyxml2::XMLAttribute* first) override {
        std::size_t count = 0;
        for (const tinyxml2::XMLAttribute* attribute = first; attribute; attribute = attribute->Next()) {
            const int line = attribute->GetLineNum();
            limits::require(++count, limits::attributesOfElement, "attributes on one element", line);
            limits::require(std::string_view(attribute->Value()).size(), limits::attributeMegabytes << 20,
                            "bytes in one attribute", line);
        }
        return true;
    }
};

void requireValidReferences(const std::string& text) {
    if (text.find("&#") != std::string::npos) {
        tinyxml2::XMLDocument asWritten(/*processEntities=*/false);
        asWritten.Parse(text.data(), text.size());
        ReferenceCheck check;
        asWritten.Accept(&check);
    }
}

/// Of text that tinyxml2 does not read to its end. `xml` is only room to work in.
FileError faultIn(const std::string& text, tinyxml2::XMLDocument& xml) {
    if (xml.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS) {
        return FileError("malformed XML: " + causeOf(xml), std::max(1, xml.ErrorLineNum()));
    }
    // With an element before each closing tag, the last that it reads is on the line where it stops.
    xml.Parse(replaceAll(text, "</", "<mark/></").c_str());
    return FileError("malformed XML: a closing tag has nothing to close",
                     xml.LastChild() ? xml.LastChild()->GetLineNum() : 1);
}

} // namespace

void parseXml(const std::string& text, tinyxml2::XMLDocument& xml) {
    requireAffordableXml(text);
    requireValidReferences(text);

    // tinyxml2 takes a closing tag with nothing to close for the end of the file. It then misses this element too.
    const std::string lastTag = "hitmark-end-of-file";
    const bool parsed = xml.Parse((text + "<" + lastTag + "/>").c_str()) == tinyxml2::XML_SUCCESS;
    tinyxml2::XMLElement* last = parsed ? xml.LastChildElement() : nullptr;
    if (!last || last->Name() != lastTag) {
        throw faultIn(text, xml);
    }
    xml.DeleteChild(last);

    AttributeLimitCheck check;
    xml.Accept(&check);
}

} // namespace hitmark
