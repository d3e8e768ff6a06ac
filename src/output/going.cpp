#include "output/going.h"

#include "stage/features/action/action.h"
#include "stage/features/frame/subject.h"
#include "stage/features/path/paces.h"

namespace hitmark {

namespace {

constexpr int momentsOfGoing = 32;
constexpr double slowestGoing = 0.2;

double momentOfGoing(const TimeSpan& span, int index) {
    return glm::mix(span.start, span.end, static_cast<double>(index) / momentsOfGoing);
}

/// Beside `Going`.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> wordsOfGoing{{{"move", "moving"},
                                                                                     {"ride", "riding"},
                                                                                     {"fall", "falling"},
                                                                                     {"walk", "walking"},
                                                                                     {"jog", "jogging"},
                                                                                     {"run", "running"}}};

} // namespace

Going goingOf(const Stage& stage, std::size_t actor, const TimeSpan& span) {
    constexpr double jog = (speedPresets[1].speed + speedPresets[2].speed) / 2;
    constexpr double run = (speedPresets[2].speed + speedPresets[3].speed) / 2;
    const StageActor& goer = stage.actors[actor];
    if (!isPerson(goer)) {
        return Going::Moving;
    }
    std::vector<double> speeds;
    for (int i = 0; goer.path && i <= momentsOfGoing; ++i) {
        const double speed = glm::length(goer.path->trajectory->stateAt(momentOfGoing(span, i)).velocity);
        if (speed > slowestGoing) {
            speeds.push_back(speed);
        }
    }
    const bool isLimp = Evaluator(stage, span.end).bodyOf(actor) != nullptr;
    if (Evaluator(stage, span.start).bodyOf(actor) || (isLimp && speeds.empty())) {
        return Going::Falling;
    }
    if (speeds.empty()) {
        return isSeatedAt(goer, span.start) && isSeatedAt(goer, span.end) ? Going::Riding : Going::Moving;
    }
    std::ranges::sort(speeds);
    const double kept = speeds[3 * speeds.size() / 4];
    if (kept < jog) {
        return Going::Walking;
    }
    // One who is getting up to a run is not jogging.
    const double next = glm::length(goer.path->trajectory->stateAt(span.end + 0.75).velocity);
    const bool gathersSpeed = speeds[speeds.size() / 4] < jog && std::max(speeds.back(), next) >= run;
    return kept >= run || gathersSpeed ? Going::Running : Going::Jogging;
}

std::string verbFor(Going going, bool isPlural) {
    return std::string(wordsOfGoing[static_cast<std::size_t>(going)].first) + (isPlural ? "" : "s");
}

std::string participleFor(Going going) {
    return std::string(wordsOfGoing[static_cast<std::size_t>(going)].second);
}

std::optional<double> settingOffIn(const Stage& stage, std::size_t actor, const TimeSpan& span) {
    for (int i = 0; i <= momentsOfGoing; ++i) {
        if (glm::length(velocityOf(stage, actor, momentOfGoing(span, i))) > slowestGoing) {
            return momentOfGoing(span, i);
        }
    }
    return std::nullopt;
}

} // namespace hitmark
