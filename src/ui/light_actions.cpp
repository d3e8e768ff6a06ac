#include "edit/light_edits.h"
#include "editor/editor.h"
#include "ui/actions.h"
#include "ui/whole_selection.h"

namespace hitmark::ui {

namespace {

/// The next click on the floor would give the light a path.
void leavePathTool(Editor& editor) {
    editor.setModes([](Modes& modes) { modes.tool = modes.tool == Tool::Path ? Tool::Select : modes.tool; });
}

} // namespace

void addLightActions(Actions& actions, Editor& editor, const std::function<Vec3()>& freeSpot) {
    actions.add({"addPointLight", "Add Point Light", "", "light", [&editor, freeSpot] {
                     std::vector<Uid> subjects = editor.activeActor() ? actorsToEdit(editor) : std::vector<Uid>();
                     std::erase_if(subjects, [&](Uid each) {
                         const StageActor& actor = required(editor.stage().actor(each));
                         return actor.kind != kinds::actor || !actor.model;
                     });
                     applyToEach(editor, "Add Point Light", subjects.empty() ? std::vector<Uid>{0} : subjects,
                                 [spot = freeSpot()](const Snapshot& from, Uid subject) {
                                     return addPointLight(from, spot, subject);
                                 });
                     leavePathTool(editor);
                 }});
    actions.add({"addSpotLight", "Add Spot Light", "", "spot", [&editor, freeSpot] {
                     std::vector<Uid> subjects = editor.activeActor() ? actorsToEdit(editor) : std::vector<Uid>();
                     std::erase_if(subjects,
                                   [&](Uid each) { return editor.stage().actor(each)->kind != kinds::actor; });
                     applyToEach(editor, "Add Spot Light", subjects.empty() ? std::vector<Uid>{0} : subjects,
                                 [spot = freeSpot()](const Snapshot& from, Uid subject) {
                                     return addSpotLight(from, spot, subject);
                                 });
                     leavePathTool(editor);
                 }});
}

} // namespace hitmark::ui
