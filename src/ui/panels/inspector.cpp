#include "ui/panels/inspector.h"

#include "edit/surface_edits.h"
#include "editor/qt_text.h"
#include "stage/features/camera/schema.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/model/schema.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/surface/schema.h"
#include "stage/features/tentacle/schema.h"
#include "ui/theme.h"

#include <QFormLayout>
#include <QToolButton>

namespace hitmark::ui {

namespace {

/// The commands that belong beside an element's properties.
QString buttonsFor(const Scene& scene, const Element& element) {
    if (element.kind == kinds::mark) {
        return "speedStand speedWalk speedJog speedRun";
    }
    if (element.kind == kinds::tentacle) {
        return "addGuide loopWave tieToStride";
    }
    if (element.kind == kinds::surface) {
        return "placeModel exportObj";
    }
    if (element.kind == kinds::actor) {
        return surfaceAround(scene, element.uid) ? "editSurface" : "";
    }
    if (element.kind == kinds::camera) {
        return "lookThrough cutTo";
    }
    if (element.kind == kinds::crowd) {
        return "makeEnemies";
    }
    if (element.kind == kinds::projectile) {
        return "aimAt";
    }
    if (element.kind == kinds::model) {
        return "placeModel addClip";
    }
    if (element.kind == kinds::clip) {
        return element.has(prop::file) ? "boneMap" : "";
    }
    return "";
}

QString rowLabel(const Binding& binding) {
    const PropertyInfo& info = *binding.info;
    return toQt(binding.label) + (info.unit.empty() || info.unit == "×" ? "" : ", " + toQt(info.unit));
}

} // namespace

Inspector::Inspector(Editor& editor, const Actions& actions) : m_editor(editor), m_actions(actions) {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setMinimumWidth(270);
    connect(&editor.selection(), &Selection::changed, this, &Inspector::rebuild);
    connect(&editor.document(), &Document::committed, this, &Inspector::rebuild);
    connect(&editor.document(), &Document::changed, this, &Inspector::refresh);
    connect(&editor.playback(), &Playback::timeChanged, this, &Inspector::refresh);
    rebuild();
}

void Inspector::refresh() {
    std::ranges::for_each(m_fields, &PropertyField::refresh);
}

void Inspector::rebuild() {
    const Selection& selection = m_editor.selection();
    std::vector<BindingSection> sections =
        bindingsFor(m_editor.snapshot(), {selection.primary(), selection.bone(), m_editor.editable()});
    decltype(m_builtFor) wanted{m_editor.selection().elements(), {}, m_editor.isLocked(sections.front().element)};
    for (const BindingSection& section : sections) {
        std::get<1>(wanted).emplace_back(toQt(section.title), section.element, section.rows.size());
    }
    if (std::exchange(m_builtFor, wanted) == wanted) {
        return;
    }
    m_fields.clear();
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(10, 0, 4, 8);
    form->setVerticalSpacing(4);
    for (BindingSection& section : sections) {
        form->addRow(plainLabel(toQt(section.title), "heading"));
        for (Binding& binding : section.rows) {
            QLabel* label = plainLabel(rowLabel(binding), "quiet");
            m_fields.push_back(new PropertyField(m_editor, std::move(binding)));
            label->setToolTip(m_fields.back()->toolTip());
            form->addRow(label, m_fields.back());
        }
        if (const QString ids = buttonsFor(m_editor.scene(), *m_editor.scene().find(section.element)); !ids.isEmpty()) {
            auto* buttons = new QToolBar;
            buttons->setToolButtonStyle(Qt::ToolButtonTextOnly);
            buttons->setStyleSheet(
                "QToolButton:!hover { background: #2d313a; } QToolButton { padding: 3px 6px; margin-right: 2px; }");
            m_actions.fill(*buttons, ids);
            form->addRow(buttons);
        }
    }
    page->setDisabled(std::get<2>(wanted));
    // Later, since one of its own fields may have caused this.
    if (QWidget* old = takeWidget()) {
        old->setParent(this);
        old->deleteLater();
    }
    setWidget(page);
}

} // namespace hitmark::ui
