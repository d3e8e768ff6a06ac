#include "ui/take_actions.h"

#include "editor/qt_text.h"
#include "editor/viewport/ghost_take.h"
#include "scene/counterparts.h"
#include "scene/takes.h"
#include "ui/dialogs/busy.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/theme.h"

#include <QLabel>
#include <QLineEdit>
#include <QToolButton>
#include <QVBoxLayout>

namespace hitmark::ui {

namespace {

QString shownNameOf(const SceneTake& take) {
    return take.name.empty() ? "(no name)" : toQt(take.name).simplified();
}

/// For a menu or a button, which would take `&` for an accelerator.
QString captionOf(const SceneTake& take, const QWidget& widget, int width) {
    return widget.fontMetrics().elidedText(shownNameOf(take), Qt::ElideRight, width).replace('&', "&&");
}

SceneTake currentTakeIn(const Editor& editor) {
    return takesOf(editor.scene())[currentTakeOf(editor.scene())];
}

QString sentenceFrom(const std::string& reason) {
    const QString text = toQt(reason);
    return text.left(1).toUpper() + text.mid(1);
}

class TakeCommands {
public:
    TakeCommands(Editor& editor, QWidget& window) : m_editor(editor), m_window(window) {}

    void startNew() const {
        const QString left = shownNameOf(currentTakeIn(m_editor));
        const auto keepAndOpen = [](const Scene& scene) {
            return keepTake(scene, freeTakeName(scene)).and_then([](const Scene& kept) {
                return openTake(kept, takesOf(kept).size() - 1);
            });
        };
        if (apply("New Take", keepAndOpen)) {
            emit m_editor.notice(QString("%1 is kept as it was. You are now working on %2.")
                                     .arg(left, shownNameOf(currentTakeIn(m_editor))));
        }
    }

    void open(std::size_t take) const {
        apply("Switch Take", [take](const Scene& scene) { return openTake(scene, take); });
    }

    /// From the last it goes round to the first, so that one key flips between two takes.
    void step(bool forward) const {
        if (const std::size_t count = takesOf(m_editor.scene()).size(); hasOthers()) {
            open((currentTakeOf(m_editor.scene()) + (forward ? 1 : count - 1)) % count);
        }
    }

    void choose() const {
        if (const std::optional<std::size_t> take = ask("Switch to", true)) {
            open(*take);
        }
    }

    void rename() const {
        if (const std::optional<std::string> name = askForName()) {
            apply("Rename Take", [&](const Scene& scene) { return renameTake(scene, currentTakeOf(scene), *name); });
        }
    }

    void remove() const {
        if (const std::optional<std::size_t> take = ask("Delete", true)) {
            const QString name = shownNameOf(takesOf(m_editor.scene())[*take]);
            if (apply("Delete Take", [&](const Scene& scene) { return removeTake(scene, *take); })) {
                emit m_editor.notice(name + " is deleted. Undo brings it back.");
            }
        }
    }

    void toggleGhost() const {
        if (!m_editor.modes().ghostTake.empty()) {
            m_editor.setModes([](Modes& modes) { modes.ghostTake.clear(); });
            return;
        }
        const std::vector<SceneTake> all = takesOf(m_editor.scene());
        const std::optional<std::size_t> take =
            all.size() == 2 ? 1 - currentTakeOf(m_editor.scene()) : ask("Show as a ghost", false);
        if (take) {
            m_editor.setModes([&](Modes& modes) { modes.ghostTake = all[*take].name; });
            emit m_editor.notice("The pink dashes and figures are " + shownNameOf(all[*take]) + ".");
        }
    }

    /// One entry for each take, with its place as its data.
    QList<QAction*> list(QMenu& menu, bool withCurrent) const {
        QList<QAction*> entries;
        const std::vector<SceneTake> all = takesOf(m_editor.scene());
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (withCurrent || !all[i].isCurrent) {
                const bool isGhost = !all[i].name.empty() && all[i].name == m_editor.modes().ghostTake;
                const char* mark = isGhost ? "take-ghost" : "";
                entries << menu.addAction(icon(all[i].isCurrent ? "check" : mark), captionOf(all[i], menu, 400));
                entries.back()->setData(QVariant::fromValue(i));
            }
        }
        return entries;
    }

private:
    bool hasOthers() const {
        const bool has = takesOf(m_editor.scene()).size() > 1;
        if (!has) {
            emit m_editor.notice("The scene has no other take. New Take keeps this one, and starts another from it.");
        }
        return has;
    }

    /// One undo step. False if nothing changed.
    bool apply(const QString& label, const std::function<Result<Scene>(const Scene&)>& change) const {
        // What is still being typed belongs to the take that is being left.
        if (auto* field = qobject_cast<QLineEdit*>(m_window.focusWidget())) {
            field->clearFocus();
        }
        const Scene before = m_editor.scene();
        if (const Result<Scene> changed = change(before)) {
            applyAfterLoading(m_editor, m_window, label, withUidsOf(*changed, before));
        } else {
            emit m_editor.notice(sentenceFrom(changed.error()));
        }
        return !m_editor.scene().isSameAs(before);
    }

    std::optional<std::size_t> ask(const QString& title, bool withCurrent) const {
        if (!hasOthers()) {
            return std::nullopt;
        }
        QMenu menu;
        menu.addAction(title)->setEnabled(false);
        list(menu, withCurrent);
        const QAction* chosen = menu.exec(QCursor::pos());
        return chosen ? std::optional(chosen->data().value<std::size_t>()) : std::nullopt;
    }

    std::optional<std::string> askForName() const {
        QDialog dialog(&m_window);
        dialog.setWindowTitle("Rename Take");
        dialog.setMinimumWidth(340);
        auto* field = new QLineEdit(toQt(currentTakeIn(m_editor).name));
        auto* fault = new QLabel;
        fault->setTextFormat(Qt::PlainText);
        fault->setWordWrap(true);
        QDialogButtonBox* buttons = dialogButtons(dialog, "Rename");
        auto* column = new QVBoxLayout(&dialog);
        column->addWidget(field);
        column->addWidget(fault);
        column->addWidget(buttons);
        QObject::connect(field, &QLineEdit::textChanged, &dialog, [&](const QString& typed) {
            const Scene& scene = m_editor.scene();
            fault->setText(sentenceFrom(reasonOf(renameTake(scene, currentTakeOf(scene), typed.toStdString()))));
            for (QAbstractButton* button : buttons->buttons()) {
                button->setEnabled(fault->text().isEmpty() ||
                                   buttons->buttonRole(button) != QDialogButtonBox::AcceptRole);
            }
        });
        field->selectAll();
        return dialog.exec() == QDialog::Accepted ? std::optional(field->text().toStdString()) : std::nullopt;
    }

    Editor& m_editor;
    QWidget& m_window;
};

} // namespace

void addTakeActions(Actions& actions, Editor& editor, QWidget& window) {
    new GhostTake(editor);
    const TakeCommands takes(editor, window);
    actions.add({"newTake", "New Take", "Ctrl+T", "takes", [takes] { takes.startNew(); }});
    actions.add({"renameTake", "Rename Take…", "", "", [takes] { takes.rename(); }});
    actions.add({"deleteTake", "Delete Take…", "", "", [takes] { takes.remove(); }});
    actions.add({"chooseTake", "Switch to Take…", "", "", [takes] { takes.choose(); }});
    actions.add({"previousTake", "Previous Take", "Ctrl+PgUp", "", [takes] { takes.step(false); }});
    actions.add({"nextTake", "Next Take", "Ctrl+PgDown", "", [takes] { takes.step(true); }});
    actions.add({"ghostTake", "Ghost of Another Take", "Shift+G", "take-ghost", [takes] { takes.toggleGhost(); },
                 [&editor] { return !editor.modes().ghostTake.empty(); }});
}

QWidget* makeTakeChooser(const Actions& actions, Editor& editor, QWidget& window) {
    auto* button = new QToolButton;
    button->setObjectName("takeChooser");
    button->setIcon(icon("takes"));
    button->setIconSize({20, 20});
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setFocusPolicy(Qt::NoFocus);
    button->setToolTip("Takes: versions of this scene");
    const auto showName = [button, &editor] { button->setText(captionOf(currentTakeIn(editor), *button, 130) + " ▾"); };
    QObject::connect(&editor.document(), &Document::committed, button, showName);
    showName();
    QObject::connect(button, &QToolButton::clicked, button, [button, &actions, takes = TakeCommands(editor, window)] {
        QMenu menu;
        const QList<QAction*> entries = takes.list(menu, true);
        actions.fill(menu, entries.size() == 1 ? "| newTake renameTake"
                                               : "| newTake renameTake deleteTake | previousTake nextTake | ghostTake");
        if (QAction* chosen = menu.exec(button->mapToGlobal(button->rect().bottomLeft())); entries.contains(chosen)) {
            takes.open(chosen->data().value<std::size_t>());
        }
    });
    return button;
}

} // namespace hitmark::ui
