#include "ui/dialogs/type_ahead_menu.h"

#include <QKeyEvent>

#include <algorithm>

namespace hitmark::ui {

void TypeAheadMenu::keyPressEvent(QKeyEvent* event) {
    constexpr int longestPause = 1200;
    if (!m_sinceKey.isValid() || m_sinceKey.hasExpired(longestPause)) {
        m_typed.clear();
    }
    const QString text = event->text();
    if (text.isEmpty() || !text.front().isPrint() || (text == " " && m_typed.isEmpty())) {
        m_typed.clear();
        QMenu::keyPressEvent(event);
        return;
    }
    m_typed += text;
    m_sinceKey.start();
    const QList<QAction*> all = actions();
    for (const bool atStart : {true, false}) {
        const auto found = std::ranges::find_if(all, [&](const QAction* action) {
            const qsizetype place = action->text().indexOf(m_typed, 0, Qt::CaseInsensitive);
            return action->isEnabled() && !action->menu() && (atStart ? place == 0 : place > 0);
        });
        if (found != all.end()) {
            setActiveAction(*found);
            return;
        }
    }
    // Enter must not take a name that only began like the one that was typed.
    setActiveAction(nullptr);
}

} // namespace hitmark::ui
