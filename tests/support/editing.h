#pragma once

#include "editor/editor.h"
#include "support/workbench.h"

namespace hitmark::test {

/// Makes the one QApplication, with its settings in a folder of its own, the first time it is called.
void startQt();

/// An editor with no window.
struct Desk {
    explicit Desk(const std::string& body = "") { editor.document().open(OpenedScene::from(sceneOf(body), {})); }

    /// Of an actor, cue or mark, by id.
    Uid uid(const std::string& id) const { return uidOf(editor.scene(), id); }
    std::vector<Uid> all(Kind kind) const { return uidsOf(editor.scene(), kind); }

    std::string xml() const { return writeScene(editor.scene()); }
    double when(const std::string& time) const { return timeOf(editor.stage(), time); }

    bool started = (startQt(), true);
    Editor editor;
};

} // namespace hitmark::test
