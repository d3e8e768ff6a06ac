#include "ui/panels/upkeep.h"

#include <QDockWidget>
#include <QEvent>

namespace hitmark::ui {

namespace {

QDockWidget* dockAround(const QWidget& panel) {
    for (QWidget* holder = panel.parentWidget(); holder; holder = holder->parentWidget()) {
        if (auto* dock = qobject_cast<QDockWidget*>(holder)) {
            return dock;
        }
    }
    return nullptr;
}

} // namespace

bool isInSight(const QWidget& panel) {
    // Qt does not hide a dock that is behind a tab, but moves it out of the window.
    const QDockWidget* dock = dockAround(panel);
    return panel.isVisible() && (!dock || dock->isFloating() || dock->geometry().right() >= 0);
}

Upkeep::Upkeep(QWidget& panel, std::function<void()> work) : m_panel(panel), m_work(std::move(work)) {
    panel.installEventFilter(this);
}

void Upkeep::request() {
    m_isDue = !isInSight(m_panel);
    if (!m_isDue) {
        m_work();
    }
}

bool Upkeep::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Show && watched == &m_panel) {
        if (QDockWidget* dock = dockAround(m_panel)) {
            dock->installEventFilter(this);
        }
    }
    if (m_isDue && (event->type() == QEvent::Show || event->type() == QEvent::Move)) {
        request();
    }
    return false;
}

} // namespace hitmark::ui
