#include "output/caption.h"

#include "output/lettering.h"

namespace hitmark {

namespace {

/// A font's size is a whole number, so text is set this much larger and scaled down.
constexpr double typeScale = 10;

QFont fontOfPoints(double size, bool isBold) {
    return letteringFont(static_cast<int>(std::lround(size * typeScale)), isBold);
}

} // namespace

void Caption::add(const QString& lead, const QString& text, const Style& style) {
    if (lead.isEmpty() && text.isEmpty()) {
        return;
    }
    const QString whole = lead + (lead.isEmpty() || text.isEmpty() ? "" : "  ") + text;
    const auto paragraph = std::make_shared<QTextLayout>(whole, fontOfPoints(style.size, false));
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    option.setUseDesignMetrics(true);
    paragraph->setTextOption(option);
    paragraph->setCacheEnabled(true);
    QTextCharFormat bold;
    bold.setFontWeight(QFont::Bold);
    paragraph->setFormats({{0, static_cast<int>(lead.size()), bold}});
    paragraph->beginLayout();
    for (QTextLine row = paragraph->createLine(); row.isValid(); row = paragraph->createLine()) {
        const bool isFirst = row.lineNumber() == 0;
        row.setLineWidth((m_width - style.indent - (isFirst ? style.rightInset : 0)) * typeScale);
        // A fallback font may be taller, and must not move the baseline.
        row.setPosition({style.indent * typeScale, style.size * typeScale - row.ascent()});
        m_rows.push_back({paragraph, row.lineNumber(), style.color, isFirst ? style.spaceBefore : 0, 1.3 * style.size});
    }
    paragraph->endLayout();
}

bool Caption::fitsIn(double room) const {
    return std::ranges::all_of(m_rows, [&](const Row& row) { return (room -= row.spaceBefore + row.height) >= 0; });
}

void Caption::paint(QPainter& painter, const QPointF& topLeft, double room) {
    painter.save();
    painter.translate(topLeft);
    painter.scale(1 / typeScale, 1 / typeScale);
    for (double top = 0; !m_rows.empty(); m_rows.pop_front()) {
        const Row& row = m_rows.front();
        if (top > 0 && top + row.spaceBefore + row.height > room + 1e-6) {
            break;
        }
        top += row.spaceBefore;
        painter.setPen(row.color);
        row.paragraph->lineAt(row.index).draw(&painter, {0, top * typeScale});
        top += row.height;
    }
    painter.restore();
}

void paintLabel(QPainter& painter, const QRectF& area, Qt::Alignment alignment, const QString& text, double size,
                const QColor& color, bool isBold) {
    painter.save();
    painter.translate(area.topLeft());
    painter.scale(1 / typeScale, 1 / typeScale);
    painter.setFont(fontOfPoints(size, isBold));
    painter.setPen(color);
    painter.drawText(QRectF(QPointF(), area.size() * typeScale),
                     static_cast<int>(alignment) | Qt::TextSingleLine | Qt::TextDontClip, text);
    painter.restore();
}

double widthOfLabel(const QString& text, double size, bool isBold) {
    return QFontMetricsF(fontOfPoints(size, isBold)).horizontalAdvance(text) / typeScale;
}

} // namespace hitmark
