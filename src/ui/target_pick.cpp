#include "ui/target_pick.h"

#include "editor/qt_text.h"
#include "editor/timeline/rows.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/camera/schema.h"
#include "stage/features/light/schema.h"
#include "ui/dialogs/type_ahead_menu.h"

namespace hitmark::ui {

namespace {

/// The place in `labels` of the one that is chosen.
std::optional<std::size_t> chooseLabel(const QString& title, const QStringList& labels, const QPoint& where) {
    TypeAheadMenu menu;
    // A long list scrolls, rather than covering the screen in columns.
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }");
    if (!title.isEmpty()) {
        menu.addAction(QString(title).replace('&', "&&"))->setEnabled(false);
    }
    for (qsizetype i = 0; i < labels.size(); ++i) {
        menu.addAction(QString(labels[i]).replace('&', "&&"))->setData(i);
    }
    const QAction* chosen = menu.exec(where);
    return chosen ? std::optional(chosen->data().value<std::size_t>()) : std::nullopt;
}

} // namespace

void pickTarget(Editor& editor, const TargetQuestion& question, const std::function<void(Uid)>& answer) {
    const UidSet askers(question.askers.begin(), question.askers.end());
    TargetPick pick{question.command};
    UidSet people;
    for (const Element* thing : editor.scene().all(kinds::actor)) {
        const StageActor* actor = editor.stage().actor(thing->uid);
        if (actor && !thing->id().empty() && !askers.contains(thing->uid) &&
            (!question.suits || question.suits(*actor))) {
            pick.choices.push_back({thing->uid, labelOf(*thing), [answer, target = thing->uid] { answer(target); }});
            if (actor->skeleton().isHumanoid) {
                people.insert(thing->uid);
            }
        }
    }
    // In the list, people come before the rest.
    std::ranges::stable_partition(pick.choices,
                                  [&](const TargetPick::Choice& choice) { return people.contains(choice.target); });
    if (pick.choices.empty()) {
        emit editor.notice(question.lack);
    } else {
        editor.beginPick(std::move(pick));
    }
}

bool isSubjectMatter(const StageActor& actor) {
    return actor.kind != kinds::floor && actor.kind != kinds::wall && actor.kind != kinds::camera &&
           actor.kind != kinds::light;
}

void chooseTargetFromList(Editor& editor, const QPoint& where, const std::vector<std::size_t>& among) {
    // A copy, since the question may be dropped while the menu is open.
    const TargetPick pick = required(editor.targetPick());
    std::vector<std::size_t> offered = among;
    for (std::size_t i = 0; among.empty() && i < pick.choices.size(); ++i) {
        offered.push_back(i);
    }
    QStringList labels;
    for (const std::size_t choice : offered) {
        labels << pick.choices[choice].label;
    }
    const std::optional<std::size_t> chosen = chooseLabel("", labels, where);
    if (chosen && editor.targetPick()) {
        editor.endPick(offered[*chosen]);
    }
}

Uid askForThing(Editor& editor, const QString& title, Kind kind) {
    std::vector<Uid> things;
    QStringList labels;
    for (const Element* thing : editor.scene().all(kind)) {
        if (!thing->id().empty()) {
            things.push_back(thing->uid);
            labels << labelOf(*thing);
        }
    }
    if (things.empty()) {
        emit editor.notice("There is no " + toQt(kind->label).toLower() + " yet");
        return 0;
    }
    const std::optional<std::size_t> chosen = chooseLabel(title, labels, QCursor::pos());
    return chosen ? things[*chosen] : 0;
}

} // namespace hitmark::ui
