/// Each property of an element as text: how it is read, written, offered choices and keyed. An inspector shows one row
/// for each binding. They are made from the schema, so a new attribute needs nothing here.
#pragma once

#include "edit/key_edits.h"

namespace hitmark {

/// It holds uids rather than elements, so it serves for any later snapshot of the same scene.
struct Binding {
    struct Shown {
        std::string text;
        bool isWritten = false; ///< Otherwise it is a default, or what the solver chose.
    };

    const PropertyInfo* info = nullptr;
    std::string label;
    /// Gives nothing once the element has been deleted.
    std::function<Shown(const Snapshot&)> read;
    /// With no text, the attribute is removed, or a keyable one is set to its default.
    std::function<Result<Scene>(const Snapshot&, const std::optional<std::string>& text, bool autoKey)> write;
    /// What to offer in a list; the user may still type something else.
    std::function<Names(const Snapshot&)> choices;
    /// Set for a property that can be keyed.
    std::optional<std::pair<Subject, Keyable>> key;
};

struct BindingSection {
    std::string title;
    Uid element = 0;
    std::vector<Binding> rows;
};

/// What the bindings are for.
struct BindingSelection {
    Uid primary = 0;  ///< Whose values are read. If it is not in the scene, the scene's own are.
    std::string bone; ///< Of the primary, to bind instead of it.
    UidSet editable;  ///< A change goes to all of these that are of the primary's kind.
};

/// The primary's section comes first, and then those of its path, gait and rag doll. There is always one.
std::vector<BindingSection> bindingsFor(const Snapshot& from, const BindingSelection& selection);

} // namespace hitmark
