#include "stage/features/action/grips.h"

#include "rig/acting/act.h"
#include "stage/compiler/figure.h"
#include "stage/features/action/bulk.h"
#include "stage/features/place/place.h"
#include "stage/features/set/set.h"

namespace hitmark {

namespace {

using Style = Grip::Style;

/// At the prop's usual size, the better first.
std::vector<Grip> gripsOfBuiltin(std::string_view name) {
    if (name == "mug") {
        return {{Style::Handle, {0.069, 0.05, 0}, 0.006, unitX}, {Style::Round, {0, 0.05, 0}, 0.042}};
    }
    if (name == "bottle") {
        return {{Style::Round, {0, 0.115, 0}, 0.038}};
    }
    if (name == "bag") {
        return {{Style::Bar, {0, 0.361, 0}, 0.01, unitX}};
    }
    if (name == "sword") {
        return {{Style::Hilt, {0, 0.022, -0.41}, 0.015, unitZ}};
    }
    return {};
}

/// How far a box reaches from its middle along a level direction, in its own frame.
double extentAlong(const Vec3& size, const Vec3& direction) {
    return 0.5 *
           std::min(size.x / std::max(std::abs(direction.x), 1e-9), size.z / std::max(std::abs(direction.z), 1e-9));
}

Grasp withBox(Grasp grasp, const Item& item) {
    Held& held = grasp.held;
    held.box.add(item.box, (Transform{Vec3(0), held.tilt} * held.inHand).matrix());
    return grasp;
}

class Grasper {
public:
    Grasper(const Item& item, const Player& player, const Stance& root, std::size_t side)
        : m_item(item), m_player(player), m_root(root), m_side(side),
          m_heading(handHeadingFor(player, root, side, item.focus())), m_ahead(yawRotation(m_heading) * unitZ),
          m_inward(yawRotation(m_heading) * unitX * -signOfSide(side)), m_loftiness(item.loftinessFor(player, root)),
          // The hand comes down on what is low, and up to what is high.
          m_droop(0.6 * (saturate(1.25 - (item.focus().y - root.position.y) / (0.85 * player.leg())) - m_loftiness)) {}

    std::optional<Grasp> byGrip(const Grip& grip, bool isShared) const {
        const Vec3 center = m_item.frame.apply(grip.position);
        const Vec3 axis = m_item.frame.rotation * grip.axis;
        const double curl = std::clamp(0.88 - 0.95 * grip.radius / palmLength(), 0.15, 0.85);
        if (grip.style == Style::Fixed) {
            const Quat rotation = m_item.frame.rotation * grip.rotation;
            Grasp grasp = at(center, grip.radius, rotation * unitZ, rotation * unitX * -signOfSide(m_side), curl);
            grasp.awkwardness = 1 - glm::dot(rotation * unitZ, m_ahead);
            return grasp;
        }
        if (grip.style == Style::Bar || grip.style == Style::Hilt) {
            const bool isReversed = grip.style == Style::Bar && glm::dot(axis, m_ahead) < 0;
            const double heading = yawOf(isReversed ? -axis : axis);
            const Vec3 shift = m_ahead * (isShared ? -0.5 * palmLength() : 0);
            Grasp grasp =
                at(center + shift, grip.radius, -unitY, yawRotation(heading) * unitX * -signOfSide(m_side), curl);
            grasp.held.tilt = yawRotation(-heading) * grasp.goals.front().wrist.rotation;
            grasp.held.hangs = true;
            grasp.awkwardness = 0.8 * std::abs(wrapAngle(heading - m_heading));
            return grasp;
        }
        const bool isHandle = grip.style == Style::Handle;
        if (isHandle && glm::dot(axis, glm::normalize(-m_ahead - 0.8 * m_inward)) < 0.35) {
            return std::nullopt;
        }
        // Fingers go through a handle only as far as the cup.
        const Vec3 back = m_ahead * (isHandle ? -0.22 * palmLength() * saturate(-glm::dot(axis, m_ahead)) : 0);
        return at(center + back, grip.radius, drooping(m_droop), m_inward, curl);
    }

    Grasp byShape() const {
        const auto [frame, size] = m_item.levelled(m_item.bulk);
        const Vec3 ahead = glm::conjugate(frame.rotation) * m_ahead;
        const Vec3 inward = glm::conjugate(frame.rotation) * m_inward;
        const double depth = extentAlong(size, ahead);
        if (size.y < 0.7 * palmLength()) {
            // What lies flat is pinched at its near edge.
            const Vec3 edge = frame.apply(unitY * size.y - ahead * std::max(depth - 0.2 * palmLength(), 0.0));
            return at(edge, 0.1 * palmLength(), drooping(0.25), -unitY, 0.16);
        }
        const double height = std::clamp(0.6 * m_player.height() - (frame.position.y - m_root.position.y),
                                         (0.5 - 0.2 * m_loftiness) * size.y, 0.75 * size.y);
        const double radius = extentAlong(size, inward);
        const Vec3 center = frame.apply(unitY * height - ahead * std::max(depth - 0.6 * palmLength(), 0.0));
        Grasp grasp =
            at(center, radius, drooping(m_droop), m_inward, std::clamp(0.8 - radius / palmLength(), 0.1, 0.8));
        grasp.awkwardness = 3 * (radius - std::min(size.x, size.z) / 2);
        return grasp;
    }

private:
    double palmLength() const { return m_player.size * m_player.rig->palmLength; }
    Vec3 drooping(double angle) const { return m_ahead * std::cos(angle) - unitY * std::sin(angle); }

    Grasp at(const Vec3& center, double radius, const Vec3& fingers, const Vec3& palm, double curl) const {
        const Quat rotation = handFrame(m_side, fingers, palm);
        const Vec3 toCenter(-signOfSide(m_side) * (m_player.size * m_player.rig->palmDepth + radius),
                            -0.9 * palmLength(), 0);
        const Transform wrist{center - rotation * toCenter, rotation};
        return {{m_item.thing, wrist.rigidInverse() * m_item.frame, yawRotation(-m_heading) * rotation, curl},
                {{m_side, wrist}}};
    }

    const Item& m_item;
    const Player& m_player;
    const Stance& m_root;
    std::size_t m_side;
    double m_heading;
    Vec3 m_ahead;
    Vec3 m_inward;
    double m_loftiness;
    double m_droop;
};

} // namespace

Item Item::of(Graph& graph, Uid thing, const Transform& frame) {
    const Likeness& likeness = likenessOf(graph, thing);
    const Vec3 scale = restingFrameOf(graph, thing).scale;
    Item item{thing, frame};
    item.box.add(likeness.model->bounds, Transform{.scale = scale}.matrix());
    const bool hasOwnShape = isImported(likeness.asset) && likeness.model->triangleCount() > 0 &&
                             likeness.model->triangleCount() <= limits::setTriangles;
    item.bulk.add(hasOwnShape ? bulkOf(graph, likeness.model) : likeness.model->bounds,
                  Transform{.scale = scale}.matrix());
    for (const ElementPtr& grip : childrenOf(graph, thing, kinds::grip)) {
        const std::optional<Vec3> euler = grip->get(prop::fittingEuler);
        item.grips.push_back({euler ? Style::Fixed : Style::Round, grip->value(prop::fittingPosition) * scale, 0.012,
                              Vec3(0), fromEulerDegrees(euler.value_or(Vec3(0)))});
    }
    if (const Furnishing* builtin = furnishingOf(likeness.asset.get()); builtin && item.grips.empty()) {
        const Vec3 stretch = scale * likeness.model->bounds.size() / builtin->size;
        for (Grip grip : gripsOfBuiltin(builtin->name)) {
            grip.position *= stretch;
            grip.radius *= std::abs(stretch.z);
            item.grips.push_back(grip);
        }
    }
    return item;
}

std::pair<Transform, Vec3> Item::levelled(const Bounds& part) const {
    const Vec3 front = frame.rotation * unitZ;
    const Quat level = yawRotation(yawOf(std::abs(front.y) < 0.9 ? front : frame.rotation * unitY));
    Bounds bounds;
    bounds.add(part, Transform{Vec3(0), glm::conjugate(level) * frame.rotation}.matrix());
    return {{frame.position + level * (horizontal(bounds.center()) + unitY * bounds.min.y), level}, bounds.size()};
}

Vec3 Item::focus() const {
    return frame.apply(grips.empty() ? bulk.center() : grips.back().position);
}

double Item::loftinessFor(const Player& player, const Stance& root) const {
    const double shoulder = player.frameAt(root).apply(shoulderIn(*player.rig, 0, {}, {})).y;
    return saturate((focus().y - shoulder) / (0.5 * player.arm()));
}

bool Item::needsBothHands(const Player& player, bool mustManage) const {
    const Vec3 size = levelBox().second;
    const double palm = player.size * player.rig->palmLength;
    // A model can never put its own sword down, and so gets an arm round more.
    const bool isArmed = player.rig->weapons[0] || player.rig->weapons[1];
    const double span = isArmed ? 0.45 : (mustManage ? std::max(2.8 * palm, 0.22) : 1.35 * palm);
    const bool isFlat = size.y < 0.7 * palm && std::max(size.x, size.z) < 0.75 * player.arm();
    // As a cat is, though it is narrow.
    const bool isUnwieldy = !mustManage && size.y > 2 * palm && std::max(size.x, size.z) > 3 * palm;
    return grips.empty() && !isFlat && (std::min(size.x, size.z) > span || isUnwieldy);
}

Grasp graspOf(const Item& item, const Player& player, const Stance& root, std::size_t side, bool isShared) {
    const Grasper grasper(item, player, root, side);
    std::optional<Grasp> best;
    for (const Grip& grip : item.grips) {
        if (std::optional<Grasp> grasp = grasper.byGrip(grip, isShared)) {
            const bool isSecondBest = grip.style == Style::Round && item.grips.front().style == Style::Handle;
            grasp->awkwardness += isSecondBest ? 0.35 : 0;
            best = best && best->awkwardness <= grasp->awkwardness ? best : grasp;
        }
    }
    return withBox(best ? *best : grasper.byShape(), item);
}

Grasp graspWithBothHands(const Item& item, const Player& player, const Stance& root, bool isShared) {
    const auto [frame, size] = item.levelled(item.bulk);
    const Vec3 facing = glm::conjugate(frame.rotation) * root.forward();
    const Vec3 ownAhead = nearestAxis(facing);
    const Vec3 ahead = frame.rotation * ownAhead;
    const Vec3 left = sideways(ahead);
    const double depth = extentAlong(size, ownAhead);
    const double halfWidth = extentAlong(size, sideways(ownAhead));
    const double palm = player.size * player.rig->palmLength;
    const double above = frame.position.y - root.position.y;
    const double droop = above + size.y / 2 < 0.7 * player.leg() ? 0.7 : 0.25 - 0.75 * item.loftinessFor(player, root);
    const double height =
        std::clamp(0.55 * player.height() - above, 0.4 * size.y, 0.7 * size.y) - (isShared ? 0.2 * size.y : 0);
    const Vec3 center = frame.position + unitY * height - ahead * std::max(depth - 0.9 * palm, 0.35 * depth);
    const Vec3 fingers = ahead * std::cos(droop) - unitY * std::sin(droop);

    // What is long is best taken across the body, if the arms go that wide.
    const double overhang = depth < 0.6 * player.arm() ? std::max(depth - 1.5 * halfWidth, 0.0) : 0;
    Grasp grasp{.awkwardness = 2.5 * angleBetween(facing, ownAhead) + 0.8 * halfWidth + 2 * overhang};
    for (const std::size_t side : {1U, 0U}) {
        const Vec3 outward = left * signOfSide(side);
        grasp.goals.push_back(
            {side,
             {center + outward * (halfWidth + player.size * player.rig->palmDepth) - fingers * (0.7 * palm),
              handFrame(side, fingers, -outward)}});
    }
    const Transform toRight = grasp.goals[0].wrist.rigidInverse();
    grasp.held = {.item = item.thing,
                  .inHand = toRight * item.frame,
                  .tilt = yawRotation(-yawOf(ahead)) * grasp.goals[0].wrist.rotation,
                  .curl = 0.06,
                  .leftWrist = toRight * grasp.goals[1].wrist};
    return withBox(grasp, item);
}

double handHeadingFor(const Player& player, const Stance& root, std::size_t side, const Vec3& point) {
    // The forearm comes in from an elbow that is out beside the shoulder.
    const Vec3 elbow =
        player.frameAt(root).apply(player.rig->standing.position(player.rig->arms[side].upper) * Vec3(1.3, 1, 0) -
                                   unitZ * (0.15 * player.rig->armLength));
    return yawOf(point - elbow);
}

std::vector<WristGoal> wristsHolding(const Held& held, std::size_t side, const Transform& wrist) {
    std::vector<WristGoal> goals{{side, wrist}};
    if (held.leftWrist) {
        goals.push_back({0, wrist * *held.leftWrist});
    }
    return goals;
}

} // namespace hitmark
