#include "stage/review/action_review.h"

#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/camera/camera.h"
#include "stage/features/frame/frame.h"
#include "stage/features/frame/subject.h"
#include "stage/review/reviewer.h"
#include "stage/review/view_review.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

class ActionReviewer : Reviewer {
public:
    ActionReviewer(const Scene& scene, const Stage& stage, const ViewReview& views)
        : Reviewer(scene, stage), m_views(views) {
        for (std::size_t index = 0; index < stage.actors.size(); ++index) {
            m_actors[idOf(index)] = index;
        }
    }

    Diagnostics run() {
        for (std::size_t actor = 0; actor < m_stage.actors.size(); ++actor) {
            const Element* path = deedsOf(m_stage.actors[actor]).empty()
                                      ? nullptr
                                      : m_elements.at(m_stage.actors[actor].element)->first(kinds::path);
            if (!path) {
                continue;
            }
            std::unordered_map<Uid, const Element*> steps;
            for (const Element* step : path->all(kinds::mark)) {
                steps[step->uid] = step;
            }
            // A partner's deeds are steps of the other's path.
            for (const Deed& deed : deedsOf(m_stage.actors[actor])) {
                if (const auto step = steps.find(deed.element); step != steps.end()) {
                    check(actor, deed, *step->second);
                }
            }
        }
        return std::move(m_found);
    }

private:
    std::optional<std::size_t> itemOf(const Deed& deed, const Element& step) const {
        if (deed.kind == kinds::put || deed.kind == kinds::give) {
            return m_actors.at(step.value(prop::item).actor);
        }
        return deed.kind == kinds::take ? std::optional(deed.with) : std::nullopt;
    }

    /// A cut to someone else is the director's choice, and so is a mug that is put down below a close-up.
    static bool isMeantToShow(const FramedCast& cast, std::size_t actor, const Deed& deed, double time) {
        const auto isCast = [&](std::size_t each) { return cast.subjectAt(time) == each || cast.with == each; };
        return deed.kind == kinds::give ? isCast(actor) || isCast(deed.with)
                                        : (isCast(actor) && cast.size <= ShotSize::Full) ||
                                              (cast.partner == actor && cast.size == ShotSize::Wide);
    }

    bool hasFaceInPicture(std::size_t camera, std::size_t actor, double time) const {
        Evaluator evaluator(m_stage, time);
        return isInPicture(cameraOf(m_stage, camera, time, Vec2(m_stage.aspect, 1) * 100.0),
                           pointOfInterest(evaluator, {actor}));
    }

    void check(std::size_t actor, const Deed& deed, const Element& step) {
        const std::optional<std::size_t> item = itemOf(deed, step);
        const auto beat = m_stage.beats.find(deed.element);
        const Shot* shot = item && beat != m_stage.beats.end() ? m_stage.shotAt(beat->second) : nullptr;
        const FramedCast* cast = shot ? framedCastOf(m_stage.actors[shot->camera]) : nullptr;
        if (!item || !cast || !isMeantToShow(*cast, actor, deed, beat->second)) {
            return;
        }
        if (deed.kind != kinds::give && !hasFaceInPicture(shot->camera, actor, beat->second)) {
            warn(shot->element, "unseen-action", beat->second, {actor, *item},
                 fmt::format("'{}' is out of frame in shot '{}' for the {} of '{}' at {:.2f} s", idOf(actor),
                             shot->name, step.tag(), idOf(*item), beat->second));
            return;
        }
        std::optional<std::size_t> blocker;
        for (const double offset : {-0.3, 0.3, 0.0}) {
            const double time = beat->second + offset;
            const std::size_t camera = required(m_stage.cameraAt(time));
            const std::optional<Sightlines::Block> block = m_views.blockAt(camera, *item, time);
            blocker = block ? block->actor : std::nullopt;
            // Hands are bound to cover it.
            const bool isInHand = blocker == actor || (deed.kind == kinds::give && blocker == deed.with);
            if (isSeenBy(m_stage, camera, *item, time) && (!blocker || isInHand)) {
                return;
            }
        }
        warn(shot->element, "unseen-action", beat->second, {actor, *item},
             fmt::format("'{}' is {} in shot '{}' as '{}' {}s it{} at {:.2f} s", idOf(*item),
                         blocker ? fmt::format("hidden by '{}'", idOf(*blocker)) : "out of frame", shot->name,
                         idOf(actor), step.tag(), deed.kind == kinds::put ? " down" : "", beat->second));
    }

    const ViewReview& m_views;
    std::unordered_map<std::string, std::size_t> m_actors;
};

} // namespace

Diagnostics reviewActionsInCut(const Scene& scene, const Stage& stage, const ViewReview& views) {
    return ActionReviewer(scene, stage, views).run();
}

} // namespace hitmark
