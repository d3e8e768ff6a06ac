#include "output/seen_looks.h"

#include "output/shot_view.h"
#include "stage/features/action/action.h"
#include "stage/features/frame/subject.h"
#include "stage/features/look/look.h"

namespace hitmark {

namespace {

/// A head takes about this long to come round, so a look that is cut on belongs to the next shot.
constexpr double headTurning = 0.5;

class LookFinder {
public:
    LookFinder(const Stage& stage, const Cut& cut) : m_stage(stage), m_cut(cut) {}

    std::optional<SeenLook> find(std::size_t actor, const Look& look) {
        const std::vector<double> shown = timesShown(actor, look, m_cut);
        if (shown.empty()) {
            return std::nullopt;
        }
        const std::size_t target = look.target.actor;
        // The turn that leads up to the first of them is seen too.
        const auto spanFrom = [&](double time) {
            return TimeSpan{time == shown.front() ? std::max({look.span.start, timeOf(m_cut.first), time - headTurning})
                                                  : time,
                            shown.back()};
        };
        // Those who go along together only look at each other.
        const auto goes =
            std::ranges::find_if(shown, [&](double time) { return isGoing(target, time) && !isGoing(actor, time); });
        if (goes != shown.end()) {
            return SeenLook{kindOfWatching(actor, look, *goes), actor, target, spanFrom(*goes)};
        }
        const auto rises = std::ranges::find_if(shown, [&](double time) {
            return isSeatedAt(m_stage.actors[target], time) && !isSeatedAt(m_stage.actors[target], time + headTurning);
        });
        if (rises != shown.end()) {
            return SeenLook{SeenLook::Kind::Watching, actor, target, spanFrom(*rises)};
        }
        // One that is there from the start is only how they stand.
        if (look.span.start <= 0 || wasShown(actor, look)) {
            return std::nullopt;
        }
        return SeenLook{SeenLook::Kind::Turning, actor, target, spanFrom(shown.front())};
    }

private:
    double timeOf(long frame) const { return static_cast<double>(frame) / m_stage.fps; }
    long frameOf(double time) const { return static_cast<long>(std::ceil(time * m_stage.fps - 1e-6)); }

    /// Those at which the cut shows the face, and no later look has turned it elsewhere.
    std::vector<double> timesShown(std::size_t actor, const Look& look, const Cut& cut) {
        constexpr long mostInCut = 32;
        const double turned = look.span.start + std::min(headTurning, (look.span.end - look.span.start) / 2);
        if (turned >= timeOf(cut.last + 1) || look.span.end < timeOf(cut.first)) {
            return {};
        }
        const long step = std::max({(cut.last - cut.first) / mostInCut, frameOf(0.25), 1L});
        std::vector<double> times;
        // After the first they are the same for every look, so that their views are shared.
        for (long frame = std::min(frameOf(std::max(turned, timeOf(cut.first))), cut.last);
             frame <= cut.last && timeOf(frame) <= look.span.end; frame += step - (frame - cut.first) % step) {
            const double time = timeOf(frame);
            const auto overrules = [&](const Look* other) {
                return other->span.start > look.span.start && other->span.start <= time && time < other->span.end &&
                       other->target.actor != look.target.actor;
            };
            if (std::ranges::none_of(looksAround(m_stage.actors[actor], time), overrules) &&
                m_views.try_emplace(frame, m_stage, cut, time).first->second.showsFace(actor)) {
                times.push_back(time);
            }
        }
        return times;
    }

    bool wasShown(std::size_t actor, const Look& look) {
        const long first = frameOf(look.span.start);
        return first < m_cut.first && std::ranges::any_of(
                                          cutsOf(m_stage, first, m_cut.first - 1),
                                          [&](const Cut& cut) { return !timesShown(actor, look, cut).empty(); });
    }

    /// Not on to a seat or off it.
    bool isGoing(std::size_t actor, double time) const {
        const StageActor& each = m_stage.actors[actor];
        return !each.isFixed() && !isSeatedAt(each, time) && glm::length(velocityOf(m_stage, actor, time)) > 0.4;
    }

    /// By where the whole look takes its target, since a cut may come at any point of that.
    SeenLook::Kind kindOfWatching(std::size_t actor, const Look& look, double time) const {
        constexpr double telling = 1.2;
        constexpr double around = 8;
        const Vec3 place = Evaluator(m_stage, time).worldOf(actor).position;
        const auto rangeAt = [&](double other) {
            const double within = std::clamp(other, look.span.start, look.span.end);
            return glm::distance(place, Evaluator(m_stage, within).worldOf(look.target.actor).position);
        };
        const double gone = rangeAt(time + around) - rangeAt(time - around);
        // One who comes up and goes again is told by what they do just then.
        const double going = rangeAt(time + headTurning) - rangeAt(time - headTurning);
        if (std::abs(gone) < telling || gone * going < 0) {
            return SeenLook::Kind::Watching;
        }
        return gone > 0 ? SeenLook::Kind::WatchingGo : SeenLook::Kind::WatchingCome;
    }

    const Stage& m_stage;
    const Cut& m_cut;
    std::map<long, ShotView> m_views; ///< By frame.
};

} // namespace

std::vector<SeenLook> looksSeenIn(const Stage& stage, const Cut& cut) {
    // More than its panels have room for.
    constexpr std::size_t most = 48;
    LookFinder finder(stage, cut);
    std::vector<SeenLook> seen;
    for (std::size_t actor = 0; actor < stage.actors.size() && seen.size() < most; ++actor) {
        for (const Look& look :
             isPerson(stage.actors[actor]) ? looksOf(stage.actors[actor]) : std::span<const Look>()) {
            if (const std::optional<SeenLook> found = finder.find(actor, look)) {
                seen.push_back(*found);
            }
        }
    }
    std::ranges::stable_sort(seen, {}, [](const SeenLook& look) { return look.span.start; });
    return seen;
}

} // namespace hitmark
