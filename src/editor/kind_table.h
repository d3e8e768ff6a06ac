/// How the editor shows each kind of element, and what it offers for one. A new kind needs one row in
/// `kind_table.cpp`; the outliner, the timeline, the inspector and the menus work from that row and the kind's schema.
#pragma once

#include "scene/scene.h"

#include <QColor>

namespace hitmark {

struct Stage;
struct StageActor;

/// What stands for an element on the timeline.
enum class Glyph {
    Plain, ///< A bar for a kind that has a `start`, and otherwise a diamond.
    Dot,
    Flag,
    Block,    ///< A bar from an arrival to a departure, with its beat and its label inside.
    Strip,    ///< A bar that keeps its label inside, however short it is.
    Waveform, ///< A bar that shows its sound.
    Cut,      ///< A bar with a picture, two rows tall, which lasts until the next of its kind.
};

/// One row of the table. Commands are given as the ids of actions, separated by spaces; `|` is a separator.
struct KindStyle {
    Kind kind;
    const char* icon = ""; ///< One of `resources/icons`.
    /// Another icon for one element, or null for the usual one.
    const char* (*ownIcon)(const Stage& stage, Uid element) = nullptr;
    const char* group = ""; ///< The outliner's heading for a thing; by default the plural of its label.
    bool isInOutliner = true;

    const char* row = ""; ///< The title of its timeline rows; by default its label.
    QColor color{0xe4e7ec};
    Glyph glyph = Glyph::Plain;
    bool takesTies = false; ///< Other items can be dropped on it, to tie their times to its.

    /// The command that makes one. Without it, the kind gets an Add command of its own, which works from its schema.
    const char* addedBy = "";
    /// For such an Add command: whether the actor has a use for one.
    bool (*suits)(const StageActor& actor) = nullptr;
    /// Its context menu, everyday things first. `[Title: ids]` is a submenu. What cannot apply is left out.
    const char* menu = "loopSelection untie | copy paste duplicate | delete";
    /// Another menu for one element, or null for the usual one.
    const char* (*ownMenu)(const Stage& stage, Uid element) = nullptr;
    const char* buttons = ""; ///< Under its properties in the inspector.
    /// Without it, every element of the kind has the buttons.
    bool (*hasButtons)(const Scene& scene, const Element& element) = nullptr;
    const char* hint = ""; ///< At the foot of the viewport, while one is selected. It may hold `{paces}`.
    bool hintNeedsSelectTool = false;

    QString groupTitle() const;
    QString rowTitle() const;
};

/// In the order in which the outliner and the timeline list the kinds.
std::span<const KindStyle> kindTable();
/// A kind with no row, such as a comment, gets the defaults.
const KindStyle& styleOf(Kind kind);
/// Its place in the table; a kind with no row comes last.
std::size_t rankOf(Kind kind);

} // namespace hitmark
