#include "ui/dialogs/choice_menu.h"

#include "editor/qt_text.h"

#include <QMenu>

#include <map>

namespace hitmark::ui {

std::optional<std::string> chooseFromMenu(const PropertyInfo& property, const Names& choices, const QPoint& where,
                                          const std::optional<Names>& ticked) {
    const bool namesBones =
        property.type == ValueType::Target || property.type == ValueType::Place || property.type == ValueType::Focus;
    QMenu menu;
    std::map<std::string, QMenu*> boneMenus;
    for (const std::string& choice : choices) {
        QMenu* holder = &menu;
        if (const std::size_t colon = choice.find(':'); namesBones && colon != std::string::npos) {
            const std::string actor = choice.substr(0, colon);
            if (!boneMenus.contains(actor)) {
                boneMenus[actor] = menu.addMenu(toQt(actor) + "'s bones");
            }
            holder = boneMenus[actor];
        }
        QAction* action = holder->addAction(toQt(choice).replace('&', "&&"));
        action->setData(toQt(choice));
        action->setCheckable(ticked.has_value());
        action->setChecked(ticked && std::ranges::count(*ticked, choice) > 0);
    }
    const QAction* chosen = menu.exec(where);
    return chosen ? std::optional(chosen->data().toString().toStdString()) : std::nullopt;
}

} // namespace hitmark::ui
