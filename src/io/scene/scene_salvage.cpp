#include "base/text.h"
#include "io/scene/scene_file.h"
#include "io/scene/scene_text.h"
#include "stage/features/registry.h"

#include <tinyxml2.h>

namespace hitmark {

namespace {

/// Rebuilds well-formed XML, on the same lines, from those tags of a broken file that are whole.
class Salvager {
public:
    std::string salvage(std::string_view text) {
        // With no end after it, `<!--` is only a broken tag.
        const std::size_t afterComments =
            text.rfind("-->") == std::string_view::npos ? text.size() : text.size() - text.rfind("-->");
        while (!text.empty()) {
            const bool isComment = text.starts_with("<!--") && text.size() > afterComments;
            const std::size_t length = isComment ? text.find("-->") + 3 : std::min(text.find('<', 1), text.size());
            const std::string_view piece = text.substr(0, length);
            const std::size_t before = m_xml.size();
            if (isComment) {
                m_xml += piece;
            } else if (piece.starts_with('<') && piece.find('>') != std::string_view::npos) {
                takeTag(piece.substr(0, piece.rfind('>') + 1));
            }
            m_xml.append(static_cast<std::size_t>(std::ranges::count(piece, '\n') -
                                                  std::ranges::count(std::string_view(m_xml).substr(before), '\n')),
                         '\n');
            text.remove_prefix(length);
        }
        closeDownTo(0);
        return m_xml;
    }

private:
    struct Open {
        std::string tag;
        Kind kind;
    };

    void closeDownTo(std::size_t depth) {
        for (; m_open.size() > depth; m_open.pop_back()) {
            m_xml += "</" + m_open.back().tag + ">";
        }
    }

    void takeTag(std::string_view text) {
        const std::vector<std::string_view> words = split(text, "</> \t\r\n");
        const std::string tag(words.empty() ? "" : words.front());
        const bool closes = text.starts_with("</");
        // The innermost element that this tag can close, or be inside; any within that were left unclosed.
        const auto holder = std::find_if(m_open.rbegin(), m_open.rend(), [&](const Open& open) {
            return closes ? open.tag == tag : childKind(open.kind, tag) != kinds::unknown;
        });
        const auto depth = static_cast<std::size_t>(m_open.rend() - holder);
        if (closes) {
            closeDownTo(depth > 1 ? depth - 1 : m_open.size());
            return;
        }
        const Kind kind = childKind(depth > 0 ? holder->kind : kinds::document, tag);
        if (kind == kinds::unknown || (depth == 0 && !m_open.empty())) {
            return;
        }
        closeDownTo(depth);
        const std::string head(trim(text, "/>"));
        const bool isWhole = !sceneTextFrom(head + "/>").fault &&
                             tinyxml2::XMLDocument().Parse((head + "/>").c_str()) == tinyxml2::XML_SUCCESS;
        // A broken tag keeps its place, so that what it holds is not lost with it.
        m_xml += (isWhole ? head : "<" + tag) + ">";
        m_open.push_back({tag, kind});
        if (text.ends_with("/>") && depth > 0) {
            closeDownTo(depth);
        }
    }

    std::string m_xml;
    std::vector<Open> m_open;
};

} // namespace

std::optional<Scene> salvageScene(std::string_view bytes) {
    try {
        return parseScene(Salvager().salvage(sceneTextFrom(bytes).xml));
    } catch (const FileError&) {
        return std::nullopt;
    }
}

} // namespace hitmark
