#include "stage/review/shot_review.h"

#include "base/numbers.h"
#include "stage/evaluate.h"
#include "stage/features/actor/schema.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/camera/camera.h"
#include "stage/features/frame/frame.h"
#include "stage/features/frame/jump_cut.h"
#include "stage/features/frame/schema.h"
#include "stage/features/frame/subject.h"
#include "stage/features/look/look.h"
#include "stage/features/move/move.h"
#include "stage/features/place/place.h"
#include "stage/features/say/say.h"
#include "stage/features/shot/cuts.h"
#include "stage/features/shot/schema.h"
#include "stage/review/action_review.h"
#include "stage/review/motion_review.h"
#include "stage/review/reviewer.h"
#include "stage/review/view_review.h"
#include "stage/vehicle.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

class ShotReviewer : Reviewer {
public:
    ShotReviewer(const Scene& scene, const Stage& stage) : Reviewer(scene, stage), m_scene(scene) {}

    Diagnostics run(const Progress& progress) {
        checkShots(progress);
        return std::move(m_found);
    }

private:
    void checkShots(const Progress& progress) {
        std::vector<Shot> shots = m_stage.shots;
        if (const std::optional<std::size_t> only = shots.empty() ? m_stage.cameraAt(0) : std::nullopt;
            only && framedCastOf(m_stage.actors[*only])) {
            shots.push_back({m_stage.actors[*only].element, *only, 0, idOf(*only)});
        }
        if (shots.empty()) {
            return;
        }
        checkShotLengths();
        std::ranges::move(reviewAbruptMotion(m_scene, m_stage), std::back_inserter(m_found));
        checkFirstLine(shots);
        const ViewReview views(m_stage);
        std::ranges::move(reviewActionsInCut(m_scene, m_stage, views), std::back_inserter(m_found));
        for (std::size_t i = 0; i < shots.size(); ++i) {
            progress(static_cast<double>(i) / static_cast<double>(shots.size()));
            const Shot& shot = shots[i];
            const double end = i + 1 < shots.size() ? shots[i + 1].start : m_stage.duration;
            checkFraming(shot, end);
            checkView(views, shot, end);
            checkSpeaker(shot, end);
            checkSize(shot, end);
            checkTracking(shot, end);
            if (i > 0 && shot.start > shots[i - 1].start) {
                checkLine(shots[i - 1], shot);
                checkJump(shots[i - 1], shot);
            }
        }
    }

    /// The last shot is left out: it grows as the scene is written.
    void checkShotLengths() {
        constexpr double shortestShot = 0.4;
        const std::vector<Shot>& shots = m_stage.shots;
        std::optional<std::size_t> cameraBefore;
        long first = 0;
        for (std::size_t i = 0; i + 1 < shots.size(); ++i) {
            const Shot& shot = shots[i];
            const Shot& next = shots[i + 1];
            const long end = std::max(firstFrameOf(next, m_stage.fps), 0L);
            const long frames = end - std::exchange(first, end);
            const double time = std::max(shot.start, 0.0);
            if (frames == 0) {
                warn(shot.element, "unseen-shot", time, {shot.camera},
                     fmt::format("shot '{}' is never seen, because '{}' starts on the same frame, at {:.2f} s",
                                 shot.name, next.name, time));
                m_found.back().fix = fixForNeedlessShot(shot, next);
                continue;
            }
            const bool isCutBothWays =
                std::exchange(cameraBefore, shot.camera) != shot.camera && next.camera != shot.camera;
            if (isCutBothWays && static_cast<double>(frames) / m_stage.fps < shortestShot) {
                warn(shot.element, "flash-shot", time, {shot.camera},
                     fmt::format("shot '{}' at {:.2f} s lasts only {} frame{} before '{}' starts", shot.name, time,
                                 frames, frames == 1 ? "" : "s", next.name));
                m_found.back().fix = fixForNeedlessShot(shot, next);
            }
        }
    }

    /// The next shot takes over its tie and its note, if it has none of its own.
    Fix fixForNeedlessShot(const Shot& shot, const Shot& next) const {
        Fix fix{"Remove the shot", {{shot.element, ""}}};
        const TimeRef start = m_elements.at(shot.element)->value(prop::start);
        if (start.isTied() && !m_elements.at(next.element)->value(prop::start).isTied()) {
            fix.changes.push_back({next.element, "start", start.text()});
        }
        if (next.note.empty() && !shot.note.empty()) {
            fix.changes.push_back({next.element, "note", shot.note});
        }
        return fix;
    }

    void checkView(const ViewReview& views, const Shot& shot, double end) {
        for (const std::size_t subject : subjectsOf(shot, (shot.start + end) / 2)) {
            const bool hasFace = isPerson(m_stage.actors[subject]);
            // A door is shown for whoever comes through it.
            const bool isThing = m_stage.actors[subject].model && m_stage.actors[subject].kind != kinds::door;
            if (!hasFace && !(framedCastOf(m_stage.actors[shot.camera]) && isThing)) {
                continue;
            }
            if (const std::optional<BlockedView> blocked =
                    views.findBlockedView(shot.camera, subject, {shot.start, end})) {
                const auto [time, blocker] = *blocked;
                warn(shot.element, "blocked-view", time,
                     blocker ? std::vector{subject, *blocker} : std::vector{subject},
                     fmt::format("{} hides {}'{}' in shot '{}' at {:.2f} s",
                                 blocker ? "'" + idOf(*blocker) + "'" : "the ground", hasFace ? "the face of " : "",
                                 idOf(subject), shot.name, time));
            }
        }
    }

    /// Later lines may run on under a cutaway, since their speakers are known by then.
    void checkFirstLine(const std::vector<Shot>& shots) {
        constexpr double unnoticed = 0.5;
        if (m_lines.empty() || shots.size() < 2 || !isPerson(m_stage.actors[m_lines.front().speaker])) {
            return;
        }
        const SpokenLine& line = m_lines.front();
        const FramedCast* cast = framedCastOf(m_stage.actors[shots[0].camera]);
        const FramedCast* next = framedCastOf(m_stage.actors[shots[1].camera]);
        if (!cast || !next || !isVehicle(m_stage.actors[cast->subject]) || !isPerson(m_stage.actors[next->subject]) ||
            shots[1].start < line.start + unnoticed ||
            m_elements.at(shots[1].element)->value(prop::start).owner != idOf(cast->subject)) {
            return;
        }
        warn(shots[1].element, "unseen-speaker", std::max(line.start, 0.0), {line.speaker},
             fmt::format("'{}' starts the talk at {:.2f} s, while the cut waits {:.1f} s more on '{}'",
                         idOf(line.speaker), line.start, shots[1].start - line.start, idOf(cast->subject)));
        if (!line.id.empty() && line.start > 2) {
            m_found.back().fix = Fix{"Cut before the line", {{shots[1].element, "start", line.id + "-1"}}};
        }
    }

    /// A written angle is the director's own choice.
    void checkSpeaker(const Shot& shot, double end) {
        constexpr double step = 0.1;
        constexpr int longestTurn = 8;
        const StageActor& camera = m_stage.actors[shot.camera];
        const FramedCast* cast = framedCastOf(camera);
        if (!solvedFramingOf(camera) || cast->size < ShotSize::Medium || cast->with ||
            !isPerson(m_stage.actors[cast->subject]) ||
            required(m_elements.at(camera.element)->first(kinds::frame)).has(prop::framingAngle)) {
            return;
        }
        const auto first = std::ranges::lower_bound(m_lines, shot.start, {}, &SpokenLine::start);
        for (auto line = first - (first == m_lines.begin() ? 0 : 1); line != m_lines.end() && line->start < end;
             ++line) {
            const double start = std::max(line->start, shot.start);
            const int samples =
                line->speaker == cast->subject ? static_cast<int>((std::min(line->end, end) - start) / step) : 0;
            int turned = 0;
            for (int i = 0; i < samples; ++i) {
                Evaluator evaluator(m_stage, start + i * step);
                const SubjectPose pose = subjectPoseOf(evaluator, cast->subject);
                const Vec3 toLens = horizontal(evaluator.worldOf(shot.camera).position - pose.eyes);
                turned = angleBetween(horizontal(pose.gaze), toLens) > glm::radians(115.0) ? turned + 1 : 0;
                if (turned == longestTurn) {
                    const double time = start + (i + 1 - turned) * step;
                    warn(shot.element, "turned-away", time, {cast->subject},
                         fmt::format("'{}' speaks with their back to shot '{}' at {:.2f} s", idOf(cast->subject),
                                     shot.name, time));
                    return;
                }
            }
        }
    }

    /// A camera is placed once, and may be cut to again when its subject has gone far from it.
    void checkSize(const Shot& shot, double end) {
        const StageActor& camera = m_stage.actors[shot.camera];
        const FramedCast* cast = framedCastOf(camera);
        const SolvedFraming* solved = solvedFramingOf(camera);
        if (!solved || cast->size < ShotSize::Medium || cast->with || !isPerson(m_stage.actors[cast->subject]) ||
            !cameraMovesOf(camera).empty()) {
            return;
        }
        const auto metresAt = [&](double time) {
            Evaluator evaluator(m_stage, time);
            return glm::distance(evaluator.worldOf(shot.camera).position, pointOfInterest(evaluator, {cast->subject}));
        };
        const double start = std::max(shot.start, 0.0);
        const double nearest = std::min({metresAt(start), metresAt((start + end) / 2), metresAt(end)});
        if (const double placedFor = metresAt(solved->time); nearest > 2.5 * placedFor) {
            warn(
                shot.element, "wrong-size", start, {cast->subject},
                fmt::format("'{}' is {:.1f} m from the camera in shot '{}' at {:.2f} s, which was placed for {:.1f} m; "
                            "frame them again there",
                            idOf(cast->subject), nearest, shot.name, start, placedFor));
        }
    }

    /// People may be tracked as they stand and talk, but a vehicle is tracked for its driving.
    void checkTracking(const Shot& shot, double end) {
        const StageActor& camera = m_stage.actors[shot.camera];
        const FramedCast* cast = framedCastOf(camera);
        if (!cast || required(m_elements.at(camera.element)->first(kinds::frame)).value(prop::following) != "track") {
            return;
        }
        const StageActor& subject = m_stage.actors[cast->subject];
        if (!isVehicle(subject) || !subject.path || subject.path->markElements.size() < 2) {
            return;
        }
        const double start = std::max(shot.start, 0.0);
        if (const std::optional<std::size_t> mark = subject.path->markStoodAt(start, 0.3);
            mark && subject.path->stayAt(*mark).end > end - 0.3) {
            warn(shot.element, "parked-subject", start, {cast->subject},
                 fmt::format("shot '{}' at {:.2f} s tracks '{}', which stands still all through it", shot.name, start,
                             subject.id));
        }
    }

    std::vector<std::size_t> subjectsOf(const Shot& shot, double time) const {
        std::vector<std::size_t> subjects = shot.subjects;
        if (const FramedCast* cast = framedCastOf(m_stage.actors[shot.camera]); cast && subjects.empty()) {
            subjects = cast->with ? std::vector{cast->subject, *cast->with} : std::vector{cast->subjectAt(time)};
        }
        for (const Look* look : looksAround(m_stage.actors[shot.camera], time)) {
            if (shot.subjects.empty() && look->weightAt(time) == 1) {
                subjects = {look->target.actor};
            }
        }
        return subjects;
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
                if (!isSeenBy(m_stage, shot.camera, subject, time)) {
                    warn(shot.element, "out-of-frame", time, {subject},
                         fmt::format("'{}' is out of frame in shot '{}' at {:.2f} s", idOf(subject), shot.name, time));
                    return;
                }
            }
            seesSomeone = seesSomeone || !subjects.empty();
            for (std::size_t actor = 0; !seesSomeone && actor < m_stage.actors.size(); ++actor) {
                anyCharacter = anyCharacter || m_stage.actors[actor].model;
                seesSomeone = m_stage.actors[actor].model && isSeenBy(m_stage, shot.camera, actor, time);
            }
        }
        if (anyCharacter && !seesSomeone) {
            warn(shot.element, "out-of-frame", shot.start, {},
                 fmt::format("no actor is ever in frame in shot '{}'", shot.name));
        }
    }

    /// The line is between the subjects of the two shots, and failing them, the nearest characters that either shows.
    std::vector<std::size_t> lineOf(const Shot& before, const Shot& after) const {
        const FramedCast* first = framedCastOf(m_stage.actors[before.camera]);
        const FramedCast* second = framedCastOf(m_stage.actors[after.camera]);
        if (first && second) {
            const auto ends = lineOfCut(*first, *second, after.start);
            return ends ? std::vector(ends->begin(), ends->end()) : std::vector<std::size_t>();
        }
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
                (isSeenBy(m_stage, before.camera, actor, time) || isSeenBy(m_stage, after.camera, actor, time))) {
                others.push_back(actor);
            }
        }
        std::ranges::stable_sort(others, {},
                                 [&, origin = placeOf(pair.empty() ? before.camera : pair.front())](std::size_t actor) {
                                     return glm::distance(placeOf(actor), origin);
                                 });
        pair.insert(pair.end(), others.begin(), others.end());
        return pair;
    }

    void checkLine(const Shot& before, const Shot& after) {
        const double time = after.start;
        const std::vector<std::size_t> pair = lineOf(before, after);
        const auto showsEither = [&](const Shot& shot) {
            return isSeenBy(m_stage, shot.camera, pair[0], time) || isSeenBy(m_stage, shot.camera, pair[1], time);
        };
        if (pair.size() < 2 || !showsEither(before) || !showsEither(after)) {
            return;
        }
        Evaluator evaluator(m_stage, time);
        const auto sideOf = [&](const Shot& shot) {
            return sideOfLine(evaluator.worldOf(pair[0]).position, evaluator.worldOf(pair[1]).position,
                              evaluator.worldOf(shot.camera).position);
        };
        if (sideOf(before) * sideOf(after) < 0 &&
            std::min(std::abs(sideOf(before)), std::abs(sideOf(after))) > onTheLine) {
            warn(after.element, "crossed-line", time, {pair[0], pair[1]},
                 fmt::format("the cut from '{}' to '{}' crosses the line between '{}' and '{}', so they swap sides",
                             before.name, after.name, idOf(pair[0]), idOf(pair[1])));
        }
    }

    /// Two cameras that the author has placed are taken to be meant so.
    void checkJump(const Shot& before, const Shot& after) {
        const double time = after.start;
        const StageActor& first = m_stage.actors[before.camera];
        const StageActor& second = m_stage.actors[after.camera];
        if (before.camera == after.camera || !(solvedFramingOf(first) || solvedFramingOf(second))) {
            return;
        }
        const std::size_t subject = required(framedCastOf(solvedFramingOf(second) ? second : first)).subjectAt(time);
        const auto viewOf = [&](const Shot& shot) {
            const Camera camera = cameraOf(m_stage, shot.camera, time, {m_stage.aspect, 1});
            return Viewpoint{camera.pose.position, std::tan(camera.fieldOfView / 2)};
        };
        Evaluator evaluator(m_stage, time);
        if (isPerson(m_stage.actors[subject]) &&
            jumpOf(pointOfInterest(evaluator, {subject}), viewOf(before), viewOf(after)) > 0.9 &&
            isSeenBy(m_stage, before.camera, subject, time) && isSeenBy(m_stage, after.camera, subject, time)) {
            warn(after.element, "jump-cut", time, {subject},
                 fmt::format(
                     "the cut from '{}' to '{}' shows '{}' at nearly the same size and angle, so it looks like a jump",
                     before.name, after.name, idOf(subject)));
        }
    }

    const Scene& m_scene;
    std::vector<SpokenLine> m_lines = linesOf(m_stage);
};

} // namespace

Diagnostics reviewShots(const Scene& scene, const Stage& stage, const Progress& progress) {
    return ShotReviewer(scene, stage).run(progress);
}

} // namespace hitmark
