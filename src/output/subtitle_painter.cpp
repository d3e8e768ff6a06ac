#include "output/subtitle_painter.h"

#include "io/export/subtitles.h"
#include "output/lettering.h"

namespace hitmark {

void paintSubtitles(QPainter& painter, const QRectF& picture, const Stage& stage, double time) {
    QStringList rows;
    for (const std::string& row : subtitleRowsAt(stage, time)) {
        rows << QString::fromStdString(row);
    }
    if (rows.isEmpty()) {
        return;
    }
    // In ems. A full row of ordinary text is about 23 wide.
    constexpr double leading = 1.4;
    constexpr double padding = 0.4;
    double widest = 25;
    const QFontMetricsF measure(letteringFont(100));
    for (const QString& row : rows) {
        widest = std::max(widest, measure.horizontalAdvance(row) / 100 + 2 * padding);
    }
    // A burn-in's band is never under 18 pixels high.
    const double foot = picture.bottom() - std::max(0.075 * picture.height(), std::min(19.0, picture.height() / 5));
    const double size = std::min({std::max(picture.height() / 22, 10.0), 0.92 * picture.width() / widest,
                                  (foot - picture.top()) / (leading * static_cast<double>(rows.size()))});
    painter.save();
    painter.setFont(letteringFont(static_cast<int>(size)));
    painter.setPen(Qt::white);
    const QFontMetricsF metrics(painter.font());
    const double pitch = std::max(std::floor(size * leading), 1.0);
    double top = std::round(foot) - pitch * static_cast<double>(rows.size());
    for (const QString& row : rows) {
        const double half = std::ceil(metrics.horizontalAdvance(row) / 2 + padding * size);
        const QRectF box(std::round(picture.center().x()) - half, top, 2 * half, pitch);
        painter.fillRect(box, QColor(0, 0, 0, 160));
        painter.setLayoutDirection(row.isRightToLeft() ? Qt::RightToLeft : Qt::LeftToRight);
        painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine | Qt::TextDontClip, row);
        top += pitch;
    }
    painter.restore();
}

} // namespace hitmark
