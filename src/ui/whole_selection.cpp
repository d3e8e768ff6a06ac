#include "ui/whole_selection.h"

#include "edit/choices.h"
#include "editor/qt_text.h"
#include "stage/features/surface/schema.h"
#include "ui/actions.h"

namespace hitmark::ui {

std::vector<const Element*> selectedThings(const Editor& editor) {
    std::vector<const Element*> things;
    editor.scene().visit(editor.selection().elements(), [&](const Element& /*element*/, const Element& top) {
        if (things.empty() || things.back() != &top) {
            things.push_back(&top);
        }
    });
    return things;
}

std::vector<Uid> actorsToEdit(Editor& editor) {
    UidSet holders;
    std::ranges::transform(selectedThings(editor), std::inserter(holders, holders.end()), &Element::uid);
    std::vector<Uid> actors;
    for (const StageActor& actor : editor.stage().actors) {
        if (actor.member == 0 && holders.contains(actor.element) && !editor.isLocked(actor.element)) {
            actors.push_back(actor.element);
        }
    }
    if (actors.empty()) {
        // It finds none either, and says why.
        actorToEdit(editor);
    }
    return actors;
}

Names modelsForClips(const Editor& editor) {
    Names models;
    for (const Element* thing : selectedThings(editor)) {
        const std::string id = modelIdOf(*thing);
        const AssetPtr asset = editor.assetNamed(id);
        if (asset && (asset->model->isSkinned() || !asset->clipNames().empty()) &&
            std::ranges::count(models, id) == 0) {
            models.push_back(id);
        }
    }
    if (const std::string active = editor.activeModel();
        models.empty() && !active.empty() && !editor.scene().withId(kinds::surface, active)) {
        models.push_back(active);
    }
    return models;
}

bool applyToEach(Editor& editor, const QString& label, const std::vector<Uid>& elements,
                 const std::function<Result<Edit>(const Snapshot&, Uid)>& edit) {
    Snapshot next = editor.snapshot();
    UidSet made;
    std::vector<std::string> refusals;
    for (const Uid element : elements) {
        const Result<Edit> edited = edit(next, element);
        if (edited) {
            next.scene = edited->scene;
            made.insert(edited->made.begin(), edited->made.end());
        } else {
            refusals.push_back(edited.error());
        }
    }
    // The scene refuses what a holder cannot have, which `apply` reports if nothing else came of it.
    UidSet kept;
    std::ranges::copy_if(made, std::inserter(kept, kept.end()), [&](Uid each) { return next.scene.find(each); });
    editor.apply(label, {next.scene, kept.empty() ? made : kept});
    if (refusals.size() == elements.size() && !refusals.empty()) {
        emit editor.notice(toQt(refusals.front()));
    } else if (!refusals.empty()) {
        emit editor.notice(QString("%1 left out %2 of %3. %4")
                               .arg(label, QString::number(refusals.size()), QString::number(elements.size()),
                                    toQt(refusals.front())));
    }
    return refusals.empty();
}

std::vector<Uid> editableInOrder(const Editor& editor, Kind kind) {
    std::vector<Uid> found;
    editor.scene().visit([&](const Element& element, const Element& /*top*/) {
        if (isKindOf(element.kind, kind) && editor.selection().contains(element.uid) && !editor.isLocked(element.uid)) {
            found.push_back(element.uid);
        }
    });
    return found;
}

} // namespace hitmark::ui
