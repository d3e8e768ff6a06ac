#include "stage/compiler/thing_compiler.h"

#include "base/text.h"
#include "stage/features/actor/schema.h"
#include "stage/features/model/assets.h"
#include "stage/features/registry.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

struct PartKey {
    Uid element = 0;
    std::size_t member = 0;
    const Feature* feature = nullptr;

    auto operator<=>(const PartKey&) const = default;
};

void reportMissingModel(Graph& graph, Uid actor, const Element& where) {
    if (!attributesOf(graph, actor).has(prop::model)) {
        graph.report(errorAt(where, "no-model",
                             fmt::format("'{}' has no model, so it has no bones or clips", idOf(graph, actor))));
    }
}

BoneIndex requireBoneOf(Graph& graph, Uid actor, const Likeness& likeness, const std::string& name,
                        const Element& where) {
    if (!likeness.model) {
        reportMissingModel(graph, actor, where);
        return noBone;
    }
    if (const BoneIndex bone = likeness.skeleton().find(name); bone != noBone) {
        return bone;
    }
    // So that a part can be recast.
    if (const BoneIndex bone = likeness.skeleton().part(name); bone != noBone) {
        return bone;
    }
    const std::string owner =
        likeness.asset ? fmt::format("model '{}'", likeness.asset->id) : fmt::format("'{}'", idOf(graph, actor));
    return boneOrError(likeness.skeleton(), name, owner, where, graph.problems());
}

std::vector<const Feature*> findFeatures(Graph& graph, const Uid& thing) {
    const std::vector<Kind>& held = kindsIn(graph, thing);
    const bool isActor = isKindOf(held.front(), kinds::actor);
    std::vector<const Feature*> found;
    for (const Feature* feature : allFeatures()) {
        if ((isActor && feature->appliesToEveryActor) ||
            std::ranges::find_first_of(held, feature->kinds) != held.end() ||
            (isActor && feature->alsoAppliesTo && feature->alsoAppliesTo(graph, thing))) {
            found.push_back(feature);
        }
    }
    return found;
}

CompiledPartPtr compilePart(Graph& graph, const PartKey& key) {
    ThingCompiler thing(graph, {key.element, key.member});
    PartPtr part = key.feature->compile(thing);
    if (key.member > 0) {
        // The first member speaks for the element.
        graph.problems().clear();
    }
    return std::make_shared<const CompiledPart>(thing.finish(*key.feature, std::move(part)));
}

std::vector<CompiledPartPtr> gatherParts(Graph& graph, const ThingKey& key) {
    std::vector<CompiledPartPtr> parts;
    for (const Feature* feature : featuresOf(graph, key.element)) {
        if (feature->compile) {
            parts.push_back(graph.get<compilePart>({key.element, key.member, feature}));
        }
    }
    return parts;
}

} // namespace

const std::vector<const Feature*>& featuresOf(Graph& graph, Uid thing) {
    return graph.get<findFeatures>(thing);
}

const Part* partOf(Graph& graph, const Feature& feature, Uid thing) {
    HITMARK_ASSERT(feature.compile);
    if (std::ranges::count(featuresOf(graph, thing), &feature) == 0) {
        return nullptr;
    }
    return graph.get<compilePart>({thing, 0, &feature})->part.get();
}

const std::vector<CompiledPartPtr>& partsOf(Graph& graph, const ThingKey& key) {
    return graph.get<gatherParts>(key);
}

const Element* ThingCompiler::firstChild(Kind kind) const {
    const std::vector<ElementPtr>& all = children(kind);
    return all.empty() ? nullptr : all.front().get();
}

const Likeness& ThingCompiler::likeness() {
    if (!m_likeness) {
        m_likeness = &likenessOf(m_graph, uid());
    }
    return *m_likeness;
}

std::optional<double> ThingCompiler::timeOf(const Element& element, const Property<TimeRef>& property) {
    const std::optional<double> time = resolveTime(m_graph, element, property);
    if (time) {
        noteSpan(element.uid, {*time, *time});
    }
    return time;
}

std::optional<TimeSpan> ThingCompiler::spanOf(const Element& element, double length) {
    const std::optional<double> start = resolveTime(m_graph, element, prop::start);
    const std::optional<double> end = resolveTime(m_graph, element, prop::end);
    if (!start) {
        return std::nullopt;
    }
    TimeSpan span{*start, end.value_or(*start + length)};
    if (span.end < span.start) {
        report(errorAt(
            element, "bad-value",
            fmt::format("<{}> ends at {:g} s, before it starts at {:g} s", element.tag(), span.end, span.start)));
        span.end = span.start;
    }
    noteSpan(element.uid, span);
    return span;
}

void ThingCompiler::noteSpan(Uid element, const TimeSpan& span) {
    if (!m_noted.times.empty() && m_noted.times.back().first == element) {
        m_noted.times.pop_back();
    }
    m_noted.times.emplace_back(element, span);
}

std::optional<std::size_t> ThingCompiler::requireActor(const std::string& id, const Element& where) {
    const Uid actor = requireActorNamed(m_graph, id, where);
    if (actor == 0) {
        return std::nullopt;
    }
    return m_noted.targets.emplace_back(actorIndexOf(m_graph, actor));
}

std::optional<Anchor> ThingCompiler::anchorOf(const Element& element, const Property<Target>& property) {
    const std::optional<Target> target = element.get(property);
    if (!target || target->actor.empty()) {
        return std::nullopt;
    }
    const std::optional<std::size_t> index = requireActor(target->actor, element);
    if (!index) {
        return std::nullopt;
    }
    if (target->bone.empty()) {
        return Anchor{*index};
    }
    const Uid actor = actorKeyAt(m_graph, *index).element;
    const BoneIndex bone = requireBoneOf(m_graph, actor, likenessOf(m_graph, actor), target->bone, element);
    return bone == noBone ? std::nullopt : std::optional(Anchor{*index, bone});
}

BoneIndex ThingCompiler::requireBone(const std::string& name, const Element& where) {
    return requireBoneOf(m_graph, uid(), likeness(), name, where);
}

bool ThingCompiler::requireLength(BoneIndex bone, const Vec3& tip, const Element& where) {
    const bool hasLength = glm::length(tip) >= 1e-9;
    if (!hasLength) {
        report(errorAt(where, "zero-length-bone",
                       fmt::format("bone '{}' has no length", likeness().skeleton()[bone].name)));
    }
    return hasLength;
}

const Asset* ThingCompiler::requireAsset(const Element& where) {
    if (!likeness().asset) {
        reportMissingModel(m_graph, uid(), where);
    }
    return likeness().asset.get();
}

AssetPtr ThingCompiler::assetNamed(const std::string& id, const Element& where) {
    if (id.empty()) {
        return nullptr;
    }
    const std::optional<AssetPtr>& asset = assetWithId(m_graph, id);
    if (!asset) {
        report(errorAt(where, "unknown-id",
                       fmt::format("there is no model '{}'{}", id, suggestion(id, sortedKeysOf(assetsOf(m_graph))))));
        return nullptr;
    }
    return m_noted.assets.emplace_back(*asset);
}

CompiledPart ThingCompiler::finish(const Feature& feature, PartPtr part) {
    m_noted.feature = &feature;
    m_noted.part = std::move(part);
    return std::move(m_noted);
}

} // namespace hitmark
