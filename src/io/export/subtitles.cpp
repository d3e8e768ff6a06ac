#include "io/export/subtitles.h"

#include "base/text.h"
#include "base/unicode.h"

namespace hitmark {

namespace {

/// The pieces of one line, between which a row or a subtitle may end.
class Phrasing {
public:
    explicit Phrasing(std::string_view text) : m_pieces(unbreakablePiecesOf(text, subtitleColumns)) {
        for (const std::string_view piece : m_pieces) {
            m_columnsBefore.push_back(m_columnsBefore.back() + columnsOf(piece));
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
                const double total = costOfOneMore + 6 * spare * spare + awkwardnessBefore(end) + cost[end];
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
        const std::size_t farthest = rowEndFrom(first);
        if (farthest >= end) {
            return {std::string(trim(textOf(first, end)))};
        }
        const auto costOf = [&](std::size_t at) {
            const double uneven = static_cast<double>(widthOf(first, at)) - static_cast<double>(widthOf(at, end));
            return std::abs(uneven) + 2.5 * awkwardnessBefore(at);
        };
        std::size_t best = farthest;
        for (std::size_t at = farthest - 1; at > first && widthOf(at, end) <= subtitleColumns; --at) {
            best = costOf(at) <= costOf(best) ? at : best;
        }
        return {std::string(trim(textOf(first, best))), std::string(trim(textOf(best, end)))};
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

    double awkwardnessBefore(std::size_t piece) const {
        const std::string_view word = trim(m_pieces[piece - 1], " \"')");
        const auto endsInOneOf = [&](std::string_view marks) {
            return std::ranges::any_of(split(marks, " "), [&](std::string_view mark) { return word.ends_with(mark); });
        };
        if (piece == m_pieces.size()) {
            return 0;
        }
        if (endsInOneOf("Mr. Mrs. Ms. Dr. St. /") || word == "a" || word == "an" || word == "the") {
            return 14;
        }
        if (endsInOneOf(". ? ! … 。 ？ ！ .” ?” !”")) {
            return 0;
        }
        return endsInOneOf(", ; : -- — 、 ，") ? 3 : 9;
    }

    std::vector<std::string_view> m_pieces;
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
