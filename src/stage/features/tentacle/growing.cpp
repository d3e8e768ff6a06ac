#include "stage/features/tentacle/growing.h"

#include "base/text.h"
#include "rig/procedural/tentacle.h"
#include "stage/features/tentacle/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// All that a generated tentacle's bones and skin depend on.
struct TentacleRecipe {
    std::string id;
    std::size_t count = 0;
    double length = 0;
    double radius = 0;
    std::string parent;
    std::array<double, 3> position{};
    std::array<double, 3> euler{};

    auto operator<=>(const TentacleRecipe&) const = default;
};

struct GrownModel {
    /// To be reported for each actor that asked, after its id.
    struct Problem {
        std::size_t recipe = 0;
        std::string code;
        std::string predicate;
    };

    ModelPtr model;
    std::vector<Problem> problems;
};

TentacleRecipe recipeOf(const Element& tentacle) {
    const Vec3 position = tentacle.value(prop::rootPosition);
    const Vec3 euler = tentacle.value(prop::rootEuler);
    return {.id = tentacle.id(),
            .count = static_cast<std::size_t>(tentacle.value(prop::count)),
            .length = tentacle.value(prop::length),
            .radius = tentacle.value(prop::radius),
            .parent = tentacle.value(prop::parent),
            .position = {position.x, position.y, position.z},
            .euler = {euler.x, euler.y, euler.z}};
}

GrownModel growModel(Graph& /*graph*/, const std::pair<ModelPtr, std::vector<TentacleRecipe>>& key) {
    const auto& [base, recipes] = key;
    const auto vectorOf = [](const std::array<double, 3>& numbers) { return Vec3(numbers[0], numbers[1], numbers[2]); };
    Model model = base ? *base : Model();
    std::vector<GrownModel::Problem> problems;
    for (std::size_t i = 0; i < recipes.size(); ++i) {
        const TentacleRecipe& recipe = recipes[i];
        const BoneIndex parent = model.skeleton.find(recipe.parent);
        if (parent == noBone && !recipe.parent.empty()) {
            problems.push_back(
                {i, "unknown-bone",
                 fmt::format("has no bone '{}'{}", recipe.parent, suggestion(recipe.parent, model.skeleton.names()))});
        }
        if (model.skeleton.find(recipe.id + "_1") != noBone) {
            problems.push_back({i, "duplicate-id", fmt::format("already has a bone '{}_1'", recipe.id)});
        } else if (model.skeleton.size() + recipe.count > maxBones) {
            problems.push_back({i, "bad-value", fmt::format("would have more than {} bones", maxBones)});
        } else {
            growTentacle(model, {recipe.id,
                                 recipe.count,
                                 recipe.length,
                                 recipe.radius,
                                 parent,
                                 {vectorOf(recipe.position), fromEulerDegrees(vectorOf(recipe.euler))}});
        }
    }
    model.measure();
    return {std::make_shared<const Model>(std::move(model)), std::move(problems)};
}

} // namespace

bool isGenerated(const Element& tentacle) {
    return !tentacle.has(prop::root) && !tentacle.has(prop::lastBone);
}

void growTentacles(ThingCompiler& thing, Figure& figure) {
    std::vector<const Element*> generated;
    std::vector<TentacleRecipe> recipes;
    for (const ElementPtr& tentacle : thing.children(kinds::tentacle)) {
        if (isGenerated(*tentacle) && !tentacle->id().empty()) {
            generated.push_back(tentacle.get());
            recipes.push_back(recipeOf(*tentacle));
        }
    }
    if (recipes.empty()) {
        return;
    }
    const GrownModel& grown = thing.graph().get<growModel>({figure.likeness.model, std::move(recipes)});
    figure.likeness.model = grown.model;
    for (const GrownModel::Problem& problem : grown.problems) {
        thing.report(
            errorAt(*generated[problem.recipe], problem.code, fmt::format("'{}' {}", thing.id(), problem.predicate)));
    }
}

} // namespace hitmark
