/// How a hand closes on a thing: by its own grips, by those of a built-in prop, or by its shape.
#pragma once

#include "stage/features/action/reaching.h"

namespace hitmark {

/// A place where a hand can close, in the thing's frame.
struct Grip {
    enum class Style {
        Round,  ///< From the side, round something upright.
        Handle, ///< The same, but only from the side of `axis`.
        Bar,    ///< From above, with the thumb along `axis` or against it.
        Hilt,   ///< Likewise, but only along it.
        Fixed,  ///< With the fingers along the +Z of `rotation`, and the thumb along its +Y.
    };

    Style style = Style::Round;
    Vec3 position{0};
    double radius = 0;
    Vec3 axis{0};
    Quat rotation{1, 0, 0, 0};
};

struct Item {
    Uid thing = 0;
    Transform frame; ///< In the scene, with no scale.
    Bounds box;      ///< In that frame.
    Bounds bulk;     ///< The part of that which hands close on.
    std::vector<Grip> grips;

    /// The thing has a model.
    static Item of(Graph& graph, Uid thing, const Transform& frame);

    /// A frame that is level, and on the middle of its underside; and its size in that.
    std::pair<Transform, Vec3> levelBox() const { return levelled(box); }
    std::pair<Transform, Vec3> levelled(const Bounds& part) const;
    /// Where one would look at it, and stand round it.
    Vec3 focus() const;
    /// From 0 at the shoulder's height or below, to 1 at half an arm above that.
    double loftinessFor(const Player& player, const Stance& root) const;
    /// Whether it is too large for one hand. With `mustManage`, one hand does more.
    bool needsBothHands(const Player& player, bool mustManage) const;
};

struct Grasp {
    Held held;
    std::vector<WristGoal> goals;
    double awkwardness = 0;
};

/// For one who stands at `root`. With `isShared` another hand is on it already, on the far side.
Grasp graspOf(const Item& item, const Player& player, const Stance& root, std::size_t side, bool isShared);
Grasp graspWithBothHands(const Item& item, const Player& player, const Stance& root, bool isShared);

/// The way that the fingers of that hand point, from `root`, for something at `point`.
double handHeadingFor(const Player& player, const Stance& root, std::size_t side, const Vec3& point);
/// The wrists that hold the item with that of the carrying hand at `wrist`.
std::vector<WristGoal> wristsHolding(const Held& held, std::size_t side, const Transform& wrist);

} // namespace hitmark
