#include "ui/dialogs/bone_map_dialog.h"

#include "editor/qt_text.h"

#include "builtin/builtin_models.h"
#include "stage/features/model/borrowed_clips.h"
#include "stage/features/model/schema.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/dialogs/model_preview.h"
#include "ui/theme.h"

#include <QComboBox>
#include <QFormLayout>
#include <QScrollArea>

namespace hitmark::ui {

namespace {

/// Only the pairs that differ from those that are found are written.
void writeCorrections(Element& lender, const Skeleton& source, const Skeleton& target, const BoneMap& chosen) {
    const BoneMap automatic = mapBones(source, target);
    std::erase_if(lender.children, [](const ElementPtr& child) { return child->kind == kinds::map; });
    for (BoneIndex bone = 0; bone < target.size(); ++bone) {
        if (chosen[bone] != automatic[bone]) {
            Element pair = Element::make(kinds::map).set(prop::mappedBone, target[bone].name);
            lender.add(chosen[bone] == noBone ? pair : pair.set(prop::mappedSource, source[chosen[bone]].name));
        }
    }
}

/// The clip or library that is selected, or else the model itself, whose map is that of the built-in clips.
const Element* lenderIn(const Scene& scene, Editor& editor) {
    for (const Kind kind : {Kind(kinds::clip), Kind(kinds::clips)}) {
        if (const Element* found = scene.enclosing(editor.selection().primary(), kind)) {
            return found;
        }
    }
    return scene.withId(kinds::model, editor.activeModel());
}

/// The main parts of a body come first, since a wrong pair among them is what spoils a clip.
std::vector<std::pair<BoneIndex, QString>> rowsOf(const Skeleton& skeleton) {
    std::vector<std::pair<BoneIndex, QString>> rows;
    for (const Bone& main : builtinClipsModel().skeleton.bones) {
        if (const BoneIndex bone = skeleton.part(main.name); bone != noBone) {
            QString part = toQt(main.name).replace('_', ' ');
            if (part.endsWith(" l") || part.endsWith(" r")) {
                part = (part.endsWith('l') ? "left " : "right ") + part.chopped(2);
            }
            rows.emplace_back(bone, QString("%1 (%2)").arg(toQt(skeleton[bone].name), part));
        }
    }
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (std::ranges::count(rows, bone, &std::pair<BoneIndex, QString>::first) == 0 &&
            std::ranges::count(skeleton.standIns, bone, &StandIn::bone) == 0) {
            rows.emplace_back(bone, toQt(skeleton[bone].name));
        }
    }
    return rows;
}

QString verdictOn(const Editor& editor, Uid lender, const AssetPtr& asset) {
    Diagnostics problems = editor.stage().diagnostics;
    if (asset && asset->builtinDoubt) {
        problems.push_back(*asset->builtinDoubt);
    }
    const auto found = std::ranges::find_if(problems, [&](const Diagnostic& problem) {
        return problem.element == lender && (problem.code == "retarget" || problem.code == "bone-map");
    });
    return found == problems.end() ? "The trunk, limbs and feet follow the source." : toQt(found->message);
}

/// The one that the verdict names, or else one that the lender gives.
std::string clipToShow(const Element& lender, const Model& source, const Asset& asset, const QString& verdict) {
    const std::string named = verdict.section('\'', 1, 1).toStdString();
    if (lender.kind == kinds::clip || asset.clip(named)) {
        return lender.kind == kinds::clip ? lender.id() : named;
    }
    const bool isLibrary = lender.kind == kinds::clips && !source.animations.empty();
    return isLibrary ? source.animations.front().name : "walk";
}

} // namespace

void editBoneMap(Editor& editor, QWidget& parent) {
    const Scene scene = editor.scene();
    const Element* lender = lenderIn(scene, editor);
    const std::string modelId = editor.activeModel();
    const AssetPtr asset = editor.assetNamed(modelId);
    ModelPtr source;
    if (lender && lender->has(prop::file)) {
        source = lender->kind == kinds::model ? builtinModel(mannequinName)
                                              : editor.document().library()->load(ModelRequest::of(*lender))->model;
    }
    if (!source || !asset || !asset->model->isSkinned()) {
        emit editor.notice("In the outliner, select an imported character, or a clip that comes from another file");
        return;
    }
    const Skeleton& target = asset->model->skeleton;
    Diagnostics ignored;
    BoneMap map = boneMapOf(*lender, source->skeleton, target, ignored);

    QDialog dialog(&parent);
    dialog.setWindowTitle("Bone Map");
    QLabel* verdict = plainLabel(verdictOn(editor, lender->uid, asset), "quiet");
    verdict->setWordWrap(true);
    auto* preview = new ModelPreview;
    preview->setMinimumWidth(340);
    const auto showClip = [&, name = clipToShow(*lender, *source, *asset, verdict->text())] {
        const AssetPtr now = editor.assetNamed(modelId);
        if (const ClipPtr clip = now ? now->clip(name) : nullptr) {
            preview->playOnTheSpot(clip, {.asset = now, .model = now->model});
        }
    };
    showClip();
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    const QString lent =
        lender->kind == kinds::model ? "Built-in clips" : toQt(lender->value(prop::file)).section('/', -1);
    form->addRow(plainLabel(toQt(asset->id), "heading"), plainLabel(lent, "heading"));
    for (const auto& [index, label] : rowsOf(target)) {
        const BoneIndex bone = index;
        auto* box = new QComboBox;
        box->setObjectName(toQt(target[bone].name));
        box->addItem("(stays at rest)");
        for (const Bone& candidate : source->skeleton.bones) {
            box->addItem(toQt(candidate.name));
        }
        box->setCurrentIndex(static_cast<int>(map[bone] + 1));
        QObject::connect(box, &QComboBox::currentIndexChanged, &dialog, [&, bone](int chosen) {
            map[bone] = static_cast<BoneIndex>(chosen) - 1;
            editor.document().preview(scene.update(
                lender->uid, [&](Element& edited) { writeCorrections(edited, source->skeleton, target, map); }));
            verdict->setText(verdictOn(editor, lender->uid, editor.assetNamed(modelId)));
            showClip();
        });
        form->addRow(plainLabel(label), box);
    }
    auto* scroller = new QScrollArea;
    scroller->setWidget(page);
    scroller->setWidgetResizable(true);
    auto* column = new QVBoxLayout(&dialog);
    auto* sideBySide = new QHBoxLayout;
    sideBySide->addWidget(preview, 1);
    sideBySide->addWidget(scroller, 1);
    column->addLayout(sideBySide, 1);
    column->addWidget(verdict);
    column->addWidget(dialogButtons(dialog, "Apply"));
    dialog.resize(2 * std::clamp(page->sizeHint().width() + 50, 400, 600), 620);
    if (dialog.exec() == QDialog::Accepted) {
        editor.document().commitPreview("Edit Bone Map");
    } else {
        editor.document().cancelPreview();
    }
}

} // namespace hitmark::ui
