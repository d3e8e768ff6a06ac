#include "ui/panels/problems_panel.h"

#include "edit/element_edits.h"
#include "editor/qt_text.h"
#include "editor/timeline/rows.h"
#include "editor/timeline/time_axis.h"
#include "ui/theme.h"

#include "edit/contact_edits.h"
#include "stage/features/dismiss/dismiss.h"
#include <QDeadlineTimer>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QPushButton>
#include <QToolButton>

namespace hitmark::ui {

namespace {

/// The window waits for the search, and in a crowded scene each try can take seconds.
Result<Edit> clearInTime(Editor& editor, const Diagnostic& collision, Remedy remedy) {
    const QDeadlineTimer deadline(std::chrono::seconds(10));
    return clearContact(editor.snapshot(), collision, remedy, [&] { return deadline.hasExpired(); });
}

} // namespace

ProblemsPanel::ProblemsPanel(Editor& editor) : m_editor(editor) {
    setHeaderLabels({"Problem", "Where", "When", "", ""});
    setRootIsDecorated(false);
    setWordWrap(true);
    setFocusPolicy(Qt::NoFocus);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    connect(&editor, &Editor::problemsChanged, &m_upkeep, &Upkeep::request);
    connect(this, &QTreeWidget::itemClicked, this, [this](QTreeWidgetItem* item) {
        const Diagnostic problem = m_shown[static_cast<std::size_t>(indexOfTopLevelItem(item))];
        const std::optional<TimeSpan> span = m_editor.stage().timeOf(problem.element);
        m_editor.playback().play(0);
        m_editor.playback().seek(problem.time.value_or(span ? span->start : m_editor.time()));
        if (const Element* element = m_editor.scene().find(problem.element)) {
            m_editor.selection().select(element->uid);
        }
    });
}

void ProblemsPanel::rebuild() {
    constexpr std::size_t mostRows = 500;
    clear();
    m_shown = m_editor.problems();
    std::ranges::stable_sort(m_shown, std::greater(), &Diagnostic::severity);
    m_shown.resize(std::min(m_shown.size(), mostRows));
    for (const Diagnostic& problem : m_shown) {
        const Element* thing = m_editor.scene().thingAround(problem.element);
        QString where = thing ? labelOf(*thing) : "Scene";
        // Lines are those of the file as it was read.
        if (problem.line > 0 && m_editor.document().history().index() == 0) {
            where += QString(", line %1").arg(problem.line);
        }
        const QString when =
            problem.time ? formatTime(*problem.time, m_editor.modes().units, m_editor.stage().fps) : "";
        auto* item = new QTreeWidgetItem(this, {toQt(problem.message), where, when});
        item->setIcon(0, icon(severityName(problem.severity)));
        item->setToolTip(0, plainTip(item->text(0)));
        const std::array buttons{problem.code == "collision" && !problem.fix ? remediesFor(problem)
                                                                             : buttonFor(problem),
                                 dismisserFor(problem)};
        for (int column = 3; QWidget * button : buttons) {
            if (button) {
                button->ensurePolished();
                item->setSizeHint(column, button->sizeHint() + QSize(column == 3 ? 24 : 8, 4));
                setItemWidget(item, column, button);
            }
            ++column;
        }
    }
}

QWidget* ProblemsPanel::dismisserFor(const Diagnostic& problem) {
    if (problem.severity != Severity::Warning) {
        return nullptr;
    }
    auto* button = new QToolButton;
    button->setText("Dismiss");
    button->setToolTip("Never show this warning again. The outliner lists those that are dismissed.");
    button->setFocusPolicy(Qt::NoFocus);
    connect(
        button, &QToolButton::clicked, this,
        [this, problem] {
            m_editor.apply("Dismiss Warning", m_editor.scene().add(dismissalOf(m_editor.scene(), problem)));
        },
        Qt::QueuedConnection);
    return button;
}

QWidget* ProblemsPanel::buttonFor(const Diagnostic& problem) {
    const bool textures = problem.code == "missing-material";
    const bool isOfBones = problem.code == "retarget" || problem.code == "bone-map";
    if (!problem.fix && !textures && !isOfBones && problem.code != "bad-model") {
        return nullptr;
    }
    QString label = textures ? "Find Textures…" : "Relink…";
    label = isOfBones ? "Bone Map…" : label;
    auto* button = new QPushButton(problem.fix ? toQt(problem.fix->label) : label);
    button->setObjectName("fix");
    button->setFocusPolicy(Qt::NoFocus);
    connect(
        button, &QPushButton::clicked, this,
        [this, problem, textures, isOfBones] {
            if (problem.fix) {
                m_editor.apply(toQt(problem.fix->label), applyFix(m_editor.scene(), *problem.fix));
            } else if (isOfBones) {
                emit boneMapRequested(problem.element);
            } else {
                emit relinkRequested(problem.element, textures);
            }
        },
        Qt::QueuedConnection);
    return button;
}

QWidget* ProblemsPanel::remediesFor(const Diagnostic& collision) {
    auto* both = new QWidget;
    auto* row = new QHBoxLayout(both);
    row->setContentsMargins(0, 0, 0, 0);
    for (const Remedy remedy : {Remedy::Detour, Remedy::Wait}) {
        if (!mayClearContact(m_editor.snapshot(), collision, remedy)) {
            continue;
        }
        const QString label = remedy == Remedy::Detour ? "Add Detour" : "Add Wait";
        auto* button = new QPushButton(label);
        button->setObjectName("fix");
        button->setFocusPolicy(Qt::NoFocus);
        connect(
            button, &QPushButton::clicked, this,
            [this, collision, remedy, label] {
                const Result<Edit> cleared = clearInTime(m_editor, collision, remedy);
                if (!cleared) {
                    emit m_editor.notice(toQt(cleared.error()));
                    return;
                }
                m_editor.apply(label, *cleared);
                if (const Element* actor = m_editor.activeActor()) {
                    const QString change = remedy == Remedy::Detour ? " now goes round by" : " now waits at";
                    emit m_editor.notice(labelOf(*actor) + change + " the selected mark");
                }
            },
            Qt::QueuedConnection);
        row->addWidget(button);
    }
    return both;
}

void ProblemsPanel::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (m_shown.empty()) {
        paintEmptyNote(*viewport(), "No problems");
    }
}

} // namespace hitmark::ui
