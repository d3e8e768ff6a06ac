#pragma once

#include "scene/properties.h"

#include <algorithm>
#include <span>

namespace hitmark {

enum class Kind {
    Scene,
    Model,
    Clip,
    Map,
    Actor,
    Path,
    Mark,
    Key,
    Play,
    Gait,
    Look,
    Reach,
    Attach,
    Cue,
    Tentacle,
    Force,
    Joint,
    Collider,
    Ragdoll,
    Camera,
    Shot,
    Audio,
    Crowd,
    Projectile,
    Environment,
    Curve,
    Surface,
    Include,
    // What a file holds besides, kept so that a save loses nothing.
    Document,
    Unknown,
    Comment,
    Text,
    Verbatim, ///< A declaration or a doctype.
};

inline constexpr int formatVersion = 1;

/// Cameras, crowds and projectiles are actors too.
constexpr bool isKindOf(Kind kind, Kind wanted) {
    return kind == wanted ||
           (wanted == Kind::Actor && (kind == Kind::Camera || kind == Kind::Crowd || kind == Kind::Projectile));
}

/// What an element may hold. A property with no label has no row of its own in the inspector.
struct ElementInfo {
    Kind kind;
    std::string_view tag;
    std::string_view label;
    std::vector<const PropertyInfo*> properties; ///< In the order in which they are written.
    std::vector<Kind> children;

    /// Ignores letter case. Null if there is none.
    const PropertyInfo* property(std::string_view name) const;
    /// Ignores letter case. `Kind::Unknown` if there is none.
    Kind childKind(std::string_view childTag) const;
    bool holds(Kind child) const { return std::ranges::count(children, child) > 0; }
};

/// Of the kinds that the format defines.
std::span<const ElementInfo> elementInfos();
/// Has no tag and no properties for the other kinds.
const ElementInfo& infoOf(Kind kind);

} // namespace hitmark
