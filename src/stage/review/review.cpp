#include "stage/review/review.h"

#include "rig/acting/acting_rig.h"
#include "stage/evaluate.h"
#include "stage/features/actor/schema.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/camera/camera.h"
#include "stage/features/dismiss/dismiss.h"
#include "stage/features/look/look.h"
#include "stage/features/shot/cuts.h"
#include "stage/review/contacts.h"
#include "stage/review/set_review.h"
#include <fmt/format.h>

namespace hitmark {

namespace {

class Reviewer {
public:
    Reviewer(const Scene& scene, Stage stage) : m_stage(std::move(stage)) {
        m_stage.recording.reset();
        for (const ElementPtr& thing : scene.things()) {
            m_elements[thing->uid] = thing.get();
        }
    }

    Diagnostics run(const Progress& progress) {
        const std::vector<ActorContact> contacts =
            findContacts(m_stage, std::nullopt, [&](double done) { progress(done / 4); });
        if (contacts.size() >= mostContacts) {
            m_found.push_back({Severity::Warning, "too-large",
                               fmt::format("only the first {} collisions are listed", contacts.size())});
        }
        for (const auto& [first, second, contact] : contacts) {
            const std::size_t mover = m_stage.actors[first].isFixed() ? second : first;
            warn(m_stage.actors[mover].element, "collision", contact.time, {first, second},
                 fmt::format("'{}' and '{}' collide at {:.4f} s", idOf(first), idOf(second), contact.time));
        }
        checkSet([&](double done) { progress((1 + done) / 4); });
        for (std::size_t i = 0; i < m_stage.shots.size(); ++i) {
            progress(0.5 + 0.5 * static_cast<double>(i) / static_cast<double>(m_stage.shots.size()));
            const Shot& shot = m_stage.shots[i];
            checkFraming(shot, i + 1 < m_stage.shots.size() ? m_stage.shots[i + 1].start : m_stage.duration);
            if (i > 0 && shot.start > m_stage.shots[i - 1].start) {
                checkLine(m_stage.shots[i - 1], shot);
            }
        }
        return std::move(m_found);
    }

private:
    const std::string& idOf(std::size_t actor) const { return m_stage.actors[actor].id; }

    void warn(Uid element, std::string code, double time, const std::vector<std::size_t>& actors, std::string message) {
        Diagnostic& warning =
            m_found.emplace_back(warningAt(*m_elements.at(element), std::move(code), std::move(message)));
        warning.time = time;
        for (const std::size_t actor : actors) {
            warning.actors.push_back(idOf(actor));
        }
    }

    void checkSet(const Progress& progress) {
        for (const auto& [actor, piece, time] : findSetContacts(m_stage, progress)) {
            warn(m_stage.actors[actor].element, "collision", time, {actor, piece},
                 fmt::format("'{}' goes into '{}' at {:.2f} s", idOf(actor), idOf(piece), time));
        }
        for (const auto& [actor, door, time] : findShutDoors(m_stage)) {
            const Uid element = m_stage.actors[door].element;
            warn(element, "shut-door", time, {actor, door},
                 fmt::format("'{}' goes through '{}' at {:.2f} s, while it is shut", idOf(actor), idOf(door), time));
            m_found.back().fix = fixForShutDoor(actor, door, time);
        }
    }

    /// One who can open it does so on the way.
    std::optional<Fix> fixForShutDoor(std::size_t actor, std::size_t door, double time) const {
        const StageActor& walker = m_stage.actors[actor];
        const ActorPath& path = *walker.path;
        const std::vector<MarkTiming>& marks = path.trajectory->solved().marks;
        const auto next =
            static_cast<std::size_t>(std::ranges::upper_bound(marks, time, {}, &MarkTiming::arrive) - marks.begin());
        const Uid element = m_stage.actors[door].element;
        if (ActingRig::suits(walker.skeleton()) && !path.spec.loop && path.spec.solver == Solver::Natural &&
            next < marks.size() && !m_elements.at(element)->id().empty()) {
            return Fix{.label = "Open it on the way",
                       .insertion = Fix::Insertion{path.markElements[next], "open", "target", idOf(door)}};
        }
        if (m_stage.tracks.contains({element, "", prop::doorAngle})) {
            return std::nullopt;
        }
        return Fix{"Stand it open", {{element, "angle", "90"}}};
    }

    std::vector<std::size_t> subjectsOf(const Shot& shot, double time) const {
        std::vector<std::size_t> subjects = shot.subjects;
        for (const Look& look : looksOf(m_stage.actors[shot.camera])) {
            if (shot.subjects.empty() && look.weightAt(time) == 1) {
                subjects = {look.target.actor};
            }
        }
        return subjects;
    }

    /// Whether the middle or any bone of it is in the picture.
    bool sees(const Shot& shot, std::size_t actor, double time) const {
        const Camera camera = cameraOf(m_stage, shot.camera, time, Vec2(m_stage.aspect, 1) * 100.0);
        const auto inFrame = [&](const Vec3& point) {
            const std::optional<Vec2> pixel = camera.project(point);
            return pixel && *pixel == glm::clamp(*pixel, Vec2(0), camera.size);
        };
        Evaluator evaluator(m_stage, time);
        bool seen = inFrame(evaluator.middleOf({actor}));
        for (BoneIndex bone = 0; !seen && bone < m_stage.actors[actor].skeleton().size(); ++bone) {
            seen = inFrame(evaluator.middleOf({actor, bone}));
        }
        return seen;
    }

    bool isCharacter(std::size_t actor) const {
        return m_stage.actors[actor].kind == kinds::actor && m_stage.actors[actor].skeleton().size() > 0;
    }

    void checkFraming(const Shot& shot, double end) {
        const int samples = static_cast<int>(std::clamp((end - shot.start) * m_stage.fps, 0.0, 240.0));
        bool anyCharacter = false;
        bool seesSomeone = !m_stage.crowds.empty();
        for (int i = 0; i < samples; ++i) {
            const double time = glm::mix(shot.start, end, static_cast<double>(i) / samples);
            const std::vector<std::size_t> subjects = subjectsOf(shot, time);
            for (const std::size_t subject : subjects) {
                if (!sees(shot, subject, time)) {
                    warn(shot.element, "out-of-frame", time, {subject},
                         fmt::format("'{}' is out of frame in shot '{}' at {:.2f} s", idOf(subject), shot.name, time));
                    return;
                }
            }
            seesSomeone = seesSomeone || !subjects.empty();
            for (std::size_t actor = 0; !seesSomeone && actor < m_stage.actors.size(); ++actor) {
                anyCharacter = anyCharacter || m_stage.actors[actor].model;
                seesSomeone = m_stage.actors[actor].model && sees(shot, actor, time);
            }
        }
        if (anyCharacter && !seesSomeone) {
            warn(shot.element, "out-of-frame", shot.start, {},
                 fmt::format("no actor is ever in frame in shot '{}'", shot.name));
        }
    }

    /// The line is between the subjects of the two shots, and failing them, the nearest characters that either shows.
    void checkLine(const Shot& before, const Shot& after) {
        const double time = after.start;
        Evaluator evaluator(m_stage, time);
        const auto placeOf = [&](std::size_t actor) { return horizontal(evaluator.worldOf(actor).position); };
        std::vector<std::size_t> pair = subjectsOf(before, time);
        for (const std::size_t subject : subjectsOf(after, time)) {
            if (std::ranges::count(pair, subject) == 0) {
                pair.push_back(subject);
            }
        }
        std::erase_if(pair, [&](std::size_t actor) {
            return m_stage.actors[actor].kind != kinds::actor || !m_stage.actors[actor].model;
        });
        std::vector<std::size_t> others;
        for (std::size_t actor = 0; pair.size() < 2 && actor < m_stage.actors.size(); ++actor) {
            if (isCharacter(actor) && std::ranges::count(pair, actor) == 0 &&
                (sees(before, actor, time) || sees(after, actor, time))) {
                others.push_back(actor);
            }
        }
        std::ranges::stable_sort(others, {},
                                 [&, origin = placeOf(pair.empty() ? before.camera : pair.front())](std::size_t actor) {
                                     return glm::distance(placeOf(actor), origin);
                                 });
        pair.insert(pair.end(), others.begin(), others.end());
        const auto showsEither = [&](const Shot& shot) {
            return sees(shot, pair[0], time) || sees(shot, pair[1], time);
        };
        if (pair.size() < 2 || !showsEither(before) || !showsEither(after)) {
            return;
        }
        // The sine of the camera's angle from the line; one that stands on the line may cut to either side.
        const auto sideOf = [&](const Shot& shot) {
            return glm::cross(unitOr(placeOf(pair[1]) - placeOf(pair[0]), Vec3(0)),
                              unitOr(placeOf(shot.camera) - (placeOf(pair[0]) + placeOf(pair[1])) / 2.0, Vec3(0)))
                .y;
        };
        if (sideOf(before) * sideOf(after) < 0 && std::min(std::abs(sideOf(before)), std::abs(sideOf(after))) > 0.05) {
            warn(after.element, "crossed-line", time, {pair[0], pair[1]},
                 fmt::format("the cut from '{}' to '{}' crosses the line between '{}' and '{}', so they swap sides",
                             before.name, after.name, idOf(pair[0]), idOf(pair[1])));
        }
    }

    Stage m_stage;
    std::unordered_map<Uid, const Element*> m_elements;
    Diagnostics m_found;
};

} // namespace

Diagnostics review(const Scene& scene, const Stage& stage, const Progress& progress) {
    Diagnostics found = Reviewer(scene, stage).run(progress);
    dropDismissed(scene, found);
    return found;
}

} // namespace hitmark
