#include "editor/viewport/set_gestures.h"

#include "edit/mark_edits.h"
#include "edit/mark_ties.h"
#include "edit/place_edits.h"
#include "edit/resting_props.h"
#include "editor/qt_text.h"
#include "editor/viewport/drag_steps.h"
#include "editor/viewport/stage_gestures.h"
#include "stage/features/camera/schema.h"
#include "stage/features/keys/keys.h"
#include "stage/features/set/set.h"

namespace hitmark {

namespace {

QString labelForAdding(const std::string& item) {
    return "Add " + toQt(item).left(1).toUpper() + toQt(item).mid(1);
}

bool isLooseHandProp(const Editor& editor, const StageActor* actor) {
    return actor && isLooseProp(*actor, editor.time()) && !editor.modes().autoKey;
}

} // namespace

Touch steppedTouch(const Editor& editor, const Camera& camera, const Pointer& pointer, Touch touch, const Vec3& start) {
    if (touch.isLevel()) {
        const Vec3 stepped = DragSteps(editor, camera, pointer, touch.point).levelFrom(start, touch.point);
        // It stays on a slope.
        touch.point = stepped - unitY * (glm::dot(stepped - touch.point, touch.normal) / touch.normal.y);
    }
    return touch;
}

Gesture placeGesture(Editor& editor, const Camera& camera, const Pointer& start) {
    const auto place = [&editor, camera, from = editor.snapshot(), item = editor.modes().item](const Pointer& pointer) {
        // What it lands on is found without it.
        editor.document().cancelPreview();
        const Touch touch = steppedTouch(editor, camera, pointer, touchAt(editor, camera, pointer.pixel));
        if (const Result<Edit> edit = dropItem(from, item, touch)) {
            editor.document().preview(edit->scene);
            editor.selection().set(edit->made);
        } else {
            emit editor.notice(toQt(edit.error()));
        }
    };
    place(start);
    return {
        .label = labelForAdding(editor.modes().item),
        .update = place,
        .finish = [&editor, again = start.shift(), before = editor.document().committedScene()](bool /*cancelled*/) {
            if (!again && !editor.scene().isSameAs(before)) {
                editor.setModes([](Modes& modes) { modes.tool = Tool::Select; });
            }
        }};
}

void dropItemAt(Editor& editor, const Camera& camera, const Vec2& pixel, const std::string& item) {
    if (const Result<Edit> edit =
            dropItem(editor.snapshot(), item, steppedTouch(editor, camera, {pixel}, touchAt(editor, camera, pixel)))) {
        editor.apply(labelForAdding(item), *edit);
        editor.setModes([](Modes& modes) { modes.tool = Tool::Select; });
    } else {
        emit editor.notice(toQt(edit.error()));
    }
}

void tieDroppedMark(Editor& editor, Uid mark, Uid touched) {
    const Element* actor = editor.scene().enclosing(mark, kinds::actor);
    if (actor && actor->kind == kinds::actor) {
        editor.document().preview(tieToNearest(editor.snapshot(), mark, touched));
    }
}

Gesture overSurfaces(Editor& editor, const Camera& camera, Gesture level) {
    const Uid held = editor.selection().primary();
    const Snapshot from = editor.snapshot();
    const std::optional<PlacedMark> mark = placedMark(from, held);
    const bool isOnFloor = mark && from.stage->actors[mark->actor].kind != kinds::camera &&
                           std::abs(from.stage->ground.clearanceOf(mark->position)) < 1e-3;
    const bool seesFloor = !camera.orthographic || std::abs(camera.forward().y) > 0.02;
    if (editor.selection().elements().size() != 1 || !seesFloor) {
        return level;
    }
    if (!isOnFloor && !isLooseHandProp(editor, from.stage->actor(held))) {
        if (from.stage->actor(held) && level.update) {
            level.update = [&editor, held, slide = level.update](const Pointer& pointer) {
                slide(pointer);
                editor.document().preview(drawUpToTable(editor.snapshot(), held));
            };
        }
        return level;
    }
    const UidSet ignored = familyOf(from.scene, {mark ? from.stage->actors[mark->actor].element : held});
    const Vec3 start = mark ? mark->position : placeOf(editor, {held}).position;
    level.update = [&editor, camera, from, held, mark, start, ignored, lift = level.update,
                    hasLifted = false](const Pointer& pointer) mutable {
        if (hasLifted = hasLifted || pointer.shift(); hasLifted) {
            lift(pointer);
            return;
        }
        const Touch touch =
            steppedTouch(editor, camera, pointer, touchAt(editor, camera, pointer.pixel, ignored), start);
        if (!mark) {
            editor.document().preview(restOn(from, held, touch));
            editor.showReadout(moveReadout(start, placeOf(editor, {held}).position));
            return;
        }
        const Vec3 spot = standingPointFor(from, touch);
        editor.document().preview(putMark(from, held, spot));
        editor.showReadout(moveReadout(start, spot));
        tieDroppedMark(editor, held, touch.thing);
    };
    return level;
}

} // namespace hitmark
