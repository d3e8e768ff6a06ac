#include "io/scene/scene_text.h"

#include "base/limits.h"
#include "base/lines.h"
#include "base/result.h"
#include "base/text.h"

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

bool endsInEquals(std::string_view text) {
    const std::size_t last = text.find_last_not_of(whitespace);
    return last != std::string_view::npos && text[last] == '=';
}

} // namespace

std::string sceneTextFrom(std::string_view bytes) {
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
        return bracketed(text);
    }
    return text;
}

void requireAffordableXml(std::string_view text) {
    // Quoted words in plain text count as attributes here, so one tag is held only to what a file within the limits
    // could cost. The exact limit is checked once it is parsed.
    constexpr std::size_t mostComparisons = limits::attributes * limits::attributesOfElement;
    std::size_t tags = 0;
    std::size_t attributes = 0;
    std::size_t attributesOfTag = 0;
    std::size_t comparisons = 0;
    const auto refuse = [&](std::size_t at, std::size_t limit, std::string_view things) {
        const auto linesBefore = static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
        throw FileError(limits::tooMany(limit, things), linesBefore + 1);
    };
    const auto after = [&](std::string_view end, std::size_t from) {
        return std::min(text.find(end, from), text.size()) + end.size();
    };
    for (std::size_t at = 0; at < text.size();) {
        const char c = text[at++];
        if (c == '<') {
            attributesOfTag = 0;
            if (++tags > limits::tags) {
                refuse(at, limits::tags, "tags");
            }
            if (text.substr(at).starts_with("!--")) {
                at = after("-->", at);
            }
        } else if ((c == '"' || c == '\'') && endsInEquals(text.substr(0, at - 1))) {
            comparisons += attributesOfTag++;
            if (++attributes > limits::attributes) {
                refuse(at, limits::attributes, "attributes");
            }
            if (2 * comparisons > mostComparisons) {
                refuse(at, limits::attributesOfElement, "attributes on one element");
            }
            at = after({&c, 1}, at);
        }
    }
}

} // namespace hitmark
