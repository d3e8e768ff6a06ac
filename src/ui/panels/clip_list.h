/// The Clips panel.
#pragma once

#include "ui/actions.h"

#include <QListWidget>

namespace hitmark::ui {

/// The clips of the selected actor's model, to be dragged onto the timeline.
class ClipList : public QListWidget {
    Q_OBJECT

public:
    ClipList(Editor& editor, const Actions& actions);

    QSize sizeHint() const override { return {220, 170}; }
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void rebuild();

    Editor& m_editor;
    AssetPtr m_shown;
};

} // namespace hitmark::ui
