/// Who is in one scene of a screenplay, and who says what to whom.
#pragma once

#include "scene/screenplay.h"

namespace hitmark {

struct Conversation {
    struct Role {
        std::string name; ///< As the script first writes it.
        bool isSeen = false;
        std::size_t lines = 0;
    };
    struct Turn {
        std::size_t speaker = 0; ///< A role.
        std::optional<std::size_t> listener;
        std::string text;
        bool isDual = false; ///< It starts with the turn before it.
        std::string action;  ///< All since the turn before it.
    };

    std::vector<Role> roles;
    std::vector<Turn> turns;
    std::string lastAction; ///< After the last turn.
};

/// One who only speaks off screen is not seen, unless nobody would be. One who would be alone has for company any
/// character whom the action names. A speech by `ADA & BEN` or `BOTH` is a turn for each.
Conversation conversationOf(const Screenplay& play, const ScriptScene& scene);

} // namespace hitmark
