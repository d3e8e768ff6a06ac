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
    /// Nothing where the attribute is absent, wrong, or a point.
    std::optional<Anchor> anchorOf(const Element& element, const Property<Target>& property);
    /// Null, with an error, if there is no such model.
    AssetPtr assetNamed(const std::string& id, const Element& where);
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

/// Colliders, the rag doll and its impulses.
void compileBodies(CompileContext& context, std::size_t actor);
/// Adds an actor for the projectile, or for each of a volley.
void addProjectiles(CompileContext& context, const Element& element);
void compileLaunch(CompileContext& context, std::size_t actor);
/// Needs the attachments, since its thrower or its target may be carried.
void solveLaunch(CompileContext& context, std::size_t actor);
void compileCrowds(CompileContext& context);
/// Cameras, shots, sounds and the environment.
void compileFilm(CompileContext& context, const Element& root);
/// Last of all: sets the stage's signature, and refuses what is too large to simulate.
void sealSimulation(CompileContext& context, const Element& root);

} // namespace hitmark
