#include "ui/panels/number_field.h"

#include "base/numbers.h"
#include "editor/qt_text.h"
#include "ui/theme.h"

#include <QPainter>

namespace hitmark::ui {

NumberField::NumberField(Editor& editor, const PropertyInfo& property, Preview preview)
    : m_editor(editor), m_property(property), m_preview(std::move(preview)) {
    // A press must not take the focus, or it could never become a drag.
    setFocusPolicy(Qt::TabFocus);
    setCursor(Qt::SizeHorCursor);
    setMinimumWidth(40);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void NumberField::showValue(std::optional<double> value, bool isWritten) {
    m_value = value.value_or(0);
    const QString number =
        value ? QString::number(std::abs(m_value) < 0.1 ? roundTo(m_value, 6) + 0.0 : roundTo(m_value, 3), 'g', 9) : "";
    if (!isModified() && (text() != (isWritten ? number : "") || placeholderText() != number)) {
        setPlaceholderText(number);
        setText(isWritten ? number : "");
        setCursorPosition(0);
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
    const double relative = m_property.unit == "×" && m_value != 0
                                ? std::min(1.0, std::pow(10.0, std::floor(std::log10(std::abs(m_value)))))
                                : 1;
    const bool isCoarse = m_property.unit == "°" || m_property.unit.starts_with("/s");
    const double perPixel = m_property.whole || m_property.unit == "rad/s" ? 0.1 : (isCoarse ? 0.5 : 0.01 * relative);
    m_editor.beginGesture(
        {"Set " + toQt(m_property.label),
         [this, start, perPixel, first = m_value, from = m_editor.snapshot()](const Pointer& pointer) {
             const double step = perPixel * (pointer.shift() ? 0.1 : 1);
             const double value = roundTo(std::round(first / step + pointer.pixel.x - start.pixel.x) * step, 9);
             m_preview(from, std::clamp(m_property.whole ? std::round(value) : value, m_property.min, m_property.max));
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
