/// What a feature is given to compile its part of one thing.
#pragma once

#include "stage/compiler/figure.h"
#include "stage/compiler/times.h"
#include "stage/features/feature.h"

namespace hitmark {

/// A part, and what was noted while it was compiled.
struct CompiledPart {
    const Feature* feature = nullptr;
    PartPtr part; ///< May be null.
    std::vector<std::pair<Uid, TimeSpan>> times;
    std::vector<std::size_t> targets;
    std::vector<AssetPtr> assets;
};

using CompiledPartPtr = std::shared_ptr<const CompiledPart>;

/// Each of these asks the graph, so the part is compiled again just when an answer changes. The times, actors and
/// models that are asked for are noted too: they set the scene's duration, the order in which actors are evaluated, and
/// whether a simulation is still good. A feature has nothing else to declare.
class ThingCompiler {
public:
    ThingCompiler(Graph& graph, const ThingKey& key) : m_graph(graph), m_key(key) {}

    Graph& graph() const { return m_graph; }
    Uid uid() const { return m_key.element; }
    std::size_t member() const { return m_key.member; }
    const std::string& id() const { return idOf(m_graph, uid()); }
    Kind kind() const { return kindsIn(m_graph, uid()).front(); }
    /// With its attributes, but no children.
    const Element& element() const { return attributesOf(m_graph, uid()); }
    const std::vector<ElementPtr>& children(Kind kind) const { return childrenOf(m_graph, uid(), kind); }
    /// Null if there is none.
    const Element* firstChild(Kind kind) const;

    /// Of an actor.
    const Likeness& likeness();

    void report(Diagnostic problem) const { m_graph.report(std::move(problem)); }
    Diagnostics& problems() const { return m_graph.problems(); }

    /// Notes it as the element's time. Nothing where the attribute is absent and has no default, or is wrong.
    std::optional<double> timeOf(const Element& element, const Property<TimeRef>& property);
    /// From `start` and `end`, and noted likewise. Without an end, it lasts `length`.
    std::optional<TimeSpan> spanOf(const Element& element, double length = infinity);
    /// Replaces what was last noted, if that was of the same element.
    void noteSpan(Uid element, const TimeSpan& span);

    /// An actor that the part reads, and that was not found by name here.
    void noteTarget(std::size_t actor) { m_noted.targets.push_back(actor); }

    // These report a name that is not known, at `where` or at `element`.

    std::optional<std::size_t> requireActor(const std::string& id, const Element& where);
    /// Nothing where the attribute is absent, wrong, or names no actor.
    std::optional<Anchor> anchorOf(const Element& element, const Property<Target>& property);
    /// Of this actor, by its own name or its body part's. Gives `noBone` for an unknown name.
    BoneIndex requireBone(const std::string& name, const Element& where);
    /// Reports a bone of this actor whose `tip`, in its own frame, gives it no direction.
    bool requireLength(BoneIndex bone, const Vec3& tip, const Element& where);
    /// Of this actor. Null, with an error unless one was already given for its model, if it has none.
    const Asset* requireAsset(const Element& where);
    /// Null for an empty id, or a model that could not be read.
    AssetPtr assetNamed(const std::string& id, const Element& where);

    CompiledPart finish(const Feature& feature, PartPtr part);

private:
    Graph& m_graph;
    ThingKey m_key;
    const Likeness* m_likeness = nullptr;
    CompiledPart m_noted;
};

/// Those that apply to the thing, in their order.
const std::vector<const Feature*>& featuresOf(Graph& graph, Uid thing);
/// As one feature compiles it, before any of its events. Null if the feature does not apply or gives no part.
const Part* partOf(Graph& graph, const Feature& feature, Uid thing);
/// One for each feature that applies and compiles.
const std::vector<CompiledPartPtr>& partsOf(Graph& graph, const ThingKey& key);

} // namespace hitmark
