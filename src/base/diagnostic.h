/// What is wrong with a scene, in words for the user, with its place and perhaps a fix.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace hitmark {

/// Names one element of a scene through all its edits. It is never saved, and 0 names nothing.
using Uid = std::uint64_t;

enum class Severity { Warning, Error };

/// Changes that clear a problem.
struct Fix {
    struct Change {
        Uid element = 0;
        std::string attribute;
        std::optional<std::string> text; ///< Without it the attribute is removed.
    };
    /// A new element.
    struct Insertion {
        Uid before = 0;
        std::string tag;
        std::string attribute;
        std::string text;
        bool goesAfter = false; ///< Straight after `before`, instead.
        std::vector<std::pair<std::string, std::string>> moreAttributes;
    };

    /// Puts a thing straight after another in the file, or with none before the first of its kind.
    struct Move {
        Uid element = 0;
        Uid after = 0;
    };

    std::string label;
    std::vector<Change> changes;
    std::optional<Insertion> insertion;
    std::vector<Move> moves;
};

struct Diagnostic {
    Severity severity = Severity::Error;
    std::string code;
    std::string message;
    int line = 0; ///< In the scene file; 0 where there is none.
    Uid element = 0;
    std::optional<double> time;
    std::vector<std::string> actors;
    std::optional<Fix> fix;
};

using Diagnostics = std::vector<Diagnostic>;

bool hasErrors(const Diagnostics& diagnostics);
const char* severityName(Severity severity);

/// `file:line: severity: message`
std::string describe(const Diagnostic& diagnostic, const std::string& file);

} // namespace hitmark
