/// The Problems panel.
#pragma once

#include "editor/editor.h"
#include "ui/panels/upkeep.h"

#include <QTreeWidget>

namespace hitmark::ui {

/// The stage's errors and warnings. A row jumps to its element and time, and has a button if there is a fix.
class ProblemsPanel : public QTreeWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(Editor& editor);

signals:
    void relinkRequested(hitmark::Uid element, bool textures);
    void boneMapRequested(hitmark::Uid element);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void rebuild();
    QWidget* buttonFor(const Diagnostic& problem);
    QWidget* dismisserFor(const Diagnostic& problem);
    QWidget* remediesFor(const Diagnostic& collision);

    Editor& m_editor;
    Diagnostics m_shown;
    Upkeep m_upkeep{*this, [this] { rebuild(); }};
};

} // namespace hitmark::ui
