#include "ui/panels/new_speakers.h"

#include "base/text.h"
#include "edit/action_edits.h"
#include "edit/element_edits.h"
#include "editor/qt_text.h"
#include "editor/timeline/rows.h"
#include "scene/references.h"
#include "stage/features/actor/schema.h"
#include "stage/features/say/schema.h"
#include "ui/free_spot.h"
#include "ui/theme.h"

#include <QMenu>
#include <QRegularExpression>

namespace hitmark::ui {

namespace {

/// "OLD MAN" is "Old Man". What has small letters is as it was meant.
QString asAName(const QString& typed) {
    QString name = typed == typed.toUpper() ? typed.toLower() : typed;
    for (qsizetype i = 0; i < name.size(); ++i) {
        if (i == 0 || name[i - 1] == ' ' || name[i - 1] == '-') {
            name[i] = name[i].toUpper();
        }
    }
    return name;
}

} // namespace

std::optional<TypedLine> LineReader::read(Snapshot& from, const QString& typed) {
    static const QRegularExpression heading(R"(^\s*([^:]+?)(?:[\s(]+to\s+([^:]+?)\)?)?\s*:(.*)$)",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression likeAName(R"(^\p{Lu}[\p{L}.'’-]*( [\p{Lu}\d][\p{L}\d.'’-]*){0,2}$)");
    const Result<TypedLine> parsed = TypedLine::parse(from.scene, typed.toStdString());
    const QRegularExpressionMatch parts = heading.match(typed);
    const TypedLine onlyWords{.text = typed.trimmed().toStdString()};
    if (!parts.hasMatch() || (parsed && (!parsed->speaker.empty() || !likeAName.match(parts.captured(1)).hasMatch()))) {
        return parsed.value_or(onlyWords);
    }
    TypedLine line{.text = parts.captured(3).trimmed().toStdString()};
    for (const auto& [part, id] : {std::pair(1, &line.speaker), {2, &line.listener}}) {
        if (!parts.hasCaptured(part)) {
            continue;
        }
        const std::optional<std::string> found = idOf(from, parts.captured(part).simplified());
        if (!found || found->empty()) {
            return found ? std::optional(onlyWords) : std::nullopt;
        }
        *id = *found;
    }
    return line;
}

std::optional<std::string> LineReader::idOf(Snapshot& from, const QString& name) {
    if (const Result<TypedLine> known = TypedLine::parse(from.scene, name.toStdString() + ":");
        known && !known->speaker.empty()) {
        return known->speaker;
    }
    if (const auto answer = m_answers.find(name.toLower()); answer != m_answers.end()) {
        return answer->second;
    }
    const std::optional<std::string> id = ask(from, name);
    if (id) {
        m_answers[name.toLower()] = *id;
    }
    return id;
}

std::optional<std::string> LineReader::ask(Snapshot& from, const QString& name) {
    const auto shown = [](QString text) { return text.replace('&', "&&"); };
    std::optional<std::string> id;
    QMenu menu;
    menu.addAction(name.isEmpty() ? "There is nobody to say it" : "There is nobody called " + shown(name))
        ->setEnabled(false);
    for (const auto& [model, who] : {std::pair("man", "a Man"), {"woman", "a Woman"}, {"child", "a Child"}}) {
        menu.addAction(icon("character"), "Add " + (name.isEmpty() ? "" : shown(asAName(name)) + ", ") + who,
                       [&, chosen = model] { id = addCharacter(from, asAName(name), chosen); });
    }
    menu.setActiveAction(menu.actions().at(1));
    menu.addSeparator();
    std::set<std::string> speakers;
    for (const Element* line : from.scene.all(kinds::say)) {
        speakers.insert(line->value(prop::speaker).actor);
    }
    for (const Element* actor : from.scene.all(kinds::actor)) {
        // One that is not on the stage yet has just been added.
        const StageActor* staged = from.stage->actor(actor->uid);
        if (actor->kind == kinds::actor && !actor->id().empty() &&
            (!staged || canAct(*staged) || speakers.contains(actor->id()))) {
            QAction* entry =
                menu.addAction("I Mean " + shown(labelOf(*actor)), [&id, meant = actor->id()] { id = meant; });
            // Enter mends a slip of the finger, rather than casting it.
            if (!name.isEmpty() &&
                !nearestName(name.toLower().toStdString(), Names{labelOf(*actor).toLower().toStdString()}).empty()) {
                menu.setActiveAction(entry);
            }
        }
    }
    if (!name.isEmpty()) {
        menu.addSeparator();
        menu.addAction("It Is Part of the Words", [&id] { id = ""; });
    }
    menu.exec(m_where - QPoint(0, menu.sizeHint().height()));
    return id;
}

std::string LineReader::addCharacter(Snapshot& from, const QString& name, const std::string& model) {
    // Near those whom they will talk to.
    const std::vector<StageActor>& cast = m_editor.stage().actors;
    const auto first = std::ranges::find_if(cast, canAct);
    const Vec3 near = first == cast.end()
                          ? Vec3(0)
                          : m_editor.frame().actors[static_cast<std::size_t>(first - cast.begin())].world.position;
    m_spots.push_back(freeSpotNear(m_editor, near, m_spots));
    const Edit added = addActor(from, model, m_spots.back());
    const std::string id = name.isEmpty() ? "" : freeId(from.scene.root(), name.toLower().toStdString());
    from.scene = id.empty() ? added.scene : added.scene.update(added.made, [&](Element& actor) {
        actor.set(prop::id, id).set(prop::name, name.toStdString());
    });
    return from.element(*added.made.begin()).id();
}

} // namespace hitmark::ui
