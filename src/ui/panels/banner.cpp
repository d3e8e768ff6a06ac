#include "ui/panels/banner.h"

#include "ui/theme.h"

#include <QHBoxLayout>

namespace hitmark::ui {

Banner::Banner() : m_message(plainLabel("")) {
    setObjectName("banner");
    m_message->setWordWrap(true);
    m_accept->setObjectName("primary");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 5, 8, 5);
    row->addWidget(m_message, 1);
    for (const auto& [button, handler] : {std::pair(m_accept, &m_onAccept), {m_refuse, &m_onRefuse}}) {
        row->addWidget(button);
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QPushButton::clicked, this, [this, answer = handler] {
            hide();
            // Taken out first, since it may make the next offer.
            if (const std::function<void()> run = std::exchange(*answer, {})) {
                run();
            }
        });
    }
    hide();
}

void Banner::offer(const QString& message, const QString& answer, std::function<void()> onAccept,
                   const QString& refusal, std::function<void()> onRefuse) {
    m_message->setText(message);
    m_accept->setText(answer);
    m_refuse->setText(refusal);
    m_onAccept = std::move(onAccept);
    m_onRefuse = std::move(onRefuse);
    show();
}

} // namespace hitmark::ui
