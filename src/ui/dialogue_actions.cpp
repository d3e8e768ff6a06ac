#include "ui/dialogue_actions.h"

#include "base/text.h"
#include "edit/dialogue_edits.h"
#include "editor/qt_text.h"
#include "stage/features/say/schema.h"
#include "ui/actions.h"
#include "ui/dialogs/busy.h"
#include "ui/panels/script_panel.h"

#include <QFileDialog>
#include <QUrl>

namespace hitmark::ui {

namespace {

constexpr std::string_view soundExtensions = ".wav .flac .ogg .opus .mp3 .aif .aiff";

/// Null, with a word to the user, unless a line is selected.
const Element* lineToEdit(Editor& editor) {
    const Element* line = editor.scene().enclosing(editor.selection().primary(), kinds::say);
    if (!line) {
        emit editor.notice("Select a line first");
    }
    return line;
}

void chooseVoice(Editor& editor, const Element& line) {
    const std::string speaker = line.value(prop::speaker).actor;
    QMenu menu;
    menu.addAction("For all lines of " + toQt(speaker))->setEnabled(false);
    const auto offer = [&](const QString& text, std::string_view voice) {
        QAction* action = menu.addAction(text);
        action->setData(toQt(voice));
        action->setCheckable(true);
        action->setChecked(line.value(prop::voice) == voice);
    };
    offer("Automatic", "");
    for (const std::string_view voice : split(prop::voice.choices, " ")) {
        offer(voice == "none" ? "Silent" : toQt(voice), voice);
    }
    if (const QAction* chosen = menu.exec(QCursor::pos())) {
        const std::string voice = chosen->data().toString().toStdString();
        editor.apply("Set Voice",
                     setVoice(editor.scene(), speaker, voice.empty() ? std::nullopt : std::optional(voice)));
    }
}

} // namespace

bool isSoundFile(const QString& file) {
    return std::ranges::count(split(soundExtensions, " "), extensionOf(pathFromQt(file))) > 0;
}

QString soundFileIn(const QMimeData& dragged) {
    for (const QUrl& url : dragged.urls()) {
        if (url.isLocalFile() && isSoundFile(url.toLocalFile())) {
            return url.toLocalFile();
        }
    }
    return {};
}

void giveRecording(Editor& editor, QWidget& parent, Uid line, const QString& file) {
    applyAfterLoading(
        editor, parent, "Set Recording",
        {setRecording(editor.scene(), line, relativePath(pathFromQt(file), editor.document().folder())), {line}});
}

void addDialogueActions(Actions& actions, Editor& editor, QWidget& window) {
    actions.add({"addLine", "Add Line", "Y", "say", [&actions, &window] {
                     actions["showScript"]->trigger();
                     startTypingLine(window);
                 }});
    const auto addForLine = [&](const char* id, const char* text, const std::function<void(const Element& line)>& run) {
        actions.add({id, text, "", "", [&editor, run] {
                         if (const Element* line = lineToEdit(editor)) {
                             run(Element(*line));
                         }
                     }});
    };
    addForLine("chooseVoice", "Speaker's Voice…", [&editor](const Element& line) { chooseVoice(editor, line); });
    addForLine("chooseRecording", "Use a Recording…", [&editor, &window](const Element& line) {
        const QString file =
            QFileDialog::getOpenFileName(&window, "Use a Recording", pathToQt(editor.document().folder()),
                                         "Sound (" + toQt(replaceAll(soundExtensions, ".", "*.")) + ");;All files (*)");
        if (!file.isEmpty()) {
            giveRecording(editor, window, line.uid, file);
        }
    });
    addForLine("dropRecording", "Use the Scratch Voice", [&editor](const Element& line) {
        editor.apply("Remove Recording", setRecording(editor.scene(), line.uid, std::nullopt));
    });
    addForLine("lineEarlier", "Move Line Up", [&editor](const Element& line) {
        editor.apply("Move Line", reorderLine(editor.scene(), line.uid, -1));
    });
    addForLine("lineLater", "Move Line Down",
               [&editor](const Element& line) { editor.apply("Move Line", reorderLine(editor.scene(), line.uid, 1)); });
    addForLine("followLine", "Follow the Line Before", [&editor](const Element& /*line*/) {
        editor.apply("Follow the Line Before", editor.scene().update(editor.editable(kinds::say), [](Element& line) {
            line.unset(prop::lineStart).unset(prop::end);
        }));
    });
}

} // namespace hitmark::ui
