#include "stage/features/person/person.h"

#include "base/numbers.h"
#include "base/seeded.h"
#include "base/text.h"
#include "builtin/people/face_shapes.h"
#include "builtin/people/person.h"
#include "stage/compiler/thing_compiler.h"
#include "stage/evaluate.h"
#include "stage/features/actor/schema.h"
#include "stage/features/keys/keys.h"
#include "stage/features/model/assets.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// Outside these, a built-in person keeps the proportions of the nearer, and is scaled.
constexpr double shortestPerson = 0.8;
constexpr double tallestPerson = 2.3;

constexpr std::array<const PropertyInfo*, 6> personOnly{&prop::build,     &prop::skin,      &prop::hair,
                                                        &prop::hairColor, &prop::legsColor, &prop::expression};

AssetPtr resizeAsset(Graph& /*graph*/, const std::pair<AssetPtr, double>& key) {
    const auto& [whole, factor] = key;
    Asset asset = *whole;
    const auto model = std::make_shared<Model>(*whole->model);
    if (!whole->clips.empty()) {
        model->animations = whole->clips.front()->model().animations;
    }
    model->place(noRotation, factor);
    asset.model = model;
    for (std::vector<ClipPtr>* clips : {&asset.clips, &asset.builtinClips}) {
        for (ClipPtr& clip : *clips) {
            clip = std::make_shared<const Clip>(clip->on(model));
        }
    }
    return std::make_shared<const Asset>(std::move(asset));
}

AssetPtr shapePerson(Graph& graph, const Person& person) {
    return buildVariant(graph, std::string(personNames[static_cast<std::size_t>(person.kind)]),
                        std::make_shared<const Model>(makePerson(person)));
}

/// Its clips keep the model that they were made on, whose bones are the same.
AssetPtr dressPerson(Graph& /*graph*/, const std::tuple<AssetPtr, Person, double>& key) {
    const auto& [shaped, person, unit] = key;
    Asset asset = *shaped;
    Model model = personBody(person);
    model.place(asset.upright, unit);
    asset.model = std::make_shared<const Model>(std::move(model));
    return std::make_shared<const Asset>(std::move(asset));
}

AssetPtr personAsset(Graph& graph, const AssetPtr& asset, const Element& actor) {
    const Person usual = required(Person::named(asset->id));
    Person shape = usual;
    shape.height = std::clamp(actor.get(prop::stature).value_or(usual.height), shortestPerson, tallestPerson);
    shape.build = actor.value(prop::build);
    const AssetPtr shaped = shape == usual ? asset : graph.get<shapePerson>(shape);

    Person dressed = shape;
    if (const std::optional<Vec3> style = componentsOf(actor, prop::hair)) {
        dressed.hair = static_cast<HairStyle>(style->x);
    }
    for (const auto& [property, channels] : {std::pair(&prop::skin, &dressed.skin),
                                             {&prop::hairColor, &dressed.hairColor},
                                             {&prop::legsColor, &dressed.legsColor}}) {
        if (const std::optional<Vec3> color = actor.get(*property)) {
            *channels = {color->r, color->g, color->b};
        }
    }
    return dressed == shape ? shaped : graph.get<dressPerson>({shaped, dressed, shaped->unit});
}

struct FacePart final : Part {
    /// Of each expression, from 0 to 1.
    std::vector<VectorTrack> shares;
    std::uint64_t seed = 0;

    Traits traits() const override { return {}; }

    void animate(const LayerInput& input, Pose& /*pose*/, ActorFrame& frame) const override {
        FaceWeights weights{};
        for (std::size_t i = 0; i < shares.size(); ++i) {
            const double share = saturate(shares[i].at(input.time).x);
            for (std::size_t morph = 0; morph < weights.size(); ++morph) {
                weights[morph] += share * expressionWeights[i][morph];
            }
        }
        // The lids shut all the way, from wherever the expression has them.
        const double blink = blinkAt(seed, input.time);
        weights[FaceMorph::Blink] = glm::mix(weights[FaceMorph::Blink], 1.0, blink);
        weights[FaceMorph::Wide] *= 1 - blink;
        weights[FaceMorph::Squint] *= 1 - blink;
        std::ranges::transform(frame.morphWeights, weights, frame.morphWeights.begin(), std::plus());
    }
};

PartPtr compileFace(ThingCompiler& thing) {
    const Element& element = thing.element();
    if (thing.kind() != kinds::actor) {
        return nullptr;
    }
    const VectorTrack chosen = numberTrack(thing, element, prop::expression);
    if (const AssetPtr& asset = thing.likeness().asset; !asset || !asset->isPerson()) {
        const auto isSet = [&](const PropertyInfo* property) {
            return element.text(property->name) ||
                   (property == &prop::expression &&
                    std::ranges::any_of(chosen.keys(), [](const VectorKey& key) { return key.value.x > 0; }));
        };
        if (const auto* const unused = std::ranges::find_if(personOnly, isSet); asset && unused != personOnly.end()) {
            thing.report(warningAt(element, "unused-look",
                                   fmt::format("only man, woman and child take '{}', so that of '{}' is ignored",
                                               (*unused)->name, thing.id())));
        }
        return nullptr;
    }
    FacePart face;
    face.seed = mannerSeedOf(element);
    for (std::size_t i = 0; i < expressionWeights.size(); ++i) {
        std::vector<VectorKey> keys;
        for (const VectorKey& key : chosen.keys()) {
            // Level handles, so that the shares always add up to one.
            const double share = key.value.x == static_cast<double>(i) ? 1 : 0;
            keys.push_back(
                {key.time, unitX * share, key.ease == Ease::Smooth ? Ease::Bezier : key.ease, Vec3(0), Vec3(0)});
        }
        face.shares.emplace_back(std::move(keys));
    }
    return std::make_shared<const FacePart>(std::move(face));
}

Inspection inspectPerson(const Stage& /*stage*/, const StageActor* actor, const Element& element) {
    Inspection inspection;
    const Asset* asset = actor ? actor->asset.get() : nullptr;
    if (asset && asset->isPerson()) {
        const Person usual = required(Person::named(asset->id));
        const auto textOf = [](const std::array<double, 3>& color) {
            return formatValue(Vec3(color[0], color[1], color[2]));
        };
        inspection.solved = {{&prop::stature, formatNumber(usual.height)},
                             {&prop::hair, formatComponents(prop::hair, unitX * static_cast<double>(usual.hair))},
                             {&prop::skin, textOf(usual.skin)},
                             {&prop::hairColor, textOf(usual.hairColor)},
                             {&prop::legsColor, textOf(usual.legsColor)}};
        inspection.unused = {&prop::shape};
    } else {
        std::ranges::copy_if(personOnly, std::back_inserter(inspection.unused),
                             [&](const PropertyInfo* property) { return !element.text(property->name); });
        if (asset) {
            inspection.solved = {{&prop::stature, formatNumber(roundTo(asset->model->bounds.size().y, 2))}};
        } else {
            inspection.unused.push_back(&prop::stature);
        }
    }
    if (!actor || !actor->skeleton().isHumanoid) {
        inspection.unused.push_back(&prop::mannerSeed);
    }
    return inspection;
}

} // namespace

constinit const Feature features::person{
    .appliesToEveryActor = true,
    .compile = compileFace,
    .inspect = inspectPerson,
};

AssetPtr fittedAsset(Graph& graph, const AssetPtr& asset, const Element& actor) {
    if (actor.kind != kinds::actor) {
        return asset;
    }
    AssetPtr fitted = asset->isPerson() ? personAsset(graph, asset, actor) : asset;
    const std::optional<double> wanted = actor.get(prop::stature);
    if (!wanted) {
        return fitted;
    }
    if (*wanted >= 30 && asset->model->skeleton.isHumanoid) {
        graph.report(warningAt(actor, "odd-height",
                               fmt::format("'{}' is {:g} m tall; 'height' is in metres", actor.id(), *wanted)));
    }
    // A person's hair does not count, and nor does what is hidden.
    const double present = asset->isPerson() ? std::clamp(*wanted, shortestPerson, tallestPerson) * asset->unit
                                             : withHiddenNodes(graph, asset, actor)->model->bounds.size().y;
    if (present < 1e-9) {
        graph.report(warningAt(actor, "unused-size",
                               fmt::format("model '{}' is flat, so it cannot be given a height", asset->id)));
    }
    return present < 1e-9 || present == *wanted ? fitted : graph.get<resizeAsset>({fitted, *wanted / present});
}

AssetPtr assetForCrowd(Graph& graph, const AssetPtr& asset) {
    if (!asset || !asset->isPerson()) {
        return asset;
    }
    Person simple = required(Person::named(asset->id));
    simple.isSimple = true;
    return graph.get<shapePerson>(simple);
}

double blinkAt(std::uint64_t seed, double time) {
    constexpr double period = 3.8;
    constexpr double closing = 0.07;
    constexpr double opening = 0.14;
    const double slot = std::floor(std::max(time, 0.0) / period);
    const double since = time - period * (slot + 0.15 + 0.7 * seeded(seed, static_cast<std::uint64_t>(slot), 1));
    return easeInOut(since / closing) - easeInOut((since - closing - 0.045) / opening);
}

std::uint64_t mannerSeedOf(const Element& actor) {
    std::uint64_t seed = 0;
    for (const char letter : actor.id()) {
        seed = static_cast<std::uint64_t>(seeded(seed, static_cast<unsigned char>(letter), 0) * 0x1p32);
    }
    return static_cast<std::uint64_t>(actor.get(prop::mannerSeed).value_or(static_cast<double>(seed)));
}

} // namespace hitmark
