/// Asking for a target, which is clicked in a viewport or chosen from a list.
#pragma once

#include "editor/editor.h"
#include "stage/features/actor/schema.h"

#include <QPoint>

namespace hitmark::ui {

struct TargetQuestion {
    QString command;         ///< Such as "Look At".
    std::vector<Uid> askers; ///< Those that it is for, which are no candidates themselves.
    /// Without it, every actor that has an id is a candidate.
    std::function<bool(const StageActor&)> suits;
    QString lack = "There is nothing else on the stage yet"; ///< Said if there is no candidate.
};

/// Returns at once. `answer` runs when a target is picked, which is always in the scene as it now is.
void pickTarget(Editor& editor, const TargetQuestion& question, const std::function<void(Uid)>& answer);
/// Whether it is something to look at or reach for, which a floor, a wall, a camera or a light is not.
bool isSubjectMatter(const StageActor& actor);

/// Answers the question that is being asked from a menu: of those of its choices, or if none are given, of all.
void chooseTargetFromList(Editor& editor, const QPoint& where, const std::vector<std::size_t>& among = {});

/// Offers all the things of a kind in a menu at the pointer, for where a click would be the slower way. 0 if none is
/// chosen.
Uid askForThing(Editor& editor, const QString& title, Kind kind = kinds::actor);

} // namespace hitmark::ui
