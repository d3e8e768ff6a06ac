#include "stage/features/set/set.h"

#include "base/numbers.h"
#include "builtin/builtin_models.h"
#include "stage/compiler/actors.h"
#include "stage/features/action/written_actions.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/place/place.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

bool findWhetherOfSet(Graph& graph, const Uid& actor) {
    if (const Uid wall = holderOf(graph, actor)) {
        return isOfSet(graph, wall);
    }
    const Element& element = attributesOf(graph, actor);
    if (!element.kind->has(prop::inSet)) {
        return false;
    }
    if (const std::optional<bool> written = element.get(prop::inSet); written || element.kind != kinds::actor) {
        return written.value_or(true);
    }
    const Furnishing* furnishing = furnishingOf(likenessOf(graph, actor).asset.get());
    return furnishing ? !furnishing->isHandProp : bearsAnAction(graph, actor);
}

std::vector<Uid> listSet(Graph& graph, const WholeScene& /*key*/) {
    std::vector<Uid> members;
    for (const Listing& listing : rosterOf(graph)) {
        if (listing.actorCount > 0 && isOfSet(graph, listing.element)) {
            members.push_back(listing.element);
        }
    }
    return members;
}

bool findWhetherSet(Graph& graph, const WholeScene& /*key*/) {
    return !graph.get<listSet>().empty();
}

std::shared_ptr<const Solid> buildSolid(Graph& /*graph*/, const ModelPtr& model) {
    return makeSolid(*model);
}

std::optional<SetPiece> findPiece(Graph& graph, const Uid& actor) {
    ModelPtr model = likenessOf(graph, actor).model;
    Transform frame = restingFrameOf(graph, actor);
    const bool isDoor = kindsIn(graph, actor).front() == kinds::door;
    // A doorway counts as open, but a leaf that stands out into the room is in the way.
    if (const std::optional<Transform> leaf = isDoor ? openLeafOf(graph, actor) : std::nullopt; isDoor) {
        model = leaf ? builtinModel("box") : nullptr;
        frame = frame * leaf.value_or(Transform());
    }
    if (!model || model->triangleCount() == 0 || std::abs(frame.scale.x * frame.scale.y * frame.scale.z) < 1e-18) {
        return std::nullopt;
    }
    SetPiece piece(actor, solidOf(graph, model), frame.matrix());
    piece.moves = isDoor || !isStill(graph, actor);
    return piece;
}

Ground buildGround(Graph& graph, const WholeScene& /*key*/) {
    std::vector<SetPiece> pieces;
    std::size_t triangles = 0;
    for (const Uid actor : graph.get<listSet>()) {
        const ModelPtr& model = likenessOf(graph, actor).model;
        triangles += model ? model->triangleCount() : 0;
        if (triangles > limits::setTriangles) {
            graph.report(errorAt(attributesOf(graph, actor), "too-large",
                                 limits::tooMany(limits::setTriangles, "triangles in the set")));
            break;
        }
        if (const std::optional<SetPiece>& piece = graph.get<findPiece>(actor)) {
            pieces.push_back(*piece);
        }
    }
    return Ground(graph.input<Ground>().level(), std::move(pieces));
}

ModelPtr buildFurnishing(Graph& /*graph*/, const std::pair<const Furnishing*, std::array<double, 3>>& key) {
    const auto& [x, y, z] = key.second;
    return std::make_shared<const Model>(key.first->ofSize({x, y, z}));
}

void shapeFurnishing(ThingCompiler& thing, Figure& figure) {
    const Element& element = thing.element();
    const std::optional<Vec3> size =
        element.kind->has(prop::furnitureSize) ? element.get(prop::furnitureSize) : std::nullopt;
    if (!size) {
        return;
    }
    if (const Furnishing* furnishing = furnishingOf(figure.likeness.asset.get())) {
        figure.likeness.model = thing.graph().get<buildFurnishing>({furnishing, {size->x, size->y, size->z}});
        figure.middle = figure.likeness.model->bounds.center();
    } else {
        thing.report(warningAt(
            element, "unused-size",
            fmt::format("only built-in furniture takes a size, so that of '{}' is ignored; use scale", thing.id())));
    }
}

struct SetPart final : Part {
    std::optional<Vec3> start; ///< Where one that moves is taken to start.

    Traits traits() const override { return {.isSolid = true}; }

    void check(StageView& view) const override {
        const double miss = start ? glm::distance(*start, view.at(0).worldOf(view.index()).position) : 0;
        if (miss > 0.02) {
            view.report(
                warningAt(attributesOf(view.graph(), view.self().element), "set-start",
                          fmt::format("routes and feet see '{}' {:.2f} m from where it starts; give it a first key or "
                                      "mark there with a plain time, or set=\"false\"",
                                      view.self().id, miss)));
        }
    }
};

PartPtr compileSetPart(ThingCompiler& thing) {
    if (!isOfSet(thing.graph(), thing.uid())) {
        return nullptr;
    }
    SetPart part;
    if (!isStill(thing.graph(), thing.uid())) {
        part.start = restingFrameOf(thing.graph(), thing.uid()).position;
    }
    return std::make_shared<const SetPart>(part);
}

} // namespace

constinit const Feature features::set{
    .appliesToEveryActor = true,
    .shape = shapeFurnishing,
    .compile = compileSetPart,
};

bool isOfSet(Graph& graph, Uid actor) {
    return graph.get<findWhetherOfSet>(actor);
}

std::shared_ptr<const Solid> makeSolid(const Model& model) {
    const std::vector<Vec3> vertices = model.posedVertices(model.skeleton.modelMatrices(model.skeleton.restPose()));
    std::vector<std::uint32_t> indices;
    indices.reserve(3 * model.triangleCount());
    std::uint32_t first = 0;
    for (const Mesh& mesh : model.meshes) {
        std::ranges::transform(mesh.indices, std::back_inserter(indices),
                               [&](std::uint32_t index) { return first + index; });
        first += static_cast<std::uint32_t>(mesh.vertices.size());
    }
    return std::make_shared<const Solid>(std::vector<glm::vec3>(vertices.begin(), vertices.end()), std::move(indices));
}

const std::shared_ptr<const Solid>& solidOf(Graph& graph, const ModelPtr& model) {
    return graph.get<buildSolid>(model);
}

bool hasSet(Graph& graph) {
    return graph.get<findWhetherSet>();
}

const Ground& groundOf(Graph& graph) {
    return graph.get<buildGround>();
}

bool isOfSet(const StageActor& actor) {
    return actor.part<SetPart>() != nullptr;
}

bool isFixture(const StageActor& actor) {
    const auto* part = actor.part<SetPart>();
    return part && !part->start;
}

const Furnishing* furnishingOf(const Asset* asset) {
    return asset && asset->isBuiltin ? furnishingNamed(asset->id) : nullptr;
}

} // namespace hitmark
