#include "ui/panels/script_panel.h"

#include "base/text.h"
#include "edit/dialogue_edits.h"
#include "editor/qt_text.h"
#include "editor/timeline/rows.h"
#include "editor/timeline/time_axis.h"
#include "stage/features/path/schema.h"
#include "stage/features/say/say.h"
#include "stage/features/say/schema.h"
#include "ui/dialogue_actions.h"
#include "ui/panels/new_speakers.h"
#include "ui/panels/upkeep.h"
#include "ui/target_pick.h"
#include "ui/theme.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QScopedValueRollback>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace hitmark::ui {

namespace {

class LineList final : public QTreeWidget {
public:
    LineList(Editor& editor, const Actions& actions) : m_editor(editor), m_actions(actions) {
        setObjectName("scriptLines");
        setHeaderLabels({"Start", "Speaker", "Line", "Voice"});
        setRootIsDecorated(false);
        setUniformRowHeights(true);
        setSelectionMode(ExtendedSelection);
        setEditTriggers(NoEditTriggers);
        setAcceptDrops(true);
        setContextMenuPolicy(Qt::CustomContextMenu);
        header()->setStretchLastSection(false);
        header()->setSectionResizeMode(Words, QHeaderView::Stretch);
        connect(&editor.document(), &Document::committed, &m_upkeep, &Upkeep::request);
        connect(&editor, &Editor::modesChanged, &m_upkeep, &Upkeep::request);
        connect(&editor.selection(), &Selection::changed, &m_selectionUpkeep, &Upkeep::request);
        connect(&editor.playback(), &Playback::timeChanged, this, [this] {
            if (m_editor.time() <= m_steady.start || m_editor.time() >= m_steady.end) {
                m_spokenUpkeep.request();
            }
        });
        connect(this, &QTreeWidget::itemSelectionChanged, this, &LineList::takeSelection);
        connect(this, &QTreeWidget::itemChanged, this, &LineList::rewrite);
        connect(this, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) {
            if (const std::optional<TimeSpan> span = m_editor.stage().timeOf(lineOf(item))) {
                m_editor.playback().seek(span->start);
            }
        });
        connect(this, &QTreeWidget::itemDoubleClicked, this, &LineList::change);
        connect(this, &QWidget::customContextMenuRequested, this, [this](const QPoint& at) {
            if (itemAt(at)) {
                showContextMenu(m_actions, m_editor, viewport()->mapToGlobal(at));
            }
        });
    }

    void startRewriting() {
        if (currentItem() && state() != EditingState) {
            editItem(currentItem(), Words);
        }
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QTreeWidget::paintEvent(event);
        if (topLevelItemCount() == 0) {
            paintEmptyNote(*viewport(), "No lines yet. Type the first one below.");
        }
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() == Qt::Key_Return && state() != EditingState) {
            startRewriting();
        } else {
            QTreeWidget::keyPressEvent(event);
        }
    }

    void dragEnterEvent(QDragEnterEvent* event) override {
        event->setAccepted(!soundFileIn(*event->mimeData()).isEmpty());
    }

    void dragMoveEvent(QDragMoveEvent* event) override {
        const Uid line = lineOf(itemAt(event->position().toPoint()));
        event->setAccepted(line != 0);
        if (line != 0) {
            m_editor.selection().select(line);
        }
    }

    void dropEvent(QDropEvent* event) override {
        if (const Uid line = lineOf(itemAt(event->position().toPoint()))) {
            event->accept();
            giveRecording(m_editor, *this, line, soundFileIn(*event->mimeData()));
        }
    }

private:
    enum Column : std::uint8_t { Start, Speaker, Words, VoiceName };

    static Uid lineOf(const QTreeWidgetItem* item) { return item ? item->data(Start, Qt::UserRole).value<Uid>() : 0; }

    /// Rows are filled in again rather than made anew, which keeps the scroll and the current row.
    void rebuild() {
        const QScopedValueRollback guard(m_isUpdating, true);
        const std::vector<SpokenLine> spoken = linesOf(m_editor.stage());
        std::map<Uid, const SpokenLine*> byElement;
        for (const SpokenLine& line : spoken) {
            byElement.emplace(line.element, &line);
        }
        int row = 0;
        for (const Element* line : m_editor.scene().all(kinds::say)) {
            fill(row < topLevelItemCount() ? *topLevelItem(row) : *new QTreeWidgetItem(this), *line,
                 byElement[line->uid]);
            ++row;
        }
        while (topLevelItemCount() > row) {
            delete topLevelItem(topLevelItemCount() - 1);
        }
        for (const Column column : {Start, Speaker, VoiceName}) {
            setColumnWidth(column, std::clamp(sizeHintForColumn(column) + 16, 80, 240));
        }
        showSelection();
        markSpoken();
    }

    /// `spoken` is null if the speaker is not known.
    void fill(QTreeWidgetItem& item, const Element& line, const SpokenLine* spoken) const {
        const Stage& stage = m_editor.stage();
        item.setData(Start, Qt::UserRole, QVariant::fromValue(line.uid));
        // Tall enough for the field in which it is rewritten.
        item.setSizeHint(Words, {0, fontMetrics().height() + 8});
        item.setFlags(item.flags() | Qt::ItemIsEditable);
        item.setText(Start,
                     formatTime(stage.timeOf(line.uid).value_or(TimeSpan()).start, m_editor.modes().units, stage.fps));
        const std::optional<TimeRef> start = line.get(prop::lineStart);
        item.setForeground(Start, start && start->isTied() ? colors::tie : (start ? colors::text : colors::quiet));
        const std::string wait =
            line.has(prop::notBefore) ? ", but not before " + line.value(prop::notBefore).text() : "";
        item.setToolTip(Start,
                        plainTip(toQt((start ? "Starts at " + start->text() : "Follows the line before") + wait)));
        item.setText(Speaker, toQt(spoken ? spoken->speakerName : line.value(prop::speaker).actor).toUpper());
        item.setForeground(Speaker, spoken ? colorOfSpeaker(stage.actors[spoken->speaker]) : colors::danger);
        item.setToolTip(
            Speaker,
            spoken && spoken->listener
                ? plainTip("To " + labelOf(required(m_editor.scene().find(stage.actors[*spoken->listener].element))))
                : "");
        item.setText(Words, toQt(line.value(prop::lineText)).simplified());
        item.setToolTip(Words, plainTip(item.text(Words)));
        const std::optional<std::string> file = line.get(prop::recording);
        item.setText(VoiceName, file ? toQt(*file).section('/', -1) : toQt(spoken ? spoken->voice : ""));
        item.setForeground(VoiceName, file ? colors::text : colors::quiet);
    }

    /// Its own, made light enough to read.
    static QColor colorOfSpeaker(const StageActor& actor) {
        return actor.color ? toColor(glm::mix(*actor.color, Vec3(1), 0.45)) : colors::text;
    }

    void markSpoken() {
        m_steady = {-infinity, infinity};
        const QScopedValueRollback guard(m_isUpdating, true);
        for (int row = 0; row < topLevelItemCount(); ++row) {
            QTreeWidgetItem* item = topLevelItem(row);
            const TimeSpan span = m_editor.stage().timeOf(lineOf(item)).value_or(TimeSpan());
            const double start = span.start - 0.5 / m_editor.stage().fps;
            const bool isSpoken = m_editor.time() > start && m_editor.time() < span.end;
            for (const double edge : {start, span.end}) {
                m_steady = edge <= m_editor.time() ? TimeSpan{std::max(m_steady.start, edge), m_steady.end}
                                                   : TimeSpan{m_steady.start, std::min(m_steady.end, edge)};
            }
            if (QFont words = item->font(Words); words.bold() != isSpoken && state() != EditingState) {
                words.setBold(isSpoken);
                item->setFont(Words, words);
                if (isSpoken && m_editor.playback().rate() != 0) {
                    scrollToItem(item);
                }
            }
        }
    }

    void showSelection() {
        const QScopedValueRollback guard(m_isUpdating, true);
        for (int row = 0; row < topLevelItemCount(); ++row) {
            QTreeWidgetItem* item = topLevelItem(row);
            item->setSelected(m_editor.selection().contains(lineOf(item)));
            if (lineOf(item) == m_editor.selection().primary()) {
                setCurrentItem(item, Words, QItemSelectionModel::NoUpdate);
            }
        }
    }

    void takeSelection() {
        if (m_isUpdating) {
            return;
        }
        UidSet lines;
        for (const QTreeWidgetItem* item : selectedItems()) {
            lines.insert(lineOf(item));
        }
        const Uid current = lineOf(currentItem());
        m_editor.selection().set(lines, lines.contains(current) ? current : 0);
    }

    void change(QTreeWidgetItem* item, int column) {
        const Uid line = lineOf(item);
        if (column == VoiceName) {
            m_actions[required(m_editor.scene().find(line)).has(prop::recording) ? "chooseRecording" : "chooseVoice"]
                ->trigger();
        } else if (column != Speaker) {
            editItem(item, Words);
        } else if (const Element* actor = m_editor.scene().find(askForThing(m_editor, "Who says it?"))) {
            const TypedLine typed{actor->id(), "", required(m_editor.scene().find(line)).value(prop::lineText)};
            m_editor.apply("Change Speaker", rewriteLine(m_editor.scene(), line, typed));
        }
    }

    void rewrite(const QTreeWidgetItem* item) {
        if (m_isUpdating) {
            return;
        }
        // Later, since the list is still closing its editor.
        QMetaObject::invokeMethod(
            this,
            [this, line = lineOf(item), text = item->text(Words).trimmed().toStdString()] {
                // Here a colon after an unknown name is only a part of the words.
                const TypedLine typed = TypedLine::parse(m_editor.scene(), text).value_or(TypedLine{.text = text});
                m_editor.apply("Rewrite Line", rewriteLine(m_editor.scene(), line, typed));
                rebuild();
            },
            Qt::QueuedConnection);
    }

    Editor& m_editor;
    const Actions& m_actions;
    bool m_isUpdating = false;
    TimeSpan m_steady; ///< Round the playhead, in which no line starts or ends.
    Upkeep m_upkeep{*this, [this] { rebuild(); }};
    Upkeep m_selectionUpkeep{*this, [this] { showSelection(); }};
    Upkeep m_spokenUpkeep{*this, [this] { markSpoken(); }};
};

class LineField final : public QLineEdit {
public:
    explicit LineField(Editor& editor) : m_editor(editor) {
        setObjectName("scriptField");
        setMaxLength(1'000'000);
        connect(this, &QLineEdit::returnPressed, this, &LineField::addLines);
        connect(&editor.document(), &Document::committed, &m_upkeep, &Upkeep::request);
        connect(&editor.selection(), &Selection::changed, &m_upkeep, &Upkeep::request);
        connect(&editor, &Editor::tieTyped, &m_upkeep, &Upkeep::request);
    }

protected:
    bool event(QEvent* event) override {
        // With nothing typed, undo is the scene's.
        if (const auto* key = event->type() == QEvent::ShortcutOverride ? static_cast<QKeyEvent*>(event) : nullptr;
            key && text().isEmpty() && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo))) {
            event->ignore();
            return true;
        }
        return QLineEdit::event(event);
    }

private:
    /// 0 unless a line is selected.
    Uid selectedLine() const {
        const Element* line = m_editor.scene().enclosing(m_editor.selection().primary(), kinds::say);
        return line ? line->uid : 0;
    }

    /// Null unless just one mark or action is selected, and no tie has been typed since.
    const Element* selectedStep() const {
        if (m_editor.isTieNewerThanSelection()) {
            return nullptr;
        }
        const Element* step = m_editor.scene().find(m_editor.selection().primary());
        return step && isKindOf(step->kind, kinds::mark) && m_editor.selection().elements().size() == 1 ? step
                                                                                                        : nullptr;
    }

    /// The selected character, or else whoever would answer.
    std::string usualSpeaker() const {
        const Element* active = m_editor.activeActor();
        const StageActor* actor = active ? m_editor.stage().actor(active->uid) : nullptr;
        return actor && actor->kind == kinds::actor && actor->skeleton().isHumanoid
                   ? actor->id
                   : nextSpeaker(m_editor.snapshot(), selectedLine());
    }

    void prompt() {
        const Element* speaker = m_editor.scene().withId(kinds::actor, usualSpeaker());
        const std::vector<const Element*> lines = m_editor.scene().all(kinds::say);
        const bool isAtEnd = selectedLine() == 0 || selectedLine() == lines.back()->uid;
        QString when = isAtEnd ? "next" : "after the selected line";
        if (const Element* step = selectedStep()) {
            when = "at “" + labelOf(*step, namesOfThings(m_editor.scene(), m_editor.stage())) + "”";
        }
        setPlaceholderText(!speaker || speaker->id().empty()
                               ? "Type a name, a colon and what they say"
                               : QString("What %1 says %2. For someone else, begin with their name and a colon.")
                                     .arg(labelOf(*speaker).toUpper(), when));
    }

    /// A paste may hold several. If the user backs out of one, none is added, and the text stays.
    void addLines() {
        const std::string all = text().toStdString();
        Snapshot from = m_editor.snapshot();
        LineReader reader(m_editor, mapToGlobal(QPoint()));
        Uid last = selectedLine();
        Uid step = selectedStep() ? selectedStep()->uid : 0;
        if (step != 0) {
            // An older tie would otherwise go to the second line.
            m_editor.setTypedTie(std::nullopt);
            from.typed.reset();
        }
        std::string speaker = usualSpeaker();
        for (const std::string_view row : split(all, "\r\n")) {
            std::optional<TypedLine> typed = reader.read(from, toQt(row));
            if (!typed) {
                return;
            }
            // A name by itself is whose the next row is.
            if (typed->text.empty()) {
                speaker = typed->speaker.empty() ? speaker : typed->speaker;
                continue;
            }
            if (const std::string usual = std::exchange(speaker, ""); typed->speaker.empty()) {
                typed->speaker = usual.empty() ? nextSpeaker(from, last) : usual;
            }
            if (typed->speaker.empty()) {
                typed->speaker = reader.askForAnyone(from).value_or("");
            }
            const Result<Edit> added = addLine(from, *typed, last, std::exchange(step, 0));
            if (!added) {
                emit m_editor.notice("The line was not added: " + toQt(added.error()));
                return;
            }
            from.scene = added->scene;
            last = *added->made.begin();
        }
        if (!from.scene.isSameAs(m_editor.scene())) {
            setText({});
            m_editor.apply("Add Line", {from.scene, last == 0 ? UidSet() : UidSet{last}});
        }
    }

    Editor& m_editor;
    Upkeep m_upkeep{*this, [this] { prompt(); }};
};

} // namespace

QWidget* makeScriptPanel(Editor& editor, Actions& actions) {
    auto* panel = new QWidget;
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins(4, 0, 4, 4);
    column->setSpacing(4);
    column->addWidget(new LineList(editor, actions), 1);
    column->addWidget(new LineField(editor));
    return panel;
}

void startRewritingLine(QWidget& window) {
    dynamic_cast<LineList&>(required(window.findChild<QTreeWidget*>("scriptLines"))).startRewriting();
}

void startTypingLine(QWidget& window) {
    required(window.findChild<QLineEdit*>("scriptField")).setFocus();
}

} // namespace hitmark::ui
