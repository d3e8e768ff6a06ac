#include "stage/features/action/routine.h"

#include "stage/features/action/carrying.h"
#include "stage/features/action/door.h"
#include "stage/features/action/strike.h"
#include "stage/features/path/estimate.h"
#include "stage/features/path/timetable.h"
#include "stage/features/place/place.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

class RoutineBuilder {
public:
    RoutineBuilder(ThingCompiler& thing, const Player& player)
        : m_thing(thing), m_graph(thing.graph()), m_path(pathOf(m_graph, thing.uid()).get()), m_routine{player} {}

    Routine build() {
        const std::size_t marks = m_path ? m_path->markElements.size() : 1;
        for (std::size_t index = 0; index < marks; ++index) {
            const MarkIndex mark{m_thing.uid(), index};
            const bool acts = m_path && m_path->actions.contains(index);
            if (acts) {
                addAction(mark);
            }
            addVisits(mark);
            if (acts && risesAfter(m_graph, mark)) {
                addRise(mark);
            }
        }
        endBout();
        return std::move(m_routine);
    }

private:
    /// Blows that follow each other closely, given or taken.
    struct Bout {
        TimeSpan span;
        bool strikes = false;
    };

    void noteBlow(double beat, bool strikes) {
        constexpr double longestLull = 4;
        if (m_seat || (m_bout && beat > m_bout->span.end + longestLull)) {
            endBout();
        }
        if (!m_seat) {
            m_bout = Bout{{m_bout ? m_bout->span.start : beat, beat}, strikes || (m_bout && m_bout->strikes)};
        }
    }

    /// One who fights keeps the guard up between blows.
    void endBout() {
        const std::optional<Bout> bout = std::exchange(m_bout, std::nullopt);
        if (!bout || !bout->strikes || bout->span.end < bout->span.start + 1) {
            return;
        }
        for (std::size_t side = 0; side < 2; ++side) {
            m_routine.moves.resting[side].addAside(bout->span.start + 0.2, bout->span.end + 0.5, 0.7, guardOf(side));
        }
    }

    /// From before a meeting at that mark, for as long as they stay. It would point at the other.
    void lowerWeapons(const MarkIndex& mark, double beat) {
        for (std::size_t side = 0; side < 2; ++side) {
            const std::optional<HandPose> lowered = loweredWeapon(*m_routine.player.rig, side);
            if (!lowered) {
                continue;
            }
            m_routine.moves.resting[side].add(beat - 3, beat - 2.2, *lowered);
            if (m_path && mark.mark + 1 < m_path->markElements.size()) {
                const double leave = m_path->trajectory->solved().marks[mark.mark].leave;
                m_routine.moves.resting[side].add(leave + 0.8, leave + 1.6, {});
            }
        }
    }

    double beatOf(const MarkIndex& action) const {
        return pathOf(m_graph, action.element)->actions.at(action.mark).beat;
    }

    /// The wind-up is hurried if it would start while the actor is still busy.
    void addMoves(const Choreography& moves, double beat, double follow) {
        const double hurry = std::clamp((beat - m_busyUntil) / std::max(-moves.firstStart(), 1e-9), 0.01, 1.0);
        const double glanceFrom = std::min(m_busyUntil, beat - 0.01);
        m_routine.moves.append(moves, [&](double time) {
            return time < 0 ? std::max(beat + time * hurry, glanceFrom + 0.01 * (time + 10)) : beat + time;
        });
        m_busyUntil = beat + std::max(follow - 0.3, 0.02);
        m_routine.end = std::max(m_routine.end, beat + follow + 0.5);
    }

    void miss(const MarkIndex& action, const std::string& why, std::optional<Fix> fix = std::nullopt) const {
        m_thing.report(missedWarning(m_graph, action, why, std::move(fix)));
    }

    void addAction(const MarkIndex& mark) {
        const Staging& staging = stagingOf(m_graph, mark);
        const Element& element = markElementOf(m_graph, mark);
        const auto [beat, rest] = m_path->actions.at(mark.mark);
        if (staging.miss) {
            if (!staging.miss->why.empty()) {
                miss(mark, staging.miss->why, staging.miss->fix);
            }
            return;
        }
        if (const std::optional<double> asked = pinnedBeatOf(m_graph, mark); asked && beat > *asked + 1e-6) {
            Diagnostic late =
                missedWarning(m_graph, mark, "", Fix{"Unpin the beat", {{element.uid, "hit", std::nullopt}}});
            late.message = fmt::format(
                "'{}' is late for its {}: the beat is pinned to {:.2f} s, and even in a hurry it comes {:.2f} s later",
                m_thing.id(), element.tag(), *asked, beat - *asked);
            m_thing.report(std::move(late));
        }
        if (element.kind == kinds::stand) {
            return;
        }
        const Spot target = targetOfAction(element);
        const Uid with = target.actor.empty() ? m_thing.uid() : thingNamed(m_graph, kinds::actor, target.actor);
        if (staging.swing && !addSwing(mark, with)) {
            return;
        }
        const double leave = m_path->trajectory->solved().marks[mark.mark].leave;
        m_routine.busySpans.push_back({beat - staging.lead - 2.5, rest + staging.follow + 1.5});
        m_routine.busySpans.push_back({leave, leave + 5 + (staging.seat ? staging.seat->riseSeconds : 0)});
        const bool sitsDown = staging.seat && staging.seat != m_seat;
        if (sitsDown && mark.mark == 0) {
            m_routine.moves.append(staging.moves, [](double time) { return time - 1e6; });
        } else if (!staging.swing) {
            addMoves(staging.moves, beat, staging.follow);
        }
        if (sitsDown && !isStill(m_graph, with) && solvesPathInWorld(m_graph, mark.element)) {
            m_thing.noteTarget(actorIndexOf(m_graph, with));
            const double start = mark.mark == 0 ? -infinity : beat + staging.moves.firstStart();
            m_routine.rides.push_back({.seat = actorIndexOf(m_graph, with),
                                       .staged = staging.seat->thingFrame,
                                       .start = start,
                                       .beat = beat,
                                       .action = mark});
        }
        m_seat = staging.seat;
        if (staging.claspingHand) {
            m_routine.handshakes.push_back({mark, beat, actorIndexOf(m_graph, with), *staging.claspingHand});
        }
        if (staging.blow) {
            m_routine.strikes.push_back({mark, element.uid, beat, actorIndexOf(m_graph, with), *staging.blow});
            noteBlow(beat, true);
        } else {
            endBout();
        }
        if (staging.partner && !staging.blow) {
            lowerWeapons(mark, beat);
        }
        m_routine.deeds.push_back(
            {element.uid, actorIndexOf(m_graph, with), {beat - staging.lead, leave}, element.kind});
    }

    /// Returns whether the door is as the action needs it.
    bool addSwing(const MarkIndex& mark, Uid door) {
        const Staging& staging = stagingOf(m_graph, mark);
        const DoorAngles& angles = anglesOfDoor(m_graph, door);
        const auto [beat, rest] = m_path->actions.at(mark.mark);
        if (const auto idle = angles.idle.find(mark); idle != angles.idle.end()) {
            miss(mark, fmt::format("'{}' is {} by then", idOf(m_graph, door),
                                   idle->second < 1 ? "shut" : fmt::format("open by {:.0f}°", idle->second)));
            return false;
        }
        const auto isThisDoor = [&](const SwungDoor& other) { return &other.degrees.keys() == &angles.degrees.keys(); };
        if (std::ranges::none_of(m_routine.doors, isThisDoor)) {
            m_routine.doors.push_back({*staging.swing, angles.degrees});
        }
        addMoves(staging.moves, beat, rest - beat + staging.follow + 0.3);
        m_routine.moves.append(movesWithDoor(m_routine.player, staging, *m_path, mark.mark, angles.degrees,
                                             markElementOf(m_graph, mark).value(prop::pace)),
                               std::identity());
        return true;
    }

    void addVisits(const MarkIndex& mark) {
        const Engagements& all = engagementsOf(m_graph, mark.element);
        std::multimap<double, MarkIndex> byBeat;
        for (const WrittenAction& action : all.contains(mark.mark) ? all.at(mark.mark) : std::vector<WrittenAction>()) {
            if (stagingOf(m_graph, action.mark).partner) {
                byBeat.emplace(beatOf(action.mark), action.mark);
            }
        }
        std::optional<std::pair<MarkIndex, double>> last;
        for (const auto& [beat, action] : byBeat) {
            const Partnering& partner = *stagingOf(m_graph, action).partner;
            if (last && last->first.element != action.element && beat - 0.5 < last->second) {
                const std::string other = nameOfMark(m_graph, last->first);
                miss(action,
                     fmt::format("'{}' is busy with '{}' for {:.2f} s more", m_thing.id(),
                                 idOf(m_graph, last->first.element), last->second - beat + 0.5),
                     other.find('#') == std::string::npos
                         ? std::optional(
                               Fix{"Wait its turn", {{markElementOf(m_graph, action).uid, "hit", other + ".leave+2"}}})
                         : std::nullopt);
            }
            addMoves(partner.moves, beat, partner.follow);
            if (stagingOf(m_graph, action).blow) {
                noteBlow(beat, false);
            } else {
                lowerWeapons(mark, beat);
            }
            m_routine.deeds.push_back({markElementOf(m_graph, action).uid,
                                       actorIndexOf(m_graph, action.element),
                                       {beat - partner.lead, beat + partner.follow},
                                       markElementOf(m_graph, action).kind});
            last = {action, beat + partner.follow};
        }
    }

    void addRise(const MarkIndex& mark) {
        const Staging& staging = stagingOf(m_graph, mark);
        const Seated& seat = *staging.seat;
        const double leave = m_path->trajectory->solved().marks[mark.mark].leave;
        m_routine.moves.append(seat.rise, [&](double time) { return leave + time; });
        m_busyUntil = leave + seat.riseSeconds - 0.3;
        addCarryingAt(m_routine.moves, m_busyUntil, m_busyUntil + 0.8, m_routine.player, handsOnLeaving(m_graph, mark),
                      nullptr);
        if (!m_routine.rides.empty() && m_routine.rides.back().end == infinity) {
            Ride& ride = m_routine.rides.back();
            ride.end = leave;
            ride.left = standingPlaceAfter(m_graph, mark).frame() * staging.end.frame().rigidInverse() * ride.staged;
        }
        m_seat = nullptr;
    }

    ThingCompiler& m_thing;
    Graph& m_graph;
    const ActorPath* m_path;
    Routine m_routine;
    std::shared_ptr<const Seated> m_seat;
    std::optional<Bout> m_bout;
    double m_busyUntil = -infinity;
};

} // namespace

Routine routineOf(ThingCompiler& thing, const Player& player) {
    return RoutineBuilder(thing, player).build();
}

Diagnostic missedWarning(Graph& graph, const MarkIndex& action, const std::string& why, std::optional<Fix> fix) {
    const Element& element = markElementOf(graph, action);
    const std::string& actor = idOf(graph, action.element);
    const std::string target = targetOfAction(element).actor;
    std::string deed = std::string(element.tag());
    if (const std::optional<Spot> item = element.get(prop::item)) {
        deed += fmt::format(" '{}' {}", item->actor,
                            element.kind == kinds::give ? "to"
                            : target.empty()            ? "down"
                                                        : "on");
    } else if (element.kind == kinds::sit || element.kind == kinds::lie) {
        deed += " on";
    }
    deed += target.empty() ? "" : fmt::format(" '{}'", target);
    Diagnostic warning = warningAt(element, "missed", fmt::format("'{}' cannot {}: {}", actor, deed, why));
    warning.time = pathOf(graph, action.element)->actions.at(action.mark).beat;
    warning.actors = target.empty() ? Names{actor} : Names{actor, target};
    warning.fix = std::move(fix);
    return warning;
}

} // namespace hitmark
