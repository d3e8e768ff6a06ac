#include "stage/review/seat_review.h"

#include "base/numbers.h"
#include "stage/evaluate.h"
#include "stage/features/action/action.h"
#include "stage/features/action/schema.h"
#include "stage/features/actor/schema.h"
#include "stage/features/place/place.h"

namespace hitmark {

namespace {

/// What it last set about sitting on, if it has yet to walk away from that.
std::optional<std::size_t> seatInUse(const StageActor& actor, double time) {
    // It leans and shuffles for this long on each side of being seated.
    constexpr double margin = 1;
    const Deed* last = nullptr;
    for (const Deed& deed : deedsOf(actor)) {
        if (deed.kind == kinds::sit && deed.span.start <= time && (!last || deed.span.start > last->span.start)) {
            last = &deed;
        }
    }
    const bool isInUse =
        last && (time <= last->span.end || isSeatedAt(actor, time) || isSeatedAt(actor, time - margin));
    return isInUse ? std::optional(last->with) : std::nullopt;
}

/// What stands just in front of the seat, and higher.
std::optional<std::size_t> tableBefore(const Stage& stage, std::size_t seat) {
    const Transform chair = Evaluator(stage, 0).worldOf(seat);
    const Vec3 above = chair.position + chair.rotation * Vec3(0, 1.2, 0.6);
    const std::optional<Ground::Hit> hit = stage.ground.hitBy({above, -unitY}, 0.65);
    return hit ? stage.indexOf(hit->owner) : std::nullopt;
}

} // namespace

double sittingRoomAt(double sideLength) {
    return sideLength < 1.15 ? 0.48 : 0.3;
}

std::optional<CrampedSeat> crampedSeatAt(const Stage& stage, const SetContact& contact) {
    const StageActor& sitter = stage.actors[contact.actor];
    const std::optional<std::size_t> seat = seatInUse(sitter, contact.time);
    const std::optional<std::size_t> piece = seat == contact.piece ? tableBefore(stage, contact.piece) : contact.piece;
    if (!seat || !piece || seat == piece || stage.actors[*seat].kind != kinds::actor ||
        !stage.actors[*seat].isFixed() || stage.actors[*piece].kind != kinds::actor || isUnder(stage, *piece, *seat)) {
        return std::nullopt;
    }
    Evaluator evaluator(stage, contact.time);
    const Transform chair = evaluator.worldOf(*seat);
    const Transform table = evaluator.worldOf(*piece);
    const Bounds& top = required(stage.actors[*piece].model).bounds;
    const Vec3 forward = unitOr(horizontal(chair.rotation * unitZ), unitZ);
    const auto isUnderTop = [&](double ahead) {
        const Vec3 point = table.unapply(chair.position + forward * ahead);
        return point.x >= top.min.x && point.x <= top.max.x && point.z >= top.min.z && point.z <= top.max.z;
    };
    const Vec3 inward = glm::abs(glm::conjugate(table.rotation) * forward);
    const Vec3 size = glm::abs(top.size() * table.scale);
    // A child needs as much as a man, to climb up.
    const double wanted = sittingRoomAt(inward.x > inward.z ? size.z : size.x) *
                          std::clamp(required(playerOf(sitter)).height() / 1.78, 1.0, 3.0);
    for (int centimetres = -60; centimetres < 100 * wanted; ++centimetres) {
        if (isUnderTop(centimetres / 100.0)) {
            const Transform base = baseFrameOf(evaluator, *seat);
            const Vec3 pulled = chair.position - forward * std::max(wanted - centimetres / 100.0, 0.1);
            return CrampedSeat{*seat, *piece, base.unapply(pulled) - base.unapply(chair.position)};
        }
    }
    return std::nullopt;
}

Fix fixFor(const CrampedSeat& cramped, const Element& seat) {
    return {"Pull it out",
            {{seat.uid, std::string(prop::position.name),
              formatValue(roundTo(seat.value(prop::position) + cramped.pull, 3))}}};
}

} // namespace hitmark
