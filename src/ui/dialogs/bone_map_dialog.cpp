#include "ui/dialogs/bone_map_dialog.h"

#include "editor/qt_text.h"
#include "rig/retarget/bone_map.h"
#include "stage/features/model/asset_builder.h"
#include "stage/features/model/schema.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/theme.h"

#include <QComboBox>
#include <QFormLayout>
#include <QScrollArea>

namespace hitmark::ui {

namespace {

/// Only the pairs that differ from those found by name are written.
void writeCorrections(Element& clip, const Skeleton& source, const Skeleton& target, const BoneMap& chosen) {
    const BoneMap automatic = mapBones(source, target);
    std::erase_if(clip.children, [](const ElementPtr& child) { return child->kind == kinds::map; });
    for (BoneIndex bone = 0; bone < target.size(); ++bone) {
        if (chosen[bone] != automatic[bone]) {
            Element pair = Element::make(kinds::map).set(prop::mappedBone, target[bone].name);
            clip.add(chosen[bone] == noBone ? pair : pair.set(prop::mappedSource, source[chosen[bone]].name));
        }
    }
}

} // namespace

void editBoneMap(Editor& editor, QWidget& parent) {
    const Scene scene = editor.scene();
    const Element* clip = scene.enclosing(editor.selection().primary(), kinds::clip);
    const ModelPtr source =
        clip && clip->has(prop::file) ? editor.document().library()->load(ModelRequest::of(*clip))->model : nullptr;
    const AssetPtr asset = source ? editor.assetNamed(editor.activeModel()) : nullptr;
    if (!asset) {
        emit editor.notice("In the outliner, select a clip that comes from another file");
        return;
    }
    const Skeleton& target = asset->model->skeleton;
    Diagnostics ignored;
    BoneMap map = boneMapOf(*clip, source->skeleton, target, ignored);

    QDialog dialog(&parent);
    dialog.setWindowTitle("Bone Map");
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->addRow(plainLabel(toQt(asset->id), "heading"),
                 plainLabel(toQt(clip->value(prop::file)).section('/', -1), "heading"));
    for (BoneIndex bone = 0; bone < target.size(); ++bone) {
        auto* box = new QComboBox;
        box->setObjectName(toQt(target[bone].name));
        box->addItem("(stays at rest)");
        for (const Bone& candidate : source->skeleton.bones) {
            box->addItem(toQt(candidate.name));
        }
        box->setCurrentIndex(static_cast<int>(map[bone] + 1));
        QObject::connect(box, &QComboBox::currentIndexChanged, &dialog, [&, bone](int index) {
            map[bone] = static_cast<BoneIndex>(index) - 1;
            editor.document().preview(scene.update(
                clip->uid, [&](Element& edited) { writeCorrections(edited, source->skeleton, target, map); }));
        });
        form->addRow(plainLabel(toQt(target[bone].name)), box);
    }
    auto* scroller = new QScrollArea;
    scroller->setWidget(page);
    scroller->setWidgetResizable(true);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(scroller);
    column->addWidget(dialogButtons(dialog, "Apply"));
    dialog.resize(400, 620);
    if (dialog.exec() == QDialog::Accepted) {
        editor.document().commitPreview("Edit Bone Map");
    } else {
        editor.document().cancelPreview();
    }
}

} // namespace hitmark::ui
