/// Keeping a panel up to date only while it can be seen.
#pragma once

#include <QWidget>

#include <functional>

namespace hitmark::ui {

/// Unlike `isVisible`, false for a panel whose dock is behind another's tab.
bool isInSight(const QWidget& panel);

/// Work that a panel does at once while it is in sight, and otherwise once, when it next comes into sight.
class Upkeep : public QObject {
public:
    Upkeep(QWidget& panel, std::function<void()> work);

    void request();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QWidget& m_panel;
    std::function<void()> m_work;
    bool m_isDue = true;
};

} // namespace hitmark::ui
