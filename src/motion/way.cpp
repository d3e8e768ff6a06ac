#include "motion/way.h"

#include "motion/leg_arcs.h"

namespace hitmark {

namespace {

class WayPacer {
public:
    WayPacer(const Way& way, const Station& from, const Station& to, double cruise, double accel)
        : m_way(way), m_from(from.speed), m_to(to.speed), m_accel(accel) {
        for (std::size_t i = 1; i < way.size(); ++i) {
            m_pieces.push_back({GuideCurve(way[i - 1].position, i == 1 ? from.direction : way[i - 1].direction,
                                           way[i].position, i + 1 == way.size() ? to.direction : way[i].direction)});
            m_length += m_pieces.back().guide.length();
        }
        m_top = std::max(from.wish(cruise), to.wish(cruise));
        m_top = m_top > 0 ? m_top : cruise;
    }

    /// With every limit multiplied by `pace`.
    const std::vector<LegPiece>& paced(double pace) {
        const double accel = std::max(m_accel * std::max(pace * pace, 1 / pace),
                                      std::abs(m_from * m_from - m_to * m_to) / (2 * m_length) * (1 + 1e-9));
        const auto gainOver = [&](std::size_t piece) { return 2 * accel * m_pieces[piece].guide.length(); };
        const std::size_t last = m_pieces.size();
        // Squares of speeds. The marks' own come first, however short the room to reach them.
        std::vector<double> most(last + 1);
        std::vector<double> least(last + 1);
        for (std::size_t i = 0; i <= last; ++i) {
            most[i] = std::pow(pace * m_way[i].limitFor(m_top), 2);
        }
        least.front() = most.front() = m_from * m_from;
        least.back() = most.back() = m_to * m_to;
        for (std::size_t i = 1; i < last; ++i) {
            most[i] = std::min(most[i], most[i - 1] + gainOver(i - 1));
            least[i] = std::max(0.0, least[i - 1] - gainOver(i - 1));
        }
        for (std::size_t i = last - 1; i > 0; --i) {
            most[i] = std::min(most[i], most[i + 1] + gainOver(i));
            least[i] = std::max(least[i], least[i + 1] - gainOver(i));
        }
        for (std::size_t i = 0; i < last; ++i) {
            const LegSpeeds speeds{m_pieces[i].guide.length(), std::sqrt(std::max(most[i], least[i])),
                                   std::sqrt(std::max(most[i + 1], least[i + 1]))};
            const double plateau = pace * std::min(m_way[i].limitFor(m_top), m_way[i + 1].limitFor(m_top));
            m_pieces[i].profile = profileToward(speeds, plateau, accel);
        }
        return m_pieces;
    }

private:
    const Way& m_way;
    double m_from;
    double m_to;
    double m_accel;
    double m_top = 0;
    double m_length = 0;
    std::vector<LegPiece> m_pieces;
};

} // namespace

double durationOf(const std::vector<LegPiece>& pieces) {
    double sum = 0;
    for (const LegPiece& piece : pieces) {
        sum += piece.profile.duration();
    }
    return sum;
}

void appendPieces(std::vector<AccelerationPoint>& points, const std::vector<LegPiece>& pieces, AccelerationPoint from,
                  const AccelerationPoint& to) {
    for (const auto& [guide, profile] : pieces) {
        AccelerationPoint end = to;
        if (&guide != &pieces.back().guide) {
            const GuideCurve::Point point = guide.at(guide.length());
            end = {from.time + profile.duration(), point.position, point.direction * profile.phases.back().to};
        }
        appendLegArcs(points, guide, profile, from, end);
        from = end;
    }
}

std::vector<LegPiece> naturalPieces(const Way& way, const Station& from, const Station& to, double cruise,
                                    double accel) {
    return WayPacer(way, from, to, cruise, accel).paced(1);
}

std::vector<LegPiece> timedPieces(const Way& way, const Station& from, const Station& to, double cruise, double accel,
                                  double duration) {
    WayPacer pacer(way, from, to, cruise, accel);
    // The logarithm of the pace, by bisection.
    double low = -25;
    double high = 25;
    for (int step = 0; step < 56; ++step) {
        const double middle = (low + high) / 2;
        (durationOf(pacer.paced(std::exp(middle))) > duration ? low : high) = middle;
    }
    return pacer.paced(std::exp(high));
}

} // namespace hitmark
