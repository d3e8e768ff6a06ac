#include "edit/dialogue_edits.h"

#include "base/numbers.h"
#include "base/text.h"
#include "edit/mark_edits.h"
#include "edit/order_edits.h"
#include "edit/tidy_time.h"
#include "scene/references.h"
#include "stage/features/actor/schema.h"
#include "stage/features/say/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

std::string foldedName(std::string_view name) {
    return fmt::format("{}", fmt::join(split(lowerCase(name), " \t_"), " "));
}

/// The ids of the actors, by their ids and names.
std::map<std::string, std::string> castByName(const Scene& scene) {
    std::map<std::string, std::string> cast;
    for (const bool byName : {false, true}) {
        for (const Element* actor : scene.all(kinds::actor)) {
            if (const std::string name = foldedName(byName ? actor->value(prop::name) : actor->id());
                actor->kind == kinds::actor && !name.empty() && !actor->id().empty()) {
                cast.emplace(name, actor->id());
            }
        }
    }
    return cast;
}

/// As a screenplay writes a speaker.
bool isInCapitals(std::string_view words) {
    return std::ranges::any_of(words, isLetter) && split(words, whitespace).size() <= 3 &&
           std::ranges::none_of(words, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

/// A new line sounds as the speaker's others do, if those have all been given one voice.
std::optional<std::string> chosenVoiceOf(const Scene& scene, const std::string& speaker) {
    std::set<std::optional<std::string>> voices;
    for (const Element* line : scene.all(kinds::say)) {
        if (line->value(prop::speaker).actor == speaker) {
            voices.insert(line->get(prop::voice));
        }
    }
    return voices.size() == 1 ? *voices.begin() : std::nullopt;
}

void copyAttribute(const Element& from, const PropertyInfo& property, Element& to) {
    if (const std::string* text = from.text(property.name)) {
        to.setText(property.name, *text);
    } else {
        to.unset(property);
    }
}

/// At the moment that was typed into the playhead, and at that place in the script. Nothing if it makes a circle, or
/// if a line has that start already, since the lines that are typed after that one are to follow it.
std::optional<Scene> withLineAtTypedTie(const Snapshot& from, Element line) {
    const std::optional<TimeRef> tie = typedTie(from);
    if (!tie) {
        return std::nullopt;
    }
    Uid after = 0;
    for (const Element* other : from.scene.all(kinds::say)) {
        if (other->value(prop::lineStart).text() == tie->text()) {
            return std::nullopt;
        }
        const std::optional<TimeSpan> span = from.stage->timeOf(other->uid);
        after = span && span->start <= from.time + 1e-6 ? other->uid : after;
    }
    const Scene tried = moveThings(from.scene.add(line.set(prop::lineStart, *tie)), {{line.uid, after}});
    return from.bears(tried) ? std::optional(tried) : std::nullopt;
}

} // namespace

Result<TypedLine> TypedLine::parse(const Scene& scene, std::string_view typed) {
    typed = trim(typed);
    const std::size_t colon = typed.find(':');
    if (colon == std::string_view::npos) {
        return TypedLine{.text = std::string(typed)};
    }
    const std::map<std::string, std::string> cast = castByName(scene);
    const std::string heading = foldedName(replaceAll(replaceAll(typed.substr(0, colon), "(", " "), ")", " "));
    const std::size_t to = cast.contains(heading) ? std::string::npos : heading.find(" to ");
    const std::string speaker = heading.substr(0, to);
    const std::string listener = to == std::string::npos ? "" : heading.substr(to + 4);
    if (cast.contains(speaker) && (listener.empty() || cast.contains(listener))) {
        return TypedLine{cast.at(speaker), listener.empty() ? "" : cast.at(listener),
                         std::string(trim(typed.substr(colon + 1)))};
    }
    const std::string& unknown = cast.contains(speaker) ? listener : speaker;
    const Names known = sortedKeysOf(cast);
    if (cast.contains(speaker) || isInCapitals(typed.substr(0, colon)) || !nearestName(unknown, known).empty()) {
        return Refusal{fmt::format("there is no actor '{}'{}", unknown, suggestion(unknown, known))};
    }
    return TypedLine{.text = std::string(typed)};
}

std::string nextSpeaker(const Snapshot& from, Uid after) {
    std::vector<const Element*> lines = from.scene.all(kinds::say);
    const auto last = std::ranges::find(lines, after, &Element::uid);
    // Those who spoke lately come first, and then those who speak later.
    std::reverse(lines.begin(), last == lines.end() ? last : last + 1);
    Names candidates;
    for (const Element* line : lines) {
        candidates.push_back(line->value(prop::speaker).actor);
        candidates.push_back(line->value(prop::listener).actor);
    }
    for (const StageActor& actor : from.stage->actors) {
        if (actor.kind == kinds::actor && actor.skeleton().isHumanoid) {
            candidates.push_back(actor.id);
        }
    }
    const std::string previous = lines.empty() ? "" : candidates.front();
    const auto other = std::ranges::find_if(candidates, [&](const std::string& id) {
        return id != previous && !id.empty() && from.scene.withId(kinds::actor, id);
    });
    return other == candidates.end() ? previous : *other;
}

Result<Edit> addLine(const Snapshot& from, const TypedLine& typed, Uid after, Uid step) {
    const std::string speaker = typed.speaker.empty() ? nextSpeaker(from, after) : typed.speaker;
    if (speaker.empty()) {
        return Refusal{"there is nobody to say it; add a character first"};
    }
    Element line = Element::make(kinds::say)
                       .set(prop::markId, freeId(from.scene.root(), "line", true))
                       .set(prop::speaker, {speaker})
                       .set(prop::lineText, typed.text);
    if (!typed.listener.empty()) {
        line.set(prop::listener, {typed.listener});
    }
    if (const std::optional<std::string> voice = chosenVoiceOf(from.scene, speaker)) {
        line.set(prop::voice, *voice);
    }
    Scene scene = from.scene;
    if (const Element* walker = scene.enclosing(step, kinds::actor); walker && !walker->id().empty()) {
        line.set(prop::lineStart,
                 anchorOf(scene, step, from.stage->beats.contains(step) ? MarkMoment::Beat : MarkMoment::Arrival));
    } else if (const std::optional<Scene> tied = withLineAtTypedTie(from, line)) {
        return Edit(*tied, {line.uid});
    } else if (!scene.first(kinds::say) && from.time > 0) {
        line.set(prop::lineStart, timeAtPlayhead(scene, from));
    }
    if (after == 0) {
        return withThing(scene, line);
    }
    return Edit(scene.update(scene.root().uid,
                             [&](Element& root) {
                                 // A comment on the same row of the file stays with its line.
                                 const auto place =
                                     std::find_if(std::ranges::find(root.children, after, &Element::uid) + 1,
                                                  root.children.end(), [](const ElementPtr& next) {
                                                      return next->spacing != Element::Spacing::SameLine;
                                                  });
                                 root.children.insert(place, line.share());
                             }),
                {line.uid});
}

Scene rewriteLine(const Scene& scene, Uid line, const TypedLine& typed) {
    return scene.update(line, [&](Element& edited) {
        edited.set(prop::lineText, typed.text);
        if (const Spot was = edited.value(prop::speaker); !typed.speaker.empty() && typed.speaker != was.actor) {
            edited.set(prop::speaker, {typed.speaker}).unset(prop::voice);
            if (const std::optional<std::string> voice = chosenVoiceOf(scene, typed.speaker)) {
                edited.set(prop::voice, *voice);
            }
            if (edited.value(prop::listener).actor == typed.speaker) {
                edited.set(prop::listener, was);
            }
        }
        if (!typed.listener.empty()) {
            edited.set(prop::listener, {typed.listener});
        }
    });
}

Scene reorderLine(const Scene& scene, Uid line, int direction) {
    const std::vector<const Element*> lines = scene.all(kinds::say);
    const std::ptrdiff_t index = std::ranges::find(lines, line, &Element::uid) - lines.begin();
    const std::ptrdiff_t first = std::min(index, index + direction);
    if (first < 0 || first + 1 >= std::ssize(lines)) {
        return scene;
    }
    const Element& earlier = *lines[static_cast<std::size_t>(first)];
    const Element& later = *lines[static_cast<std::size_t>(first + 1)];
    return scene.update(scene.root().uid, [&](Element& root) {
        for (ElementPtr& child : root.children) {
            if (child->uid != earlier.uid && child->uid != later.uid) {
                continue;
            }
            Element moved = child->uid == earlier.uid ? later : earlier;
            moved.spacing = child->spacing;
            copyAttribute(*child, prop::lineStart, moved);
            copyAttribute(*child, prop::notBefore, moved);
            // What followed the line that is now this one follows the other.
            if (TimeRef start = moved.value(prop::lineStart); start.isTied() && start.owner == moved.id()) {
                start.owner = child->id();
                if (start.isTied()) {
                    moved.set(prop::lineStart, start);
                } else {
                    moved.unset(prop::lineStart);
                }
            }
            if (moved.value(prop::end).owner != moved.id() || moved.id().empty()) {
                moved.unset(prop::end);
            }
            child = moved.share();
        }
    });
}

Scene setRecording(const Scene& scene, Uid line, const std::optional<std::string>& file) {
    return scene.update(line, [&](Element& edited) {
        if (file) {
            edited.set(prop::recording, *file).unset(prop::end);
        } else {
            edited.unset(prop::recording);
        }
    });
}

Scene setVoice(const Scene& scene, const std::string& speaker, const std::optional<std::string>& voice) {
    return scene.updateWhere(
        [&](const Element& element) {
            return element.kind == kinds::say && element.value(prop::speaker).actor == speaker;
        },
        [&](Element& line) {
            if (voice) {
                line.set(prop::voice, *voice);
            } else {
                line.unset(prop::voice);
            }
        });
}

Scene tieToLine(const Snapshot& from, Uid line, Uid previous) {
    Scene scene = from.scene;
    const TimeRef anchor = previous == 0 ? TimeRef() : anchorOf(scene, previous, MarkMoment::Departure);
    const double offset = from.stage->times.at(line).start - (previous == 0 ? 0 : from.stage->times.at(previous).end);
    return scene.update(
        line, [&](Element& edited) { edited.set(prop::lineStart, tidyTime(anchor, offset, from.stage->fps)); });
}

Scene handOnStarts(const Scene& scene, const UidSet& doomed) {
    Scene result = scene;
    const Element* giver = nullptr;
    for (const Element* line : scene.all(kinds::say)) {
        if (doomed.contains(line->uid)) {
            giver = line->has(prop::lineStart) ? line : giver;
        } else if (const Element* last = std::exchange(giver, nullptr); last && !line->has(prop::lineStart)) {
            result = result.update(line->uid, [&](Element& heir) {
                copyAttribute(*last, prop::lineStart, heir);
                if (!heir.has(prop::notBefore)) {
                    copyAttribute(*last, prop::notBefore, heir);
                }
            });
        }
    }
    return result;
}

} // namespace hitmark
