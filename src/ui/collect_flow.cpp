#include "ui/collect_flow.h"

#include "editor/qt_text.h"
#include "io/scene/collect.h"
#include "ui/dialogs/busy.h"

#include <QFileDialog>

namespace hitmark::ui {

void collectInteractively(Editor& editor, QWidget& parent) {
    const Document& document = editor.document();
    const QString stem = QFileInfo(document.name()).completeBaseName();
    QFileDialog dialog(&parent, "Collect into a New Folder", pathToQt(document.folder()));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setLabelText(QFileDialog::Accept, "Collect");
    dialog.selectFile(stem + "-collected");
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString folder = dialog.selectedFiles().front();
    try {
        const auto work = [scene = document.committedScene(), from = document.folder(),
                           target = pathFromQt(folder + "/" + stem + ".xml")](const Progress& progress) {
            return collectScene(scene, from, target, progress);
        };
        const std::optional<Diagnostics> warnings = computeWithProgress(parent, "Collecting…", work);
        if (!warnings) {
            emit editor.notice("Collecting cancelled");
        } else {
            emit editor.notice("Collected into " + folder +
                               (warnings->empty() ? "" : ", but " + toQt(warnings->front().message)));
        }
    } catch (const std::exception& error) {
        showFailure(parent, "Could not collect the scene.", error.what());
    }
}

} // namespace hitmark::ui
