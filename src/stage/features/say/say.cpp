#include "stage/features/say/say.h"

#include "base/numbers.h"
#include "stage/compiler/thing_compiler.h"
#include "stage/features/say/conversation.h"
#include "stage/features/say/line_order.h"
#include "stage/features/say/script.h"
#include "stage/features/say/talker.h"
#include "stage/features/say/voices.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

struct LinePart final : Part {
    SpokenLine line;
    bool hasSpeaker = false;
    std::shared_ptr<const SoundFile> sound;
    double gain = 1;

    Traits traits() const override { return {}; }

    /// So that a scene does not stop on the last word.
    double lastTime() const override { return line.end + beatBetweenLines; }

    void addTo(Stage& stage) const override {
        if (sound) {
            stage.sounds.push_back({line.element, sound, line.start, gain});
        }
    }
};

std::string readSpeakerName(Graph& graph, const Uid& actor) {
    const std::string name = attributesOf(graph, actor).value(prop::name);
    return name.empty() ? idOf(graph, actor) : name;
}

PartPtr compileLine(ThingCompiler& thing) {
    Graph& graph = thing.graph();
    const Element& element = thing.element();
    const ScriptEntry& entry = entryOfLine(graph, thing.uid());
    LinePart part;
    SpokenLine& line = part.line;
    line = {.element = thing.uid(),
            .id = thing.id(),
            .text = element.value(prop::lineText),
            .start = startOfLine(graph, thing.uid()),
            .end = endOfLine(graph, thing.uid())};
    if (line.end < line.start) {
        thing.report(errorAt(element, "bad-value",
                             fmt::format("<say> ends at {:g} s, before it starts at {:g} s", line.end, line.start)));
        line.end = line.start;
    }
    thing.noteSpan(thing.uid(), {line.start, line.end});
    part.hasSpeaker = entry.speaker != 0;
    if (part.hasSpeaker) {
        line.speaker = actorIndexOf(graph, entry.speaker);
        line.speakerName = graph.get<readSpeakerName>(entry.speaker);
    }
    if (entry.listener != 0) {
        line.listener = actorIndexOf(graph, entry.listener);
    }
    part.sound = speechOf(graph, thing.uid())->sound;
    part.gain = element.value(prop::gain);
    if (!element.has(prop::recording)) {
        line.voice = element.get(prop::voice).value_or(ownVoiceOf(graph, entry.speaker).name);
    }
    return std::make_shared<const LinePart>(std::move(part));
}

PartPtr compileDialogue(ThingCompiler& thing) {
    return thing.kind() == kinds::say ? compileLine(thing) : compileTalker(thing);
}

template <class Predicate>
const SpokenLine* findLine(const Stage& stage, const Predicate& isWanted) {
    for (const PartPtr& each : stage.parts) {
        if (const auto* part = partAs<LinePart>(*each); part && isWanted(part->line)) {
            return &part->line;
        }
    }
    return nullptr;
}

void checkLines(Graph& graph, Stage& stage) {
    std::vector<const SpokenLine*> lines;
    for (const PartPtr& each : stage.parts) {
        if (const auto* part = partAs<LinePart>(*each); part && part->hasSpeaker) {
            lines.push_back(&part->line);
        }
    }
    checkLineOrder(graph, lines);
}

Inspection inspectLine(const Stage& stage, const StageActor* /*actor*/, const Element& element) {
    Inspection inspection;
    if (const SpokenLine* line = findLine(stage, [&](const SpokenLine& each) { return each.element == element.uid; })) {
        inspection.solved = {{&prop::lineStart, formatNumber(roundTo(line->start, 2))},
                             {&prop::end, formatNumber(roundTo(line->end, 2))},
                             {&prop::voice, line->voice}};
        if (line->listener) {
            inspection.solved.emplace_back(&prop::listener, stage.actors[*line->listener].id);
        }
    }
    if (element.has(prop::recording)) {
        inspection.unused = {&prop::voice};
    }
    return inspection;
}

} // namespace

constinit const Feature features::say{
    .kinds = {kinds::say},
    .alsoAppliesTo = isInDialogue,
    .compile = compileDialogue,
    .finish = checkLines,
    .inspect = inspectLine,
};

std::vector<SpokenLine> linesOf(const Stage& stage) {
    std::vector<SpokenLine> lines;
    for (const PartPtr& each : stage.parts) {
        if (const auto* part = partAs<LinePart>(*each); part && part->hasSpeaker) {
            lines.push_back(part->line);
        }
    }
    std::ranges::stable_sort(lines, {}, &SpokenLine::start);
    return lines;
}

std::optional<TimeSpan> spanOfLine(const Stage& stage, std::string_view id) {
    const SpokenLine* line = findLine(stage, [&](const SpokenLine& each) { return each.id == id; });
    return line ? std::optional(TimeSpan{line->start, line->end}) : std::nullopt;
}

} // namespace hitmark
