#include "ui/panels/number_field.h"

#include "base/numbers.h"
#include "editor/qt_text.h"
#include "ui/theme.h"

#include <QPainter>
#include <QStyleOptionFrame>

namespace hitmark::ui {

namespace {

double stepPerPixel(const PropertyInfo& property, double value) {
    if (property.whole || property.unit == "rad/s") {
        return 0.1;
    }
    if (property.unit == "°" || property.unit.starts_with("/s")) {
        return 0.5;
    }
    if (property.unit == "×" && value != 0) {
        // A small factor moves in steps of its own size.
        return 0.01 * std::min(1.0, std::pow(10.0, std::floor(std::log10(std::abs(value)))));
    }
    return 0.01;
}

} // namespace

NumberField::NumberField(Editor& editor, const PropertyInfo& property, Preview preview)
    : m_editor(editor), m_property(property), m_preview(std::move(preview)) {
    // A press must not take the focus, or it could never become a drag.
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::SizeHorCursor);
    setMinimumWidth(40);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void NumberField::showValue(std::optional<double> value, bool isWritten, bool isMixed) {
    m_value = value.value_or(0);
    const int decimals = std::abs(m_value) < 0.1 ? 6 : 3;
    // Adding 0 turns -0 into 0.
    const QString number = value ? QString::number(roundTo(m_value, decimals) + 0.0, 'g', 9) : "";
    const QString shown = isWritten && !isMixed ? number : "";
    m_isMixed = isMixed;
    const QString dimmed = isMixed ? mixedSign() : number;
    if (!isModified() && (text() != shown || placeholderText() != dimmed)) {
        setPlaceholderText(dimmed);
        setText(shown);
        setCursorPosition(0);
    }
}

QString NumberField::mixedSign() const {
    QStyleOptionFrame option;
    initStyleOption(&option);
    // QLineEdit keeps two pixels clear on each side of its text.
    const int room =
        style()->subElementRect(QStyle::SE_LineEditContents, &option, this).marginsRemoved(textMargins()).width() - 4;
    const QString word = "mixed";
    return fontMetrics().elidedText(word, Qt::ElideRight, room) == word ? word : "—";
}

void NumberField::resizeEvent(QResizeEvent* event) {
    QLineEdit::resizeEvent(event);
    if (m_isMixed) {
        setPlaceholderText(mixedSign());
    }
}

void NumberField::mousePressEvent(QMouseEvent* event) {
    if (hasFocus() || event->button() != Qt::LeftButton) {
        QLineEdit::mousePressEvent(event);
        return;
    }
    if (QWidget* typedIn = window()->focusWidget()) {
        typedIn->clearFocus();
    }
    const Pointer start = pointerOf(*event);
    const double perPixel = stepPerPixel(m_property, m_value);
    m_editor.beginGesture(
        {"Set " + toQt(m_property.label),
         [this, start, perPixel, first = m_value, from = m_editor.snapshot()](const Pointer& pointer) {
             const double step = perPixel * (pointer.shift() ? 0.1 : 1);
             const double value = roundTo(std::round(first / step + pointer.pixel.x - start.pixel.x) * step, 9);
             // Values that differ all move by as much, and so keep their differences.
             m_preview(from, [&](double own) {
                 const double moved = roundTo(own + value - first, 9);
                 return std::clamp(m_property.whole ? std::round(moved) : moved, m_property.min, m_property.max);
             });
         },
         [this] {
             setFocus(Qt::MouseFocusReason);
             selectAll();
         }},
        start);
}

void NumberField::mouseMoveEvent(QMouseEvent* event) {
    if (hasFocus()) {
        QLineEdit::mouseMoveEvent(event);
    } else {
        m_editor.moveGesture(pointerOf(*event));
    }
}

void NumberField::mouseReleaseEvent(QMouseEvent* event) {
    QLineEdit::mouseReleaseEvent(event);
    m_editor.endGesture();
}

void NumberField::paintEvent(QPaintEvent* event) {
    QLineEdit::paintEvent(event);
    if (m_stripe.isValid()) {
        QPainter(this).fillRect(1, 4, 2, height() - 8, m_stripe);
    }
}

} // namespace hitmark::ui
