#include "output/story_beats.h"

#include "output/happenings.h"
#include "output/shot_view.h"
#include "stage/features/action/schema.h"
#include "stage/features/frame/subject.h"
#include "stage/features/place/place.h"
#include "stage/vehicle.h"

#include <ranges>

namespace hitmark {

namespace {

/// How someone is going at one sample.
struct Footing {
    long frame = 0;
    Vec3 feet{0};
    Vec3 front{0};
    double forward = 1; ///< The cosine between the way that they face and the way that they go.
    double step = 0;    ///< From the sample before.
    bool isOnStairs = false;
    std::size_t leg = 0; ///< The mark that they are going to.
};

class BeatFinder {
public:
    BeatFinder(const Stage& stage, std::size_t actor, const Cut& cut)
        : m_stage(stage), m_index(actor), m_actor(stage.actors[actor]), m_cut(cut) {}

    void addActions() {
        for (const auto& [mark, timing] : m_actor.path->actions) {
            const Deed* deed = deedAtMark(m_actor, mark);
            const long frame = frameOf(timing.beat);
            if (deed && (deed->kind == kinds::open || deed->kind == kinds::close)) {
                addSwing(mark, timing, *deed);
            } else if (deed && frame > m_cut.first && timing.beat < timeOf(m_cut.last) + 1e-6) {
                // A beat that is cut on belongs to the next shot. A `stand` has no deed, and is told as a rising.
                m_beats.push_back({StoryBeat::Kind::Action, frame, m_index, mark});
            }
        }
    }

    void addRisings(std::span<const CameraTrace::Sample> samples) {
        // They are half way up about this long before they stand.
        constexpr double straightening = 0.45;
        for (std::size_t i = 1; i < samples.size(); ++i) {
            if (!isSeatedAt(m_actor, timeOf(samples[i - 1].frame)) || isSeatedAt(m_actor, timeOf(samples[i].frame))) {
                continue;
            }
            const long stands =
                *std::ranges::partition_point(std::views::iota(samples[i - 1].frame, samples[i].frame + 1),
                                              [&](long frame) { return isSeatedAt(m_actor, timeOf(frame)); });
            if (const long frame = stands - frameOf(straightening); frame >= m_cut.first) {
                m_beats.push_back({.kind = StoryBeat::Kind::Rising,
                                   .frame = frame,
                                   .actor = m_index,
                                   .with = vehicleLeftAt(timeOf(frame))});
            }
        }
    }

    /// Nothing if the seat is in none.
    std::optional<std::size_t> vehicleLeftAt(double time) const {
        std::optional<std::size_t> seat;
        for (const Deed& deed : deedsOf(m_actor)) {
            seat = (deed.kind == kinds::sit || deed.kind == kinds::lie) && deed.span.start <= time ? deed.with : seat;
        }
        return seat && isVehicle(m_stage.actors[*seat]) ? seat : std::nullopt;
    }

    void addPassages(std::span<const CameraTrace::Sample> samples) {
        std::vector<Footing> footings;
        footings.reserve(samples.size());
        for (const CameraTrace::Sample& sample : samples) {
            Footing footing = footingAt(sample.frame);
            footing.step = footings.empty() ? 0 : glm::distance(footings.back().feet, footing.feet);
            footings.push_back(footing);
        }
        for (auto end = footings.begin(); end != footings.end();) {
            const auto first = std::ranges::find(end, footings.end(), true, &Footing::isOnStairs);
            end = std::ranges::find(first, footings.end(), false, &Footing::isOnStairs);
            const std::span<const Footing> flight(first, end);
            if (const double rise = flight.empty() ? 0 : flight.back().feet.y - flight.front().feet.y;
                std::abs(rise) > 0.3) {
                m_beats.push_back({rise > 0 ? StoryBeat::Kind::Climbing : StoryBeat::Kind::Descending,
                                   flight[flight.size() / 8].frame, m_index});
            }
        }
        std::map<std::size_t, std::vector<Footing>> turnedByLeg;
        for (const Footing& footing : footings) {
            if (footing.forward < 0.5) {
                turnedByLeg[footing.leg].push_back(footing);
            }
        }
        for (const auto& [leg, turned] : turnedByLeg) {
            addFacedLeg(turned);
        }
    }

    const std::vector<StoryBeat>& beats() const { return m_beats; }

private:
    double timeOf(long frame) const { return static_cast<double>(frame) / m_stage.fps; }
    long frameOf(double time) const { return std::lround(time * m_stage.fps); }

    /// A hand on the handle shows nothing yet, so it is the door part way, and if possible with whoever opens it.
    void addSwing(std::size_t mark, const ActionTiming& timing, const Deed& deed) {
        const auto frameAt = [&](double share) { return frameOf(glm::mix(timing.beat, timing.rest, share)); };
        if (frameAt(0.7) < m_cut.first || frameAt(0.3) > m_cut.last) {
            return;
        }
        const auto frameInCut = [&](double share) { return std::clamp(frameAt(share), m_cut.first, m_cut.last); };
        constexpr std::array shares{0.7, 0.8, 0.9, 0.55, 0.4};
        const auto* const telling = std::ranges::find_if(shares, [&](double share) {
            return ShotView(m_stage, m_cut, timeOf(frameInCut(share))).showsFace(m_index);
        });
        m_beats.push_back({StoryBeat::Kind::Action, frameInCut(telling == shares.end() ? shares.front() : *telling),
                           m_index, mark, deed.with});
    }

    Footing footingAt(long frame) const {
        constexpr double slowest = 0.1;
        const double time = timeOf(frame);
        Evaluator evaluator(m_stage, time);
        const Transform world = evaluator.worldOf(m_index);
        Footing footing{.frame = frame,
                        .feet = world.position,
                        .front = world.rotation * unitZ,
                        .isOnStairs = isOnStairs(m_stage, world.position),
                        .leg = nextMarkOf(*m_actor.path, time)};
        const Vec3 velocity =
            horizontal(pathFrameOf(evaluator, m_index).rotation * m_actor.path->trajectory->stateAt(time).velocity);
        const bool isActing = std::ranges::any_of(
            deedsOf(m_actor), [&](const Deed& deed) { return deed.span.start <= time && time <= deed.span.end; });
        if (isPerson(m_actor) && !isActing && glm::length(velocity) > slowest) {
            footing.forward = glm::dot(glm::normalize(velocity), footing.front);
        }
        return footing;
    }

    /// `turned` is where they do not face the way that they go. One who passes someone goes sideways first, and is
    /// still told as backing away.
    void addFacedLeg(std::span<const Footing> turned) {
        // Anyone takes a step aside as they turn to go.
        double gone = 0;
        for (const Footing& footing : turned) {
            gone += footing.step;
        }
        if (gone < 0.8) {
            return;
        }
        std::vector<long> backwards;
        for (const Footing& footing : turned) {
            if (footing.forward < -0.45) {
                backwards.push_back(footing.frame);
            }
        }
        const bool backs = 5 * backwards.size() >= turned.size();
        // Early enough for its arrow to show this leg, and not the next.
        const long middle = turned[turned.size() / 2].frame;
        m_beats.push_back(
            {.kind = backs ? StoryBeat::Kind::Backing : StoryBeat::Kind::Sidling,
             .frame = backs ? std::clamp(middle, backwards.front(), backwards[backwards.size() / 3]) : middle,
             .actor = m_index,
             .with = personFaced(turned)});
    }

    /// Whoever is straight ahead most often, if that is for half of the way.
    std::optional<std::size_t> personFaced(std::span<const Footing> turned) const {
        constexpr std::size_t glances = 8;
        std::map<std::size_t, std::size_t> timesAhead;
        for (std::size_t glance = 0; glance < glances; ++glance) {
            const Footing& own = turned[(2 * glance + 1) * turned.size() / (2 * glances)];
            Evaluator evaluator(m_stage, timeOf(own.frame));
            for (std::size_t other = 0; other < m_stage.actors.size(); ++other) {
                if (other != m_index && isPerson(m_stage.actors[other]) &&
                    glm::dot(own.front, unitOr(horizontal(evaluator.worldOf(other).position - own.feet), Vec3(0))) >
                        0.95 &&
                    evaluator.actor(other).opacity > 0) {
                    ++timesAhead[other];
                }
            }
        }
        const auto most = std::ranges::max_element(timesAhead, {}, [](const auto& entry) { return entry.second; });
        return most != timesAhead.end() && 2 * most->second >= glances ? std::optional(most->first) : std::nullopt;
    }

    const Stage& m_stage;
    std::size_t m_index;
    const StageActor& m_actor;
    const Cut& m_cut;
    std::vector<StoryBeat> m_beats;
};

} // namespace

std::vector<StoryBeat> storyBeatsOf(const Stage& stage, std::size_t actor, const Cut& cut,
                                    std::span<const CameraTrace::Sample> samples) {
    if (!stage.actors[actor].path || stage.actors[actor].skeleton().size() == 0) {
        return {};
    }
    BeatFinder finder(stage, actor, cut);
    finder.addActions();
    finder.addRisings(samples);
    finder.addPassages(samples);
    return finder.beats();
}

} // namespace hitmark
