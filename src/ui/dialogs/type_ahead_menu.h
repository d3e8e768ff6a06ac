/// A menu of names, in which one can be found by typing it.
#pragma once

#include <QElapsedTimer>
#include <QMenu>

namespace hitmark::ui {

/// A plain menu takes each letter alone, and so picks "lamp" for the l of "child".
class TypeAheadMenu final : public QMenu {
protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString m_typed;
    QElapsedTimer m_sinceKey;
};

} // namespace hitmark::ui
