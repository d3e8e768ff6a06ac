#include "edit/coverage.h"

#include "base/text.h"
#include "edit/turns.h"
#include "scene/references.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/frame/schema.h"
#include "stage/features/say/schema.h"
#include "stage/features/shot/schema.h"

namespace hitmark {

namespace {

/// A cut comes this long before its line, so that the speaker is seen to draw breath.
constexpr double cutLead = 0.2;
/// After so many cuts, the master shows again where everyone is.
constexpr std::size_t cutsBetweenMasters = 14;
constexpr double mediumLens = 40;
constexpr double closeLens = 60;

class Coverage {
public:
    explicit Coverage(Scene scene) : m_scene(std::move(scene)) {}

    /// Shots that are tied to lines or to meetings make way for the new ones, which take over their notes.
    void clearShotsOn(const std::vector<Turn>& turns, const CoverageHints& hints) {
        std::set<std::string> lines;
        std::ranges::transform(turns, std::inserter(lines, lines.end()), &Turn::line);
        std::set<std::string> meetings;
        for (const auto& [line, business] : hints.business) {
            if (business.meeting) {
                meetings.insert(business.meeting->text());
            }
        }
        UidSet old;
        for (const Element* shot : m_scene.all(kinds::shot)) {
            if (const TimeRef start = shot->value(prop::start);
                lines.contains(start.owner) || meetings.contains(start.text())) {
                old.insert(shot->uid);
                if (shot->has(prop::shotNote)) {
                    m_notes[start.anchor()] = shot->value(prop::shotNote);
                }
            }
        }
        m_scene = m_scene.remove(old);
    }

    /// It is of whoever is there first, so that it holds the place and the other walks into it.
    std::string master(const Turn& first, const CoverageHints& hints) {
        // One that is there already stays, whoever has come to be first.
        for (const Element* each : m_scene.all(kinds::camera)) {
            const Element* frame = each->first(kinds::frame);
            if (frame && frame->value(prop::shotSize) == "wide" &&
                frame->value(prop::framingTime).owner == first.line) {
                return each->id();
            }
        }
        const double lens = m_scene.first(kinds::wall) ? indoorLens : outdoorLens;
        return camera("master", lens,
                      frameOf(firstInPlace(m_scene, first, hints), "wide").set(prop::framingTime, {first.line}));
    }

    std::string cutaway(const CoverageHints::Cutaway& away) {
        const double fullLens = m_scene.first(kinds::wall) ? 24 : outdoorLens;
        Element frame = frameOf(away.actor, away.size).set(prop::framingTime, away.framed);
        if (!away.with.empty()) {
            frame.set(prop::secondSubject, {away.with});
        }
        const double nearLens = away.size == "close" ? closeLens : mediumLens;
        return camera(nameOf(away.actor) + "_" + away.size, away.size == "full" ? fullLens : nearLens, frame);
    }

    std::string medium(const std::string& speaker, const std::string& listener) {
        if (listener.empty()) {
            return camera(nameOf(speaker) + "_medium", mediumLens, frameOf(speaker, "medium"));
        }
        return camera(nameOf(speaker) + "_over_" + nameOf(listener), mediumLens,
                      frameOf(speaker, "medium").set(prop::overShoulder, {listener}));
    }

    /// One camera serves for both their lines.
    std::string twoShot(const std::string& one, const std::string& other) {
        const auto& [first, second] = std::minmax(one, other);
        return camera(nameOf(first) + "_and_" + nameOf(second), 30,
                      frameOf(first, "medium").set(prop::secondSubject, {second}));
    }

    std::string close(const std::string& speaker) {
        return camera(nameOf(speaker) + "_close", closeLens, frameOf(speaker, "close"));
    }

    /// The listener's matching shot is its reaction. None is made just for that, since each spare has to be solved.
    void cutToSpeaker(const Turn& turn, bool isClose, const TimeRef& start) {
        Element reverse = frameOf(turn.listener, isClose ? "close" : "medium");
        if (!isClose) {
            reverse.set(prop::overShoulder, {turn.speaker});
        }
        const std::string reaction = turn.listener.empty() ? "" : cameraWith(reverse);
        cut(isClose ? close(turn.speaker) : medium(turn.speaker, turn.listener), start, reaction);
    }

    /// It only fills the time between two other shots, and goes if a note leaves it too little.
    void bridge(const std::string& camera, const TimeRef& start, double shortest = 0.8) {
        addShot(camera, start, Element::make(kinds::shot).set(prop::shotShortest, Duration(shortest)));
    }

    /// `reaction` is a camera, or empty.
    void cut(const std::string& camera, const TimeRef& start, const std::string& reaction = "") {
        addShot(camera, start, Element::make(kinds::shot));
        if (!reaction.empty() && !m_shots.empty() && m_shots.back().value(prop::shotCamera).actor == camera) {
            m_shots.back().set(prop::shotReaction, {reaction});
        }
    }

    bool isOnTwoShot() const {
        const Element* camera = m_scene.withId(kinds::camera, m_live);
        const Element* frame = camera ? camera->first(kinds::frame) : nullptr;
        return frame && frame->has(prop::secondSubject);
    }

    bool hasShots() const { return m_scene.first(kinds::shot) != nullptr; }

    std::string idOf(Uid line) const { return required(m_scene.find(line)).id(); }

    Edit finish() {
        Edit edit(m_scene);
        for (const Element& shot : m_shots) {
            edit.scene = edit.scene.add(shot);
            edit.made.insert(shot.uid);
        }
        return edit;
    }

private:
    void addShot(const std::string& camera, const TimeRef& start, Element shot) {
        const auto note = m_notes.find(start.anchor());
        if (camera == std::exchange(m_live, camera) && note == m_notes.end()) {
            return;
        }
        // One that is tied to a mark is still there from an earlier run, though a note may have changed its offset.
        const auto isSame = [&](const Element* each) {
            const TimeRef own = each->value(prop::start);
            return own.text() == start.text() ||
                   (own.isTied() && own.anchor() == start.anchor() && each->value(prop::shotCamera).actor == camera);
        };
        if (std::ranges::any_of(m_scene.all(kinds::shot), isSame)) {
            return;
        }
        shot.set(prop::shotCamera, {camera}).set(prop::start, start);
        if (note != m_notes.end()) {
            shot.set(prop::shotNote, note->second);
        }
        m_shots.push_back(shot);
    }

    /// As a part of a camera's id.
    std::string nameOf(const std::string& actor) const {
        // A door is not among the scene's own things.
        const Element* thing = m_scene.withId(kinds::actor, actor);
        const std::string name = thing ? lowerCase(trim(thing->value(prop::name))) : "";
        return isValidId(name) ? name : actor;
    }

    static Element frameOf(const std::string& subject, const std::string& size) {
        return Element::make(kinds::frame).set(prop::framedSubject, {subject}).set(prop::shotSize, size);
    }

    /// Empty if the scene has none for that picture.
    std::string cameraWith(const Element& frame) const {
        std::string id;
        for (const Element* each : m_scene.all(kinds::camera)) {
            const Element* own = each->first(kinds::frame);
            const auto agrees = [&](const Property<Spot>& property) {
                return own->value(property).actor == frame.value(property).actor;
            };
            const bool isForSameMoment =
                own && own->value(prop::framingTime).anchor() == frame.value(prop::framingTime).anchor();
            if (own && own->value(prop::shotSize) == frame.value(prop::shotSize) && agrees(prop::framedSubject) &&
                agrees(prop::overShoulder) && agrees(prop::secondSubject) &&
                (frame.value(prop::shotSize) == "wide" || isForSameMoment ||
                 (id.empty() && !frame.has(prop::framingTime)))) {
                id = each->id();
            }
        }
        return id;
    }

    /// One that the scene already has for the same picture is used again, with whatever its director did to it.
    std::string camera(const std::string& name, double lens, const Element& frame) {
        std::string id = cameraWith(frame);
        if (id.empty()) {
            id = freeId(m_scene.root(), name);
            Element made = Element::make(kinds::camera).set(prop::id, id).set(prop::lens, lens);
            if (const std::string size = frame.value(prop::shotSize); size != "wide") {
                made.set(prop::fstop, size == "close" ? 2.8 : 4);
            }
            m_scene = m_scene.add(made.add(frame));
        }
        return id;
    }

    Scene m_scene;
    std::map<std::string, std::string> m_notes;
    std::vector<Element> m_shots;
    std::string m_live;
};

void cutOpening(Coverage& coverage, const std::string& master, const CoverageHints& hints, bool hasLeadIn) {
    if (hints.settingOff) {
        coverage.bridge(master, {}, 1.2);
    } else if (hints.opening.empty() || hints.opening.front().start) {
        coverage.cut(master, {});
    }
    for (const CoverageHints::Cutaway& away : hints.opening) {
        if (hints.settingOff && &away == hints.opening.data()) {
            coverage.bridge(coverage.cutaway(away), *hints.settingOff);
        } else if (away.start && away.start->owner != away.framed.owner) {
            // One that is framed by one actor's time and cut to by another's can be squeezed.
            coverage.bridge(coverage.cutaway(away), *away.start);
        } else {
            coverage.cut(coverage.cutaway(away), away.start.value_or(TimeRef()));
        }
    }
    if (hints.opening.empty()) {
        return;
    }
    if (const TimeRef& start = required(hints.opening.back().end); hasLeadIn || hints.mayLoseMaster) {
        coverage.bridge(master, start);
    } else {
        coverage.cut(master, start);
    }
}

TimeRef cutFor(const Turn& turn) {
    return {.owner = turn.line, .seconds = -cutLead};
}

TimeRef cutAfter(const Turn& turn) {
    return {.owner = turn.line, .mark = "end", .seconds = cutLead};
}

void cutPause(Coverage& coverage, const std::string& master, const CoverageHints::Pause& pause, const TimeRef& start) {
    if (!pause) {
        return;
    }
    if (pause->empty() || pause->front().start) {
        coverage.bridge(master, start);
    }
    for (const CoverageHints::Cutaway& away : *pause) {
        coverage.bridge(coverage.cutaway(away), away.start.value_or(start));
        if (away.end) {
            coverage.bridge(master, *away.end, 1.2);
        }
    }
}

void cutPauseAfter(Coverage& coverage, const std::string& master, const CoverageHints& hints, const Turn& turn) {
    if (const auto pause = hints.pauses.find(turn.element); pause != hints.pauses.end()) {
        cutPause(coverage, master, pause->second, cutAfter(turn));
    }
}

bool fitsTwoShot(const Turn& turn, const CoverageHints::Business& business) {
    return !turn.listener.empty() && business.staysClose;
}

std::string cameraForBusiness(Coverage& coverage, const std::string& master, const Turn& turn,
                              const CoverageHints::Business& business) {
    return fitsTwoShot(turn, business) ? coverage.twoShot(turn.speaker, turn.listener) : master;
}

/// For the business in the silence after that turn, and for the rest of that silence.
void cutAfterBusiness(Coverage& coverage, const std::string& master, const CoverageHints& hints, const Turn& turn,
                      const CoverageHints::Business& business) {
    const bool areNear = fitsTwoShot(turn, business);
    const TimeRef start = business.setsOffInLine ? cutFor(turn) : cutAfter(turn);
    // The master has the way to a meeting, if that is long or a note makes it so. The two-shot can then be near.
    if (business.fetch) {
        coverage.bridge(master, start, 2.5);
        CoverageHints::Cutaway fetch = *business.fetch;
        fetch.with = fetch.actor == turn.speaker ? turn.listener : turn.speaker;
        const std::string camera = coverage.cutaway(fetch);
        // It can give way only to the two-shot of a meeting, which would show the take as well.
        if (business.meeting) {
            coverage.bridge(camera, required(fetch.start), 1.8);
        } else {
            coverage.cut(camera, required(fetch.start));
        }
    } else if (business.meeting) {
        coverage.bridge(master, start, areNear ? 3.5 : 1.5);
    } else if (business.followsLine) {
        coverage.cut(cameraForBusiness(coverage, master, turn, business), start);
    }
    if (!areNear) {
        cutPauseAfter(coverage, master, hints, turn);
    }
    if (business.meeting && !turn.listener.empty()) {
        coverage.cut(coverage.twoShot(turn.speaker, turn.listener), *business.meeting);
    }
    if (business.done) {
        cutPause(coverage, master, business.afterwards, *business.done);
    }
}

std::string cameraOnMoved(Coverage& coverage, const std::string& actor, const CoverageHints::Reblocking& moved,
                          bool isClose) {
    return coverage.cutaway({.actor = actor,
                             .framed = {.owner = coverage.idOf(moved.firstLine), .mark = "end"},
                             .size = isClose && !moved.isSpeakerElsewhere ? "close" : "medium"});
}

void cutToMovedSpeaker(Coverage& coverage, const CoverageHints& hints, const Turn& turn,
                       const CoverageHints::Reblocking& own, bool isClose) {
    const std::string camera = cameraOnMoved(coverage, turn.speaker, own, isClose);
    const bool hasReply = own.reply != 0 && !turn.listener.empty();
    coverage.cut(camera, cutFor(turn),
                 hasReply ? cameraOnMoved(coverage, turn.listener, hints.reblockings.at(own.reply), isClose) : "");
}

void cutToBusinessInLine(Coverage& coverage, const std::string& master, const CoverageHints& hints, const Turn& turn,
                         const CoverageHints::Business& business) {
    const std::string camera = cameraForBusiness(coverage, master, turn, business);
    // What is done as the line starts is soon over, and a long line then wants its speaker's face.
    const auto moved = business.lead > cutLead ? hints.reblockings.find(turn.element) : hints.reblockings.end();
    const std::string face =
        moved == hints.reblockings.end() ? "" : cameraOnMoved(coverage, turn.speaker, moved->second, true);
    coverage.cut(camera, {.owner = turn.line, .seconds = -std::max(cutLead, business.lead)}, face);
}

/// Each run of cuts goes from the shoulders in to the faces, as the talk goes on.
void cutTalk(Coverage& coverage, const std::string& master, const CoverageHints& hints, std::span<const Turn> turns) {
    for (std::size_t i = 0; i < turns.size(); ++i) {
        const std::size_t place = i % cutsBetweenMasters;
        const std::size_t run = std::min(cutsBetweenMasters, turns.size() - (i - place));
        const Turn& turn = turns[i];
        if (turn.overlaps) {
            continue;
        }
        const bool isClose = place >= std::max<std::size_t>(2, run / 2);
        const auto found = hints.business.find(turn.element);
        const CoverageHints::Business* business = found == hints.business.end() ? nullptr : &found->second;
        if (business && business->setsOffInLine) {
            // A near shot would have to chase the speaker, and for longer if the line is rewritten.
            cutAfterBusiness(coverage, master, hints, turn, *business);
            continue;
        }
        if (business && !business->followsLine) {
            cutToBusinessInLine(coverage, master, hints, turn, *business);
        } else if (place + 1 == cutsBetweenMasters && i + 2 < turns.size()) {
            coverage.cut(master, cutFor(turn));
        } else if (const auto moved = hints.reblockings.find(turn.element); moved != hints.reblockings.end()) {
            cutToMovedSpeaker(coverage, hints, turn, moved->second, isClose);
        } else {
            coverage.cutToSpeaker(turn, isClose, cutFor(turn));
        }
        if (business) {
            cutAfterBusiness(coverage, master, hints, turn, *business);
        } else {
            cutPauseAfter(coverage, master, hints, turn);
        }
    }
}

void cutClosing(Coverage& coverage, const std::string& master, const CoverageHints& hints, const Turn& last) {
    // A two-shot can see one of them set off for a seat or a thing, and the next shot then has the two apart.
    const bool seesParting =
        coverage.isOnTwoShot() && !hints.closing.empty() &&
        (hints.closing.front().actor == last.speaker || hints.closing.front().actor == last.listener);
    const TimeRef closingCut =
        hints.closingCut.value_or(TimeRef{.owner = last.line, .mark = "end", .seconds = seesParting ? 0.9 : 0.5});
    if (hints.endsOnMaster && hints.closing.empty()) {
        coverage.cut(master, closingCut);
    } else if (!hints.closing.empty() && hints.closing.front().start) {
        coverage.bridge(master, closingCut, hints.crowdsClosingMaster ? 3 : 1.2);
    }
    for (const CoverageHints::Cutaway& away : hints.closing) {
        coverage.cut(coverage.cutaway(away), away.start.value_or(closingCut));
    }
}

} // namespace

Result<Edit> coverConversation(const Scene& written, const CoverageHints& hints) {
    const Scene scene = withLineIds(written);
    const std::vector<Turn> turns = turnsOf(scene);
    if (turns.empty()) {
        return Refusal{"There is no conversation to cover yet; type some lines in the Script panel"};
    }
    Coverage coverage(facingEachOther(scene, turns, hints));
    coverage.clearShotsOn(turns, hints);
    const Turn& first = turns.front();
    const std::string master = coverage.master(first, hints);
    // The first two get their whole set, so that there are cameras to choose from in a short scene too.
    for (const auto& [speaker, listener] :
         {std::pair(first.speaker, first.listener), {first.listener, first.speaker}}) {
        if (!speaker.empty()) {
            coverage.medium(speaker, listener);
            coverage.close(speaker);
        }
    }

    // The master plays the first line too, unless it has time of its own before that.
    const TimeRef opening = required(scene.withId(kinds::say, first.line)).value(prop::start);
    const bool hasLeadIn =
        hints.opening.empty() ? opening.isTied() || opening.offset(scene.fps()) >= 2 : hints.leavesLeadIn;
    if (!coverage.hasShots()) {
        cutOpening(coverage, master, hints, hasLeadIn);
    }
    const auto business = hints.business.find(first.element);
    if (!hasLeadIn && turns.size() == 1 && business != hints.business.end() && business->second.meeting) {
        cutAfterBusiness(coverage, master, hints, first, business->second);
    } else if (!hasLeadIn) {
        cutPauseAfter(coverage, master, hints, first);
    }
    cutTalk(coverage, master, hints, std::span(turns).subspan(hasLeadIn ? 0 : 1));
    cutClosing(coverage, master, hints, turns.back());
    return coverage.finish();
}

} // namespace hitmark
