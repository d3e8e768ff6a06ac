#include "stage/features/move/move.h"

#include "stage/compiler/actors.h"
#include "stage/features/frame/frame.h"
#include "stage/features/frame/subject.h"
#include "stage/features/move/schema.h"
#include "stage/features/set/set.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark {

namespace {

constexpr double usualMoveSeconds = 3;

/// For a camera that has no subject: as deep as the person nearest the middle of its picture, or else as the set.
Vec3 pivotAhead(StageView& view, Evaluator& evaluator) {
    constexpr double farthest = 10;
    const Transform camera = evaluator.worldOf(view.index(), Pass::Posed);
    const Ray axis{camera.position, camera.rotation * -unitZ};
    const std::optional<Ground::Hit> hit = groundOf(view.graph()).hitBy(axis, farthest);
    double depth = hit ? hit->distance : farthest / 2;
    double leastAngle = 0.4;
    for (std::size_t other = 0; other < actorKeysOf(view.graph()).size(); ++other) {
        if (kindOfActor(view.graph(), other) != kinds::actor || !isPerson(view.actor(other))) {
            continue;
        }
        const Vec3 sight = evaluator.middleOf({other}) - axis.origin;
        if (const double angle = angleBetween(sight, axis.direction); angle < leastAngle) {
            leastAngle = angle;
            depth = glm::dot(sight, axis.direction);
        }
    }
    return axis.at(depth);
}

struct CameraMoves final : Part {
    std::vector<CameraMove> moves;
    bool hasPivots = false;

    Traits traits() const override { return {.moves = true, .shifts = true}; }
    /// Before any framing, which takes them into account.
    std::vector<Moment> events() const override { return {{Moment::Phase::Final, -1}}; }

    PartPtr solve(std::size_t /*event*/, StageView& view) const override {
        CameraMoves part = *this;
        for (CameraMove& move : part.moves) {
            Evaluator evaluator = view.at(move.span.end);
            const std::optional<Anchor> subject = subjectOfCamera(view.self(), move.span.end);
            move.pivot = subject ? pointOfInterest(evaluator, *subject) : pivotAhead(view, evaluator);
            if (const FramedCast* cast = framedCastOf(view.self()); cast && cast->with) {
                move.pivot = (move.pivot + pointOfInterest(evaluator, {*cast->with})) / 2.0;
            }
        }
        part.hasPivots = true;
        return std::make_shared<const CameraMoves>(std::move(part));
    }

    /// It turns as it goes, so that the pivot keeps its place in the picture.
    void place(const LayerInput& input, Placement& placement) const override {
        for (std::size_t i = 0; hasPivots && i < moves.size() && input.time > moves[i].span.start; ++i) {
            const Vec3 position = placement.parent.apply(placement.local.position);
            const Vec3 before = position - moves[i].pivot;
            const Vec3 after = moves[i].moved(before, input.time);
            const Quat turn = facing(unitOr(after, unitZ)) * glm::conjugate(facing(unitOr(before, unitZ)));
            placement.parent = Transform{moves[i].pivot + after, turn} * Transform{-position} * placement.parent;
        }
    }
};

PartPtr compileMoves(ThingCompiler& thing) {
    CameraMoves part;
    for (const ElementPtr& element : thing.children(kinds::cameraMove)) {
        if (const std::optional<TimeSpan> span = thing.spanOf(*element, usualMoveSeconds)) {
            part.moves.push_back({*span, element->value(prop::push), glm::radians(element->value(prop::orbit)),
                                  element->value(prop::crane)});
        }
    }
    std::ranges::stable_sort(part.moves, {}, [](const CameraMove& move) { return move.span.start; });
    return std::make_shared<const CameraMoves>(std::move(part));
}

} // namespace

constinit const Feature features::move{
    .kinds = {kinds::cameraMove},
    .compile = compileMoves,
};

double CameraMove::progressAt(double time) const {
    return easeInOut((time - span.start) / std::max(span.end - span.start, 1e-9));
}

Vec3 CameraMove::moved(const Vec3& offset, double time) const {
    const double progress = progressAt(time);
    return yawRotation(orbit * progress) * offset / std::pow(push, progress) + unitY * (crane * progress);
}

std::span<const CameraMove> cameraMovesOf(const StageActor& camera) {
    const auto* part = camera.part<CameraMoves>();
    return part ? part->moves : std::span<const CameraMove>();
}

Vec3 afterMoves(std::span<const CameraMove> moves, Vec3 position, double time) {
    for (const CameraMove& move : moves) {
        position = time > move.span.start ? move.pivot + move.moved(position - move.pivot, time) : position;
    }
    return position;
}

Vec3 offsetAfterMoves(std::span<const CameraMove> moves, Vec3 offset, double time) {
    for (const CameraMove& move : moves) {
        offset = move.moved(offset, time);
    }
    return offset;
}

std::string labelOfMove(const Element& move) {
    std::vector<std::string_view> parts;
    if (const double push = move.value(prop::push); push != 1) {
        parts.emplace_back(push > 1 ? "push in" : "pull out");
    }
    if (move.value(prop::orbit) != 0) {
        parts.emplace_back("orbit");
    }
    if (const double crane = move.value(prop::crane); crane != 0) {
        parts.emplace_back(crane > 0 ? "crane up" : "crane down");
    }
    return parts.empty() ? "move" : fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace hitmark
