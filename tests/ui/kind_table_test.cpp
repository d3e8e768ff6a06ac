#include "stage/features/actor/schema.h"
#include "stage/features/registry.h"
#include "support/studio.h"
#include "ui/kind_actions.h"
#include "ui/panels/outliner_tree.h"

#include <QRegularExpression>

namespace hitmark::test {

namespace {

// Two kinds that the editor has never heard of.
constexpr ElementInfo shrugKind{
    .tag = "shrug",
    .label = "Shrug",
    .attributes = {&prop::target, &prop::start, &prop::end},
    .parents = {&kinds::actor},
};
constexpr ElementInfo flareKind{
    .tag = "flare",
    .label = "Signal flare",
    .attributes = {&prop::id, &prop::position, &prop::start},
    .parents = {&kinds::scene},
};

void chooseInMenu(QWidget& popup, const QString& text) {
    auto& menu = dynamic_cast<QMenu&>(popup);
    for (QAction* action : menu.actions()) {
        if (action->text() == text) {
            menu.setActiveAction(action);
        }
    }
    QTest::keyClick(&menu, menu.activeAction() ? Qt::Key_Return : Qt::Key_Escape);
}

QStringList inspectorRows(const Studio& studio) {
    QApplication::processEvents();
    QStringList names;
    for (const ui::PropertyField* field : studio.window.findChildren<ui::PropertyField*>()) {
        if (field->isVisible()) {
            names << field->objectName();
        }
    }
    return names;
}

} // namespace

TEST_CASE("Every kind has one row in the table, whose icon and commands exist", "[ui]") {
    const Studio studio;
    for (const Kind kind : allKinds()) {
        INFO("<" << kind->tag << "> needs one row in editor/kind_table.cpp");
        CHECK(std::ranges::count(kindTable(), kind, &KindStyle::kind) == 1);
    }
    for (const KindStyle& style : kindTable()) {
        INFO("the row of <" << style.kind->tag << ">");
        CHECK(std::ranges::count(allKinds(), style.kind) == 1);
        CHECK(QFile::exists(QString(":/resources/icons/%1.svg").arg(style.icon)));
        const QString ids = QStringList{style.addedBy, style.menu, style.buttons}.join(' ').remove(
            QRegularExpression(R"(\[[^:]+:|[|\]])"));
        for (const QString& id : ids.split(' ', Qt::SkipEmptyParts)) {
            INFO(id.toStdString());
            CHECK_NOTHROW(studio.window.commands()[id]);
        }
    }
}

TEST_CASE("A new kind is added, listed, inspected and put on the timeline from its schema alone", "[ui]") {
    Studio studio(R"(<actor id="a" model="mannequin"/><actor id="b"/>)");
    Editor& editor = studio.editor;
    const std::array<KindStyle, 2> styles{{{.kind = shrugKind}, {.kind = flareKind}}};
    ui::Actions actions(editor, studio.window);
    ui::addKindActions(actions, editor, styles, [] { return Vec3(1, 0, 2); });
    CHECK(ui::addActionIds(styles, kinds::actor) == "add:shrug");
    editor.playback().seek(2);

    actions["add:shrug"]->trigger();
    CHECK(studio.history.count() == 0);
    editor.selection().select(required(editor.scene().withId(kinds::actor, "a")).uid);
    studio.withDialog([&] { actions["add:shrug"]->trigger(); }, [](QWidget& menu) { chooseInMenu(menu, "b"); });
    const Uid shrug = editor.selection().primary();
    CHECK(contains(studio.xml(), R"(<shrug target="b" start="2"/>)"));
    CHECK(inspectorRows(studio) == QStringList{"target", "start", "end"});

    actions["add:flare"]->trigger();
    const Uid flare = editor.selection().primary();
    CHECK(contains(studio.xml(), R"(<flare id="flare1" position="1 0 2" start="2"/>)"));
    CHECK(studio.history.count() == 2);
    CHECK(studio.history.undoText() == "Add Signal Flare");

    const auto& outliner = studio.find<ui::OutlinerTree>();
    CHECK(outliner.findItems("Signal flares", Qt::MatchExactly).size() == 1);
    CHECK(outliner.findItems("b", Qt::MatchRecursive).size() == 2);

    // The times are for the kinds' own features to work out.
    Stage stage = editor.stage();
    stage.times[shrug] = {2, 3};
    stage.times[flare] = {2, 4};
    std::vector<std::string> shown;
    for (const TimelineRow& row : buildRows(editor.scene(), stage, {})) {
        shown.push_back(row.label.toStdString());
        for (const TimelineItem& item : row.items) {
            shown.back() += " " + item.label.toStdString() + (item.canBeTrimmed() ? "<>" : "");
        }
    }
    CHECK(shown == std::vector<std::string>{"Summary b<>", "Signal flare flare1", "a b<>", "Shrug b<>"});
}

TEST_CASE("A clip strip is added from a menu, and backing out adds nothing", "[ui]") {
    Studio studio(R"(<actor id="a" model="mannequin"/>)");
    const Uid actor = required(studio.editor.scene().first(kinds::actor)).uid;
    studio.editor.selection().select(actor);
    const std::string before = studio.xml();
    studio.withDialog([&] { studio.run("add:play"); }, [](QWidget& menu) { menu.close(); });
    CHECK(studio.xml() == before);
    CHECK(studio.editor.selection().primary() == actor);
    studio.withDialog([&] { studio.run("add:play"); }, [](QWidget& menu) { chooseInMenu(menu, "wave"); });
    CHECK(contains(studio.xml(), R"(<play clip="wave" start="0"/>)"));
    CHECK(problemsOf(studio.editor.stage()).empty());
}

TEST_CASE("The inspector's rows follow an edit that swaps one for another", "[ui]") {
    Studio studio(R"(<actor id="a" model="box"/><projectile id="p" from="-4 1 0" velocity="3 3 0"/>)");
    studio.editor.selection().select(required(studio.editor.scene().withId(kinds::actor, "p")).uid);
    QStringList expected = inspectorRows(studio);
    REQUIRE(expected.removeOne("velocity"));
    expected.insert(expected.indexOf("target") + 1, "hit");
    studio.type("target", "a");
    CHECK(inspectorRows(studio) == expected);
}

} // namespace hitmark::test
