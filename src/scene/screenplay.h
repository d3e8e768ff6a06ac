/// A screenplay as it is read: who says what, and what happens between. Its text is plain, and on one line.
#pragma once

#include "base/diagnostic.h"

#include <algorithm>

namespace hitmark {

/// A speech, or a paragraph of action.
struct Passage {
    std::string character; ///< As it is written; empty for action.
    std::string text;
    std::string extension;  ///< What follows the name, such as `(V.O.)`.
    std::string directions; ///< The speech's parentheticals.
    bool isDual = false;    ///< It is said together with the speech before it.

    bool isSpeech() const { return !character.empty(); }
};

struct ScriptScene {
    std::string heading; ///< Empty for dialogue that comes before any.
    std::string number;  ///< The script's own, if it has one.
    /// Counted from 1. Dialogue before the first heading is 0, unless it is all that there is.
    std::size_t ordinal = 1;
    int line = 0;
    std::vector<Passage> passages;

    std::string label() const { return number.empty() ? std::to_string(ordinal) : number; }
    bool hasDialogue() const { return std::ranges::any_of(passages, &Passage::isSpeech); }
};

struct Screenplay {
    std::string title;
    std::vector<ScriptScene> scenes;
    Diagnostics warnings;
};

} // namespace hitmark
