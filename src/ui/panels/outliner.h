/// The Outliner panel.
#pragma once

#include "ui/actions.h"

#include <QLineEdit>

namespace hitmark::ui {

/// The tree, under a field that searches it.
class Outliner : public QWidget {
    Q_OBJECT

public:
    Outliner(Editor& editor, const Actions& actions);

    void startSearch();
    bool startRenaming();
    QSize sizeHint() const override { return {236, 330}; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLineEdit* m_search = new QLineEdit;
};

} // namespace hitmark::ui
