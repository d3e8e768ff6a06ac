#include "io/import/fountain/fountain_text.h"

#include "base/lines.h"
#include "base/text.h"

#include <array>

namespace hitmark {

namespace {

/// Takes the notes and boneyards out of a script whose lines end in LF.
class OmissionScanner {
public:
    OmissionScanner(std::string_view script, Diagnostics& warnings) : m_script(script), m_warnings(warnings) {}

    std::vector<FountainLine> lines() {
        while (m_at < m_script.size()) {
            if (const std::size_t end = endOfOmission(); end != std::string_view::npos) {
                omitUntil(end);
            } else if (const char c = m_script[m_at++]; c == '\n') {
                endLine();
            } else {
                m_line.text += c;
            }
        }
        return std::move(m_lines);
    }

private:
    /// Of the one that opens here. Each search goes on from where the last one failed.
    std::size_t endOfOmission() {
        const std::string_view rest = m_script.substr(m_at);
        if (rest.starts_with("/*") && m_boneyardsClose) {
            if (const std::size_t close = rest.find("*/", 2); close != std::string_view::npos) {
                return m_at + close + 2;
            }
            m_boneyardsClose = false;
            warn("this /* has no */, so what follows is read as part of the script");
        } else if (rest.starts_with("[[") && m_at >= m_noNoteBefore) {
            std::size_t stop = 2;
            while (stop < rest.size() && !rest.substr(stop).starts_with("]]") &&
                   !rest.substr(stop).starts_with("\n\n")) {
                ++stop;
            }
            if (rest.substr(stop).starts_with("]]")) {
                return m_at + stop + 2;
            }
            m_noNoteBefore = m_at + stop;
            warn("this [[ has no ]] before the next empty line, so it is read as part of the script");
        }
        return std::string_view::npos;
    }

    void omitUntil(std::size_t end) {
        const std::string_view omitted = m_script.substr(m_at, end - m_at);
        m_number += static_cast<int>(std::ranges::count(omitted, '\n'));
        m_omitted = true;
        m_omittedGap = m_omittedGap || omitted.find("\n\n") != std::string_view::npos;
        m_at = end;
    }

    void endLine() {
        const bool isAllOmitted = m_omitted && trim(m_line.text).empty();
        if (!isAllOmitted) {
            m_lines.push_back(std::move(m_line));
        } else if (m_omittedGap) {
            m_lines.push_back({"", m_line.number});
        }
        m_line = {"", ++m_number, isAllOmitted};
        m_omitted = false;
        m_omittedGap = false;
    }

    void warn(const char* message) {
        constexpr std::size_t most = 100;
        if (m_warnings.size() < most) {
            m_warnings.push_back({Severity::Warning, "unclosed", message, m_number});
        }
    }

    std::string_view m_script;
    Diagnostics& m_warnings;
    std::vector<FountainLine> m_lines;
    FountainLine m_line{"", 1};
    std::size_t m_at = 0;
    int m_number = 1;
    bool m_omitted = false;
    bool m_omittedGap = false;
    bool m_boneyardsClose = true;
    std::size_t m_noNoteBefore = 0;
};

} // namespace

std::vector<FountainLine> visibleLinesOf(std::string_view script, Diagnostics& warnings) {
    std::string plain;
    while (!script.empty()) {
        plain.append(takeLine(script)).push_back('\n');
    }
    return OmissionScanner(plain, warnings).lines();
}

std::string withoutEmphasis(std::string_view line) {
    const auto isSpaceAt = [&](std::size_t at) { return at >= line.size() || line[at] == ' ' || line[at] == '\t'; };
    const auto isWordAt = [&](std::size_t at) { return at < line.size() && (isLetter(line[at]) || isDigit(line[at])); };
    std::vector<bool> isMarkup(line.size());
    std::array<std::vector<std::size_t>, 2> opened;
    for (std::size_t at = 0, end = 0; at < line.size(); at = end) {
        end = at + 1;
        if (line[at] == '\\' && line.substr(end, 1).find_first_of("*_\\[]/#@!.~=<>^") == 0) {
            isMarkup[at] = true;
            ++end;
        } else if (line[at] == '*' || line[at] == '_') {
            end = std::min(line.find_first_not_of(line[at], at), line.size());
            // Before the line's start, the index wraps round to one that is past its end.
            if (line[at] == '_' && isWordAt(at - 1) && isWordAt(end)) {
                continue;
            }
            std::vector<std::size_t>& open = opened[line[at] == '*' ? 0 : 1];
            std::size_t next = at;
            for (; next < end && !isSpaceAt(at - 1) && !open.empty(); ++next, open.pop_back()) {
                isMarkup[next] = true;
                isMarkup[open.back()] = true;
            }
            for (; next < end && !isSpaceAt(end); ++next) {
                open.push_back(next);
            }
        }
    }
    std::string plain;
    for (std::size_t at = 0; at < line.size(); ++at) {
        plain.append(isMarkup[at] ? 0 : 1, line[at]);
    }
    return plain;
}

} // namespace hitmark
