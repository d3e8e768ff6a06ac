#include "stage/review/contacts.h"

#include "stage/evaluate.h"
#include "stage/features/action/action.h"
#include "stage/features/attach/attach.h"
#include "stage/features/blow/blow.h"
#include "stage/features/collider/collider.h"
#include "stage/features/keys/keys.h"
#include "stage/features/place/place.h"
#include "stage/features/reach/reach.h"
#include <deque>
#include <set>

namespace hitmark {

namespace {

/// One collider of one actor.
struct Probe {
    std::size_t actor = 0;
    const Collider* collider = nullptr;
    bool moves = false;
    bool isCapsule = false; ///< Its volume is the box round an upright capsule.
};

using VolumePair = std::array<Volume, 2>;

/// Round the trunk of a person who stands, whatever its arms do in its rest pose.
Collider capsuleRound(const Model& person) {
    const double height = person.bounds.max.y;
    return {.volume = Volume::box(unitY * (height / 2), Vec3(0.23, 1, 0.23) * height)};
}

/// Each capsule becomes that ball of it which is nearest to the other volume.
VolumePair nearestParts(const Probe& a, const Probe& b, VolumePair volumes) {
    for (const std::size_t i : {0U, 1U}) {
        if (Volume& own = volumes[i]; (i == 0 ? a : b).isCapsule) {
            const double radius = std::min(own.half.x, own.half.y);
            const Vec3 axis = own.rotation * unitY;
            own = Volume::sphere(own.center + axis * std::clamp(glm::dot(volumes[1 - i].center - own.center, axis),
                                                                radius - own.half.y, own.half.y - radius),
                                 radius);
        }
    }
    return volumes;
}

/// A volume over a short time: a straight move, and a margin for all that it does besides.
struct Passage {
    Volume start;
    Vec3 velocity{0};
    double margin = 0;

    Passage(const Volume& from, const Volume& middle, const Volume& to, double seconds)
        : start(from), velocity((to.center - from.center) / seconds) {
        const auto change = [&](const Volume& later) {
            return glm::distance(from.half, later.half) +
                   (from.isSphere() || from.rotation == later.rotation
                        ? 0
                        : from.boundingRadius() * angleBetween(from.rotation, later.rotation));
        };
        margin = 2 * glm::distance(middle.center, (from.center + to.center) / 2.0) +
                 1.2 * std::max(change(middle), change(to));
    }
};

class ContactSearch {
public:
    ContactSearch(Stage stage, std::optional<std::size_t> only) : m_stage(std::move(stage)), m_only(only) {
        m_stage.recording.reset();
        for (std::size_t actor = 0; actor < m_stage.actors.size(); ++actor) {
            const StageActor& staged = m_stage.actors[actor];
            for (const Collider& collider : collidersOf(staged)) {
                const bool isCapsule = collider.element == 0 && staged.skeleton().isHumanoid;
                m_probes.push_back({actor,
                                    isCapsule ? &m_capsules.emplace_back(capsuleRound(*staged.model)) : &collider,
                                    collider.bone != noBone || !staged.isFixed(), isCapsule});
            }
        }
    }

    std::vector<ActorContact> run(const Progress& progress) {
        if (m_probes.size() < 2) {
            return {};
        }
        // A very long scene gets longer slices rather than more work than this.
        const double affordable = std::max(2e6 / static_cast<double>(m_probes.size()), 300.0);
        const bool still = std::ranges::none_of(m_probes, &Probe::moves);
        const auto slices = still ? 1 : std::lround(std::clamp(std::ceil(m_stage.duration * 30), 1.0, affordable));
        std::vector<Volume> before = volumesAt(0, {});
        for (long slice = 0; slice < slices && m_found.size() < mostContacts; ++slice) {
            progress(static_cast<double>(slice) / static_cast<double>(slices));
            const auto timeOf = [&](long end) {
                return m_stage.duration * static_cast<double>(end) / static_cast<double>(slices);
            };
            std::vector<Volume> after = volumesAt(timeOf(slice + 1), before);
            searchSlice(timeOf(slice), timeOf(slice + 1), before, after);
            before = std::move(after);
        }
        m_found.resize(std::min(m_found.size(), mostContacts));
        std::ranges::stable_sort(m_found, {}, [](const ActorContact& found) { return found.contact.time; });
        return std::move(m_found);
    }

private:
    using ActorPair = std::pair<std::size_t, std::size_t>;

    /// `known` saves working out again those that do not move.
    std::vector<Volume> volumesAt(double time, std::vector<Volume> known) const {
        Evaluator evaluator(m_stage, time);
        const bool all = known.empty();
        known.resize(m_probes.size());
        for (std::size_t i = 0; i < m_probes.size(); ++i) {
            if (all || m_probes[i].moves) {
                known[i] = volumeOf(evaluator, m_probes[i].actor, *m_probes[i].collider);
            }
        }
        return known;
    }

    void searchSlice(double from, double to, const std::vector<Volume>& before, const std::vector<Volume>& after) {
        const std::vector<Volume> middle = volumesAt((from + to) / 2, before);
        std::vector<Bounds> swept;
        std::vector<bool> idle;
        for (std::size_t i = 0; i < m_probes.size(); ++i) {
            Bounds bounds = before[i].bounds();
            for (const Vec3& corner : {after[i].bounds().min, after[i].bounds().max}) {
                bounds.add(corner);
            }
            idle.push_back(!m_probes[i].moves && (from > 0 || m_probes[i].collider->element == 0));
            swept.push_back(bounds.grownBy(Passage(before[i], middle[i], after[i], to - from).margin + 1e-9));
        }
        std::map<ActorPair, Contact> begun;
        std::set<ActorPair> touching;
        for (const auto& [i, j] : overlappingPairs(swept, idle, 20 * mostContacts)) {
            const Probe& a = m_probes[i];
            const Probe& b = m_probes[j];
            const ActorPair pair(a.actor, b.actor);
            const bool isScenery =
                !a.moves && !b.moves && (from > 0 || a.collider->element == 0 || b.collider->element == 0);
            if (a.actor == b.actor || isScenery || (m_only && a.actor != *m_only && b.actor != *m_only)) {
                continue;
            }
            // A little slack, so that a contact that is only just held does not begin over and over.
            const bool held = m_touching.contains(pair);
            const VolumePair last = nearestParts(a, b, {after[i], after[j]});
            const std::optional<Contact> contact =
                held ? std::nullopt : firstContact(a, b, from, to, nearestParts(a, b, {before[i], before[j]}), last);
            if ((held || contact) && intersect(last[0].grownBy(1e-3), last[1])) {
                touching.insert(pair);
            }
            if (contact && !isMeant(a, b, *contact, intersect(last[0], last[1])) &&
                (!begun.contains(pair) || contact->time < begun[pair].time)) {
                begun[pair] = *contact;
            }
        }
        for (const auto& [pair, contact] : begun) {
            m_found.push_back({pair.first, pair.second, contact});
        }
        m_touching = std::move(touching);
    }

    std::optional<Contact> firstContact(const Probe& a, const Probe& b, double from, double to,
                                        const VolumePair& before, const VolumePair& after) const {
        const double half = (from + to) / 2;
        Evaluator evaluator(m_stage, half);
        const VolumePair middle =
            nearestParts(a, b, {volumeOf(evaluator, a.actor, *a.collider), volumeOf(evaluator, b.actor, *b.collider)});
        const Passage first(before[0], middle[0], after[0], to - from);
        const Passage second(before[1], middle[1], after[1], to - from);
        const bool isExact = first.margin + second.margin < 1e-9 || to - from < 1e-5;
        std::optional<Contact> contact =
            sweep(first.start.grownBy(isExact ? 0 : first.margin), first.velocity,
                  second.start.grownBy(isExact ? 0 : second.margin), second.velocity, to - from);
        if (contact && isExact) {
            contact->time += from;
        } else if (contact) {
            contact = firstContact(a, b, from, half, before, middle);
            contact = contact ? contact : firstContact(a, b, half, to, middle, after);
        }
        return contact;
    }

    /// One is under the other, or both are fixed to one parent.
    bool areOneThing(std::size_t a, std::size_t b) const {
        const auto fixedTo = [&](std::size_t actor) {
            const StageActor& staged = m_stage.actors[actor];
            return staged.path || !keyTracksOf(staged).own.position.empty() ? std::nullopt : parentOf(staged);
        };
        return isUnder(m_stage, a, b) || isUnder(m_stage, b, a) || (fixedTo(a) && fixedTo(a) == fixedTo(b));
    }

    bool isMeant(const Probe& a, const Probe& b, const Contact& contact,
                 const std::optional<Contact>& soonAfter) const {
        const auto handles = [&](std::size_t one, std::size_t other) {
            const StageActor& actor = m_stage.actors[one];
            constexpr double margin = 1.5;
            const TimeSpan around{contact.time - margin, contact.time + margin};
            const auto isNear = [&](const TimeSpan& span) {
                return span.start < around.end && span.end > around.start;
            };
            const bool actsWith = std::ranges::any_of(deedsOf(actor), [&](const Deed& deed) {
                const bool meetsItsLoad =
                    playerOf(m_stage.actors[deed.with]) && ridesOn(m_stage.actors[other], deed.with, around);
                return (deed.with == other || meetsItsLoad) && isNear(deed.span);
            });
            // The capsule is that of one who stands.
            const bool sitsBeside = isSeatedAt(actor, contact.time) && !m_stage.actors[other].skeleton().isHumanoid;
            return limpTimeOf(actor) <= contact.time || ridesOn(actor, other, around) || actsWith || sitsBeside ||
                   (a.collider->element + b.collider->element == 0 &&
                    std::ranges::any_of(reachesOf(actor), [&](const Reach& reach) {
                        return reach.target.actor == other && isNear(reach.span);
                    }));
        };
        const bool standsOn = (a.collider->element == 0 || b.collider->element == 0) &&
                              std::abs(contact.normal.y) > 0.99 && contact.depth < 0.02 &&
                              (!soonAfter || soonAfter->depth < 0.02);
        return standsOn || areOneThing(a.actor, b.actor) || handles(a.actor, b.actor) || handles(b.actor, a.actor);
    }

    Stage m_stage;
    std::optional<std::size_t> m_only;
    std::deque<Collider> m_capsules;
    std::vector<Probe> m_probes;
    std::set<ActorPair> m_touching;
    std::vector<ActorContact> m_found;
};

} // namespace

std::vector<ActorContact> findContacts(const Stage& stage, std::optional<std::size_t> only, const Progress& progress) {
    return ContactSearch(stage, only).run(progress);
}

} // namespace hitmark
