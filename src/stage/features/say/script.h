/// The lines as nodes of the graph: their order, who says each to whom, what it sounds like, and when.
#pragma once

#include "stage/features/say/schema.h"
#include "stage/features/say/speech.h"
#include "stage/graph/graph.h"

namespace hitmark {

/// The seconds between a line and one that follows it without a `start`.
inline constexpr double beatBetweenLines = 0.4;

/// One speaker's lines may overlap by this many seconds with no warning.
inline constexpr double unnoticedOverlap = 0.15;

/// A line's place in the script. Each uid is 0 where there is none.
struct ScriptEntry {
    Uid element = 0;
    Uid previous = 0; ///< The line before it in the file.
    Uid speaker = 0;
    Uid listener = 0;         ///< Its `to`, or else whoever else spoke last or speaks next.
    bool isAddressed = false; ///< It has a `to`.

    bool operator==(const ScriptEntry&) const = default;
};

/// In file order.
const std::vector<ScriptEntry>& scriptOf(Graph& graph);
const ScriptEntry& entryOfLine(Graph& graph, Uid line);
const std::set<Uid>& speakersOf(Graph& graph);

/// As it would be with no `end`. It asks for no time.
const SpeechPtr& naturalSpeechOf(Graph& graph, Uid line);
/// Fitted to the line's `end`.
const SpeechPtr& speechOf(Graph& graph, Uid line);

double startOfLine(Graph& graph, Uid line);
/// A wrong `end` may put it before the start.
double endOfLine(Graph& graph, Uid line);
/// Whether the end of `line` depends on a time of `other`. Not for a rule; see `Graph::waitsFor`.
bool endWaitsForLine(Graph& graph, Uid line, Uid other);

} // namespace hitmark
