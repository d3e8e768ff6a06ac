#include "director.h"
#include "stage/features/say/say.h"
#include "support/talking.h"
#include "ui/command_needs.h"
#include "ui/menus.h"
#include "ui/panels/outliner_tree.h"
#include "ui/panels/problems_panel.h"

#include <QMenuBar>
#include <QRegularExpression>
#include <QScrollBar>

namespace hitmark::test {

namespace {

const std::string furnishedRoom = R"(
    <wall id="wall" points="-4 0 -3; 4 0 -3"><door id="door" position="1 0 -3"/></wall>
    <stairs id="stairs" position="6 0 0"/>
    <actor id="chair" name="Wing chair" model="chair" position="2 0 1"/>
    <actor id="pair"/><actor id="stool" model="chair" parent="pair" position="-2 0 1"/>
    <actor id="mug" model="mug" position="0 0 2"/>
    <light id="lamp" position="0 2 0"/>
    <camera id="cam" position="0 1.5 6"/>
    <actor id="jon" name="Jonathan" model="man">
      <path><AP id="first" p0="-3 0 0"/><AP id="second" p0="0 0 0"/><sit target="chair"/></path>
      <key time="1" scale="1"/></actor>
    <actor id="mara" model="woman" position="1 0 -1"/>
    <say id="ask" actor="jon" start="1" text="Where were you?"/><say id="answer" actor="mara" text="Out."/>
    <shot camera="cam" start="0"/><shot camera="cam" start="2"/><cue id="bang" time="3"/>)";

/// Notes what is repainted in a widget.
struct PaintLog : QObject {
    explicit PaintLog(QWidget& widget) { widget.installEventFilter(this); }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Paint) {
            region += static_cast<QPaintEvent*>(event)->region();
        }
        return false;
    }

    QRegion region;
};

int areaOfRegion(const QRegion& region) {
    int area = 0;
    for (const QRect& part : region) {
        area += part.width() * part.height();
    }
    return area;
}

QList<QAction*> entriesUnder(const QWidget& menu) {
    QList<QAction*> entries;
    for (QAction* entry : menu.actions()) {
        if (entry->menu()) {
            entries << entriesUnder(*entry->menu());
        } else if (entry->data().isValid()) {
            entries << entry;
        }
    }
    return entries;
}

/// The ids in the context menu of an element, in order.
QStringList offeredFor(Studio& studio, Uid element) {
    studio.editor.selection().select(element);
    QStringList ids;
    studio.withDialog([&] { ui::showContextMenu(studio.window.commands(), studio.editor, {300, 100}); },
                      [&](QWidget& menu) {
                          for (const QAction* entry : entriesUnder(menu)) {
                              ids << entry->data().toString();
                          }
                          menu.close();
                      });
    return ids;
}

struct OutlinerUser : Studio {
    using Studio::Studio;

    QTreeWidgetItem& row(const QString& label) const { return *tree.findItems(label, Qt::MatchRecursive).at(0); }
    void clickOn(const QString& label, int column, Qt::KeyboardModifiers modifiers = {}) {
        tree.scrollToItem(&row(label));
        click(*tree.viewport(),
              {tree.columnViewportPosition(column) + tree.columnWidth(column) / 2,
               tree.visualItemRect(&row(label)).center().y()},
              modifiers);
    }
    QStringList listed() const {
        QStringList labels;
        for (const QTreeWidgetItem* item = tree.itemAt(5, 5); item; item = tree.itemBelow(item)) {
            labels << item->text(0);
        }
        return labels;
    }
    Uid uid(const char* id) const { return uidOf(editor.scene(), id); }

    ui::OutlinerTree& tree = find<ui::OutlinerTree>();
};

} // namespace

TEST_CASE("A move of the playhead repaints all that changes and little else", "[ui][panels]") {
    Studio studio(furnishedRoom);
    studio.editor.selection().select(uidOf(studio.editor.scene(), "jon"));
    Random random(5);
    for (const auto& [panel, units] : {std::pair("showTimeline", "unitsSeconds"),
                                       {"showTimeline", "unitsTimecode"},
                                       {"showCurves", "unitsFrames"}}) {
        studio.run(panel);
        studio.run(units);
        QApplication::processEvents();
        const QList<ui::TimeView*> views = studio.window.findChildren<ui::TimeView*>();
        ui::TimeView& view = **std::ranges::find_if(views, [](const QWidget* each) { return ui::isInSight(*each); });
        int least = INT_MAX;
        for (int move = 0; move < 12; ++move) {
            const QImage before = view.grab().toImage();
            PaintLog log(view);
            studio.editor.playback().seek(move % 3 == 0 ? static_cast<double>(random.below(100)) / 24
                                                        : studio.editor.time() + 1 / 24.0);
            REQUIRE(QTest::qWaitFor([&] { return !log.region.isEmpty(); }));
            const QRegion repainted = log.region;
            const QImage after = view.grab().toImage();
            QImage patched = before;
            QPainter painter(&patched);
            painter.setClipRegion(repainted);
            painter.drawImage(0, 0, after);
            painter.end();
            CHECK(after != before);
            CHECK(patched == after);
            // A thumbnail or a review that comes in meanwhile repaints it all.
            least = std::min(least, areaOfRegion(repainted));
        }
        CHECK(least < view.width() * view.height() / 10);
    }
}

TEST_CASE("Panels behind a tab do nothing until they are raised", "[ui][panels]") {
    Studio studio(furnishedRoom);
    auto& script = studio.find<QTreeWidget>("scriptLines");
    auto& shots = studio.find<QTreeView>("shotList");
    auto& problems = studio.find<ui::ProblemsPanel>();
    QApplication::processEvents();
    int changes = 0;
    const QObject counter;
    for (const QAbstractItemModel* model : {script.model(), shots.model(), problems.model()}) {
        QObject::connect(model, &QAbstractItemModel::dataChanged, &counter, [&] { ++changes; });
        QObject::connect(model, &QAbstractItemModel::modelReset, &counter, [&] { ++changes; });
        QObject::connect(model, &QAbstractItemModel::rowsInserted, &counter, [&] { ++changes; });
    }
    studio.editor.apply("Break", studio.editor.scene().update(uidOf(studio.editor.scene(), "answer"),
                                                              [](Element& line) { line.setText("actor", "nobody"); }));
    for (const double time : {2.5, 0.0, 1.2}) {
        studio.editor.playback().seek(time);
        QApplication::processEvents();
    }
    CHECK(changes == 0);

    studio.run("showScript");
    REQUIRE(QTest::qWaitFor([&] { return script.topLevelItemCount() == 2; }));
    CHECK(script.topLevelItem(1)->text(1) == "NOBODY");
    CHECK(script.topLevelItem(0)->font(2).bold());
    studio.editor.playback().seek(0);
    CHECK(!script.topLevelItem(0)->font(2).bold());
    studio.run("showShots");
    CHECK(QTest::qWaitFor([&] { return shots.model()->rowCount() == 2; }));
    studio.run("showProblems");
    CHECK(QTest::qWaitFor([&] { return !problems.findItems("nobody", Qt::MatchContains).isEmpty(); }));
}

TEST_CASE("Shots, lines and cues stay at the top of the timeline while the actors scroll", "[ui][panels]") {
    std::string body = furnishedRoom;
    for (int i = 0; i < 12; ++i) {
        body +=
            fmt::format(R"(<actor id="extra{0}" model="mannequin" position="{0} 0 9"><key time="1" scale="1"/></actor>
            <say actor="extra{0}" text="Hm." voice="none"/>)",
                        i);
    }
    Studio studio(body);
    auto& timeline = studio.find<ui::TimelineView>();
    const TimelineController& rows = timeline.controller();
    const auto atTop = [&] {
        return std::array{studio.rowPixel("Shots", 2), studio.rowPixel("Lines", 1), studio.rowPixel("Cues", 3)};
    };
    const std::array before = atTop();
    CHECK(rows.fixedBottom() < timeline.height() - 3 * rowHeight);

    studio.editor.selection().select(uidOf(studio.editor.scene(), "extra11"));
    CHECK(rows.scroll > 10 * rowHeight);
    CHECK(atTop() == before);
    const Vec2 lastKey = studio.rowPixel("Scale", 1, 12);
    CHECK(lastKey.y > rows.fixedBottom());
    CHECK(lastKey.y < timeline.height());
    studio.drag(timeline, lastKey, studio.rowPixel("Cues", 3));
    CHECK(contains(studio.xml(), R"(<key time="bang" scale="1"/>)"));

    // A box takes nothing that has scrolled under the top rows.
    studio.drag(timeline, studio.rowPixel("Cues", 1.3), studio.rowPixel("Lines", 0.7));
    CHECK(studio.editor.selection().elements() == UidSet{uidOf(studio.editor.scene(), "ask")});
}

TEST_CASE("Drags on the timeline write round times", "[ui][panels]") {
    Studio studio(R"(<actor id="a" model="mannequin">
        <path><AP p0="0 0 0"/><AP id="m" p0="3.137 0 0.71"/><AP id="n" p0="7.3 0 2.9"/><AP p0="12 0 0"/></path>
        <play clip="wave" start="a.m" end="a.m+2"/><key time="a.n" scale="2"/><key time="1" scale="1"/></actor>
        <say actor="a" text="Hello there."/><say actor="a" text="Anybody in?"/><cue id="q" time="a.m+1"/>)");
    auto& timeline = studio.find<ui::TimelineView>();
    Random random(2);
    const QRegularExpression unround(R"((time|start|end|hold|until)="[^"]*\.\d{4})");
    for (int step = 0; step < 60; ++step) {
        const std::vector<TimelineRow>& rows = timeline.controller().rows();
        const std::size_t index = random.below(rows.size());
        if (rows[index].items.empty()) {
            continue;
        }
        const TimeSpan span = random.pick(rows[index].items).span;
        const Vec2 from(timeline.axis().xOf(random.chance(0.3) ? span.end : span.start),
                        timeline.controller().rowCenter(index));
        if (random.chance(0.2)) {
            studio.drag(timeline, studio.rowPixel("Summary", -0.1), {timeline.width() - 15, timeline.height() - 2});
        }
        studio.drag(timeline, from,
                    from + Vec2(static_cast<double>(random.below(90)) - 30, random.chance(0.2) ? rowHeight : 0),
                    random.chance(0.3) ? Qt::ControlModifier : Qt::NoModifier);
        INFO(studio.xml());
        REQUIRE(!unround.match(toQt(studio.xml())).hasMatch());
    }
    CHECK(studio.history.count() > 20);
}

TEST_CASE("The outliner's eyes and locks change one thing, the selection or a heading's things", "[ui][panels]") {
    OutlinerUser user(furnishedRoom);
    Editor& editor = user.editor;
    const std::string before = user.xml();
    user.clickOn("mara", ui::OutlinerTree::Name);
    user.clickOn("lamp", ui::OutlinerTree::Eye);
    CHECK(!editor.isVisible(user.uid("lamp")));
    CHECK(editor.selection().elements() == UidSet{user.uid("mara")});

    user.clickOn("mug", ui::OutlinerTree::Name, Qt::ControlModifier);
    user.clickOn("mug", ui::OutlinerTree::Lock);
    CHECK((editor.isLocked(user.uid("mug")) && editor.isLocked(user.uid("mara"))));
    user.clickOn("mara", ui::OutlinerTree::Lock);
    CHECK((!editor.isLocked(user.uid("mug")) && !editor.isLocked(user.uid("mara"))));

    user.clickOn("pair", ui::OutlinerTree::Eye);
    CHECK(!editor.isVisible(user.uid("stool")));
    user.clickOn("Set", ui::OutlinerTree::Lock);
    for (const char* id : {"wall", "door", "stairs", "chair"}) {
        CHECK(editor.isLocked(user.uid(id)));
    }
    CHECK(!editor.isLocked(user.uid("jon")));
    CHECK(user.history.count() == 5);
    user.history.setIndex(0);
    CHECK(user.xml() == before);
}

TEST_CASE("A car with a path is one of the cast, and its marks have paces of their own", "[ui][panels]") {
    OutlinerUser user(R"(<actor id="cab" model="car"><path><AP p0="0 0 0"/><AP id="road" p0="60 0 0"/></path></actor>
        <actor id="ada" model="woman"><path><AP p0="0 0 5"/><AP id="lawn" p0="20 0 5"/></path></actor>)");
    CHECK(user.row("cab").parent() == &user.row("Actors"));
    for (const auto& [mark, speed] : {std::pair("road", "12"), {"lawn", "3.5"}}) {
        user.editor.selection().select(user.uid(mark));
        user.run("speedRun");
        CHECK(contains(user.xml(), fmt::format(R"(speed="{}")", speed)));
    }
}

TEST_CASE("The outliner is searched, shows names, and scrolls to the selection", "[ui][panels]") {
    OutlinerUser user(furnishedRoom);
    const QStringList atFirst = user.listed();
    CHECK(user.row("mug").parent() == &user.row("Props"));
    CHECK(atFirst.contains("Jonathan: Where were you?"));
    user.press("Ctrl+F");
    QTest::keyClicks(QApplication::focusWidget(), "CHAIR");
    CHECK(user.listed().join(", ").toStdString() ==
          "Actors, Jonathan, Path, sit on Wing chair, Set, Wing chair, pair, stool");
    user.press("Return");
    CHECK(user.editor.selection().elements() == UidSet{user.uid("chair"), user.uid("stool")});
    user.editor.selection().clear();
    user.press("Ctrl+F");
    user.press("Esc");
    CHECK(user.listed() == atFirst);

    for (const char* id : {"lamp", "second", "door"}) {
        user.editor.selection().select(user.uid(id));
        CHECK(user.row(id).isSelected());
        CHECK(user.tree.viewport()->rect().contains(user.tree.visualItemRect(&user.row(id)).center()));
    }
    CHECK(!user.row("Jonathan").isExpanded());
}

TEST_CASE("Shortcuts work while the menu bar has the focus", "[ui][panels]") {
    Studio studio(furnishedRoom);
    studio.editor.apply("Delete", studio.editor.scene().remove({uidOf(studio.editor.scene(), "lamp")}));
    studio.window.menuBar()->setFocus();
    studio.press("Ctrl+Z");
    CHECK(uidOf(studio.editor.scene(), "lamp") != 0);
}

TEST_CASE("Every command is in the menu bar, greyed when it cannot apply", "[ui][panels]") {
    Studio studio(furnishedRoom);
    const QMenuBar& bar = *studio.window.menuBar();
    CHECK(bar.actions().size() <= 11);
    std::map<QString, QAction*> entries;
    for (QAction* entry : entriesUnder(bar)) {
        entries[entry->data().toString()] = entry;
    }
    for (const QAction* command : studio.window.commands().all()) {
        INFO(command->objectName().toStdString() << " needs a place in ui/main_window_commands.cpp");
        REQUIRE(entries.contains(command->objectName()));
        auto* menu = qobject_cast<QMenu*>(entries[command->objectName()]->parent());
        emit menu->aboutToShow();
        CHECK(entries[command->objectName()]->shortcut() == command->shortcut());
        emit menu->aboutToHide();
    }
    for (const QString& id : ui::commandsWithNeeds()) {
        CHECK(entries.contains(id));
    }
    const auto enabledFor = [&](const char* id) {
        studio.editor.selection().select(uidOf(studio.editor.scene(), id));
        for (const QAction* title : bar.actions()) {
            emit title->menu()->aboutToShow();
        }
        QStringList enabled = {"ragdoll", "addLanding", "sit", "speedRun", "chooseVoice", "ungroup"};
        enabled.removeIf([&](const QString& command) { return !entries[command]->isEnabled(); });
        return enabled.join(' ').toStdString();
    };
    CHECK(enabledFor("stairs") == "addLanding");
    CHECK(enabledFor("ask") == "chooseVoice");
    CHECK(enabledFor("mara") == "ragdoll sit");
    CHECK(enabledFor("second") == "ragdoll sit speedRun");
    entries["speedRun"]->trigger();
    CHECK(studio.history.undoText() == "Set Speed");
}

TEST_CASE("A right-click offers what suits the thing, everyday commands first", "[ui][panels]") {
    Studio studio(furnishedRoom);
    const Scene scene = studio.editor.scene();
    for (const auto& [id, first, lacking] : {std::tuple("stairs", "addLanding", "ragdoll add:play look"),
                                             {"wall", "addDoor", "ragdoll add:seat"},
                                             {"chair", "toolMove", "ragdoll addGait add:play sit ungroup"},
                                             {"lamp", "toolMove", "ragdoll add:play add:seat add:grip"},
                                             {"cam", "lookThrough", "ragdoll add:play add:seat frameClose"},
                                             {"mara", "toolPath", "add:seat add:grip addTentacle clearParent"},
                                             {"second", "speedStand", "untie ragdoll"},
                                             {"ask", "addLine", "dropRecording"}}) {
        const QStringList offered = offeredFor(studio, uidOf(scene, id));
        INFO(id << ": " << offered.join(' ').toStdString());
        CHECK(offered.front() == first);
        CHECK(offered.back() == "delete");
        for (const QString& absent : QString(lacking).split(' ')) {
            CHECK(!offered.contains(absent));
        }
    }
    CHECK(offeredFor(studio, uidOf(scene, "chair")).contains("add:seat"));
    CHECK(offeredFor(studio, uidOf(scene, "pair")).contains("ungroup"));
    studio.run("lock");
    CHECK(!offeredFor(studio, uidOf(scene, "pair")).contains("delete"));

    CHECK(offeredFor(studio, studio.editor.stage().shots[0].element).front() == "selectCamera");
    studio.run("loopSelection");
    CHECK(studio.editor.playback().wrapTime() == Approx(2));
    studio.run("selectCamera");
    CHECK(studio.editor.selection().elements() == UidSet{uidOf(scene, "cam")});
}

TEST_CASE("The palette ranks last what cannot apply, and says why", "[ui][panels]") {
    Studio studio(furnishedRoom);
    QStringList listed;
    studio.withDialog([&] { studio.press("Ctrl+K"); },
                      [&](QWidget& palette) {
                          QTest::keyClicks(palette.findChild<QLineEdit*>(), "group");
                          for (QTreeWidgetItemIterator item(palette.findChild<QTreeWidget*>()); *item; ++item) {
                              listed << (*item)->text(0) + "/" + (*item)->text(1);
                          }
                          palette.close();
                      });
    CHECK(listed == QStringList{"Import Group from Scene…/", "Group/Select things", "Ungroup/Select a group"});
}

TEST_CASE("An unknown speaker is added, replaced or kept as words", "[ui][panels]") {
    Studio studio(jonAndMara);
    const std::string before = studio.xml();
    const auto enter = [&](const QString& text, const QString& answer) {
        studio.run("addLine");
        studio.find<QLineEdit>("scriptField").setText(text);
        studio.withDialog([&] { studio.press("Return"); }, [&](QWidget& menu) { Director::chooseEntry(menu, answer); });
        std::string script;
        for (const SpokenLine& line : linesOf(studio.editor.stage())) {
            script += fmt::format("{}: {} ", line.speakerName, line.text);
        }
        return script;
    };
    CHECK(enter("OLD WAITER: Soup?", "").empty());
    CHECK(studio.find<QLineEdit>("scriptField").text() == "OLD WAITER: Soup?");

    CHECK(enter("OLD WAITER: Soup?\nJON: No.\nOld Waiter to Mara: And you?", "Add Old Waiter, a Man") ==
          "Old Waiter: Soup? jon: No. Old Waiter: And you? ");
    CHECK(studio.editor.stage().actors.size() == 3);
    CHECK(problemsOf(studio.editor.stage()).empty());
    CHECK(glm::distance(placeOf(studio.editor.stage(), "old_waiter", 0), placeOf(studio.editor.stage(), "jon", 0)) >
          0.8);
    studio.history.undo();
    CHECK(studio.xml() == before);

    CHECK(enter("Marra: At 10:30.", "I Mean mara") == "mara: At 10:30. ");
    studio.history.undo();
    studio.find<QLineEdit>("scriptField").setText("MARRA: At 10:30.");
    studio.withDialog([&] { studio.press("Return"); }, [](QWidget& menu) { QTest::keyClick(&menu, Qt::Key_Return); });
    CHECK(studio.editor.stage().actors.size() == 2);
    CHECK(enter("Listen: no.", "It Is Part of the Words") == "mara: At 10:30. jon: Listen: no. ");
}

} // namespace hitmark::test
