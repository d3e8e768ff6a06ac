/// Settling who says a typed line, when it names somebody who is not in the scene.
#pragma once

#include "edit/dialogue_edits.h"
#include "editor/editor.h"

#include <QPoint>

namespace hitmark::ui {

/// Reads the lines of one entry. For each unknown name it asks once whether to add that character, to give the line to
/// another, or to take the name as part of the words.
class LineReader {
public:
    /// Its menus open above `where`.
    LineReader(const Editor& editor, const QPoint& where) : m_editor(editor), m_where(where) {}

    /// New characters are added to `from`. Nothing if the user backs out.
    std::optional<TypedLine> read(Snapshot& from, const QString& typed);
    /// For a line that nobody is there to say. Returns the new character's id, or nothing if the user backs out.
    std::optional<std::string> askForAnyone(Snapshot& from) { return ask(from, ""); }

private:
    /// An id, which is empty if the name is only words.
    std::optional<std::string> idOf(Snapshot& from, const QString& name);
    std::optional<std::string> ask(Snapshot& from, const QString& name);
    std::string addCharacter(Snapshot& from, const QString& name, const std::string& model);

    const Editor& m_editor;
    QPoint m_where;
    std::map<QString, std::string> m_answers;
    std::vector<Vec3> m_spots; ///< Of the characters added, who are not on the stage yet.
};

} // namespace hitmark::ui
