#pragma once

#include "stage/asset_cache.h"
#include "stage/timetable.h"

namespace hitmark {

/// What the steps of one compile share. `actorElements` runs beside `stage.actors`.
struct CompileContext {
    Stage& stage;
    Timetable& timetable;
    AssetCache& cache;
    std::vector<const Element*> actorElements;

    /// Work that evaluates the stage at a time. It is done last, in time order, so each sees what came before it.
    std::multimap<double, std::function<void()>> events;

    /// The first actor with each id, among as many as `requireActor` has seen.
    std::unordered_map<std::string, std::size_t> actorById;
    std::size_t actorsIndexed = 0;

    void report(Diagnostic diagnostic) { stage.diagnostics.push_back(std::move(diagnostic)); }
    /// Null, with an error unless one was already given for its model, if the actor has no model to use.
    const Asset* requireAsset(std::size_t actor, const Element& where);
    BoneIndex requireBone(std::size_t actor, const std::string& name, const Element& where);
    std::optional<std::size_t> requireActor(const std::string& id, const Element& where);
    /// Its keys, or else one key of its own value.
    VectorTrack numberTrack(const Element& owner, Keyable keyable) const;
    /// From `start` and `end`. Without an end, it lasts `length`.
    std::optional<TimeSpan> spanOf(const Element& element, double length = infinity);
};

/// Of every actor; `root` holds them.
void compileKeys(CompileContext& context, const Element& root);
void compileStrips(CompileContext& context, std::size_t actor);
/// Needs the stage's duration.
void compileGaits(CompileContext& context);
void compileLooksAndReaches(CompileContext& context, std::size_t actor);

/// Before anything that names a bone.
void growTentacles(CompileContext& context, std::size_t actor);
/// Needs the keys.
void compileProcedural(CompileContext& context, std::size_t actor);
void compileAttachments(CompileContext& context, std::size_t actor);
void checkReaches(CompileContext& context, std::size_t actor);

} // namespace hitmark
