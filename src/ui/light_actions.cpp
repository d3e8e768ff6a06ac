#include "edit/light_edits.h"
#include "editor/editor.h"
#include "ui/actions.h"

namespace hitmark::ui {

void addLightActions(Actions& actions, Editor& editor, const std::function<Vec3()>& freeSpot) {
    actions.add({"addPointLight", "Add Point Light", "", "light", [&editor, freeSpot] {
                     editor.apply("Add Point Light", addPointLight(editor.snapshot(), freeSpot()));
                 }});
    actions.add({"addSpotLight", "Add Spot Light", "", "spot", [&editor, freeSpot] {
                     const Element* active = editor.activeActor();
                     const Uid subject = active && active->kind == kinds::actor ? active->uid : 0;
                     editor.apply("Add Spot Light", addSpotLight(editor.snapshot(), freeSpot(), subject));
                 }});
}

} // namespace hitmark::ui
