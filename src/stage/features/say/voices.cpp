#include "stage/features/say/voices.h"

#include "base/text.h"
#include "builtin/people/person.h"
#include "stage/compiler/figure.h"
#include "stage/compiler/things.h"
#include "stage/features/actor/schema.h"
#include "stage/features/say/script.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

std::span<const Voice> voicesFor(PersonKind kind) {
    using enum Voice::Speaker;
    static constexpr auto men = std::to_array<Voice>({{Rms, 1, 1, 1},
                                                      {Awb, 1, 1, 0.97},
                                                      {Rms, 1.09, 0.9, 0.94},
                                                      {Awb, 0.95, 1.12, 1.04},
                                                      {Rms, 0.94, 1.18, 1.08},
                                                      {Awb, 1.09, 0.85, 0.92}});
    static constexpr auto women = std::to_array<Voice>(
        {{Slt, 1, 1, 1}, {Slt, 0.94, 1.17, 1.06}, {Slt, 1.06, 0.9, 0.93}, {Awb, 0.85, 1.35, 0.98}});
    static constexpr auto children =
        std::to_array<Voice>({{Slt, 0.82, 1.25, 1}, {Awb, 0.76, 1.55, 0.96}, {Slt, 0.76, 1.36, 0.94}});
    return std::array<std::span<const Voice>, 3>{men, women, children}.at(static_cast<std::size_t>(kind));
}

NamedVoice voiceAt(PersonKind kind, std::size_t slot) {
    const std::span<const Voice> voices = voicesFor(kind);
    NamedVoice named{fmt::format("{}{}", personNames[static_cast<std::size_t>(kind)], slot % voices.size() + 1),
                     voices[slot % voices.size()]};
    // Steps of the golden ratio never come back to a value.
    const std::size_t round = slot / voices.size();
    const double change = fraction(0.5 + static_cast<double>(round) * std::numbers::phi) - 0.5;
    named.voice.pitch *= 1 + 0.3 * change;
    named.voice.pace *= 1 - 0.12 * change;
    return named;
}

struct VoiceType {
    PersonKind kind = PersonKind::Man;
    bool isPerson = false;

    bool operator==(const VoiceType&) const = default;
};

/// Any other model says what it is only by what it and its actor are called.
VoiceType findVoiceType(Graph& graph, const Uid& actor) {
    const Element& element = attributesOf(graph, actor);
    const std::string model = element.value(prop::model);
    if (const std::optional<Person> person = Person::named(model)) {
        return {person->kind, true};
    }
    const std::string called = lowerCase(fmt::format("{} {} {}", model, element.id(), element.value(prop::name)));
    const auto isCalled = [&](std::string_view words) {
        const std::vector<std::string_view> own = split(called, " _-.0123456789");
        return std::ranges::find_first_of(own, split(words, " ")) != own.end();
    };
    const bool isPerson = element.kind == kinds::actor && likenessOf(graph, actor).skeleton().isHumanoid;
    if (isCalled("child kid boy girl baby son daughter")) {
        return {PersonKind::Child, isPerson};
    }
    const bool isWoman = isCalled("woman female lady mother mum mom queen princess wife sister aunt mrs ms miss");
    return {isWoman ? PersonKind::Woman : PersonKind::Man, isPerson};
}

// Silent people count too, so that giving one a line changes nobody else's voice.
std::map<Uid, NamedVoice> castVoices(Graph& graph, const WholeScene& /*key*/) {
    std::map<Uid, NamedVoice> cast;
    std::map<PersonKind, std::size_t> counts;
    std::map<PersonKind, std::set<std::size_t>> taken;
    const std::set<Uid>& speakers = speakersOf(graph);
    // People choose before things do, for the same reason.
    for (const bool isPerson : {true, false}) {
        for (const Listing& listing : rosterOf(graph)) {
            if (listing.actorCount == 0 || graph.get<findVoiceType>(listing.element).isPerson != isPerson) {
                continue;
            }
            const PersonKind kind = graph.get<findVoiceType>(listing.element).kind;
            if (!speakers.contains(listing.element)) {
                counts[kind] += isPerson ? 1 : 0;
                continue;
            }
            const std::size_t choices = voicesFor(kind).size();
            std::set<std::size_t>& used = taken[kind];
            std::size_t slot = used.size() < choices ? counts[kind]++ % choices : used.size();
            while (!used.insert(slot).second) {
                slot = (slot + 1) % choices;
            }
            cast.emplace(listing.element, voiceAt(kind, slot));
        }
    }
    return cast;
}

NamedVoice lookUpVoice(Graph& graph, const Uid& actor) {
    const std::map<Uid, NamedVoice>& cast = graph.get<castVoices>();
    const auto found = cast.find(actor);
    return found == cast.end() ? voiceAt(PersonKind::Man, 0) : found->second;
}

} // namespace

std::optional<NamedVoice> voiceNamed(std::string_view name) {
    for (const PersonKind kind : {PersonKind::Man, PersonKind::Woman, PersonKind::Child}) {
        for (std::size_t slot = 0; slot < voicesFor(kind).size(); ++slot) {
            if (NamedVoice named = voiceAt(kind, slot); named.name == name) {
                return named;
            }
        }
    }
    return std::nullopt;
}

const NamedVoice& ownVoiceOf(Graph& graph, Uid actor) {
    return graph.get<lookUpVoice>(actor);
}

} // namespace hitmark
