#include "ui/panels/inspector.h"

#include "editor/kind_table.h"
#include "editor/qt_text.h"
#include "ui/theme.h"

#include <QFormLayout>
#include <QToolButton>

namespace hitmark::ui {

namespace {

/// The commands that belong beside an element's properties.
QString buttonsFor(const Scene& scene, const Element& element) {
    const KindStyle& style = styleOf(element.kind);
    return !style.hasButtons || style.hasButtons(scene, element) ? style.buttons : "";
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
    for (const auto signal : {&Playback::timeChanged, &Playback::stateChanged}) {
        connect(&editor.playback(), signal, this,
                [this] { std::ranges::for_each(m_fields, &PropertyField::followPlayhead); });
    }
    rebuild();
}

void Inspector::refresh() {
    std::ranges::for_each(m_fields, &PropertyField::refresh);
}

void Inspector::rebuild() {
    const Selection& selection = m_editor.selection();
    std::vector<BindingSection> sections =
        bindingsFor(m_editor.snapshot(), {selection.primary(), selection.bone(), m_editor.editable()});
    Layout wanted{.selection = m_editor.selection().elements(),
                  .isLocked = m_editor.isLocked(sections.front().element)};
    for (const BindingSection& section : sections) {
        const Element& element = required(m_editor.scene().find(section.element));
        Layout::Section& shown =
            wanted.sections.emplace_back(Layout::Section{.title = toQt(section.title),
                                                         .element = section.element,
                                                         .buttons = buttonsFor(m_editor.scene(), element)});
        for (const Binding& binding : section.rows) {
            shown.rows.emplace_back(binding.info, rowLabel(binding));
        }
    }
    if (std::exchange(m_builtFor, wanted) == wanted) {
        // Which of the selected elements have each property may still have changed.
        auto field = m_fields.begin();
        for (BindingSection& section : sections) {
            for (Binding& binding : section.rows) {
                (*field++)->rebind(std::move(binding));
            }
        }
        return;
    }
    m_fields.clear();
    auto* page = new QWidget;
    auto* form = new QFormLayout(page);
    form->setContentsMargins(10, 0, 4, 8);
    form->setVerticalSpacing(4);
    for (std::size_t i = 0; i < sections.size(); ++i) {
        const Layout::Section& shown = wanted.sections[i];
        form->addRow(plainLabel(shown.title, "heading"));
        for (Binding& binding : sections[i].rows) {
            QLabel* label = plainLabel(rowLabel(binding), "quiet");
            m_fields.push_back(new PropertyField(m_editor, std::move(binding)));
            label->setToolTip(m_fields.back()->toolTip());
            form->addRow(label, m_fields.back());
        }
        if (!shown.buttons.isEmpty()) {
            auto* buttons = new QToolBar;
            buttons->setToolButtonStyle(Qt::ToolButtonTextOnly);
            buttons->setStyleSheet(
                "QToolButton:!hover { background: #2d313a; } QToolButton { padding: 3px 6px; margin-right: 2px; }");
            m_actions.fill(*buttons, shown.buttons);
            form->addRow(buttons);
        }
    }
    page->setDisabled(wanted.isLocked);
    // Later, since one of its own fields may have caused this.
    if (QWidget* old = takeWidget()) {
        old->setParent(this);
        old->deleteLater();
    }
    setWidget(page);
}

} // namespace hitmark::ui
