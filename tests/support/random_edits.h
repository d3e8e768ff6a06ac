/// Seeded edits of every sort, for the tests of what must hold after any edit. It needs no Qt.
#pragma once

#include "builtin/builtin_models.h"
#include "edit/clipboard.h"
#include "edit/copy_edits.h"
#include "edit/element_edits.h"
#include "edit/link_edits.h"
#include "edit/mark_edits.h"
#include "edit/rename.h"
#include "edit/time_edits.h"
#include "stage/features/cue/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/play/schema.h"
#include "stage/features/reach/schema.h"
#include "support/workbench.h"

namespace hitmark::test {

/// The body of a scene in which marks, keys, a strip and a cue are tied to each other.
inline const std::string tiedScene = R"(<model id="mannequin"><clip id="hello" source="wave"/></model>
    <actor id="a" model="mannequin"><path><AP id="go" p0="0 0 0"/><AP id="mid" p0="4 0 0"/><AP id="stop" p0="8 0 0" hold="2"/><AP id="off" p0="8 0 5"/></path>
      <play clip="hello" start="a.stop+0.25"/><key time="1" scale="1"/><key time="bang" scale="2"/></actor>
    <actor id="b"><path><AP p0="0 0 3"/><AP id="meet" p0="8 0 1" time="a.stop"/></path><look target="a:head"/></actor>
    <cue id="bang" time="a.mid+3"/>)";

/// One edit at the playhead, which may change nothing.
inline Scene randomEdit(Random& random, const Snapshot& from) {
    const auto any = [&](Kind kind) {
        const std::vector<Uid> all = uidsOf(from.scene, kind);
        return all.empty() ? 0 : random.pick(all);
    };
    const Uid actor = any(kinds::actor);
    const Uid mark = any(kinds::mark);
    const Uid timed = any(random.pick(std::array<Kind, 4>{kinds::key, kinds::play, kinds::cue, kinds::reach}));
    if (actor == 0 || mark == 0) {
        return actor == 0 ? addActor(from, "mannequin", Vec3(0)).scene : addMark(from, actor, random.vector(5)).scene;
    }
    const bool isTimed = from.stage->times.contains(timed);
    Clipboard clipboard;
    switch (random.below(18)) {
    case 0: return addActor(from, random.pick(builtinModelNames()), horizontal(random.vector(6))).scene;
    case 1: return addMark(from, actor, horizontal(random.vector(6))).scene;
    case 2: return moveMarks(from, {mark}, [&](const Vec3& p) { return p + random.vector(1); });
    case 3: return setMarkSpeed(from.scene, {mark}, random.pick(speedPresets).speed);
    case 4:
        return setValue(from, {actor, random.chance(0.3) ? "head" : ""}, random.pick(transformKeyables),
                        random.vector(2), random.chance(0.5));
    case 5: return addStrip(from, actor, "wave", {.seconds = from.time}).scene;
    case 6: return addCue(from).scene;
    case 7: return deleteElements(from, {random.pick(std::array{actor, mark, timed})});
    case 8: return retime(from, {timed, mark}, [&](double time) { return time + 0.5; });
    case 9:
        return isTimed ? tie(from, timed, mark, random.chance(0.5) ? MarkMoment::Departure : MarkMoment::Arrival)
                       : from.scene;
    case 10: return insertTime(from, from.time, random.between(-1, 1));
    case 11:
        return renameId(from.scene, random.chance(0.5) ? actor : mark, fmt::format("n{}", random.below(30)))
            .value_or(from.scene);
    case 12: return clipboard.copy(from, {timed}) > 0 ? clipboard.paste(from, from.time, actor).scene : from.scene;
    case 13:
        return uidsOf(from.scene, kinds::actor).size() < 6 ? duplicateActors(from.scene, {actor}).scene
                                                           : deleteElements(from, {actor});
    case 14: return arriveTogether(from, {mark}).value_or(from.scene);
    case 15: return addPickUp(from, {actor}, any(kinds::actor)).value_or(from.scene).scene;
    case 16: return trim(from, mark, true, from.time);
    default: return toggleKey(from, {actor}, random.pick(transformKeyables));
    }
}

} // namespace hitmark::test
