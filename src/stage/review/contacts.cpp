#include "stage/review/contacts.h"

#include "stage/evaluate.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/attach/attach.h"
#include "stage/features/blow/blow.h"
#include "stage/features/collider/collider.h"
#include "stage/features/keys/keys.h"
#include "stage/features/place/place.h"
#include "stage/features/reach/reach.h"
#include "stage/review/unsimulated.h"
#include "stage/roaming.h"
#include <deque>
#include <set>

namespace hitmark {

namespace {

/// One collider of one actor.
struct Probe {
    std::size_t actor = 0;
    const Collider* collider = nullptr;
    bool moves = false;
    bool isCapsule = false;         ///< Its volume is the box round an upright capsule.
    std::optional<PathBerth> berth; ///< If only a path moves it.
    /// At the ends and the middles of the slices of one stretch. Only one if it does not move, and none where its berth
    /// is clear of all else.
    std::vector<Volume> course;

    const Volume& volumeAt(std::size_t moment) const { return course[moves ? moment : 0]; }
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

/// Holds it through the slice that starts at that moment of its course.
Bounds sweptBounds(const Probe& probe, std::size_t moment, double seconds) {
    const Volume& before = probe.volumeAt(moment);
    Bounds bounds = before.bounds();
    if (!probe.moves) {
        return bounds.grownBy(1e-9);
    }
    const Volume& after = probe.volumeAt(moment + 2);
    const Bounds last = after.bounds();
    bounds.add(last.min);
    bounds.add(last.max);
    return bounds.grownBy(Passage(before, probe.volumeAt(moment + 1), after, seconds).margin + 1e-9);
}

/// Goes through the scene in stretches of a few slices. In each it plays only what may come near something else.
class ContactSearch {
public:
    ContactSearch(const Stage& stage, std::optional<std::size_t> only) : m_stage(stage), m_only(only) {
        Evaluator start(m_stage, 0);
        for (std::size_t actor = 0; actor < m_stage.actors.size(); ++actor) {
            const StageActor& staged = m_stage.actors[actor];
            for (const Collider& collider : collidersOf(staged)) {
                const bool isCapsule = collider.element == 0 && staged.skeleton().isHumanoid;
                Probe& probe = m_probes.emplace_back(
                    Probe{actor, isCapsule ? &m_capsules.emplace_back(capsuleRound(*staged.model)) : &collider,
                          collider.bone != noBone || !staged.isFixed(), isCapsule});
                if (!probe.moves) {
                    probe.course = {volumeOf(start, actor, *probe.collider)};
                } else if (collider.bone == noBone && keepsToPath(staged)) {
                    probe.berth.emplace(*staged.path->trajectory, volumeOf(start, actor, *probe.collider), 0);
                }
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
        const auto timeOf = [&](long end) {
            return m_stage.duration * static_cast<double>(end) / static_cast<double>(slices);
        };
        constexpr long slicesInStretch = 12;
        for (long first = 0; first < slices && m_found.size() < mostContacts; first += slicesInStretch) {
            progress(static_cast<double>(first) / static_cast<double>(slices));
            m_moments = {timeOf(first)};
            for (long slice = first; slice < std::min(first + slicesInStretch, slices); ++slice) {
                m_moments.push_back((timeOf(slice) + timeOf(slice + 1)) / 2);
                m_moments.push_back(timeOf(slice + 1));
            }
            searchStretch();
        }
        m_found.resize(std::min(m_found.size(), mostContacts));
        std::ranges::stable_sort(m_found, {}, [](const ActorContact& found) { return found.contact.time; });
        return std::move(m_found);
    }

private:
    using ActorPair = std::pair<std::size_t, std::size_t>;

    static constexpr std::size_t mostPairs = 20 * mostContacts;

    void traceCourses(const std::vector<Probe*>& probes) const {
        for (std::size_t moment = 0; !probes.empty() && moment < m_moments.size(); ++moment) {
            Evaluator evaluator(m_stage, m_moments[moment]);
            for (Probe* probe : probes) {
                probe->course.resize(m_moments.size());
                probe->course[moment] = volumeOf(evaluator, probe->actor, *probe->collider);
            }
        }
    }

    static bool isIdle(const Probe& probe, double from) {
        return !probe.moves && (from > 0 || probe.collider->element == 0);
    }

    Bounds boundsInStretch(const Probe& probe) const {
        constexpr double slack = 0.01;
        if (probe.berth) {
            return probe.berth->during({m_moments.front(), m_moments.back()}).grownBy(slack);
        }
        Bounds all;
        for (std::size_t moment = 0; moment + 2 < (probe.moves ? m_moments.size() : 3); moment += 2) {
            const Bounds swept = sweptBounds(probe, moment, m_moments[moment + 2] - m_moments[moment]);
            all.add(swept.min);
            all.add(swept.max);
        }
        return all.grownBy(slack);
    }

    /// In the order of `m_probes`.
    std::vector<Probe*> probesInCompany() {
        std::vector<Bounds> bounds;
        std::vector<bool> idle;
        for (const Probe& probe : m_probes) {
            bounds.push_back(boundsInStretch(probe));
            idle.push_back(isIdle(probe, m_moments.front()));
        }
        const auto pairs = overlappingPairs(bounds, idle, mostPairs);
        std::vector<bool> hasCompany(m_probes.size(), pairs.size() >= mostPairs);
        for (const auto& [i, j] : pairs) {
            if (isWanted(m_probes[i], m_probes[j])) {
                hasCompany[i] = hasCompany[j] = true;
            }
        }
        std::vector<Probe*> probes;
        for (std::size_t i = 0; i < m_probes.size(); ++i) {
            if (hasCompany[i]) {
                probes.push_back(&m_probes[i]);
            }
        }
        return probes;
    }

    bool isWanted(const Probe& a, const Probe& b) const {
        return a.actor != b.actor && (!m_only || a.actor == *m_only || b.actor == *m_only);
    }

    void searchStretch() {
        std::vector<Probe*> traced;
        for (Probe& probe : m_probes) {
            if (probe.moves && !probe.berth) {
                traced.push_back(&probe);
            }
        }
        traceCourses(traced);
        const std::vector<Probe*> probes = probesInCompany();
        traced = probes;
        std::erase_if(traced, [](const Probe* probe) { return !probe->berth; });
        traceCourses(traced);
        for (std::size_t moment = 0; moment + 2 < m_moments.size() && m_found.size() < mostContacts; moment += 2) {
            searchSlice(probes, moment);
        }
    }

    void searchSlice(const std::vector<Probe*>& probes, std::size_t moment) {
        const double from = m_moments[moment];
        const double to = m_moments[moment + 2];
        std::vector<Bounds> swept;
        std::vector<bool> idle;
        for (const Probe* probe : probes) {
            swept.push_back(sweptBounds(*probe, moment, to - from));
            idle.push_back(isIdle(*probe, from));
        }
        std::map<ActorPair, Contact> begun;
        std::set<ActorPair> touching;
        for (const auto& [i, j] : overlappingPairs(swept, idle, mostPairs)) {
            const Probe& a = *probes[i];
            const Probe& b = *probes[j];
            const ActorPair pair(a.actor, b.actor);
            const bool isScenery =
                !a.moves && !b.moves && (from > 0 || a.collider->element == 0 || b.collider->element == 0);
            if (isScenery || !isWanted(a, b)) {
                continue;
            }
            // A little slack, so that a contact that is only just held does not begin over and over.
            const bool held = m_touching.contains(pair);
            const auto partsAt = [&](std::size_t at) { return nearestParts(a, b, {a.volumeAt(at), b.volumeAt(at)}); };
            const VolumePair last = partsAt(moment + 2);
            const std::optional<Contact> contact =
                held ? std::nullopt : firstContact(a, b, from, to, partsAt(moment), partsAt(moment + 1), last);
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
        Evaluator evaluator(m_stage, (from + to) / 2);
        const VolumePair middle =
            nearestParts(a, b, {volumeOf(evaluator, a.actor, *a.collider), volumeOf(evaluator, b.actor, *b.collider)});
        return firstContact(a, b, from, to, before, middle, after);
    }

    std::optional<Contact> firstContact(const Probe& a, const Probe& b, double from, double to,
                                        const VolumePair& before, const VolumePair& middle,
                                        const VolumePair& after) const {
        const double half = (from + to) / 2;
        const Passage first(before[0], middle[0], after[0], to - from);
        const Passage second(before[1], middle[1], after[1], to - from);
        const bool isInstant = to - from < 1e-5;
        if (constexpr double leastJump = 0.01; isInstant && first.margin + second.margin > leastJump) {
            // One of them has jumped, as by a step key, and was never in between.
            std::optional<Contact> landing = intersect(after[0], after[1]);
            if (landing) {
                landing->time = to;
            }
            return landing;
        }
        const bool isExact = first.margin + second.margin < 1e-9 || isInstant;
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
            const auto carriesItIn = [&](const StageActor& carrier) {
                const auto sitsOnIt = [&](const Deed& deed) {
                    return deed.kind == kinds::sit && deed.with == other &&
                           (isNear(deed.span) || isSeatedAt(carrier, contact.time));
                };
                return std::ranges::any_of(deedsOf(carrier), sitsOnIt) &&
                       ridesOn(actor, required(m_stage.indexOf(carrier.element)), around);
            };
            return limpTimeOf(actor) <= contact.time || ridesOn(actor, other, around) || actsWith || sitsBeside ||
                   (a.collider->element + b.collider->element == 0 &&
                    std::ranges::any_of(
                        reachesOf(actor),
                        [&](const Reach& reach) { return reach.target.actor == other && isNear(reach.span); })) ||
                   std::ranges::any_of(m_stage.actors, carriesItIn);
        };
        const bool standsOn = (a.collider->element == 0 || b.collider->element == 0) &&
                              std::abs(contact.normal.y) > 0.99 && contact.depth < 0.02 &&
                              (!soonAfter || soonAfter->depth < 0.02);
        return standsOn || areOneThing(a.actor, b.actor) || handles(a.actor, b.actor) || handles(b.actor, a.actor);
    }

    const Stage& m_stage;
    std::optional<std::size_t> m_only;
    std::deque<Collider> m_capsules;
    std::vector<Probe> m_probes;
    std::vector<double> m_moments; ///< The ends and the middles of the slices of this stretch.
    std::set<ActorPair> m_touching;
    std::vector<ActorContact> m_found;
};

} // namespace

std::vector<ActorContact> findContacts(const Stage& stage, std::optional<std::size_t> only, const Progress& progress) {
    return ContactSearch(Unsimulated(stage).stage(), only).run(progress);
}

} // namespace hitmark
