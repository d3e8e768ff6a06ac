#include "edit/light_edits.h"
#include "editor/editor.h"
#include "ui/actions.h"
#include "ui/whole_selection.h"

namespace hitmark::ui {

void addLightActions(Actions& actions, Editor& editor, const std::function<Vec3()>& freeSpot) {
    actions.add({"addPointLight", "Add Point Light", "", "light", [&editor, freeSpot] {
                     editor.apply("Add Point Light", addPointLight(editor.snapshot(), freeSpot()));
                 }});
    actions.add({"addSpotLight", "Add Spot Light", "", "spot", [&editor, freeSpot] {
                     std::vector<Uid> subjects = editor.activeActor() ? actorsToEdit(editor) : std::vector<Uid>();
                     std::erase_if(subjects,
                                   [&](Uid each) { return editor.stage().actor(each)->kind != kinds::actor; });
                     applyToEach(editor, "Add Spot Light", subjects.empty() ? std::vector<Uid>{0} : subjects,
                                 [spot = freeSpot()](const Snapshot& from, Uid subject) {
                                     return addSpotLight(from, spot, subject);
                                 });
                 }});
}

} // namespace hitmark::ui
