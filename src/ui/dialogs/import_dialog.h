/// The dialog that declares a new model.
#pragma once

#include "editor/document.h"
#include "ui/panels/whole_text_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QPlainTextEdit>

namespace hitmark::ui {

class ModelPreview;

/// Shows a model beside the mannequin while the user settles its id, size, axes and clips.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// `guess` is a `model` element whose file `library` has read.
    ImportDialog(QWidget& parent, const Element& guess, const Element& sceneRoot, ModelLibrary& library);

    Element modelElement() const;
    Names gaitClips() const;
    bool isSolid() const { return m_solid->isChecked(); }
    const Bounds& bounds() const { return required(m_asset).model->bounds; }
    /// What stands the model on the floor.
    double lift() const;
    /// For the actor. The model's is made from it.
    std::string actorId() const;

private:
    void scaleToHeight();
    void turn();
    void refresh();

    Element m_guess;
    const Element& m_sceneRoot;
    StageCache m_cache;
    AssetPtr m_asset;
    bool m_hasAnimation = false; ///< Of its own.
    ModelPreview* m_preview;
    QLineEdit* m_id = new WholeTextField;
    QLineEdit* m_scale = new WholeTextField;
    QLineEdit* m_height = new WholeTextField;
    QComboBox* m_up = new QComboBox;
    QComboBox* m_forward = new QComboBox;
    QComboBox* m_origin = new QComboBox;
    QCheckBox* m_solid = new QCheckBox("People walk round it, and on it");
    bool m_isSolidChosen = false;
    QPlainTextEdit* m_ranges = new QPlainTextEdit;
    QComboBox* m_playing = new QComboBox;
    QLabel* m_summary;
    QWidget* m_importButton = nullptr;
};

} // namespace hitmark::ui
