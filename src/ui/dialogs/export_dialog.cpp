#include "ui/dialogs/export_dialog.h"

#include "editor/qt_text.h"
#include "io/bake.h"
#include "ui/dialogs/busy.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/theme.h"

#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QMessageBox>
#include <QSpinBox>

namespace hitmark::ui {

namespace {

class ExportDialog : public QDialog {
public:
    ExportDialog(Editor& editor, QWidget& parent) : QDialog(&parent) {
        setWindowTitle("Export");
        const QDir folder =
            editor.document().file().empty() ? QDir::current() : QDir(pathToQt(editor.document().folder()));
        m_file->setObjectName("file");
        m_file->setText(folder.filePath(QFileInfo(editor.document().name()).completeBaseName() + ".glb"));
        connect(m_file->addAction(icon("open"), QLineEdit::TrailingPosition), &QAction::triggered, this, [this] {
            const QString chosen =
                QFileDialog::getSaveFileName(this, "Export", m_file->text(), "Binary glTF (*.glb);;glTF (*.gltf)",
                                             nullptr, QFileDialog::DontConfirmOverwrite);
            m_file->setText(chosen.isEmpty() ? m_file->text() : chosen);
        });
        auto* range = new QHBoxLayout;
        for (QSpinBox* box : {m_first, m_last}) {
            box->setRange(0, 2'000'000'000);
            box->setButtonSymbols(QAbstractSpinBox::NoButtons);
        }
        m_last->setValue(static_cast<int>(std::min(editor.stage().lastFrame(), 2'000'000'000L)));
        connect(m_first, &QSpinBox::valueChanged, m_last, &QSpinBox::setMinimum);
        range->addWidget(m_first, 1);
        range->addWidget(plainLabel("to"));
        range->addWidget(m_last, 1);
        auto* form = new QFormLayout(this);
        form->addRow("File", m_file);
        form->addRow("Frames", range);
        form->addRow(
            plainLabel("A .glb or .gltf with one animation, skins and textures. Muted actors are included.", "quiet"));
        form->addRow(dialogButtons(*this, "Export"));
    }

    QString file() const { return m_file->text() + (QFileInfo(m_file->text()).suffix().isEmpty() ? ".glb" : ""); }
    FrameRange frames() const { return {m_first->value(), m_last->value()}; }

    void accept() override {
        if (!isBakeFormat(pathFromQt(file()))) {
            showFailure(*this, "Hitmark cannot export to that file.", "Its name must end in .glb or .gltf.");
        } else if (!QFile::exists(file()) ||
                   QMessageBox::question(this, "Export", plainTip(file() + " exists. Replace it?")) ==
                       QMessageBox::Yes) {
            QDialog::accept();
        }
    }

private:
    QLineEdit* m_file = new QLineEdit;
    QSpinBox* m_first = new QSpinBox;
    QSpinBox* m_last = new QSpinBox;
};

} // namespace

void exportScene(Editor& editor, QWidget& parent) {
    if (hasErrors(editor.stage().diagnostics)) {
        showFailure(parent, "The scene has errors, so an export would not be what you meant.",
                    "The Problems panel lists them.");
        return;
    }
    ExportDialog dialog(editor, parent);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    try {
        const auto work = [stage = editor.document().sharedStage(), file = pathFromQt(dialog.file()),
                           frames = dialog.frames()](const Progress& progress) {
            bake(*stage, file, frames, progress);
        };
        emit editor.notice(runWithProgress(parent, "Baking…", work) ? "Exported " + dialog.file() : "Export cancelled");
    } catch (const std::exception& error) {
        showFailure(parent, "Could not export " + dialog.file(), error.what());
    }
}

} // namespace hitmark::ui
