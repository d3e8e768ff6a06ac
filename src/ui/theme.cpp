#include "ui/theme.h"

#include <QApplication>
#include <QFile>
#include <QPainter>

namespace hitmark::ui {

void applyTheme() {
    QApplication::setStyle("Fusion");
    QPalette palette(colors::raised, colors::panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colors::text);
        palette.setColor(QPalette::Disabled, role, colors::disabled);
    }
    palette.setColor(QPalette::Base, colors::well);
    palette.setColor(QPalette::AlternateBase, colors::raised);
    palette.setColor(QPalette::Highlight, QColor(0x35, 0x59, 0x8f));
    palette.setColor(QPalette::PlaceholderText, colors::quiet);
    palette.setColor(QPalette::Link, colors::accent);
    QApplication::setPalette(palette);
    QApplication::setWindowIcon(icon("hitmark"));
    if (QFile sheet(":/resources/style.qss"); sheet.open(QIODevice::ReadOnly)) {
        qApp->setStyleSheet(sheet.readAll());
    }
}

QIcon icon(const QString& name) {
    return name.isEmpty() ? QIcon() : QIcon(":/resources/icons/" + name + ".svg");
}

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setObjectName(role);
    return label;
}

QString plainTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

void paintEmptyNote(QWidget& widget, const QString& text) {
    QPainter painter(&widget);
    painter.setPen(colors::quiet);
    painter.drawText(widget.rect().adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap, text);
}

void paintMarquee(QPainter& painter, const std::optional<Marquee>& marquee) {
    if (marquee) {
        painter.setPen(colors::accent);
        painter.setBrush(faded(colors::accent, 0.15));
        painter.drawRect(QRectF(toPoint(marquee->low()), toPoint(marquee->high())));
    }
}

void paintDiamond(QPainter& painter, const QPointF& center, double radius) {
    const std::array corners{center + QPointF(0, -radius), center + QPointF(radius, 0), center + QPointF(0, radius),
                             center + QPointF(-radius, 0)};
    painter.drawConvexPolygon(corners.data(), corners.size());
}

} // namespace hitmark::ui
