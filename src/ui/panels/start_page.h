/// What the window shows before a scene is open.
#pragma once

#include "ui/file_flow.h"

#include <QListWidget>

namespace hitmark::ui {

/// A new scene, the bundled ones, and recent files.
class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage(FileFlow& files, const Actions& actions);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QListWidget* m_recent = new QListWidget;
};

} // namespace hitmark::ui
