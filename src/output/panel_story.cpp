#include "output/panel_story.h"

#include "output/going.h"
#include "output/happenings.h"
#include "output/projector.h"
#include "output/shot_view.h"
#include "stage/features/frame/subject.h"
#include "stage/features/say/say.h"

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
            const auto [wordings, time] = wordingsOf(i);
            const auto fresh = std::ranges::find_if(wordings, [&](const std::string& words) {
                return std::ranges::count(told, words, &PanelStory::happening) == 0;
            });
            told.push_back({fresh == wordings.end() ? wordings.back() : *fresh, time, {}});
            for (std::size_t other = 1; other < std::min(m_panels[i].beats.size(), mostInPanel); ++other) {
                const StoryBeat& beat = m_panels[i].beats[other];
                told.back().besides.push_back({tell(beat), timeOf(beat.frame)});
            }
        }
        for (const SeenLook& look : looksSeenIn(m_stage, m_shot.cut)) {
            addLook(look, told);
        }
        return told;
    }

private:
    struct Wordings {
        Names choices; ///< The best first. The others are for when an earlier panel has said that.
        double time = 0;
    };

    /// Those who go the same way in the same manner.
    struct Party {
        Going going = Going::Moving;
        std::vector<std::size_t> actors;

        /// "stops" or "stop".
        std::string does(const char* one, const char* several) const { return actors.size() == 1 ? one : several; }
        std::string goes() const { return " " + verbFor(going, actors.size() > 1); }
    };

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

    /// In a shot of a vehicle or the like, what it does comes before anyone in the background. Null in any other shot.
    const Travel* travelOfThingShown(const ShotPanel& panel) const {
        const auto found = std::ranges::find_if(panel.travels, [&](const Travel& each) {
            return each.actor == m_shot.subjectActor && !isPerson(m_stage.actors[each.actor]);
        });
        return found == panel.travels.end() ? nullptr : &*found;
    }

    /// Of those who are seen at that time, the farthest; or the subject's if that is nearly as far. Null if none is
    /// seen.
    const Travel* leadingTravelOf(const ShotPanel& panel, double time) const {
        const auto reachOf = [](const Travel& travel) {
            return glm::distance(travel.points.front(), travel.points.back());
        };
        ShotView view = viewAt(time);
        if (const Travel* thing = travelOfThingShown(panel); thing && view.shows(thing->actor)) {
            return thing;
        }
        const Travel* leading = nullptr;
        for (const Travel& travel : panel.travels) {
            const bool leads =
                !leading || (travel.actor == m_shot.subjectActor && reachOf(travel) > 0.75 * reachOf(*leading));
            leading = leads && view.shows(travel.actor) ? &travel : leading;
        }
        return leading;
    }

    TimeSpan spanOf(const ShotPanel& panel) const { return {timeOf(panel.frame), timeOf(panel.nextFrame)}; }

    /// The leader, and the people who go as they do and of whom `joins` is true.
    Party partyOf(const ShotPanel& panel, const Travel& leader, const std::function<bool(std::size_t)>& joins) const {
        const auto wayOf = [](const Travel& each) { return unitOr(each.points.back() - each.points.front(), Vec3(0)); };
        const auto lengthOf = [](const Travel& each) { return glm::distance(each.points.back(), each.points.front()); };
        Party party{goingOf(m_stage, leader.actor, spanOf(panel)), {leader.actor}};
        for (const Travel& other : panel.travels) {
            if (other.actor != leader.actor && isPerson(m_stage.actors[leader.actor]) &&
                isPerson(m_stage.actors[other.actor]) && glm::dot(wayOf(leader), wayOf(other)) > 0.5 &&
                lengthOf(other) > 0.6 * lengthOf(leader) &&
                goingOf(m_stage, other.actor, spanOf(panel)) == party.going && joins(other.actor)) {
                party.actors.push_back(other.actor);
            }
        }
        return party;
    }

    Wordings wordingsOf(std::size_t index) const {
        const ShotPanel& panel = m_panels[index];
        const TimeSpan span = spanOf(panel);
        if (!panel.beats.empty()) {
            const std::string beat = tell(panel.beats.front());
            return {{beat, beat + " again"}, timeOf(panel.beats.front().frame)};
        }
        if (index > 0 && index + 1 == m_panels.size()) {
            return {{ending()}, span.start};
        }
        const auto entrance = std::ranges::find_if(panel.travels, [&](const Travel& each) {
            return isPerson(m_stage.actors[each.actor]) && entersAt(each.actor, index) && !travelOfThingShown(panel);
        });
        const Travel* travel = entrance == panel.travels.end() ? leadingTravelOf(panel, span.start) : &*entrance;
        if (!travel) {
            return {{index == 0 ? listening(span) : describeMoves(panel.moves)}, span.start};
        }
        const std::optional<double> start = settingOffIn(m_stage, travel->actor, span);
        return {wordingsOfTravel(index, *travel), start.value_or(span.start)};
    }

    /// Of a shot that has no words of its own, while another speaks all through it. Otherwise it is empty.
    std::string listening(const TimeSpan& span) const {
        if (!m_shot.dialogue.empty() || !m_shot.subjectActor) {
            return "";
        }
        for (const SpokenLine& line : linesOf(m_stage)) {
            if (line.listener == m_shot.subjectActor && line.start <= span.start && span.end <= line.end) {
                return m_narrator.nameOf(*m_shot.subjectActor) + " listens to " + m_narrator.nameOf(line.speaker);
            }
        }
        return "";
    }

    std::string entranceOf(const Party& party) const {
        const bool hurries = party.going == Going::Jogging || party.going == Going::Running;
        return m_narrator.namesOf(party.actors) + (hurries ? party.goes() + " in" : party.does(" enters", " enter"));
    }

    Names wordingsOfTravel(std::size_t index, const Travel& travel) const {
        const ShotPanel& panel = m_panels[index];
        const TimeSpan span = spanOf(panel);
        const std::size_t actor = travel.actor;
        Names wordings;
        if (entersAt(actor, index)) {
            wordings.push_back(
                entranceOf(partyOf(panel, travel, [&](std::size_t other) { return entersAt(other, index); })));
        }
        const Party party = partyOf(panel, travel, [&](std::size_t other) { return isSeen(other, span.start); });
        const std::string names = m_narrator.namesOf(party.actors);
        if (party.going == Going::Falling) {
            return {names + party.goes()};
        }
        const std::string still = names + party.does(" is", " are") + " still " + participleFor(party.going) + " ";
        const std::string way = wayIn(panel, travel);
        if (const std::optional<Errand> errand = m_narrator.errandAt(actor, span.start)) {
            // The errand is the leader's alone.
            const std::string name = m_narrator.nameOf(actor);
            const auto& [preposition, goal] = *errand;
            const std::string goes = party.going == Going::Moving
                                         ? name + " reaches " + goal
                                         : name + " " + verbFor(party.going, false) + " " + preposition + " " + goal;
            wordings.push_back(party.actors.size() == 1
                                   ? goes
                                   : goes + ", with " + m_narrator.namesOf(std::span(party.actors).subspan(1)));
            wordings.push_back(name + " nears " + goal);
        }
        const bool bolts = party.going == Going::Running && way != towardCamera &&
                           glm::length(velocityOf(m_stage, actor, span.start - 1)) < 0.1;
        if (bolts) {
            wordings.push_back(names + party.goes() + " off" + (way.starts_with("to the") ? " " + way : ""));
        }
        const bool comes = party.going == Going::Moving && way == towardCamera;
        wordings.push_back(names + (comes ? party.does(" comes", " come") : party.goes()) + " " + way);
        if (const std::optional<std::size_t> met = personReached(actor, span)) {
            wordings.push_back(names + party.goes() + " up to " + m_narrator.nameOf(*met));
        }
        wordings.push_back(still + way);
        return wordings;
    }

    /// As the camera sees it.
    std::string wayIn(const ShotPanel& panel, const Travel& travel) const {
        const Camera view = Projector::viewAt(m_stage, timeOf(panel.frame), {m_stage.aspect, 1}, m_shot.cut.camera);
        const Vec3 way = travel.points.back() - travel.points.front();
        const Vec3 seen = glm::inverse(view.pose.rotation) * horizontal(way);
        if (std::abs(way.y) > glm::length(seen)) {
            return way.y > 0 ? "up" : "down";
        }
        if (std::abs(seen.x) > std::abs(seen.z)) {
            return seen.x > 0 ? "to the right" : "to the left";
        }
        return seen.z > 0 ? towardCamera : "away from the camera";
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
        const TimeSpan span = spanOf(before);
        if (const std::string action = actionBegunAt(span.end); !action.empty()) {
            return "ends as " + action;
        }
        if (const Travel* travel = leadingTravelOf(before, span.end)) {
            // Of two who meet, it is the later who arrives.
            const auto goesOn = [&](const Travel& each) {
                return isSeen(each.actor, span.end) &&
                       glm::length(velocityOf(m_stage, each.actor, std::max(span.start, span.end - 1))) > 0.1;
            };
            const bool isFirstChoice = goesOn(*travel) || travel == travelOfThingShown(before);
            const auto later = isFirstChoice ? before.travels.end() : std::ranges::find_if(before.travels, goesOn);
            return arrivalOf(before, later == before.travels.end() ? *travel : *later, span);
        }
        if (const Travel* travel = leadingTravelOf(before, span.start)) {
            const Party party = partyOf(before, *travel, [&](std::size_t other) { return isSeen(other, span.start); });
            return m_narrator.namesOf(party.actors) + party.does(" goes", " go") + " out of shot";
        }
        const std::optional<std::size_t>& subject = m_shot.subjectActor;
        return subject && isSeen(*subject, span.end) ? "ends on " + m_narrator.nameOf(*subject) : "";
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
        const auto enters = [&](std::size_t actor) { return entersAt(actor, m_panels.size() - 1); };
        if (enters(travel.actor)) {
            return entranceOf(partyOf(before, travel, enters));
        }
        const auto stops = [&](std::size_t actor) {
            // One whose path ends at speed, and the scene with it, is never seen to stop.
            const double lastSeen = m_stage.duration - 0.2;
            if (span.end + settling > lastSeen && glm::length(velocityOf(m_stage, actor, lastSeen)) > 2) {
                return false;
            }
            return std::ranges::any_of(
                std::array{span.end, std::min(span.end + settling, m_stage.duration)},
                [&](double time) { return glm::length(velocityOf(m_stage, actor, time)) < 0.1; });
        };
        if (const std::optional<std::size_t> met = personReached(travel.actor, span)) {
            return name + (stops(travel.actor) ? " reaches " : " has nearly reached ") + m_narrator.nameOf(*met);
        }
        const Party party = partyOf(before, travel, [&](std::size_t other) {
            return isSeen(other, span.end) && stops(other) == stops(travel.actor);
        });
        const std::string names = m_narrator.namesOf(party.actors);
        if (!stops(travel.actor)) {
            return names + party.goes() + " on";
        }
        std::string place = m_narrator.placeAfter(travel.actor, span);
        if (const std::optional<std::size_t> cover = viewAt(span.end).coverOf(travel.actor); cover && place.empty()) {
            place = "behind " + m_narrator.nameOf(*cover);
        }
        return names + party.does(" stops", " stop") + (place.empty() ? "" : " " + place);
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

    /// Under the first panel that shows it; or if none does, the nearest.
    void addLook(const SeenLook& look, std::vector<PanelStory>& told) const {
        const auto nearest = std::ranges::min_element(m_panels, {}, [&](const ShotPanel& panel) {
            const double time = timeOf(panel.frame);
            const bool shows = time >= look.span.start && time <= look.span.end && viewAt(time).showsFace(look.actor);
            return std::pair(!shows, std::abs(time - look.span.start));
        });
        std::vector<Remark>& remarks = told[static_cast<std::size_t>(nearest - m_panels.begin())].besides;
        std::string words = m_narrator.tell(look);
        if (remarks.size() < mostInPanel && std::ranges::count(remarks, words, &Remark::words) == 0) {
            remarks.push_back({std::move(words), look.span.start});
        }
    }

    static constexpr const char* towardCamera = "toward the camera";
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

std::vector<std::variant<Remark, Utterance>> inStoryOrder(const Stage& stage, std::span<const Remark> remarks,
                                                          std::span<const Utterance> dialogue) {
    // What is done as a line starts is read before it.
    constexpr double together = 0.15;
    std::multimap<double, std::variant<Remark, Utterance>> byTime;
    for (const Remark& remark : remarks) {
        byTime.emplace(remark.time - together, remark);
    }
    const std::vector<SpokenLine> lines = dialogue.empty() ? std::vector<SpokenLine>() : linesOf(stage);
    double latest = -infinity;
    for (const Utterance& utterance : joinedByLine(dialogue)) {
        const auto line = std::ranges::find(lines, utterance.line, &SpokenLine::element);
        latest = std::max(latest, utterance.continues || line == lines.end() ? utterance.time : line->start);
        byTime.emplace(latest, utterance);
    }
    std::vector<std::variant<Remark, Utterance>> ordered;
    ordered.reserve(byTime.size());
    for (auto& entry : byTime) {
        ordered.push_back(std::move(entry.second));
    }
    return ordered;
}

} // namespace hitmark
