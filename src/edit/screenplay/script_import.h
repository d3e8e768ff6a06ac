/// A scene of a screenplay, made ready to play.
#pragma once

#include "edit/edit.h"
#include "scene/screenplay.h"

namespace hitmark {

/// The scene that the script numbers so, or else the one at that count. For empty text, the first with dialogue.
Result<std::size_t> findScriptScene(const Screenplay& play, std::string_view number);

struct ImportedScript {
    Edit edit;
    std::string summary; ///< Which scene it is, and whom it was cast with.
    Names warnings;
};

/// Adds the cast standing in conversation, their lines, and a first coverage with the action as its notes. An actor
/// who already has a character's name plays them. Only a scene with no actors gets a set. Refuses one with no dialogue.
/// If `into` has lines or shots, the new ones come after its `duration`.
Result<ImportedScript> importScriptScene(const Scene& into, const Screenplay& play, std::size_t index,
                                         double duration = 0);

} // namespace hitmark
