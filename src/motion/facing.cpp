#include "motion/facing.h"

#include "motion/leg_arcs.h"

namespace hitmark {

namespace {

constexpr double longestTurn = 0.9;

} // namespace

double Facing::turnDuration(double angle) {
    return glm::mix(0.35, longestTurn, std::abs(angle) / pi);
}

double Facing::secondsBeforeLeaving(double angle) {
    return 0.6 * turnDuration(angle) * saturate(std::abs(angle) - 0.6);
}

Facing::Facing(const std::vector<AccelerationPoint>& points, const std::vector<Stand>& stands, bool startsTurned,
               double restYaw)
    : m_restYaw(restYaw) {
    auto stand = stands.begin();
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (; stand != stands.end() && stand->arrive <= points[i].time; ++stand) {
            addStand(*stand);
        }
        if (i + 1 < points.size()) {
            addArc(points[i], points[i + 1].time - points[i].time);
        } else {
            addRest(points[i].time);
        }
    }
    // Before it first moves, an actor already faces the way it will go.
    if (startsTurned && m_spans.size() > 1 && m_spans.front().kind == Span::Kind::Rest) {
        m_spans.erase(m_spans.begin());
    }
    joinSpans();
    m_spanIndex = TimeIndex(m_spans, &Span::start);
}

void Facing::addStand(const Stand& stand) {
    const auto hold = [&](double start, double yaw) {
        m_spans.push_back({.kind = Span::Kind::Heading, .start = start, .yaw = yaw, .turning = stand.turning});
    };
    hold(stand.arrive, stand.turning.firstHeading.value_or(stand.heading));
    if (stand.turning.firstHeading) {
        hold(stand.turning.notBefore, stand.heading);
    }
}

void Facing::addArc(const AccelerationPoint& point, double duration) {
    const Vec3 first = horizontal(point.v0);
    const Vec3 acceleration = horizontal(point.a0);
    const Vec3 last = first + acceleration * duration;
    const double fastest = std::max(glm::length(first), glm::length(last));
    if (fastest < 1e-6) {
        addRest(point.time);
        return;
    }
    const double slowest = slowestMoment(first, acceleration, duration);
    const double crawl = 0.05 * fastest;
    if (glm::length(first + acceleration * slowest) > crawl) {
        m_spans.push_back({Span::Kind::Travel, point.time, yawOf(first), first, acceleration});
        return;
    }
    // Near a standstill the direction of travel swings wildly, so each side of it keeps one direction.
    const bool arrives = glm::length(first) > crawl;
    if (arrives) {
        m_spans.push_back({Span::Kind::Travel, point.time, yawOf(first)});
    }
    if (glm::length(last) > crawl) {
        m_spans.push_back({Span::Kind::Travel, point.time + (arrives ? slowest : 0), yawOf(last)});
    }
}

void Facing::addRest(double start) {
    if (m_spans.empty()) {
        m_spans.push_back({Span::Kind::Rest, start, m_restYaw});
    } else if (m_spans.back().kind == Span::Kind::Travel) {
        m_spans.push_back({Span::Kind::Rest, start, m_spans.back().yawAt(start)});
    }
}

void Facing::joinSpans() {
    for (std::size_t i = 1; i < m_spans.size(); ++i) {
        const Span& before = m_spans[i - 1];
        Span& span = m_spans[i];
        const double arrivalYaw = before.yawAt(span.start);
        const double angle = wrapAngle(span.yaw - arrivalYaw);
        span.yaw = arrivalYaw + angle;
        if (std::abs(angle) < 1e-9 || span.turning.atOnce) {
            continue;
        }
        const double duration = turnDuration(angle);
        double lead = 0;
        if (span.turning.onTheWayIn) {
            lead = before.kind == Span::Kind::Travel ? 0.8 * duration : 0;
        } else if (before.turning.beforeLeaving && span.kind == Span::Kind::Travel) {
            lead = std::min(secondsBeforeLeaving(angle), span.start - before.start);
        } else if (span.kind == Span::Kind::Heading && i + 1 < m_spans.size()) {
            lead = std::max(0.0, duration - (m_spans[i + 1].start - span.start));
        } else if (before.kind == Span::Kind::Rest && span.kind == Span::Kind::Travel) {
            lead = std::min(duration, (span.start - before.start) / 2);
        }
        m_turns.push_back({span.start, span.start - lead, duration, angle});
    }
}

double Facing::Span::yawAt(double time) const {
    if (acceleration == Vec3(0) || time <= start) {
        return yaw;
    }
    const Vec3 now = velocity + acceleration * (time - start);
    return yaw + std::atan2(velocity.z * now.x - velocity.x * now.z, glm::dot(velocity, now));
}

double Facing::yawAt(double time) const {
    if (m_spans.empty()) {
        return 0;
    }
    double yaw = m_spans[m_spanIndex.lastBy(time)].yawAt(time);
    for (auto turn = std::ranges::lower_bound(m_turns, time - longestTurn, {}, &Turn::jump);
         turn != m_turns.end() && turn->jump < time + longestTurn; ++turn) {
        yaw += turn->angle * (easeInOut((time - turn->start) / turn->duration) - (time >= turn->jump ? 1 : 0));
    }
    return yaw;
}

} // namespace hitmark
