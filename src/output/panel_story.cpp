#include "output/panel_story.h"

#include "output/happenings.h"
#include "output/projector.h"
#include "output/wall_screen.h"
#include "stage/features/action/action.h"
#include "stage/features/frame/subject.h"
#include "stage/features/look/look.h"

namespace hitmark {

namespace {

class ShotTeller {
public:
    ShotTeller(const Stage& stage, const ListedShot& shot, const std::vector<ShotPanel>& panels)
        : m_stage(stage), m_shot(shot), m_panels(panels), m_narrator(stage) {}

    std::vector<PanelStory> stories() const {
        std::vector<PanelStory> told;
        told.reserve(m_panels.size());
        for (std::size_t i = 0; i < m_panels.size(); ++i) {
            const Names wordings = wordingsOf(i);
            const auto fresh = std::ranges::find_if(wordings, [&](const std::string& words) {
                return std::ranges::count(told, words, &PanelStory::happening) == 0;
            });
            told.push_back({fresh == wordings.end() ? wordings.front() : *fresh, {}});
        }
        for (std::size_t actor = 0; actor < m_stage.actors.size(); ++actor) {
            addLooks(actor, told);
        }
        return told;
    }

private:
    double timeOf(long frame) const { return static_cast<double>(frame) / m_stage.fps; }

    /// By a person's eyes, or the middle of anything else.
    bool isSeen(std::size_t actor, double time) const {
        Evaluator evaluator(m_stage, time);
        const Vec3 point = pointOfInterest(evaluator, {actor});
        const Camera camera = Projector::viewAt(m_stage, time, {m_stage.aspect, 1}, m_shot.cut.camera);
        const std::optional<Vec2> pixel = camera.project(point);
        return pixel && *pixel == glm::clamp(*pixel, Vec2(0), camera.size) && evaluator.actor(actor).opacity > 0 &&
               !WallScreen(m_stage, time, camera).hides(point);
    }

    /// The best first. The others are for when an earlier panel has said that.
    Names wordingsOf(std::size_t index) const {
        const ShotPanel& panel = m_panels[index];
        if (panel.beat) {
            const std::string action = m_narrator.actionAt(panel.beat->actor, panel.beat->mark);
            return {action, action + " again"};
        }
        if (index + 1 == m_panels.size()) {
            return {endingAt(timeOf(panel.frame))};
        }
        if (panel.travels.empty()) {
            return {panel.moves.empty() ? "shot continues" : describeMoves(panel.moves)};
        }
        const std::size_t actor = panel.travels.front().actor;
        const std::string name = m_narrator.nameOf(actor);
        const TimeSpan span{timeOf(panel.frame), timeOf(panel.nextFrame)};
        Names wordings;
        if (std::string passage = m_narrator.passageIn(actor, span); !passage.empty()) {
            wordings.push_back(std::move(passage));
        } else if (index > 0 && !isSeen(actor, timeOf(m_panels[index - 1].frame)) && !panel.follows &&
                   !isSeen(actor, timeOf(m_shot.cut.first)) && isSeen(actor, span.end)) {
            wordings = {name + " enters", name + " " + wayIn(panel)};
        } else {
            wordings.push_back(name + " " + wayIn(panel));
        }
        if (const std::optional<std::size_t> met = personReached(actor, span)) {
            wordings.push_back(name + " comes up to " + m_narrator.nameOf(*met));
        }
        for (const char* words : {" keeps going", " goes farther", " goes farther still", " is still going"}) {
            wordings.push_back(name + words);
        }
        return wordings;
    }

    /// Of the one who goes farthest, as the camera sees it.
    std::string wayIn(const ShotPanel& panel) const {
        const Travel& travel = panel.travels.front();
        if (!m_shot.cut.camera) {
            return "moves";
        }
        if (panel.follows && travel.actor == m_shot.subjectActor) {
            return "goes on";
        }
        const Transform view = Evaluator(m_stage, timeOf(panel.frame)).worldOf(*m_shot.cut.camera);
        const Vec3 way = travel.points.back() - travel.points.front();
        const Vec3 seen = glm::inverse(view.rotation) * horizontal(way);
        if (std::abs(way.y) > glm::length(seen)) {
            return way.y > 0 ? "goes up" : "goes down";
        }
        if (std::abs(seen.x) > std::abs(seen.z)) {
            return seen.x > 0 ? "crosses right" : "crosses left";
        }
        return seen.z > 0 ? "comes closer" : "goes away";
    }

    std::optional<std::size_t> personReached(std::size_t actor, const TimeSpan& span) const {
        constexpr double talkingDistance = 1.5;
        Evaluator start(m_stage, span.start);
        Evaluator end(m_stage, span.end);
        for (std::size_t other = 0; other < m_stage.actors.size(); ++other) {
            if (other != actor && isPerson(m_stage.actors[other]) &&
                glm::distance(start.worldOf(actor).position, start.worldOf(other).position) > talkingDistance &&
                glm::distance(end.worldOf(actor).position, end.worldOf(other).position) < talkingDistance &&
                isSeen(other, span.end)) {
                return other;
            }
        }
        return std::nullopt;
    }

    /// It names an action that is seen to have begun, and whose beat is yet to come.
    std::string endingAt(double time) const {
        for (std::size_t actor = 0; actor < m_stage.actors.size(); ++actor) {
            const ActorPath* path = m_stage.actors[actor].path.get();
            if (!path) {
                continue;
            }
            const std::span<const Deed> deeds = deedsOf(m_stage.actors[actor]);
            for (const auto& action : path->actions) {
                const auto deed = std::ranges::find(deeds, path->markElements[action.first], &Deed::element);
                if (deed != deeds.end() && deed->span.start < time &&
                    time < required(path->timeAt(action.first, MarkMoment::Beat)) && isSeen(actor, time)) {
                    return "ends as " + m_narrator.actionAt(actor, action.first);
                }
            }
        }
        return "end of shot";
    }

    void addLooks(std::size_t actor, std::vector<PanelStory>& told) const {
        // A head takes about this long to come round, so a look that is cut on belongs to the next shot.
        constexpr double turning = 0.5;
        constexpr std::size_t mostInPanel = 3;
        if (!isPerson(m_stage.actors[actor])) {
            return;
        }
        for (const Look& look : looksOf(m_stage.actors[actor])) {
            const double time = look.span.start + std::min(turning, (look.span.end - look.span.start) / 2);
            // One that is there from the start is only how they stand.
            if (look.span.start <= 0 || time < timeOf(m_shot.cut.first) || time >= timeOf(m_shot.cut.last + 1) ||
                !isSeen(actor, time)) {
                continue;
            }
            const auto nearest = std::ranges::min_element(
                m_panels, {}, [&](const ShotPanel& panel) { return std::abs(timeOf(panel.frame) - time); });
            Names& looks = told[static_cast<std::size_t>(nearest - m_panels.begin())].looks;
            std::string words = m_narrator.nameOf(actor) + " looks at " + m_narrator.nameOf(look.target.actor);
            if (looks.size() < mostInPanel && std::ranges::count(looks, words) == 0) {
                looks.push_back(std::move(words));
            }
        }
    }

    const Stage& m_stage;
    const ListedShot& m_shot;
    const std::vector<ShotPanel>& m_panels;
    Narrator m_narrator;
};

} // namespace

std::vector<PanelStory> storiesOf(const Stage& stage, const ListedShot& shot, const std::vector<ShotPanel>& panels) {
    return ShotTeller(stage, shot, panels).stories();
}

} // namespace hitmark
