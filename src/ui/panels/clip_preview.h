/// A clip playing on its model, in a small window beside the Clips panel.
#pragma once

#include "stage/stage.h"

#include <QFrame>

namespace hitmark::ui {

class ModelPreview;

/// It is like a tooltip: it takes no focus and no clicks.
class ClipPreview : public QFrame {
    Q_OBJECT

public:
    explicit ClipPreview(QWidget& parent);

    /// `beside` is on the screen.
    void play(const ClipPtr& clip, const StageActor& player, const QRect& beside);

private:
    ModelPreview* m_picture;
};

} // namespace hitmark::ui
