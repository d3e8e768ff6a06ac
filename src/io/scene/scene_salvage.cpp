#include "base/result.h"
#include "base/text.h"
#include "io/scene/scene_file.h"
#include "io/scene/scene_text.h"
#include "stage/features/registry.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <tinyxml2.h>

#include <deque>

namespace hitmark {

namespace {

/// It has no meaning in text, so it can stand for `&` while libxml2, which drops a bare one, has the file.
constexpr std::string_view hiddenAmpersand = "\uFDD0";

const char* textOf(const xmlChar* text) {
    return reinterpret_cast<const char*>(text);
}

std::string qualifiedName(const xmlChar* prefix, const xmlChar* name) {
    if (!prefix || !name) {
        return textOf(prefix ? prefix : name);
    }
    return std::string(textOf(prefix)) + ":" + textOf(name);
}

/// libxml2 gives a prefix and a URI for each namespace; and a name, a prefix, a URI and the two ends of the value for
/// each other attribute. Of those that are repeated, the first is kept.
std::vector<Attribute> attributesFrom(int namespaceCount, const xmlChar** namespaces, int count,
                                      const xmlChar** fields) {
    std::vector<Attribute> attributes;
    const auto add = [&](std::string name, std::string text) {
        if (std::ranges::count(attributes, name, &Attribute::name) == 0) {
            attributes.push_back({std::move(name), std::move(text)});
        }
    };
    for (int i = 0; i < namespaceCount; ++i, namespaces += 2) {
        add(qualifiedName(BAD_CAST "xmlns", namespaces[0]), namespaces[1] ? textOf(namespaces[1]) : "");
    }
    for (int i = 0; i < count; ++i, fields += 5) {
        add(qualifiedName(fields[1], fields[0]), std::string(textOf(fields[3]), textOf(fields[4])));
    }
    return attributes;
}

/// Puts the text in the form from which libxml2 recovers the most, on the same lines.
std::string forRecovery(std::string text) {
    // A last tag that is cut off may have lost the end of a number.
    text.erase(text.rfind('>') + 1);
    // A comment with no end would hide all that follows.
    const std::size_t lastCommentEnd = text.rfind("-->");
    const std::size_t rest = lastCommentEnd == std::string::npos ? 0 : lastCommentEnd;
    text = text.substr(0, rest) + replaceAll(text.substr(rest), "<!--", "");
    requireAffordableXml(text);
    text = replaceAll(replaceAll(text, "&", hiddenAmpersand), std::string(hiddenAmpersand) + "#", "&#");
    // libxml2 stops at the end of the root, which each closing tag too many brings nearer. Inside these spare roots a
    // DOCTYPE is only a broken tag, so no entity can be declared, and no other file is ever read.
    constexpr int spareRoots = 1000;
    std::string roots;
    for (int i = 0; i < spareRoots; ++i) {
        roots += "<spare>";
    }
    return roots + text;
}

/// libxml2's recovering parser finds the tags. This nests them as the schema does, since a missing tag must not put
/// the rest of the scene inside one element, and prints them as well-formed XML on the lines that they had.
class Salvager {
public:
    std::string salvage(std::string_view text) {
        xmlSAXHandler handler = handlerOfEvents();
        const auto read = [](void* unread, char* buffer, int room) {
            std::string_view& rest = *static_cast<std::string_view*>(unread);
            const std::size_t count = rest.copy(buffer, static_cast<std::size_t>(room));
            rest.remove_prefix(count);
            return static_cast<int>(count);
        };
        xmlInitParser();
        m_parser.reset(xmlCreateIOParserCtxt(&handler, this, read, nullptr, &text, XML_CHAR_ENCODING_NONE));
        if (!m_parser) {
            throw std::bad_alloc();
        }
        xmlCtxtUseOptions(m_parser.get(), XML_PARSE_RECOVER | XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE);
        xmlParseDocument(m_parser.get());
        closeDownTo(0);
        return replaceAll(m_printer.CStr(), hiddenAmpersand, "&");
    }

private:
    struct OpenElement {
        std::string tag;
        Kind kind;
    };

    static Salvager& from(void* self) { return *static_cast<Salvager*>(self); }

    static xmlSAXHandler handlerOfEvents() {
        xmlSAXHandler handler{};
        handler.initialized = XML_SAX2_MAGIC;
        handler.startElementNs = [](void* self, const xmlChar* name, const xmlChar* prefix, const xmlChar* /*uri*/,
                                    int namespaceCount, const xmlChar** namespaces, int count, int /*defaulted*/,
                                    const xmlChar** fields) {
            from(self).open(qualifiedName(prefix, name), attributesFrom(namespaceCount, namespaces, count, fields));
            from(self).noteLine();
        };
        handler.endElementNs = [](void* self, const xmlChar* name, const xmlChar* prefix, const xmlChar* /*uri*/) {
            const std::optional<std::string> written = std::exchange(from(self).m_mismatchedTag, std::nullopt);
            from(self).close(written.value_or(qualifiedName(prefix, name)));
            from(self).noteLine();
        };
        handler.comment = [](void* self, const xmlChar* text) {
            from(self).addComment(textOf(text));
            from(self).noteLine();
        };
        handler.characters = [](void* self, const xmlChar* /*text*/, int /*length*/) { from(self).noteLine(); };
        handler.ignorableWhitespace = handler.characters;
        // Any closing tag closes libxml2's innermost element, and only the error has the name that was written.
        handler.serror = [](void* self, auto* error) {
            if (error->code == XML_ERR_TAG_NAME_MISMATCH) {
                from(self).m_mismatchedTag = error->str2 ? error->str2 : "";
            }
        };
        return handler;
    }

    /// A broken tag comes with the attributes before its fault.
    void open(const std::string& tag, const std::vector<Attribute>& attributes) {
        // Any elements within the innermost that can hold this one were left unclosed.
        std::size_t depth = m_open.size();
        while (depth > 0 && childKind(m_open[depth - 1].kind, tag) == kinds::unknown) {
            --depth;
        }
        const Kind kind = childKind(depth > 0 ? m_open[depth - 1].kind : kinds::document, tag);
        const bool isSecondRoot = depth == 0 && !m_open.empty();
        if (kind == kinds::unknown || isSecondRoot) {
            return;
        }
        closeDownTo(depth);
        printLineBreaks();
        m_open.push_back({tag, kind});
        m_printer.OpenElement(m_open.back().tag.c_str(), compact);
        for (const Attribute& attribute : attributes) {
            m_printer.PushAttribute(attribute.name.c_str(), attribute.text.c_str());
            countLinesOf(attribute.text);
        }
    }

    /// The root stays open, to take in whatever follows it.
    void close(const std::string& tag) {
        for (std::size_t depth = m_open.size(); depth > 1; --depth) {
            if (m_open[depth - 1].tag == tag) {
                closeDownTo(depth - 1);
                return;
            }
        }
    }

    void closeDownTo(std::size_t depth) {
        for (; m_open.size() > depth; m_open.pop_back()) {
            m_printer.CloseElement(compact);
        }
    }

    void addComment(const char* text) {
        printLineBreaks();
        m_printer.PushComment(text);
        countLinesOf(text);
    }

    void noteLine() { m_line = xmlSAX2GetLineNumber(m_parser.get()); }
    void countLinesOf(std::string_view printed) {
        m_printedLine += static_cast<int>(std::ranges::count(printed, '\n'));
    }

    void printLineBreaks() {
        for (; m_printedLine < m_line; ++m_printedLine) {
            m_printer.PushText("\n");
        }
    }

    static constexpr bool compact = true;

    std::unique_ptr<xmlParserCtxt, decltype(&xmlFreeParserCtxt)> m_parser{nullptr, xmlFreeParserCtxt};
    tinyxml2::XMLPrinter m_printer{nullptr, compact};
    std::deque<OpenElement> m_open; ///< The printer points to these tags, so they must not move.
    std::optional<std::string> m_mismatchedTag;
    int m_line = 1; ///< On which the last event ended, and so the next one starts.
    int m_printedLine = 1;
};

} // namespace

std::optional<Scene> salvageScene(std::string_view bytes) {
    try {
        return parseScene(Salvager().salvage(forRecovery(sceneTextFrom(bytes))));
    } catch (const FileError&) {
        return std::nullopt;
    }
}

} // namespace hitmark
