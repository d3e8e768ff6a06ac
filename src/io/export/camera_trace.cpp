#include "io/export/camera_trace.h"

#include "stage/evaluate.h"
#include "stage/features/camera/camera.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark {

namespace {

/// The width and height that it sees at a distance of 1.
Vec2 spreadOf(const Camera& camera) {
    return Vec2(camera.size.x / camera.size.y, 1) * 2.0 * std::tan(camera.fieldOfView / 2);
}

/// In the order of `ShotMove::Kind`.
std::array<double, 6> stepBetween(const Camera& from, const Camera& to, double distance) {
    const Vec2 spread = (spreadOf(from) + spreadOf(to)) / 2.0;
    const Vec2 field = 2.0 * glm::atan(spread / 2.0);
    // The right stays level when the camera looks straight down, which its forward does not.
    const auto rightOf = [](const Camera& camera) { return unitOr(horizontal(camera.pose.rotation * unitX), unitX); };
    const auto pitchOf = [](const Camera& camera) { return std::asin(std::clamp(camera.forward().y, -1.0, 1.0)); };
    const Vec3 right = unitOr(rightOf(from) + rightOf(to), unitX);
    const Vec3 shift = to.pose.position - from.pose.position;
    return {-wrapAngle(yawOf(rightOf(to)) - yawOf(rightOf(from))) / field.x,
            (pitchOf(to) - pitchOf(from)) / field.y,
            glm::dot(shift, right) / (distance * spread.x),
            shift.y / (distance * spread.y),
            glm::dot(shift, glm::cross(unitY, right)) / distance,
            std::log(spreadOf(from).y / spreadOf(to).y)};
}

} // namespace

std::string_view ShotMove::verb() const {
    constexpr std::array verbs{"pan", "tilt", "track", "crane", "push", "zoom", "arc"};
    return kind == Kind::Push && !isForward ? "pull" : verbs.at(static_cast<std::size_t>(kind));
}

std::string describeMoves(std::span<const ShotMove> moves) {
    Names names;
    for (const ShotMove& move : moves) {
        std::array ways{"left", "right"};
        if (move.kind == ShotMove::Kind::Tilt || move.kind == ShotMove::Kind::Crane) {
            ways = {"down", "up"};
        } else if (move.kind == ShotMove::Kind::Push || move.kind == ShotMove::Kind::Zoom) {
            ways = {"out", "in"};
        }
        names.push_back(fmt::format("{} {}", move.verb(), ways.at(move.isForward ? 1 : 0)));
    }
    return fmt::format("{}", fmt::join(names, ", "));
}

CameraTrace::CameraTrace(const Stage& stage, const Cut& cut, std::optional<std::size_t> subject) {
    constexpr double perSecond = 6;
    const long span = cut.last - cut.first;
    const long steps =
        std::min(span, std::clamp(std::lround(perSecond * static_cast<double>(span) / stage.fps), 8L, 240L));
    for (long step = 0; step <= steps; ++step) {
        Sample sample{cut.first + span * step / std::max(steps, 1L)};
        const double time = static_cast<double>(sample.frame) / stage.fps;
        if (cut.camera) {
            Camera& camera = sample.camera.emplace(cameraOf(stage, *cut.camera, time, Vec2(stage.aspect, 1) * 100.0));
            camera.pose.rotation *= glm::inverse(required(lensOf(stage.actors[*cut.camera])).shakeAt(time));
        }
        if (sample.camera && step > 0) {
            constexpr double usualDistance = 5;
            const double distance =
                subject ? glm::distance(sample.camera->pose.position, Evaluator(stage, time).middleOf({*subject}))
                        : usualDistance;
            std::ranges::transform(m_samples.back().amounts,
                                   stepBetween(*m_samples.back().camera, *sample.camera, std::max(distance, 0.3)),
                                   sample.amounts.begin(), std::plus());
        }
        m_samples.push_back(sample);
    }
}

std::vector<ShotMove> CameraTrace::movesBetween(long first, long last) const {
    using enum ShotMove::Kind;
    const std::span<const Sample> samples(std::ranges::lower_bound(m_samples, first, {}, &Sample::frame),
                                          std::ranges::upper_bound(m_samples, last, {}, &Sample::frame));
    std::vector<ShotMove> moves;
    for (const ShotMove::Kind kind : {Pan, Tilt, Track, Crane, Push, Zoom}) {
        for (const bool isForward : {true, false}) {
            ShotMove move{kind, isForward};
            double lowest = infinity;
            for (const Sample& sample : samples) {
                const double amount = sample.amounts[static_cast<std::size_t>(kind)] * (isForward ? 1 : -1);
                lowest = std::min(lowest, amount);
                move.amount = std::max(move.amount, amount - lowest);
            }
            if (move.amount >= leastShotMove) {
                moves.push_back(move);
            }
        }
    }
    // A turn that only holds the subject while the camera goes by is part of that move.
    for (std::size_t i = 0; i < moves.size(); ++i) {
        const ShotMove going = moves[i];
        const auto holds = std::ranges::find_if(moves, [&](const ShotMove& turn) {
            return ((going.kind == Track && turn.kind == Pan) || (going.kind == Crane && turn.kind == Tilt)) &&
                   turn.isForward != going.isForward && turn.amount > going.amount * 0.6 &&
                   turn.amount < going.amount * 1.6;
        });
        if (holds != moves.end()) {
            holds->amount = 0;
            moves[i].kind = going.kind == Track ? Arc : Crane;
        }
    }
    std::ranges::stable_sort(moves, std::greater(), &ShotMove::amount);
    std::erase_if(moves, [largest = moves.empty() ? 0 : moves.front().amount](const ShotMove& move) {
        return move.amount < largest * 0.3;
    });
    return moves;
}

} // namespace hitmark
