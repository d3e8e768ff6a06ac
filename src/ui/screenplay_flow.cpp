#include "ui/screenplay_flow.h"

#include "edit/screenplay/script_import.h"
#include "editor/qt_text.h"
#include "io/import/fountain/fountain.h"
#include "ui/dialogs/busy.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/theme.h"

#include <QFileInfo>
#include <QHeaderView>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace hitmark::ui {

namespace {

QTreeWidgetItem* rowOfScriptScene(const ScriptScene& scene) {
    constexpr qsizetype mostNamed = 8;
    QStringList speakers;
    int speeches = 0;
    for (const Passage& passage : scene.passages) {
        speeches += passage.isSpeech() ? 1 : 0;
        if (passage.isSpeech() && speakers.size() < mostNamed && !speakers.contains(toQt(passage.character))) {
            speakers << toQt(passage.character);
        }
    }
    auto* row = new QTreeWidgetItem({toQt(scene.label()),
                                     scene.heading.empty() ? "Before the first heading" : toQt(scene.heading),
                                     QString::number(speeches), speeches > 0 ? speakers.join(", ") : "No dialogue"});
    row->setDisabled(speeches == 0);
    return row;
}

std::optional<std::size_t> askWhichScene(QWidget& parent, const Screenplay& play, const QString& name,
                                         std::size_t suggested) {
    QDialog dialog(&parent);
    dialog.setWindowTitle("Import Screenplay");
    auto* list = new QTreeWidget;
    list->setHeaderLabels({"Scene", "Heading", "Lines", "Who speaks"});
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    for (const ScriptScene& scene : play.scenes) {
        list->addTopLevelItem(rowOfScriptScene(scene));
    }
    list->header()->resizeSections(QHeaderView::ResizeToContents);
    list->setColumnWidth(1, 340);
    list->setCurrentItem(list->topLevelItem(static_cast<int>(suggested)));
    QObject::connect(list, &QTreeWidget::itemDoubleClicked, &dialog, &QDialog::accept);
    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(plainLabel(play.title.empty() ? name : toQt(play.title).left(80), "heading"));
    column->addWidget(plainLabel("The scene's cast, lines and cameras are added to what is open.", "quiet"));
    column->addWidget(list);
    column->addWidget(dialogButtons(dialog, "Import"));
    dialog.resize(760, 460);
    if (dialog.exec() != QDialog::Accepted || !list->currentItem()) {
        return std::nullopt;
    }
    return list->indexOfTopLevelItem(list->currentItem());
}

} // namespace

void importScreenplay(Editor& editor, QWidget& parent, const QString& file) {
    const QString name = QFileInfo(file).fileName();
    try {
        const std::optional<Screenplay> play =
            computeWithProgress(parent, "Reading " + name + "…",
                                [path = pathFromQt(file)](const Progress& /*progress*/) { return loadFountain(path); });
        if (!play) {
            return;
        }
        std::optional<std::size_t> index = toOptional(findScriptScene(*play, ""));
        if (play->scenes.size() > 1 && play->scenes[required(index)].hasDialogue()) {
            index = askWhichScene(parent, *play, name, *index);
        }
        if (!index) {
            return;
        }
        const Result<ImportedScript> imported =
            importScriptScene(editor.scene(), *play, *index, editor.stage().duration);
        if (!imported) {
            throw FileError(imported.error(), play->scenes[*index].line);
        }
        editor.apply("Import Screenplay", imported->edit);
        QStringList words{"Imported " + toQt(imported->summary)};
        for (const std::string& warning : imported->warnings) {
            words << toQt(warning);
        }
        if (!play->warnings.empty()) {
            words << toQt(describe(play->warnings.front(), name.toStdString()));
        }
        emit editor.notice(words.join("  ·  "));
    } catch (const FileError& error) {
        showFailure(parent, "Could not import the screenplay.",
                    toQt(describe({Severity::Error, "", error.what(), error.line()}, name.toStdString())));
    }
}

} // namespace hitmark::ui
