#include "edit/contact_edits.h"

#include "base/numbers.h"
#include "edit/mark_edits.h"
#include "edit/tidy_time.h"
#include "stage/evaluate.h"
#include "stage/features/path/schema.h"
#include "stage/features/place/place.h"
#include "stage/review/contacts.h"
#include "stage/review/set_review.h"

namespace hitmark {

namespace {

/// One of the two actors, as the one that gives way.
class Yielder {
public:
    Yielder(const Snapshot& from, const ActorPath& path, std::size_t actor, std::size_t other, double time)
        : m_from(from), m_path(path), m_way(*path.trajectory), m_actor(actor), m_other(other), m_time(time),
          m_before(contactsIn(*from.stage)) {}

    bool isClearedIn(const Stage& stage) const {
        if (stage.diagnostics.size() > m_from.stage->diagnostics.size()) {
            return false;
        }
        const ContactCount now = contactsIn(stage);
        return now.withOther < m_before.withOther && now.withAnyone < m_before.withAnyone;
    }

    std::vector<Edit> detours(double metres) const {
        // Where they would be deepest in each other.
        const auto offsetAt = [&](double time) {
            Evaluator evaluator(*m_from.stage, time);
            return horizontal(evaluator.middleOf({m_other}) - evaluator.middleOf({m_actor}));
        };
        double time = m_time;
        while (time + 0.1 < m_way.end() && glm::length(offsetAt(time + 0.02)) < glm::length(offsetAt(time))) {
            time += 0.02;
        }
        const PathState state = m_way.stateAt(time);
        const Vec3 away =
            sideways(state.velocity) * (glm::dot(sideways(state.velocity), offsetAt(time)) > 0 ? -1.0 : 1.0);
        std::vector<Edit> edits;
        for (const double side : {1.0, -1.0}) {
            const Edit edit = addMark(m_from, m_from.stage->actors[m_actor].element,
                                      roundTo(state.position + away * (side * metres), 2), markAfter(time));
            // At a slower pace, if the corner is too sharp at its own.
            for (const double pace : {1.0, 0.6}) {
                edits.emplace_back(
                    setMarkSpeed(edit.scene, edit.made, std::max(0.1, roundTo(pace * glm::length(state.velocity), 1))),
                    edit.made);
            }
        }
        return edits;
    }

    std::vector<Edit> waits(double seconds) const {
        constexpr double shortOf = 1.2;
        const std::vector<MarkTiming>& marks = m_way.solved().marks;
        const auto last = static_cast<std::size_t>(std::max<std::ptrdiff_t>(
            std::ranges::upper_bound(marks, m_time, {}, &MarkTiming::arrive) - marks.begin() - 1, 0));
        const auto holding = [&](const Scene& scene, Uid mark) {
            return Edit(setMarkSpeed(scene, {mark}, 0)
                            .update(mark,
                                    [&](Element& element) {
                                        element.set(prop::hold,
                                                    tidyDuration(element.value(prop::hold).at(scene.fps()) + seconds,
                                                                 scene.fps()));
                                    }),
                        {mark});
        };
        std::vector<Edit> edits;
        const double room = m_way.distanceAt(m_time) - m_way.distanceAt(marks[last].leave);
        if (room > 2 * shortOf && m_way.stateAt(marks[last].arrive).velocity != Vec3(0)) {
            double time = m_time;
            while (m_way.distanceAt(m_time) - m_way.distanceAt(time) < shortOf) {
                time -= 0.02;
            }
            const Edit edit = addMark(m_from, m_from.stage->actors[m_actor].element,
                                      roundTo(m_way.stateAt(time).position, 2), markAfter(time));
            edits.push_back(holding(edit.scene, *edit.made.begin()));
        }
        edits.push_back(holding(m_from.scene, m_path.markElements[last]));
        return edits;
    }

private:
    struct ContactCount {
        std::size_t withOther = 0;
        std::size_t withAnyone = 0;
    };

    ContactCount contactsIn(const Stage& stage) const {
        const std::vector<ActorContact> contacts = findContacts(stage, m_actor);
        ContactCount count{0, contacts.size()};
        for (const ActorContact& each : contacts) {
            count.withOther += each.first == m_other || each.second == m_other ? 1 : 0;
        }
        for (const SetContact& each : findSetContacts(stage, ignoreProgress, m_actor)) {
            ++count.withAnyone;
            count.withOther += each.piece == m_other ? 1 : 0;
        }
        return count;
    }

    /// 0 on the leg that closes a loop.
    Uid markAfter(double time) const {
        const std::vector<MarkTiming>& marks = m_way.solved().marks;
        const double inFirstLap =
            m_way.loops() ? m_way.start() + std::fmod(time - m_way.start(), m_way.end() - m_way.start()) : time;
        const auto next = std::ranges::upper_bound(marks, inFirstLap, {}, &MarkTiming::arrive);
        return next == marks.end() ? 0 : m_path.markElements[static_cast<std::size_t>(next - marks.begin())];
    }

    const Snapshot& m_from;
    const ActorPath& m_path;
    const Trajectory& m_way;
    std::size_t m_actor;
    std::size_t m_other;
    double m_time;
    ContactCount m_before;
};

/// Each of the two that can give way, with the other.
std::vector<std::pair<std::size_t, std::size_t>> whoCanYield(const Snapshot& from, const Diagnostic& collision) {
    const std::vector<StageActor>& actors = from.stage->actors;
    std::vector<std::size_t> pair;
    for (const std::string& id : collision.actors) {
        if (const auto found = std::ranges::find(actors, id, &StageActor::id); found != actors.end()) {
            pair.push_back(static_cast<std::size_t>(found - actors.begin()));
        }
    }
    std::vector<std::pair<std::size_t, std::size_t>> able;
    const auto offer = [&](std::size_t yielding, std::size_t other) {
        const StageActor& actor = actors[yielding];
        const std::optional<std::size_t> parent = parentOf(actor);
        if (actor.path && (!parent || actors[*parent].isFixed()) &&
            glm::length(actor.path->trajectory->stateAt(collision.time.value_or(0)).velocity) > 1e-3 &&
            !from.element(actor.element).value(prop::lock)) {
            able.emplace_back(yielding, other);
        }
    };
    if (pair.size() == 2) {
        offer(pair[1], pair[0]);
        offer(pair[0], pair[1]);
    }
    return able;
}

} // namespace

bool mayClearContact(const Snapshot& from, const Diagnostic& collision, Remedy remedy) {
    return std::ranges::any_of(whoCanYield(from, collision), [&](const auto& pair) {
        return remedy == Remedy::Detour || !from.stage->actors[pair.second].isFixed();
    });
}

Result<Edit> clearContact(const Snapshot& from, const Diagnostic& collision, Remedy remedy,
                          const std::function<bool()>& isOutOfTime) {
    std::vector<Yielder> yielders;
    for (const auto& [yielding, other] : whoCanYield(from, collision)) {
        yielders.emplace_back(from, *from.stage->actors[yielding].path, yielding, other, collision.time.value_or(0));
    }
    if (yielders.empty()) {
        return Refusal{"Neither is free to move along a path just then, so move one of them by hand"};
    }
    for (const double amount : {0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 7.0, 10.0, 15.0}) {
        for (const Yielder& yielder : yielders) {
            for (const Edit& edit : remedy == Remedy::Detour ? yielder.detours(amount) : yielder.waits(amount)) {
                if (isOutOfTime && isOutOfTime()) {
                    return Refusal{"Nothing that clears it was found in time; move the marks by hand"};
                }
                if (yielder.isClearedIn(from.compileAside(edit.scene))) {
                    return edit;
                }
            }
        }
    }
    return Refusal{remedy == Remedy::Detour ? "No single detour mark clears it; try a wait, or move the marks"
                                            : "No wait clears it; try a detour"};
}

} // namespace hitmark
