#include "ui/panels/clip_list.h"

#include "edit/element_edits.h"
#include "edit/mark_edits.h"
#include "editor/qt_text.h"
#include "ui/theme.h"
#include "ui/views/timeline_view.h"

#include <QMimeData>

namespace hitmark::ui {

ClipList::ClipList(Editor& editor, const Actions& actions) : m_editor(editor) {
    setDragDropMode(DragOnly);
    setIconSize({16, 16});
    setFocusPolicy(Qt::NoFocus);
    setToolTip("Drag a clip onto the timeline, or double-click to play it from the playhead");
    setContextMenuPolicy(Qt::ActionsContextMenu);
    actions.fill(*this, "addClip clipFromFile");
    connect(&editor.selection(), &Selection::changed, this, &ClipList::rebuild);
    connect(&editor.document(), &Document::committed, this, &ClipList::rebuild);
    connect(this, &QListWidget::itemDoubleClicked, this, [this](const QListWidgetItem* item) {
        if (const Element* actor = m_editor.activeActor(); actor && !m_editor.isLocked(actor->uid)) {
            Snapshot from = m_editor.snapshot();
            const TimeRef start = timeAtPlayhead(from.scene, m_editor.snapshot(), actor->uid);
            m_editor.apply("Add Clip Strip",
                           addStrip(from, actor->uid, item->data(Qt::UserRole).toString().toStdString(), start));
        }
    });
}

void ClipList::rebuild() {
    const AssetPtr asset = m_editor.assetNamed(m_editor.activeModel());
    if (std::exchange(m_shown, asset) == asset) {
        return;
    }
    clear();
    for (const ClipPtr& clip : asset ? asset->clips : std::vector<ClipPtr>()) {
        auto* item = new QListWidgetItem(
            icon("clip"), QString("%1  ·  %2 s").arg(toQt(clip->name()), QString::number(clip->duration(), 'g', 3)),
            this);
        item->setData(Qt::UserRole, toQt(clip->name()));
    }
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
