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

    void report(Diagnostic diagnostic) { stage.diagnostics.push_back(std::move(diagnostic)); }
    /// Null, with an error unless one was already given for its model, if the actor has no model to use.
    const Asset* requireAsset(std::size_t actor, const Element& where);
    BoneIndex requireBone(std::size_t actor, const std::string& name, const Element& where);
    /// From `start` and `end`. Without an end, it lasts `length`.
    std::optional<TimeSpan> spanOf(const Element& element, double length = infinity);
};

void compileKeys(CompileContext& context, std::size_t actor);
void compileStrips(CompileContext& context, std::size_t actor);
/// Needs the stage's duration.
void compileGait(CompileContext& context, std::size_t actor);
void compileLooksAndReaches(CompileContext& context, std::size_t actor);

struct PendingAttachment {
    std::size_t actor = 0;
    const Element* element = nullptr;
    Attachment attachment;
};
std::vector<PendingAttachment> readAttachments(CompileContext& context);
/// Needs everything else, since it evaluates the stage at each pick-up and release.
void compileAttachments(CompileContext& context, std::vector<PendingAttachment> pending);
void checkReaches(CompileContext& context, std::size_t actor);

} // namespace hitmark
