#include "edit/screenplay/script_import.h"

#include "base/limits.h"
#include "base/numbers.h"
#include "base/romanize.h"
#include "base/text.h"
#include "edit/coverage.h"
#include "edit/screenplay/casting.h"
#include "edit/screenplay/conversation.h"
#include "edit/screenplay/location.h"
#include "stage/features/cue/schema.h"
#include "stage/features/environment/schema.h"
#include "stage/features/frame/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/say/schema.h"
#include "stage/features/say/speech.h"
#include "stage/features/shot/schema.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark {

namespace {

constexpr std::size_t mostRoles = 100;
constexpr std::size_t mostTurns = 2000;
/// It keeps a note well within what a scene file may hold.
constexpr std::size_t mostTextBytes = 1'000'000;

std::string describeScriptScene(const ScriptScene& scene) {
    return "scene " + scene.label() + (scene.heading.empty() ? "" : " (" + scene.heading + ")");
}

std::string countOf(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string whyNoDialogue(const Screenplay& play, std::size_t index) {
    auto other = std::ranges::find_if(play.scenes.begin() + static_cast<long>(index), play.scenes.end(),
                                      &ScriptScene::hasDialogue);
    other = other == play.scenes.end() ? std::ranges::find_if(play.scenes, &ScriptScene::hasDialogue) : other;
    if (other == play.scenes.end()) {
        return "the script has no dialogue; a speech is an empty line, a name in capitals or after an @, and then the "
               "words on the next line";
    }
    return fmt::format("{} has no dialogue; {} has some", describeScriptScene(play.scenes[index]),
                       describeScriptScene(*other));
}

/// Where each of those who are seen stands: two face to face, and more in an arc that is open to +Z. The first two
/// have its ends.
std::vector<Vec3> placesInConversation(std::size_t count) {
    if (count <= 2) {
        return count == 1 ? std::vector{Vec3(0)} : std::vector<Vec3>{{-0.6, 0, 0}, {0.6, 0, 0}};
    }
    constexpr double elbowRoom = 1;
    const double step = pi / static_cast<double>(count - 1);
    const double radius = std::max(0.85, elbowRoom / (2 * std::sin(step / 2)));
    std::vector<Vec3> places{{-radius, 0, 0}, {radius, 0, 0}};
    for (std::size_t i = 1; i + 1 < count; ++i) {
        const double angle = step * static_cast<double>(i);
        places.push_back(-radius * Vec3(std::cos(angle), 0, std::sin(angle)));
    }
    return places;
}

class ScriptStager {
public:
    ScriptStager(const Scene& into, const Screenplay& play, std::size_t index, Conversation talk, double after)
        : m_into(into), m_play(play), m_index(index), m_talk(std::move(talk)), m_after(after) {
        for (const ElementPtr& thing : into.things()) {
            m_taken.insert(thing->id());
        }
    }

    Result<ImportedScript> stage() {
        std::vector<Element> people = cast();
        const double reach = standInConversation(people);
        const Location location = Location::of(m_play, m_index);
        const bool isBare = !m_into.first(kinds::actor);
        append({heading()});
        if (!m_into.first(kinds::environment)) {
            append({location.environment()});
        }
        append(isBare ? withFreeIds(location.set(reach)) : std::vector<Element>());
        append(people);
        const std::vector<Element> lines = writeLines();
        const Result<std::vector<Element>> coverage = coverageOf(lines);
        if (!coverage) {
            return Refusal(coverage.error());
        }
        append(lines);
        // A moment after the last word, and longer if something is still to happen.
        append(
            {Element::make(kinds::cue)
                 .set(prop::id, freeIdLike("scene_end"))
                 .set(prop::time,
                      {.owner = lines.back().id(), .mark = "end", .seconds = m_talk.lastAction.empty() ? 1.0 : 3.0})});
        append(withNotes(*coverage, lines));
        Edit edit(withThings(m_into, m_added));
        const auto shots = static_cast<std::size_t>(std::ranges::count(*coverage, Kind(kinds::shot), &Element::kind));
        ImportedScript imported{std::move(edit),
                                fmt::format("{}, with {}; {} and {}", describeScriptScene(m_play.scenes[m_index]),
                                            fmt::join(m_billing, ", "), countOf(lines.size(), "line"),
                                            countOf(shots, "shot"))};
        if (const auto silent =
                std::ranges::count_if(lines, [](const Element& line) { return line.has(prop::voice); })) {
            imported.warnings.push_back(
                fmt::format("scratch voices read only the Latin alphabet, and {} characters at once, "
                            "so {} will be silent until recorded",
                            Wording::longestSpoken, countOf(static_cast<std::size_t>(silent), "line")));
        }
        return imported;
    }

private:
    std::string freeIdLike(const std::string& stem, bool isNumbered = false) {
        std::size_t& number = m_lastNumber[stem];
        std::string id = stem;
        if (isNumbered || m_taken.contains(id)) {
            number = std::max<std::size_t>(number, isNumbered ? 0 : 1);
            do {
                id = stem + std::to_string(++number);
            } while (m_taken.contains(id));
        }
        return *m_taken.insert(id).first;
    }

    /// A character may be called DOOR.
    std::vector<Element> withFreeIds(std::vector<Element> things) {
        std::map<std::string, std::string> renamed;
        const auto rename = [&](Element& thing) {
            if (const std::string id = thing.id(); !id.empty()) {
                thing.set(prop::id, renamed[id] = freeIdLike(id));
            }
        };
        for (Element& thing : things) {
            rename(thing);
            for (ElementPtr& child : thing.children) {
                Element part = *child;
                rename(part);
                child = part.share();
            }
            if (const std::optional<Spot> parent = thing.get(prop::parentThing)) {
                thing.set(prop::parentThing, {renamed.at(parent->actor)});
            }
        }
        return things;
    }

    void append(std::vector<Element> things) {
        for (Element& thing : things) {
            thing.spacing = &thing == things.data() ? Element::Spacing::BlankLine : Element::Spacing::NewLine;
            m_added.push_back(thing.share());
        }
    }

    Element heading() const {
        Element comment = Element::make(kinds::comment);
        const std::string title = m_play.title.empty() ? "" : m_play.title + ", ";
        // A comment cannot hold two hyphens together.
        comment.content = " " + replaceAll(title + describeScriptScene(m_play.scenes[m_index]), "--", "–") + " ";
        return comment;
    }

    /// Fills in `m_ids`, and returns the actors that the scene does not have yet.
    std::vector<Element> cast() {
        std::map<std::string, std::string> present;
        for (const Element* actor : m_into.all(kinds::actor)) {
            if (actor->kind == kinds::actor && actor->has(prop::model)) {
                present.emplace(characterKeyOf(actor->id()), actor->id());
                present.emplace(characterKeyOf(actor->value(prop::name)), actor->id());
            }
        }
        Names names;
        std::ranges::transform(m_talk.roles, std::back_inserter(names), &Conversation::Role::name);
        std::vector<Element> people;
        for (Element& person : castCharacters(m_play, m_play.scenes[m_index], names)) {
            const std::string key = characterKeyOf(names[m_ids.size()]);
            if (const auto found = present.find(key); found != present.end()) {
                m_ids.push_back(found->second);
                m_billing.push_back(found->second);
                continue;
            }
            const std::string stem = replaceAll(characterKeyOf(romanize(key).ascii), " ", "_");
            m_billing.push_back(fmt::format("{} ({}{})", person.value(prop::name), person.value(prop::model),
                                            m_talk.roles[m_ids.size()].isSeen ? "" : ", voice only"));
            m_newRoles.push_back(m_ids.size());
            m_ids.push_back(isValidId(stem) ? freeIdLike(stem) : freeIdLike("speaker", true));
            people.push_back(person.set(prop::id, m_ids.back()));
        }
        return people;
    }

    /// Gives each a mark, and returns how far from the middle the farthest stands.
    double standInConversation(std::vector<Element>& people) {
        const auto roleOf = [&](std::size_t person) { return m_talk.roles[m_newRoles[person]]; };
        std::vector<std::size_t> seen;
        std::vector<std::size_t> unseen;
        for (std::size_t person = 0; person < people.size(); ++person) {
            (roleOf(person).isSeen ? seen : unseen).push_back(person);
        }
        std::ranges::stable_sort(seen, std::greater(), [&](std::size_t person) { return roleOf(person).lines; });
        const std::vector<Vec3> places = placesInConversation(std::max<std::size_t>(seen.size(), 1));
        const double reach = std::max(glm::length(places.front()), 0.6);
        const Vec3 middle = clearMiddle(reach);
        const auto stand = [&](std::size_t person, const Vec3& place, const std::optional<Spot>& toward) {
            Element mark =
                Element::make(kinds::mark).set(prop::markId, "mark").set(prop::p0, roundTo(middle + place, 2));
            people[person].add(Element::make(kinds::path).add(toward ? mark.set(prop::toward, *toward) : mark));
        };
        const std::string focus = seen.size() > 2 ? freeIdLike("middle") : "";
        for (std::size_t i = 0; i < seen.size(); ++i) {
            const Spot toward = i < 2 && seen.size() > 1 ? Spot{people[seen[1 - i]].id(), "mark"} : Spot{focus};
            stand(seen[i], places[i], toward.actor.empty() ? std::nullopt : std::optional(toward));
            if (!focus.empty()) {
                const double angle = yawOf(Vec3(0, 0, 3 + 2 * reach) - places[i]) - yawOf(-places[i]);
                m_angleToOpenSide[people[seen[i]].id()] = std::round(glm::degrees(wrapAngle(angle)));
            }
        }
        // Voices wait out of sight, behind the set.
        for (std::size_t i = 0; i < unseen.size(); ++i) {
            stand(unseen[i], {static_cast<double>(i) - 1, 0, -reach - 3.2}, std::nullopt);
            people[unseen[i]].set(prop::opacity, 0);
        }
        if (!focus.empty()) {
            people.push_back(Element::make(kinds::actor).set(prop::id, focus).set(prop::position, roundTo(middle, 2)));
        }
        return reach;
    }

    /// The origin, or the nearest place to the right of it that is clear of the people who are already there.
    Vec3 clearMiddle(double reach) const {
        std::vector<Vec3> others;
        for (const Element* actor : m_into.all(kinds::actor)) {
            const Element* path = actor->first(kinds::path);
            const Element* mark = path ? path->first(kinds::mark) : nullptr;
            if (actor->kind == kinds::actor && actor->has(prop::model)) {
                others.push_back(horizontal(mark ? mark->value(prop::p0) : actor->value(prop::position)));
            }
        }
        std::ranges::sort(others, {}, [](const Vec3& other) { return other.x; });
        const double room = reach + 0.9;
        Vec3 middle(0);
        for (const Vec3& other : others) {
            middle.x = std::abs(other.x - middle.x) < room && std::abs(other.z) < room ? other.x + room : middle.x;
        }
        return middle;
    }

    std::vector<Element> writeLines() {
        std::vector<Element> lines;
        for (const Conversation::Turn& turn : m_talk.turns) {
            Element line = Element::make(kinds::say).set(prop::markId, freeIdLike("line", true));
            line.set(prop::speaker, {m_ids[turn.speaker]}).set(prop::lineText, turn.text);
            if (turn.listener) {
                line.set(prop::listener, {m_ids[*turn.listener]});
            }
            if (const Wording::Kind kind = Wording::of(turn.text).kind;
                kind == Wording::Kind::Foreign || kind == Wording::Kind::TooLong) {
                line.set(prop::voice, "none");
            }
            if (turn.isDual) {
                line.set(prop::lineStart, {lines.back().id()});
            } else if (lines.empty()) {
                // The master has the scene to itself for a moment.
                line.set(prop::lineStart, {.seconds = roundTo(m_after + (turn.action.empty() ? 1.5 : 2.5), 3)});
            }
            lines.push_back(std::move(line));
        }
        return lines;
    }

    static Scene withThings(const Scene& scene, const std::vector<ElementPtr>& things) {
        return scene.update(scene.root().uid,
                            [&](Element& root) { std::ranges::copy(things, std::back_inserter(root.children)); });
    }

    /// A master of an arc must not look at anyone's back.
    Element fromOpenSide(Element camera) const {
        for (ElementPtr& child : camera.children) {
            const auto angle = m_angleToOpenSide.find(child->value(prop::framedSubject).actor);
            if (angle != m_angleToOpenSide.end() && child->value(prop::shotSize) == "wide") {
                child = Element(*child).set(prop::framingAngle, angle->second).share();
            }
        }
        return camera;
    }

    /// Cameras, and then shots. They are planned on a draft that lacks the scene's own lines and cameras, so that those
    /// stay as they are, and the lines of voices, whom no camera is to look for.
    Result<std::vector<Element>> coverageOf(const std::vector<Element>& lines) {
        UidSet old;
        for (const ElementPtr& thing : m_into.things()) {
            if (thing->kind == kinds::say || thing->kind == kinds::shot || thing->kind == kinds::camera) {
                old.insert(thing->uid);
            }
        }
        std::vector<ElementPtr> added = m_added;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            // Its start only says whether the master has time of its own.
            if (Element line = lines[i]; m_talk.roles[m_talk.turns[i].speaker].isSeen) {
                const bool opensLate = added.size() == m_added.size() && (i > 0 || !m_talk.turns[i].action.empty());
                if (added.size() == m_added.size()) {
                    line.set(prop::lineStart, {.seconds = opensLate ? 2.5 : 0});
                }
                added.push_back(line.share());
            }
        }
        const Scene draft = withThings(m_into.remove(old), added);
        const Result<Edit> covered = coverConversation(draft, {.endsOnMaster = !m_talk.lastAction.empty()});
        if (!covered) {
            return Refusal(covered.error());
        }
        std::vector<Element> coverage;
        std::map<std::string, std::string> cameras;
        for (const Element* camera : covered->scene.all(kinds::camera)) {
            coverage.push_back(fromOpenSide(*camera).set(prop::id, cameras[camera->id()] = freeIdLike(camera->id())));
        }
        for (const Element* shot : covered->scene.all(kinds::shot)) {
            Element& copy =
                coverage.emplace_back(*shot).set(prop::shotCamera, {cameras.at(shot->value(prop::shotCamera).actor)});
            if (const std::optional<Spot> reaction = shot->get(prop::shotReaction)) {
                copy.set(prop::shotReaction, {cameras.at(reaction->actor)});
            }
            if (!copy.value(prop::start).isTied()) {
                copy.set(prop::start, {.seconds = roundTo(m_after, 3)});
            }
        }
        return coverage;
    }

    /// Action goes with the line that it leads up to, and the scene's first with the master.
    std::vector<Element> withNotes(std::vector<Element> coverage, const std::vector<Element>& lines) const {
        std::map<std::string, std::size_t> turnOf;
        for (const Element& line : lines) {
            turnOf.emplace(line.id(), turnOf.size());
        }
        std::map<std::size_t, Element*> shotFromTurn;
        for (Element& shot : coverage) {
            const TimeRef start = shot.value(prop::start);
            const auto turn = turnOf.find(start.owner);
            if (shot.kind == kinds::shot) {
                const std::size_t first = turn == turnOf.end() ? 0 : turn->second + (start.mark.empty() ? 0 : 1);
                // The first line's own shot comes after the master, and has whatever follows.
                shotFromTurn[turn == turnOf.end() ? 0 : std::max<std::size_t>(first, 1)] = &shot;
            }
        }
        for (std::size_t turn = 0; turn <= lines.size(); ++turn) {
            const std::string& action = turn < lines.size() ? m_talk.turns[turn].action : m_talk.lastAction;
            if (const auto next = shotFromTurn.upper_bound(turn); !action.empty() && next != shotFromTurn.begin()) {
                Element& shot = *std::prev(next)->second;
                shot.set(prop::shotNote, std::string(trim(shot.value(prop::shotNote) + " " + action)));
            }
        }
        return coverage;
    }

    const Scene& m_into;
    const Screenplay& m_play;
    std::size_t m_index;
    Conversation m_talk;
    double m_after;
    std::set<std::string> m_taken;
    std::map<std::string, std::size_t> m_lastNumber;
    Names m_ids;                                     ///< Of each role's actor.
    Names m_billing;                                 ///< Of each role, for the summary.
    std::vector<std::size_t> m_newRoles;             ///< Of each new actor.
    std::map<std::string, double> m_angleToOpenSide; ///< Of an arc, from the front of each who stands in it.
    std::vector<ElementPtr> m_added;
};

} // namespace

Result<std::size_t> findScriptScene(const Screenplay& play, std::string_view number) {
    const auto indexOf = [&](const auto& suits) {
        return static_cast<std::size_t>(std::ranges::find_if(play.scenes, suits) - play.scenes.begin());
    };
    if (number.empty()) {
        const std::size_t headed =
            indexOf([](const ScriptScene& scene) { return scene.ordinal > 0 && scene.hasDialogue(); });
        return headed < play.scenes.size() ? headed : 0;
    }
    for (const std::size_t index :
         {indexOf([&](const ScriptScene& scene) { return equalsIgnoringCase(scene.number, number); }),
          indexOf([&](const ScriptScene& scene) { return std::to_string(scene.ordinal) == number; })}) {
        if (index < play.scenes.size()) {
            return index;
        }
    }
    const std::size_t count = play.scenes.back().ordinal;
    return Refusal(fmt::format("there is no scene '{}'; the script has {}", number,
                               count == 1 ? "only scene 1" : fmt::format("{} scenes, counted from 1", count)));
}

Result<ImportedScript> importScriptScene(const Scene& into, const Screenplay& play, std::size_t index,
                                         double duration) {
    const ScriptScene& scene = play.scenes.at(index);
    if (!scene.hasDialogue()) {
        return Refusal(whyNoDialogue(play, index));
    }
    std::size_t bytes = 0;
    for (const Passage& passage : scene.passages) {
        bytes += passage.text.size() + passage.character.size() + 1;
    }
    if (bytes > mostTextBytes) {
        return Refusal(limits::tooMany(mostTextBytes, "bytes of text in one scene"));
    }
    Conversation talk = conversationOf(play, scene);
    if (talk.roles.size() > mostRoles) {
        return Refusal(limits::tooMany(mostRoles, "characters in one scene"));
    }
    if (talk.turns.size() > mostTurns) {
        return Refusal(limits::tooMany(mostTurns, "lines in one scene"));
    }
    const bool hasBegun = into.first(kinds::say) || into.first(kinds::shot);
    return ScriptStager(into, play, index, std::move(talk), hasBegun ? std::ceil(duration) : 0).stage();
}

} // namespace hitmark
