#include "output/panel_story.h"

#include "output/happenings.h"
#include "output/shot_view.h"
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
            for (std::size_t other = 1; other < std::min(m_panels[i].beats.size(), mostInPanel); ++other) {
                told.back().besides.push_back(tell(m_panels[i].beats[other]));
            }
        }
        for (std::size_t actor = 0; actor < m_stage.actors.size(); ++actor) {
            addLooks(actor, told);
        }
        return told;
    }

private:
    double timeOf(long frame) const { return static_cast<double>(frame) / m_stage.fps; }

    ShotView viewAt(double time) const { return {m_stage, m_shot.cut, time}; }

    bool isSeen(std::size_t actor, double time) const { return viewAt(time).shows(actor); }

    std::string tell(const StoryBeat& beat) const {
        return m_narrator.tell(beat, isSeen(beat.actor, timeOf(beat.frame)));
    }

    /// Whether that panel is the first to show them, and not because the camera has gone to find them.
    bool entersAt(std::size_t actor, std::size_t index) const {
        const auto shows = [&](const ShotPanel& panel) { return isSeen(actor, timeOf(panel.frame)); };
        return index > 0 && !m_panels[index - 1].follows && shows(m_panels[index]) &&
               std::ranges::none_of(std::span(m_panels).first(index), shows);
    }

    /// Of those who are seen at that time, the farthest; or the subject's if that is half as far. Null if none is seen.
    const Travel* leadingTravelOf(const ShotPanel& panel, double time) const {
        const auto reachOf = [](const Travel& travel) {
            return glm::distance(travel.points.front(), travel.points.back());
        };
        ShotView view = viewAt(time);
        const Travel* leading = nullptr;
        for (const Travel& travel : panel.travels) {
            const bool leads =
                !leading || (travel.actor == m_shot.subjectActor && 2 * reachOf(travel) > reachOf(*leading));
            leading = leads && view.shows(travel.actor) ? &travel : leading;
        }
        return leading;
    }

    /// The best first. The others are for when an earlier panel has said that.
    Names wordingsOf(std::size_t index) const {
        const ShotPanel& panel = m_panels[index];
        if (!panel.beats.empty()) {
            const std::string beat = tell(panel.beats.front());
            return {beat, beat + " again"};
        }
        if (index > 0 && index + 1 == m_panels.size()) {
            return {ending(), "end of shot"};
        }
        const TimeSpan span{timeOf(panel.frame), timeOf(panel.nextFrame)};
        const auto entrance = std::ranges::find_if(panel.travels, [&](const Travel& each) {
            return isPerson(m_stage.actors[each.actor]) && entersAt(each.actor, index);
        });
        const Travel* travel = entrance == panel.travels.end() ? leadingTravelOf(panel, span.start) : &*entrance;
        if (!travel) {
            const std::string cameraWork = panel.moves.empty() ? "shot continues" : describeMoves(panel.moves);
            return {index == 0 ? "" : cameraWork};
        }
        const std::size_t actor = travel->actor;
        const std::string name = m_narrator.nameOf(actor);
        Names wordings;
        if (entersAt(actor, index)) {
            wordings.push_back(name + " enters");
        }
        if (std::string errand = m_narrator.errandAt(actor, span.start); !errand.empty()) {
            wordings.push_back(std::move(errand));
        }
        wordings.push_back(name + " " + wayIn(panel, *travel));
        if (const std::optional<std::size_t> met = personReached(actor, span)) {
            wordings.push_back(name + " comes up to " + m_narrator.nameOf(*met));
        }
        for (const char* words : {" keeps going", " goes farther", " goes farther still", " is still going"}) {
            wordings.push_back(name + words);
        }
        return wordings;
    }

    /// As the camera sees it.
    std::string wayIn(const ShotPanel& panel, const Travel& travel) const {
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
        constexpr double talkingDistance = 1.8;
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

    /// What has come of the panel before the last.
    std::string ending() const {
        const ShotPanel& before = m_panels[m_panels.size() - 2];
        const TimeSpan span{timeOf(before.frame), timeOf(before.nextFrame)};
        if (const std::string action = actionBegunAt(span.end); !action.empty()) {
            return "ends as " + action;
        }
        if (const Travel* travel = leadingTravelOf(before, span.end)) {
            return arrivalOf(before, *travel, span);
        }
        if (const Travel* travel = leadingTravelOf(before, span.start)) {
            return m_narrator.nameOf(travel->actor) + " has gone";
        }
        const std::optional<std::size_t>& subject = m_shot.subjectActor;
        return subject && isSeen(*subject, span.end) ? "ends on " + m_narrator.nameOf(*subject) : "end of shot";
    }

    /// A person with their head near the ground.
    bool isDown(std::size_t actor, double time) const {
        Evaluator evaluator(m_stage, time);
        const SubjectPose pose = subjectPoseOf(evaluator, actor);
        return isPerson(m_stage.actors[actor]) && !isSeatedAt(m_stage.actors[actor], time) &&
               pose.eyes.y - m_stage.ground.heightAt(pose.eyes) < 0.25 * pose.height;
    }

    std::string arrivalOf(const ShotPanel& before, const Travel& travel, const TimeSpan& span) const {
        constexpr double settling = 0.5;
        const std::string name = m_narrator.nameOf(travel.actor);
        if (isDown(travel.actor, span.end)) {
            return name + " is down";
        }
        if (entersAt(travel.actor, m_panels.size() - 1)) {
            return name + " enters";
        }
        if (const std::optional<std::size_t> met = personReached(travel.actor, span)) {
            return name + " reaches " + m_narrator.nameOf(*met);
        }
        const auto stopsBy = [&](double time) { return glm::length(velocityOf(m_stage, travel.actor, time)) < 0.1; };
        if (!stopsBy(span.end) && !stopsBy(std::min(span.end + settling, m_stage.duration))) {
            const std::string way = wayIn(before, travel);
            return way == "comes closer" ? name + " is closer" : "ends with " + name + " still going";
        }
        return m_narrator.stopAfter(travel.actor, span);
    }

    /// One that is seen to have begun, and whose beat is yet to come. Empty if there is none.
    std::string actionBegunAt(double time) const {
        for (std::size_t actor = 0; actor < m_stage.actors.size(); ++actor) {
            const ActorPath* path = m_stage.actors[actor].path.get();
            if (!path) {
                continue;
            }
            for (const auto& [mark, timing] : path->actions) {
                const Deed* deed = deedAtMark(m_stage.actors[actor], mark);
                if (deed && deed->span.start < time && time < timing.beat && isSeen(actor, time)) {
                    return m_narrator.actionAt(actor, mark);
                }
            }
        }
        return "";
    }

    void addLooks(std::size_t actor, std::vector<PanelStory>& told) const {
        // A head takes about this long to come round, so a look that is cut on belongs to the next shot.
        constexpr double turning = 0.5;
        if (!isPerson(m_stage.actors[actor])) {
            return;
        }
        for (const Look& look : looksOf(m_stage.actors[actor])) {
            const double time = look.span.start + std::min(turning, (look.span.end - look.span.start) / 2);
            // One that is there from the start is only how they stand.
            if (look.span.start <= 0 || time < timeOf(m_shot.cut.first) || time >= timeOf(m_shot.cut.last + 1) ||
                !viewAt(time).showsFace(actor)) {
                continue;
            }
            const auto nearest = std::ranges::min_element(
                m_panels, {}, [&](const ShotPanel& panel) { return std::abs(timeOf(panel.frame) - time); });
            Names& looks = told[static_cast<std::size_t>(nearest - m_panels.begin())].besides;
            std::string words = m_narrator.nameOf(actor) + " looks at " + m_narrator.nameOf(look.target.actor);
            if (looks.size() < mostInPanel && std::ranges::count(looks, words) == 0) {
                looks.push_back(std::move(words));
            }
        }
    }

    static constexpr std::size_t mostInPanel = 3;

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
