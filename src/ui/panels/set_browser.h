/// The Set panel: doors, stairs, furniture and hand props, to click or to drag on to the stage.
#pragma once

#include "editor/editor.h"

#include <QListWidget>

namespace hitmark {
template <class Value>
class LatestJob;
}

namespace hitmark::ui {

/// Its data is one of `setItemNames`.
inline constexpr auto setItemMimeType = "application/x-hitmark-set-item";

class SetBrowser : public QListWidget {
    Q_OBJECT

public:
    explicit SetBrowser(Editor& editor);
    ~SetBrowser() override;

protected:
    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;
    /// Its pictures are drawn when it is first seen.
    void paintEvent(QPaintEvent* event) override;

private:
    std::unique_ptr<LatestJob<std::pair<int, QImage>>> m_thumbnails;
};

} // namespace hitmark::ui
