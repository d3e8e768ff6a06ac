#pragma once

#include "edit/key_edits.h"
#include "editor/editor.h"

namespace hitmark {

/// One row of the inspector: how a property is read and written as text.
struct Binding {
    struct Shown {
        std::string text;
        bool isWritten = false; ///< Otherwise it is a default, or what the solver chose.
    };
    const PropertyInfo* info = nullptr;
    std::function<Shown(const Snapshot&)> read;
    /// With no text, the attribute is removed.
    std::function<Result<Scene>(const Snapshot&, const std::optional<std::string>&)> write;
    /// What to offer in a list; the user may still type something else.
    std::function<Names(const Snapshot&)> choices;
    /// Set for a property that can be keyed.
    std::optional<std::pair<Subject, Keyable>> key;
    QString label; ///< In place of the property's own.
};

struct BindingSection {
    QString title;
    Uid element = 0;
    std::vector<Binding> rows;
};

/// For the primary selection, or for the scene if there is none. A change goes to all selected elements of its kind.
std::vector<BindingSection> bindingsFor(const Editor& editor);

} // namespace hitmark
