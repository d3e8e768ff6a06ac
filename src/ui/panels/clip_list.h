/// The Clips panel.
#pragma once

#include "ui/actions.h"

#include <QListWidget>
#include <QTimer>

namespace hitmark::ui {

class ClipPreview;

/// The clips of the selected actor's model, to be dragged onto the timeline. Pointing at one plays it.
class ClipList : public QListWidget {
    Q_OBJECT

public:
    ClipList(Editor& editor, const Actions& actions);

    QSize sizeHint() const override { return {220, 170}; }
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void rebuild();
    void pointAt(const QListWidgetItem* item);
    void showPreview();

    Editor& m_editor;
    AssetPtr m_shown;
    ClipPtr m_pointedAt;
    QTimer m_dwell;
    ClipPreview* m_preview = nullptr; ///< Made when it is first needed.
};

} // namespace hitmark::ui
