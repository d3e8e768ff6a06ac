#include "ui/panels/clip_list.h"

#include "edit/element_edits.h"
#include "edit/mark_edits.h"
#include "editor/qt_text.h"
#include "ui/panels/clip_preview.h"
#include "ui/theme.h"
#include "ui/views/timeline_view.h"
#include "ui/whole_selection.h"

#include <QMimeData>
#include <QMouseEvent>

namespace hitmark::ui {

ClipList::ClipList(Editor& editor, const Actions& actions) : m_editor(editor) {
    setDragDropMode(DragOnly);
    setIconSize({16, 16});
    setFocusPolicy(Qt::NoFocus);
    viewport()->setMouseTracking(true);
    m_dwell.setSingleShot(true);
    connect(&m_dwell, &QTimer::timeout, this, &ClipList::showPreview);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    actions.fill(*this, "addClip clipFromFile");
    connect(&editor.selection(), &Selection::changed, this, &ClipList::rebuild);
    connect(&editor.document(), &Document::committed, this, &ClipList::rebuild);
    connect(this, &QListWidget::itemDoubleClicked, this, [this](const QListWidgetItem* item) {
        const std::string clip = item->data(Qt::UserRole).toString().toStdString();
        applyToEach(m_editor, "Add Clip Strip", actorsToEdit(m_editor), [&](Snapshot from, Uid uid) -> Result<Edit> {
            if (const AssetPtr& asset = from.actor(uid).asset; !asset || !asset->clip(clip)) {
                return Refusal{from.actor(uid).id + " has no clip '" + clip + "'"};
            }
            const TimeRef start = timeAtPlayhead(from.scene, m_editor.snapshot(), uid);
            return addStrip(from, uid, clip, start);
        });
    });
}

void ClipList::rebuild() {
    const AssetPtr asset = m_editor.assetNamed(m_editor.activeModel());
    if (std::exchange(m_shown, asset) == asset) {
        return;
    }
    pointAt(nullptr);
    clear();
    for (const std::string& name : asset ? asset->clipNames() : Names()) {
        const ClipPtr clip = asset->clip(name);
        const bool isBuiltIn = std::ranges::count(asset->builtinClips, clip) > 0;
        const bool isPose = clip->animation().isStill;
        const QString length = isPose ? "pose" : formatTime(clip->duration(), TimeUnits::Seconds, m_editor.stage().fps);
        const QString label = toQt(name) + "  ·  " + length + (isBuiltIn ? "  ·  built in" : "");
        (new QListWidgetItem(icon(isPose ? "pose" : "clip"), label, this))->setData(Qt::UserRole, toQt(name));
    }
}

bool ClipList::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::MouseMove) {
        const auto& mouse = static_cast<const QMouseEvent&>(*event);
        pointAt(mouse.buttons() == Qt::NoButton ? itemAt(mouse.position().toPoint()) : nullptr);
    } else if (event->type() == QEvent::Leave || event->type() == QEvent::Hide || event->type() == QEvent::Wheel) {
        pointAt(nullptr);
    }
    return QListWidget::viewportEvent(event);
}

void ClipList::pointAt(const QListWidgetItem* item) {
    const ClipPtr clip = item ? m_shown->clip(item->data(Qt::UserRole).toString().toStdString()) : nullptr;
    if (std::exchange(m_pointedAt, clip) == clip) {
        return;
    }
    // A pointer that only crosses the list opens nothing.
    m_dwell.start(m_preview && m_preview->isVisible() ? 0 : 250);
}

void ClipList::showPreview() {
    if (!m_pointedAt) {
        if (m_preview) {
            m_preview->hide();
        }
        return;
    }
    const Element* element = m_editor.activeActor();
    const StageActor* actor = element ? m_editor.stage().actor(element->uid) : nullptr;
    const bool wearsIt = actor && actor->asset == m_shown && actor->model;
    if (!m_preview) {
        m_preview = new ClipPreview(*this);
    }
    const bool hasSameBones = wearsIt && actor->skeleton().size() == m_shown->model->skeleton.size();
    const StageActor player{.asset = m_shown,
                            .model = hasSameBones ? actor->model : m_shown->model,
                            .color = wearsIt ? actor->color : std::nullopt};
    m_preview->play(m_pointedAt, player, {mapToGlobal(QPoint()), size()});
}

QMimeData* ClipList::mimeData(const QList<QListWidgetItem*>& items) const {
    auto* dragged = new QMimeData;
    dragged->setData(clipMimeType, items.front()->data(Qt::UserRole).toString().toUtf8());
    return dragged;
}

void ClipList::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (count() == 0) {
        paintEmptyNote(*viewport(), m_shown ? "This model has no clips" : "Select an actor to see its clips");
    }
}

} // namespace hitmark::ui
