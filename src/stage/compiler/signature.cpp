#include "stage/compiler/signature.h"

#include "stage/compiler/thing_compiler.h"
#include "stage/features/path/timetable.h"
#include "stage/features/place/place.h"
#include "stage/recording/recording.h"

#include <bit>

namespace hitmark {

namespace {

class Hash {
public:
    template <class T>
    void add(const T& value) {
        m_bits = (std::rotl(m_bits, 5) ^ std::hash<T>()(value)) * 0x9e3779b97f4a7c15U;
    }
    void add(const Vec3& vector) {
        for (const double each : {vector.x, vector.y, vector.z}) {
            add(each);
        }
    }
    std::uint64_t bits() const { return m_bits; }

private:
    std::uint64_t m_bits = 0;
};

std::uint64_t hashActor(Graph& graph, const Uid& actor) {
    Hash hash;
    visitBelow(*wholeThing(graph, actor), [&](const Element& element) {
        if (!element.kind->isInFormat()) {
            return;
        }
        hash.add(element.uid);
        for (const Attribute& attribute : element.attributes) {
            if (const PropertyInfo* property = element.kind->property(attribute.name);
                !property || !property->cosmetic) {
                hash.add(attribute.name);
                hash.add(attribute.text);
            }
        }
    });
    hash.add(likenessOf(graph, actor).model);
    // Other things decide where it and its marks are.
    const Transform base = restingBaseOf(graph, actor);
    for (const Vec3& corner : {Vec3(0), unitX, unitY, unitZ}) {
        hash.add(base.apply(corner));
    }
    for (const Mark& mark : hasPath(graph, actor) ? pathOf(graph, actor)->spec.marks : std::vector<Mark>()) {
        hash.add(mark.position);
        hash.add(mark.heading);
        hash.add(mark.velocity.value_or(Vec3(0)));
    }
    for (const CompiledPartPtr& compiled : partsOf(graph, {actor})) {
        for (const auto& [element, span] : compiled->times) {
            hash.add(span.start);
            hash.add(span.end);
        }
        for (const AssetPtr& asset : compiled->assets) {
            hash.add(asset);
        }
    }
    return hash.bits();
}

bool hasTrait(const StageActor& actor, bool Part::Traits::* trait) {
    return std::ranges::any_of(actor.parts, [&](const PartPtr& part) { return part->traits().*trait; });
}

/// Cameras and empty handles matter only if something that matters refers to them.
std::vector<bool> actorsThatMatter(const std::vector<StageActor>& actors) {
    std::vector<bool> matters(actors.size());
    std::vector<std::size_t> toFollow;
    const auto note = [&](std::size_t actor) {
        if (!matters[actor]) {
            matters[actor] = true;
            toFollow.push_back(actor);
        }
    };
    for (std::size_t i = 0; i < actors.size(); ++i) {
        if (actors[i].model || hasTrait(actors[i], &Part::Traits::isSolid)) {
            note(i);
        }
    }
    while (!toFollow.empty()) {
        const StageActor& actor = actors[toFollow.back()];
        toFollow.pop_back();
        std::ranges::for_each(actor.targets, note);
    }
    return matters;
}

} // namespace

std::uint64_t signatureOf(Graph& graph, const Stage& stage) {
    if (std::ranges::none_of(stage.actors,
                             [](const StageActor& actor) { return hasTrait(actor, &Part::Traits::isSimulated); })) {
        return 0;
    }
    if (std::string problem = Recording::problemWith(stage.agentCount(), stage.duration); !problem.empty()) {
        graph.report(errorAt(sceneAttributesOf(graph), "too-large", std::move(problem)));
        return 0;
    }
    Hash hash;
    hash.add(stage.fps);
    hash.add(stage.ground.level());
    const std::vector<bool> matters = actorsThatMatter(stage.actors);
    for (std::size_t i = 0; i < stage.actors.size(); ++i) {
        if (const StageActor& actor = stage.actors[i]; matters[i]) {
            hash.add(graph.get<hashActor>(actor.element));
            // The steps of a looping walk are planned as far as the scene's end.
            hash.add(actor.path && actor.path->spec.loop ? stage.duration : 0);
        }
    }
    return hash.bits() | 1U;
}

} // namespace hitmark
