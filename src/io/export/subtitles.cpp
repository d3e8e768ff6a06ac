#include "io/export/subtitles.h"

#include "base/text.h"
#include "base/unicode.h"

namespace hitmark {

namespace {

/// `words` has a space at each end.
bool isAmongWords(std::string_view word, std::string_view words) {
    return words.find(" " + lowerCase(word) + " ") != std::string_view::npos;
}

/// Of a break between two pieces. Subtitlers break after punctuation, or else before a conjunction or a preposition,
/// and keep a small word with what it leads to.
double awkwardnessBetween(std::string_view before, std::string_view after) {
    constexpr std::string_view conjunctions =
        " and but or nor because although though while when whenever where if unless until since who which whether ";
    constexpr std::string_view prepositions =
        " about across after against at before behind between by during for from "
        "in into like of on onto than through to toward towards under with without ";
    constexpr std::string_view leaders =
        " a an the my your our their its every very i he she we they am is are was were has have had will would shall "
        "should can could must might not don't didn't can't won't couldn't wouldn't i'm i've i'll i'd ";
    const std::string_view word = trim(before, " \"')");
    const auto endsInOneOf = [&](std::string_view marks) {
        return std::ranges::any_of(split(marks, " "), [&](std::string_view mark) { return word.ends_with(mark); });
    };
    if (endsInOneOf("Mr. Mrs. Ms. Dr. St. /") || isAmongWords(replaceAll(word, "’", "'"), leaders) ||
        isAmongWords(word, conjunctions)) {
        return 14;
    }
    if (endsInOneOf(". ? ! … 。 ？ ！ .” ?” !”")) {
        return 0;
    }
    const bool opensClause = isAmongWords(trim(after), conjunctions);
    if (endsInOneOf(", ; : -- — 、 ，")) {
        return opensClause ? 2 : 3;
    }
    if (opensClause) {
        return 5;
    }
    if (isAmongWords(word, prepositions)) {
        return 12;
    }
    return isAmongWords(trim(after), prepositions) ? 6.5 : 9;
}

/// The pieces of one line, between which a row or a subtitle may end.
class Phrasing {
public:
    explicit Phrasing(std::string_view text)
        : m_pieces(unbreakablePiecesOf(text, subtitleColumns)), m_awkwardness(m_pieces.size() + 1) {
        for (const std::string_view piece : m_pieces) {
            m_columnsBefore.push_back(m_columnsBefore.back() + columnsOf(piece));
        }
        for (std::size_t piece = 1; piece < m_pieces.size(); ++piece) {
            m_awkwardness[piece] = awkwardnessBetween(m_pieces[piece - 1], m_pieces[piece]);
        }
    }

    /// The piece after each subtitle's last, by the cheapest way to cut it all.
    std::vector<std::size_t> subtitleEnds() const {
        constexpr double costOfOneMore = 3;
        const std::size_t count = m_pieces.size();
        std::vector<double> cost(count + 1, 0);
        std::vector<std::size_t> endFrom(count + 1, count);
        for (std::size_t first = count; first-- > 0;) {
            cost[first] = infinity;
            const std::size_t farthest = rowEndFrom(rowEndFrom(first));
            for (std::size_t end = first + 1; end <= farthest; ++end) {
                const double spare = 1 - static_cast<double>(widthOf(first, end)) / (2 * subtitleColumns);
                const std::size_t rowEnd = firstRowEnd(first, end);
                // A new subtitle breaks the sense more than a new row does.
                const double breaks = 2.5 * m_awkwardness[end] + (rowEnd < end ? 0.5 * m_awkwardness[rowEnd] : 0);
                const double total = costOfOneMore + 6 * spare * spare + breaks + cost[end];
                if (total < cost[first]) {
                    cost[first] = total;
                    endFrom[first] = end;
                }
            }
            // What fits in one is never cut.
            endFrom[first] = first == 0 && farthest == count ? count : endFrom[first];
        }
        std::vector<std::size_t> ends;
        for (std::size_t at = 0; at < count; at = endFrom[at]) {
            ends.push_back(endFrom[at]);
        }
        return ends;
    }

    Names rowsOf(std::size_t first, std::size_t end) const {
        const std::size_t rowEnd = firstRowEnd(first, end);
        Names rows{std::string(trim(textOf(first, rowEnd)))};
        if (rowEnd < end) {
            rows.emplace_back(trim(textOf(rowEnd, end)));
        }
        return rows;
    }

    std::string_view textOf(std::size_t first, std::size_t end) const {
        return {m_pieces[first].begin(), m_pieces[end - 1].end()};
    }

    double shareBefore(std::size_t piece) const {
        return m_columnsBefore.back() > 0
                   ? static_cast<double>(m_columnsBefore[piece]) / static_cast<double>(m_columnsBefore.back())
                   : static_cast<double>(piece) / static_cast<double>(m_pieces.size());
    }

private:
    std::size_t widthOf(std::size_t first, std::size_t end) const {
        return m_columnsBefore[end] - m_columnsBefore[first] - (m_pieces[end - 1].ends_with(' ') ? 1 : 0);
    }

    /// Of the fullest row.
    std::size_t rowEndFrom(std::size_t first) const {
        // Pieces may have no width at all.
        const std::size_t limit = std::min(first + 2 * subtitleColumns, m_pieces.size());
        std::size_t end = std::min(first + 1, limit);
        while (end < limit && widthOf(first, end + 1) <= subtitleColumns) {
            ++end;
        }
        return end;
    }

    /// Of a subtitle; its own end, if it fits in one row. The sense counts for more than rows of one length.
    std::size_t firstRowEnd(std::size_t first, std::size_t end) const {
        std::size_t best = std::min(rowEndFrom(first), end);
        if (best == end) {
            return end;
        }
        const auto costOf = [&](std::size_t at) {
            const double uneven = static_cast<double>(widthOf(first, at)) - static_cast<double>(widthOf(at, end));
            return std::abs(uneven) + 5 * m_awkwardness[at];
        };
        for (std::size_t at = best - 1; at > first && widthOf(at, end) <= subtitleColumns; --at) {
            best = costOf(at) <= costOf(best) ? at : best;
        }
        return best;
    }

    std::vector<std::string_view> m_pieces;
    std::vector<double> m_awkwardness; ///< Of a break before each piece, and of one at the end.
    std::vector<std::size_t> m_columnsBefore{0};
};

} // namespace

std::vector<Subtitle> subtitlesOf(const SpokenLine& line) {
    const std::string text = onOneLine(line.text);
    const Phrasing phrasing(text);
    const auto timeOf = [&](std::size_t piece) { return glm::mix(line.start, line.end, phrasing.shareBefore(piece)); };
    std::vector<Subtitle> subtitles;
    std::size_t first = 0;
    for (const std::size_t end : phrasing.subtitleEnds()) {
        subtitles.push_back(
            {std::string(phrasing.textOf(first, end)), phrasing.rowsOf(first, end), timeOf(first), timeOf(end)});
        first = end;
    }
    return subtitles;
}

Names subtitleRowsAt(const Stage& stage, double time) {
    // The slack keeps a line on its frame, however the two times were rounded.
    const auto isOn = [now = time + 1e-9](const auto& span) { return span.start <= now && now < span.end; };
    std::vector<Names> voices;
    for (const SpokenLine& line : linesOf(stage)) {
        for (const Subtitle& subtitle : isOn(line) ? subtitlesOf(line) : std::vector<Subtitle>()) {
            if (isOn(subtitle) && (voices.empty() || voices.back() != subtitle.rows)) {
                voices.push_back(subtitle.rows);
            }
        }
    }
    Names rows;
    for (Names& voice : voices) {
        voice.front().insert(0, voices.size() > 1 ? "– " : "");
        std::ranges::move(voice, std::back_inserter(rows));
    }
    return rows;
}

} // namespace hitmark
