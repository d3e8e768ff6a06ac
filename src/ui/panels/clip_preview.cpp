#include "ui/panels/clip_preview.h"

#include "ui/dialogs/model_preview.h"
#include "ui/theme.h"

#include <QLabel>
#include <QScreen>
#include <QVBoxLayout>

namespace hitmark::ui {

ClipPreview::ClipPreview(QWidget& parent)
    : QFrame(&parent, Qt::ToolTip | Qt::WindowTransparentForInput), m_picture(new ModelPreview) {
    setAttribute(Qt::WA_ShowWithoutActivating);
    setFrameShape(StyledPanel);
    setFixedSize(280, 340);
    QLabel* hint = plainLabel("Drag it onto the timeline, or double-click\nto play it from the playhead", "quiet");
    hint->setAlignment(Qt::AlignCenter);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(1, 1, 1, 4);
    column->setSpacing(4);
    column->addWidget(m_picture, 1);
    column->addWidget(hint);
}

void ClipPreview::play(const ClipPtr& clip, const StageActor& player, const QRect& beside) {
    m_picture->playOnTheSpot(clip, player);

    const QRect room = parentWidget()->screen()->availableGeometry();
    const bool fitsOnRight = beside.right() + width() + 8 <= room.right();
    move(fitsOnRight ? beside.right() + 8 : beside.left() - width() - 8,
         std::max(std::min(beside.center().y() - height() / 2, room.bottom() - height()), room.top()));
    show();
}

} // namespace hitmark::ui
