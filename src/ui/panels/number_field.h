/// The inspector's field for one number.
#pragma once

#include "editor/editor.h"

#include <QLineEdit>

namespace hitmark::ui {

/// A number that is dragged sideways to change it, or clicked to type it.
class NumberField : public QLineEdit {
    Q_OBJECT

public:
    /// Previews a change to the value, from the scene as it was when the drag began.
    using Preview = std::function<void(const Snapshot&, const std::function<double(double)>&)>;

    NumberField(Editor& editor, const PropertyInfo& property, Preview preview);

    /// A value that is not written is shown dimmed. It leaves alone what the user is typing.
    void showValue(std::optional<double> value, bool isWritten, bool isMixed);
    void setStripe(const QColor& color) { m_stripe = color; }

protected:
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    /// The word, or a dash where that would not fit.
    QString mixedSign() const;

    Editor& m_editor;
    const PropertyInfo& m_property;
    Preview m_preview;
    double m_value = 0;
    bool m_isMixed = false;
    QColor m_stripe;
};

} // namespace hitmark::ui
