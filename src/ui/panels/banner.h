/// The strip across the top of the window.
#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>

namespace hitmark::ui {

/// An offer that waits across the top of the window, without stopping the work.
class Banner : public QFrame {
    Q_OBJECT

public:
    Banner();

    void offer(const QString& message, const QString& answer, std::function<void()> onAccept,
               const QString& refusal = "Ignore", std::function<void()> onRefuse = {});

private:
    QLabel* m_message;
    QPushButton* m_accept = new QPushButton;
    QPushButton* m_refuse = new QPushButton;
    std::function<void()> m_onAccept;
    std::function<void()> m_onRefuse;
};

} // namespace hitmark::ui
