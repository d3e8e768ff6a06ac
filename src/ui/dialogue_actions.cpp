#include "ui/dialogue_actions.h"

#include "base/text.h"
#include "edit/dialogue_edits.h"
#include "editor/qt_text.h"
#include "stage/features/say/schema.h"
#include "ui/actions.h"
#include "ui/dialogs/busy.h"
#include "ui/panels/script_panel.h"
#include "ui/whole_selection.h"

#include <QFileDialog>
#include <QUrl>
#include <fmt/ranges.h>

namespace hitmark::ui {

namespace {

constexpr std::string_view soundExtensions = ".wav .flac .ogg .opus .mp3 .aif .aiff";

void chooseVoice(Editor& editor, const std::vector<Uid>& lines) {
    std::set<std::string> speakers;
    std::set<std::string> voices;
    for (const Uid uid : lines) {
        const Element& line = required(editor.scene().find(uid));
        speakers.insert(line.value(prop::speaker).actor);
        voices.insert(line.value(prop::voice));
    }
    QMenu menu;
    menu.addAction(toQt(fmt::format("For all lines of {}", fmt::join(speakers, ", "))))->setEnabled(false);
    const auto offer = [&](const QString& text, std::string_view voice) {
        QAction* action = menu.addAction(text);
        action->setData(toQt(voice));
        action->setCheckable(true);
        action->setChecked(voices.size() == 1 && *voices.begin() == voice);
    };
    offer("Automatic", "");
    for (const std::string_view voice : split(prop::voice.choices, " ")) {
        offer(voice == "none" ? "Silent" : toQt(voice), voice);
    }
    if (const QAction* chosen = menu.exec(QCursor::pos())) {
        const std::string voice = chosen->data().toString().toStdString();
        Scene scene = editor.scene();
        for (const std::string& speaker : speakers) {
            scene = setVoice(scene, speaker, voice.empty() ? std::nullopt : std::optional(voice));
        }
        editor.apply("Set Voice", scene);
    }
}

void moveLines(Editor& editor, std::vector<Uid> lines, int direction) {
    // The one in front goes first, so that they keep their order.
    if (direction > 0) {
        std::ranges::reverse(lines);
    }
    applyToEach(editor, "Move Line", lines, [&](const Snapshot& from, Uid line) -> Edit {
        const std::vector<const Element*> all = from.scene.all(kinds::say);
        const std::ptrdiff_t wanted = std::ranges::find(all, line, &Element::uid) - all.begin() + direction;
        const bool hasRoom = wanted >= 0 && wanted < std::ssize(all) &&
                             !editor.selection().contains(all[static_cast<std::size_t>(wanted)]->uid);
        return hasRoom ? reorderLine(from.scene, line, direction) : from.scene;
    });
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
    using Lines = std::vector<Uid>;
    const auto addForLines = [&](const char* id, const char* text, const std::function<void(const Lines&)>& run) {
        actions.add({id, text, "", "", [&editor, run] {
                         if (const Lines lines = editableInOrder(editor, kinds::say); lines.empty()) {
                             emit editor.notice("Select a line first");
                         } else {
                             run(lines);
                         }
                     }});
    };
    addForLines("chooseVoice", "Speaker's Voice…", [&editor](const Lines& lines) { chooseVoice(editor, lines); });
    addForLines("chooseRecording", "Use a Recording…", [&editor, &window](const Lines& lines) {
        // A recording is of one line.
        const Uid primary = editor.selection().primary();
        const Uid line = std::ranges::count(lines, primary) > 0 ? primary : lines.front();
        const QString file =
            QFileDialog::getOpenFileName(&window, "Use a Recording", pathToQt(editor.document().folder()),
                                         "Sound (" + toQt(replaceAll(soundExtensions, ".", "*.")) + ");;All files (*)");
        if (!file.isEmpty()) {
            giveRecording(editor, window, line, file);
        }
    });
    addForLines("dropRecording", "Use the Scratch Voice", [&editor](const Lines& lines) {
        applyToEach(editor, "Remove Recording", lines,
                    [](const Snapshot& from, Uid line) { return Edit(setRecording(from.scene, line, std::nullopt)); });
    });
    addForLines("lineEarlier", "Move Line Up", [&editor](const Lines& lines) { moveLines(editor, lines, -1); });
    addForLines("lineLater", "Move Line Down", [&editor](const Lines& lines) { moveLines(editor, lines, 1); });
    addForLines("followLine", "Follow the Line Before", [&editor](const Lines& /*lines*/) {
        editor.apply("Follow the Line Before", editor.scene().update(editor.editable(kinds::say), [](Element& line) {
            line.unset(prop::lineStart).unset(prop::notBefore).unset(prop::end);
        }));
    });
}

} // namespace hitmark::ui
