#include "io/scene/scene_text.h"

#include "base/limits.h"
#include "base/lines.h"
#include "base/text.h"

#include <fmt/format.h>

#include <charconv>

namespace hitmark {

namespace {

/// Puts the angle brackets on a list of APs that was printed without them, keeping its line numbers.
std::string bracketed(std::string_view text) {
    std::string xml;
    bool open = false;
    char quote = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto isBreak = [&](std::size_t at) {
            return at >= text.size() || whitespace.find(text[at]) != std::string_view::npos;
        };
        if (quote == 0 && equalsIgnoringCase(text.substr(i, 2), "AP") && isBreak(i - 1) && isBreak(i + 2)) {
            xml += open ? "/><" : "<";
            open = true;
        } else if (text[i] == quote) {
            quote = 0;
        } else if (quote == 0 && (text[i] == '"' || text[i] == '\'')) {
            quote = open ? text[i] : '\0';
        }
        if (open || text[i] == '\n') {
            xml += text[i];
        }
    }
    if (!open) {
        throw FileError(
            trim(text).empty() ? "the file is empty" : "this is not a scene: it has no <scene> and no AP elements", 1);
    }
    return xml + "/>";
}

/// tinyxml2 takes some thirty times the size of small tags in memory, and time by the square of one tag's attributes.
class XmlSurvey {
public:
    explicit XmlSurvey(std::string_view xml) : m_rest(xml) {}

    /// Throws past a limit, and returns the first fault.
    std::optional<FileError> run() {
        std::size_t tags = 0;
        for (skipText("<"); !m_rest.empty(); skipText("<")) {
            limits::require(++tags, limits::tags, "tags", m_line);
            if (m_rest.starts_with('!') || m_rest.starts_with('?')) {
                skipPast(m_rest.starts_with("!--")        ? "-->"
                         : m_rest.starts_with("![CDATA[") ? "]]>"
                         : m_rest.starts_with('?')        ? "?>"
                                                          : ">");
            } else {
                skipTag();
            }
        }
        return m_fault;
    }

private:
    void note(const std::string& cause, int line) {
        if (!m_fault) {
            m_fault.emplace("malformed XML: " + cause, line);
        }
    }

    std::string_view skipPast(std::string_view end) {
        const std::string_view skipped = m_rest.substr(0, m_rest.find(end));
        m_line += static_cast<int>(std::ranges::count(skipped, '\n'));
        m_rest.remove_prefix(std::min(m_rest.size(), skipped.size() + end.size()));
        return skipped;
    }

    /// tinyxml2 would cut the text off at `&#0;`, and make bytes that are not UTF-8 of `&#xD800;`.
    std::size_t skipText(std::string_view until) {
        const int line = m_line;
        const std::string_view text = skipPast(until);
        const char* end = text.data() + text.size();
        for (std::size_t at = text.find("&#"); at < text.size() && !m_fault; at = text.find("&#", at + 2)) {
            const bool isHex = text.substr(at).starts_with("&#x");
            unsigned code = 0;
            const char* stop = std::from_chars(text.data() + at + (isHex ? 3 : 2), end, code, isHex ? 16 : 10).ptr;
            const bool isCharacter = code == '\t' || code == '\n' || code == '\r' || (code >= ' ' && code < 0xD800) ||
                                     (code >= 0xE000 && code <= 0x10FFFF);
            if (stop == end || *stop != ';' || !isCharacter) {
                note(fmt::format("'{:.20}' is not a character; write & itself as &amp;",
                                 std::string_view(text.data() + at, stop)),
                     line + static_cast<int>(std::ranges::count(text.substr(0, at), '\n')));
            }
        }
        return text.size();
    }

    void skipTag() {
        const int first = m_line;
        const char* start = m_rest.data();
        for (std::size_t ofTag = 0; !m_rest.empty() && m_rest.front() != '>' && m_rest.front() != '<';) {
            const std::string_view next = m_rest.substr(0, 1);
            m_rest.remove_prefix(1);
            m_line += next == "\n" ? 1 : 0;
            if (next == "\"" || next == "'") {
                const int line = m_line;
                limits::require(++ofTag, limits::attributesOfElement, "attributes on one element", line);
                limits::require(++m_attributes, limits::attributes, "attributes", line);
                limits::require(skipText(next), limits::attributeMegabytes << 20, "bytes in one attribute", line);
            }
        }
        const std::string_view tag = trim({start, std::to_address(m_rest.begin())});
        m_depth += tag.ends_with('/') ? 0 : (tag.starts_with('/') ? -1 : 1);
        // tinyxml2 would take this for the end of the file.
        if (m_depth < 0) {
            note("a closing tag has nothing to close", first);
        }
    }

    std::string_view m_rest;
    int m_line = 1;
    int m_depth = 0;
    std::size_t m_attributes = 0;
    std::optional<FileError> m_fault;
};

} // namespace

SceneText sceneTextFrom(std::string_view bytes) {
    const std::string decoded = toUtf8(bytes);
    if (decoded.find('\0') != std::string::npos) {
        throw FileError("this is not a scene: it is not a text file", 1);
    }
    std::string text;
    text.reserve(decoded.size() + 1);
    for (std::string_view rest = decoded; !rest.empty();) {
        text.append(takeLine(rest)).push_back('\n');
    }
    // XML has no other control characters, and a save could not keep them.
    std::ranges::replace_if(
        text, [](char c) { return static_cast<unsigned char>(c) < ' ' && c != '\n' && c != '\t'; }, ' ');
    if (text.find('<') == std::string::npos) {
        text = bracketed(text);
    }
    std::optional<FileError> fault = XmlSurvey(text).run();
    return {std::move(text), std::move(fault)};
}

} // namespace hitmark
