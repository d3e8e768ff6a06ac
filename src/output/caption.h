/// The words that go with a panel of the boards.
#pragma once

#include <QPainter>
#include <QTextLayout>

#include <deque>
#include <memory>

namespace hitmark {

/// Wrapped paragraphs, of which whatever does not fit in one place is kept for the next. Lengths are in points.
class Caption {
public:
    struct Style {
        double size = 8;
        QColor color;
        double spaceBefore = 0;
        double indent = 0;     ///< Of every row.
        double rightInset = 0; ///< Of the first.
    };

    explicit Caption(double width) : m_width(width) {}

    /// `lead` opens the paragraph in bold. Neither is ever taken for markup.
    void add(const QString& lead, const QString& text, const Style& style);

    bool isEmpty() const { return m_rows.empty(); }
    /// Whether all that is left does.
    bool fitsIn(double room) const;
    /// Paints, and forgets, the rows that fit in that height; always one.
    void paint(QPainter& painter, const QPointF& topLeft, double room);

private:
    struct Row {
        std::shared_ptr<const QTextLayout> paragraph;
        int index = 0;
        QColor color;
        double spaceBefore = 0;
        double height = 0;
    };

    double m_width;
    std::deque<Row> m_rows;
};

/// One row of text, of any size in points.
void paintLabel(QPainter& painter, const QRectF& area, Qt::Alignment alignment, const QString& text, double size,
                const QColor& color, bool isBold = false);
double widthOfLabel(const QString& text, double size, bool isBold = false);

} // namespace hitmark
