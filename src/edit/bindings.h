/// Each property of an element as text: how it is read, written, offered choices and keyed. An inspector shows one row
/// for each binding. They are made from the schema, so a new attribute needs nothing here.
#pragma once

#include "edit/key_edits.h"

#include <bitset>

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
    /// Of a number or a vector: changes one component on each element, from what that has, and leaves the others.
    std::function<Result<Scene>(const Snapshot&, int component, const std::function<double(double)>& change,
                                bool autoKey)>
        writeComponent;
    /// Which components are not the same on all of its elements. What is no vector has only the first.
    std::function<std::bitset<3>(const Snapshot&)> differences;
    /// What to offer in a list; the user may still type something else.
    std::function<Names(const Snapshot&)> choices;
    /// Set for a property that can be keyed.
    std::optional<std::pair<Subject, Keyable>> key;
    /// With `key`: keys it on every element, or if the primary has a key at the playhead, removes those.
    std::function<Scene(const Snapshot&)> toggleKeys;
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
    UidSet editable;  ///< A change goes to all of these that have the property.
};

/// The numbers in a row's text: one, or three for a vector. None if it holds no number.
std::vector<double> numbersOf(const PropertyInfo& property, const std::string& text, double fps);

/// The primary's section comes first, and then those of its path, gait and rag doll. There is always one.
std::vector<BindingSection> bindingsFor(const Snapshot& from, const BindingSelection& selection);

} // namespace hitmark
