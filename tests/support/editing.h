#pragma once

#include "editor/editor.h"
#include "support/staging.h"

namespace hitmark::test {

/// Makes the one QApplication, with its settings in a folder of its own, the first time it is called.
void startQt();

/// An editor with no window.
struct Desk {
    explicit Desk(const std::string& body = "") { editor.document().open(OpenedScene::from(sceneOf(body), {})); }

    /// Of an actor, cue or mark, by id.
    Uid uid(const std::string& id) const {
        Uid found = 0;
        editor.scene().visit(
            [&](const Element& element, const Element& /*top*/) { found = element.id() == id ? element.uid : found; });
        return found;
    }

    std::vector<Uid> all(Kind kind) const {
        std::vector<Uid> found;
        editor.scene().visit([&](const Element& element, const Element& /*top*/) {
            if (element.kind == kind) {
                found.push_back(element.uid);
            }
        });
        return found;
    }

    std::string xml() const { return writeScene(editor.scene()); }
    double when(const std::string& time) const { return timeOf(editor.stage(), time); }

    bool started = (startQt(), true);
    Editor editor;
};

} // namespace hitmark::test
