#include "stage/features/say/script.h"

#include "stage/compiler/times.h"
#include "stage/features/actor/schema.h"
#include "stage/features/model/assets.h"
#include "stage/features/say/listeners.h"
#include "stage/features/say/voices.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

ScriptEntry readParties(Graph& graph, const Uid& line) {
    const Element& element = attributesOf(graph, line);
    const auto actorIn = [&](const Property<Spot>& property) {
        const std::optional<Spot> named = element.get(property);
        return named ? requireActorNamed(graph, named->actor, element) : 0;
    };
    return {.element = line,
            .speaker = actorIn(prop::speaker),
            .listener = actorIn(prop::listener),
            .isAddressed = element.has(prop::listener)};
}

std::vector<ScriptEntry> readScript(Graph& graph, const WholeScene& /*key*/) {
    std::vector<ScriptEntry> script;
    for (const Listing& listing : rosterOf(graph)) {
        if (listing.kind == kinds::say) {
            ScriptEntry entry = graph.get<readParties>(listing.element);
            entry.previous = script.empty() ? 0 : script.back().element;
            entry.listener = entry.listener == entry.speaker ? 0 : entry.listener;
            script.push_back(entry);
        }
    }
    inferListeners(script);
    return script;
}

std::map<Uid, std::size_t> indexScript(Graph& graph, const WholeScene& /*key*/) {
    std::map<Uid, std::size_t> index;
    for (const ScriptEntry& entry : scriptOf(graph)) {
        index.emplace(entry.element, index.size());
    }
    return index;
}

ScriptEntry lookUpEntry(Graph& graph, const Uid& line) {
    return scriptOf(graph)[graph.get<indexScript>().at(line)];
}

std::set<Uid> listSpeakers(Graph& graph, const WholeScene& /*key*/) {
    std::set<Uid> speakers;
    for (const ScriptEntry& entry : scriptOf(graph)) {
        speakers.insert(entry.speaker);
    }
    return speakers;
}

std::string nameOfLine(Graph& graph, Uid line) {
    const std::string& id = idOf(graph, line);
    return id.empty() ? fmt::format("say#{}", graph.get<indexScript>().at(line) + 1) : id;
}

Wording readWording(Graph& /*graph*/, const std::string& text) {
    return Wording::of(text);
}

SpeechPtr speakText(Graph& graph, const std::pair<std::string, Voice>& key) {
    const Wording& wording = graph.get<readWording>(key.first);
    return std::make_shared<const Speech>(
        wording.kind == Wording::Kind::Speakable ? synthesize(wording.ascii, key.second) : mime(wording));
}

SpeechPtr hearRecording(Graph& /*graph*/, const std::shared_ptr<const SoundFile>& recording) {
    return std::make_shared<const Speech>(listenTo(recording));
}

SpeechPtr silenceSpeech(Graph& /*graph*/, const SpeechPtr& speech) {
    return std::make_shared<const Speech>(Speech{nullptr, speech->length, speech->phones});
}

SpeechPtr scratchSpeechOf(Graph& graph, const Element& line, double hurry) {
    const std::string name = line.value(prop::voice);
    const std::optional<NamedVoice> chosen = voiceNamed(name);
    Voice voice = chosen ? chosen->voice : ownVoiceOf(graph, entryOfLine(graph, line.uid).speaker).voice;
    voice.pace *= hurry;
    // A silent line is timed as if it were spoken, so that turning a voice off moves nothing.
    const SpeechPtr& speech = graph.get<speakText>({line.value(prop::lineText), voice});
    return name == "none" ? graph.get<silenceSpeech>(speech) : speech;
}

SpeechPtr findNaturalSpeech(Graph& graph, const Uid& line) {
    const Element& element = attributesOf(graph, line);
    if (const std::optional<std::string> name = element.get(prop::recording)) {
        const std::shared_ptr<const SoundFile> file = WatchedSource(graph).loadSound(*name);
        if (file->error.empty()) {
            return graph.get<hearRecording>(file);
        }
        graph.report(errorAt(element, "bad-sound", fmt::format("{}: {}", *name, file->error)));
    }
    const Wording::Kind kind = graph.get<readWording>(element.value(prop::lineText)).kind;
    if ((kind == Wording::Kind::Foreign || kind == Wording::Kind::TooLong) && element.value(prop::voice) != "none") {
        const std::string cause = kind == Wording::Kind::Foreign
                                      ? "reads only the Latin alphabet"
                                      : fmt::format("says at most {} characters at once", Wording::longestSpoken);
        Diagnostic warning = warningAt(element, "silent-line",
                                       fmt::format("this line is silent, since a scratch voice {}; its length and "
                                                   "mouth are guessed until it has a recording",
                                                   cause));
        warning.fix = Fix{"Leave it silent", {{line, std::string(prop::voice.name), "none"}}};
        graph.report(std::move(warning));
    }
    return scratchSpeechOf(graph, element, 1);
}

SpeechPtr fitSpeech(Graph& graph, const Uid& line) {
    const Element& element = attributesOf(graph, line);
    SpeechPtr speech = naturalSpeechOf(graph, line);
    if (!element.has(prop::end)) {
        return speech;
    }
    const double length = endOfLine(graph, line) - startOfLine(graph, line);
    if (length <= 0) {
        return std::make_shared<const Speech>();
    }
    if (!speech->sound) {
        constexpr double slowest = 2;
        return std::make_shared<const Speech>(stretched(*speech, std::min(length, slowest * speech->length)));
    }
    if (speech->length <= length) {
        return speech;
    }
    if (speech->sound->path.empty()) {
        constexpr double fastest = 1.6;
        // In steps, so that a drag does not speak it again at every move.
        const double hurry = std::ceil(20 * speech->length / length + 0.2) / 20;
        speech = scratchSpeechOf(graph, element, std::min(hurry, fastest));
        if (const double over = speech->phones.back().end - length; over > 0.03) {
            Diagnostic warning = warningAt(
                element, "cut-line",
                fmt::format("even in a hurry this line takes {:.2f} s longer than its 'end' allows, so it is cut off",
                            over));
            warning.fix = Fix{"Let it finish", {{line, std::string(prop::end.name)}}};
            graph.report(std::move(warning));
        }
    }
    return std::make_shared<const Speech>(cutShort(*speech, length));
}

/// A line that is tied to the start of another is spoken over it, and the next waits for both.
double endOfTurn(Graph& graph, Uid line) {
    const TimeRef start = attributesOf(graph, line).value(prop::lineStart);
    const Uid other = start.isTied() && start.mark.empty() ? thingNamed(graph, kinds::say, start.owner) : 0;
    const double end = endOfLine(graph, line);
    return other == 0 || attributesOf(graph, other).has(prop::end) ? end : std::max(end, endOfLine(graph, other));
}

double cueOfLine(Graph& graph, Uid line) {
    const Element& element = attributesOf(graph, line);
    if (element.get(prop::lineStart)) {
        return resolveAwaitedTime(graph, element, prop::lineStart, nameOfLine(graph, line)).value_or(0);
    }
    const Uid previous = entryOfLine(graph, line).previous;
    const bool follows =
        previous != 0 && graph.mayAsk({CircleRole::Response::Cut, nameOfLine(graph, line), "time", line, element.line});
    return (follows ? endOfTurn(graph, previous) : 0) + beatBetweenLines;
}

std::optional<double> resolveEarliestStart(Graph& graph, const Uid& line) {
    return resolveAwaitedTime(graph, attributesOf(graph, line), prop::notBefore, nameOfLine(graph, line));
}

double resolveLineStart(Graph& graph, const Uid& line) {
    // This comes first, since a rule that has said what to do in a circle must wait for nothing else.
    const std::optional<double> earliest =
        attributesOf(graph, line).has(prop::notBefore) ? graph.get<resolveEarliestStart>(line) : std::nullopt;
    return std::max(cueOfLine(graph, line), earliest.value_or(-infinity));
}

std::optional<double> resolveWrittenEnd(Graph& graph, const Uid& line) {
    return resolveAwaitedTime(graph, attributesOf(graph, line), prop::end, nameOfLine(graph, line) + ".end");
}

} // namespace

const std::vector<ScriptEntry>& scriptOf(Graph& graph) {
    return graph.get<readScript>();
}

const ScriptEntry& entryOfLine(Graph& graph, Uid line) {
    return graph.get<lookUpEntry>(line);
}

const std::set<Uid>& speakersOf(Graph& graph) {
    return graph.get<listSpeakers>();
}

const SpeechPtr& naturalSpeechOf(Graph& graph, Uid line) {
    return graph.get<findNaturalSpeech>(line);
}

const SpeechPtr& speechOf(Graph& graph, Uid line) {
    return graph.get<fitSpeech>(line);
}

double startOfLine(Graph& graph, Uid line) {
    return graph.get<resolveLineStart>(line);
}

double endOfLine(Graph& graph, Uid line) {
    const std::optional<double> written =
        attributesOf(graph, line).has(prop::end) ? graph.get<resolveWrittenEnd>(line) : std::nullopt;
    return written ? *written : startOfLine(graph, line) + naturalSpeechOf(graph, line)->length;
}

bool endWaitsForLine(Graph& graph, Uid line, Uid other) {
    const auto waits = [&]<auto rule>() {
        return graph.waitsFor<rule, resolveLineStart>(line, other) ||
               (attributesOf(graph, other).has(prop::end) && graph.waitsFor<rule, resolveWrittenEnd>(line, other));
    };
    return attributesOf(graph, line).get(prop::end) ? waits.template operator()<resolveWrittenEnd>()
                                                    : waits.template operator()<resolveLineStart>();
}

} // namespace hitmark
