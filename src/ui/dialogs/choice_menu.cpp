#include "ui/dialogs/choice_menu.h"

#include "edit/choices.h"
#include "editor/qt_text.h"
#include "editor/timeline/rows.h"
#include "stage/features/action/schema.h"
#include "stage/features/say/schema.h"
#include "ui/dialogs/type_ahead_menu.h"

#include <map>

namespace hitmark::ui {

namespace {

/// "take mug" gives "takes mug".
QString inThirdPerson(const QString& deed) {
    const QString verb = deed.section(' ', 0, 0);
    return verb + (verb.endsWith("ch") ? "es" : "s") + deed.mid(verb.size());
}

/// Those of the marks, actions and lines, by the names that the file gives them.
std::map<std::string, QString> momentsInWords(const Snapshot& from) {
    constexpr qsizetype longestQuotation = 36;
    const ThingNames names = namesOfThings(from.scene, *from.stage);
    std::map<std::string, QString> words;
    from.scene.visit([&](const Element& element, const Element& top) {
        if (element.kind == kinds::say) {
            const QString who = withName(element.value(prop::speaker).actor, names);
            const QString all = toQt(element.value(prop::lineText)).simplified();
            const QString said = all.size() > longestQuotation ? all.left(longestQuotation).trimmed() + "…" : all;
            words[element.id()] = who + " starts “" + said + "”";
            words[element.id() + ".end"] = who + " finishes “" + said + "”";
        } else if (isKindOf(element.kind, kinds::mark)) {
            const QString who = withName(top.id(), names);
            const QString step = labelOf(element, names);
            const std::string anchor = top.id() + "." + element.id();
            const bool acts = isAction(element.kind);
            words[anchor] = who + (acts ? " starts to " : " reaches ") + step;
            words[anchor + ".beat"] = who + " " + inThirdPerson(step);
            words[anchor + ".leave"] = who + (acts ? " is done with “" + step + "”" : " leaves " + step);
        }
    });
    return words;
}

} // namespace

std::optional<std::string> chooseFromMenu(const Snapshot& from, const PropertyInfo& property, const Names& choices,
                                          const QPoint& where, const std::optional<Names>& ticked) {
    const bool namesBones =
        property.type == ValueType::Target || property.type == ValueType::Place || property.type == ValueType::Focus;
    const auto words = property.type == ValueType::Time ? momentsInWords(from) : std::map<std::string, QString>();
    TypeAheadMenu menu;
    std::map<std::string, QMenu*> boneMenus;
    // Where the people come first, a line parts them from the rest.
    const auto isPerson = [&](const std::string& id) { return isPersonModel(*from.stage, id); };
    const auto firstThing = property.type == ValueType::ModelName && std::ranges::is_partitioned(choices, isPerson)
                                ? std::ranges::find_if_not(choices, isPerson)
                                : choices.end();
    for (const std::string& choice : choices) {
        if (firstThing != choices.end() && choice == *firstThing) {
            menu.addSeparator();
        }
        QMenu* holder = &menu;
        if (const std::size_t colon = choice.find(':'); namesBones && colon != std::string::npos) {
            const std::string actor = choice.substr(0, colon);
            if (!boneMenus.contains(actor)) {
                boneMenus[actor] = menu.addMenu(toQt(actor) + "'s bones");
            }
            holder = boneMenus[actor];
        }
        // What would be typed for it stands at the right, as a shortcut does.
        QString text = (words.contains(choice) ? words.at(choice) + "\t" : QString()) + toQt(choice);
        QAction* action = holder->addAction(text.replace('&', "&&"));
        action->setData(toQt(choice));
        action->setCheckable(ticked.has_value());
        action->setChecked(ticked && std::ranges::count(*ticked, choice) > 0);
    }
    const QAction* chosen = menu.exec(where);
    return chosen ? std::optional(chosen->data().toString().toStdString()) : std::nullopt;
}

} // namespace hitmark::ui
