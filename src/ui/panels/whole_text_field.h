/// Fields for a short text that is usually replaced rather than mended.
#pragma once

#include <QFocusEvent>
#include <QLineEdit>
#include <QSpinBox>

#include <utility>

namespace hitmark::ui {

/// A first click selects all of its text, as in a number's field.
class WholeTextField final : public QLineEdit {
protected:
    void focusInEvent(QFocusEvent* event) override {
        QLineEdit::focusInEvent(event);
        m_isFirstClick = event->reason() == Qt::MouseFocusReason;
    }

    void mouseReleaseEvent(QMouseEvent* event) override {
        QLineEdit::mouseReleaseEvent(event);
        if (std::exchange(m_isFirstClick, false) && !hasSelectedText()) {
            selectAll();
        }
    }

private:
    bool m_isFirstClick = false;
};

class WholeTextSpinBox final : public QSpinBox {
public:
    WholeTextSpinBox() { setLineEdit(new WholeTextField); }
};

} // namespace hitmark::ui
