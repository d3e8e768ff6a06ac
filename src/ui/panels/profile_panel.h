/// The panel in which a surface is shaped.
#pragma once

#include "ui/dialogs/model_preview.h"
#include "ui/views/profile_canvas.h"

#include <QComboBox>

namespace hitmark::ui {

/// The curves of the selected surface, above a preview of it. It shows itself only while there is one.
class ProfilePanel : public QWidget {
    Q_OBJECT

public:
    explicit ProfilePanel(Editor& editor);

private:
    void refresh();

    Editor& m_editor;
    ProfileCanvas* m_canvas;
    QComboBox* m_curves = new QComboBox;
    ModelPreview* m_preview = new ModelPreview;
};

} // namespace hitmark::ui
