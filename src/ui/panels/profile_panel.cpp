#include "ui/panels/profile_panel.h"

#include "edit/surface_edits.h"
#include "editor/qt_text.h"
#include "stage/features/actor/actor.h"
#include "stage/features/surface/schema.h"
#include "stage/features/surface/surface_asset.h"

#include <QGridLayout>
#include <QPushButton>

namespace hitmark::ui {

ProfilePanel::ProfilePanel(Editor& editor) : m_editor(editor), m_canvas(new ProfileCanvas(editor)) {
    auto* plane = new QComboBox;
    plane->addItems({"Front", "Top", "Side"});
    auto* duplicate = new QPushButton("Add Shape");
    duplicate->setToolTip("Copy this curve into its group, to reshape it and morph to it");
    connect(plane, &QComboBox::activated, this, [this](int index) {
        m_canvas->controller().plane = static_cast<ProfileController::Plane>(index);
        m_canvas->update();
    });
    connect(duplicate, &QPushButton::clicked, this, [this] {
        if (const Element* curve = m_canvas->controller().curve()) {
            m_editor.apply("Add Shape", duplicateCurve(m_editor.scene(), curve->uid));
        }
    });
    connect(m_curves, &QComboBox::activated, this,
            [this] { m_editor.selection().select(m_curves->currentData().value<Uid>()); });
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(4, 4, 4, 0);
    grid->setSpacing(4);
    int column = 0;
    for (QWidget* control : std::initializer_list<QWidget*>{m_curves, plane, duplicate}) {
        control->setFocusPolicy(Qt::NoFocus);
        grid->addWidget(control, 0, column++);
    }
    grid->addWidget(m_canvas, 1, 0, 1, 3);
    grid->addWidget(m_preview, 2, 0, 1, 3);
    grid->setColumnStretch(0, 1);
    grid->setRowStretch(1, 2);
    grid->setRowStretch(2, 1);
    connect(&editor.selection(), &Selection::changed, this, &ProfilePanel::refresh);
    connect(&editor.document(), &Document::changed, this, &ProfilePanel::refresh);
    hide();
}

void ProfilePanel::refresh() {
    const Scene& scene = m_editor.scene();
    const Element* curve = m_canvas->controller().curve();
    const Element* primary = scene.find(m_editor.selection().primary());
    setVisible(curve && primary && (primary->kind == kinds::curve || primary->kind == kinds::surface));
    if (isHidden()) {
        return;
    }
    const Element* surface = surfaceAround(scene, primary->uid);
    m_curves->clear();
    for (const std::string& id : surface ? curvesNamedBy(*surface) : Names{curve->id()}) {
        if (const Element* member = scene.withId(kinds::curve, id)) {
            m_curves->addItem(toQt(id), QVariant::fromValue(member->uid));
        }
    }
    m_curves->setCurrentText(toQt(curve->id()));

    Stage preview;
    if (const AssetPtr asset = surface ? m_editor.assetNamed(surface->id()) : nullptr) {
        const Names& shapes = asset->model->morphNames;
        const auto target = std::ranges::find(shapes, curve->id());
        const double shape = target == shapes.end() ? 0 : static_cast<double>(target - shapes.begin() + 1);
        const auto appearance = std::make_shared<Appearance>();
        appearance->shape = VectorTrack({{0, Vec3(shape)}});
        preview.actors.push_back({.asset = asset,
                                  .model = asset->model,
                                  .own = {unitY * -asset->model->bounds.min.y},
                                  .parts = {appearance}});
    }
    m_preview->setStage(std::move(preview));
}

} // namespace hitmark::ui
