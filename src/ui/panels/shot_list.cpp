#include "ui/panels/shot_list.h"

#include "base/unicode.h"
#include "editor/qt_text.h"
#include "editor/timeline/time_axis.h"
#include "io/export/shot_table.h"
#include "stage/features/shot/schema.h"
#include "ui/panels/script_panel.h"
#include "ui/panels/upkeep.h"
#include "ui/theme.h"

#include <QAbstractTableModel>
#include <QHeaderView>
#include <QTimer>
#include <QTreeView>

namespace hitmark::ui {

namespace {

class ShotTable : public QAbstractTableModel {
public:
    enum Column { Number, Name, Camera, Size, Subject, Lens, Move, Start, Length, Note, Dialogue, ColumnCount };

    ShotTable(Editor& editor, QObject& parent) : QAbstractTableModel(&parent), m_editor(editor) {}

    const ListedShot& shotAt(int row) const { return m_shots[static_cast<std::size_t>(row)]; }

    /// The same shots keep their rows, so that a cell that is being typed in stays open.
    void refresh() {
        const Stage& stage = m_editor.stage();
        std::vector<ListedShot> shots =
            stage.shots.empty() ? std::vector<ListedShot>() : listShots(stage, {0, stage.lastFrame()});
        if (std::ranges::equal(shots, m_shots, {}, &ListedShot::element, &ListedShot::element)) {
            m_shots = std::move(shots);
            redraw();
        } else {
            beginResetModel();
            m_shots = std::move(shots);
            endResetModel();
        }
    }

    void followPlayhead() {
        const Shot* shot = m_editor.stage().shotAt(m_editor.time());
        const long playing = shot ? firstFrameOf(*shot, m_editor.stage().fps) : 0;
        if (std::exchange(m_playing, playing) != playing) {
            redraw();
        }
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_shots.size());
    }
    int columnCount(const QModelIndex& /*parent*/) const override { return ColumnCount; }

    QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override {
        constexpr std::array<const char*, ColumnCount> titles{"Shot", "Name",  "Camera", "Size", "Subject", "Lens",
                                                              "Move", "Start", "Length", "Note", "Dialogue"};
        return role == Qt::DisplayRole ? titles.at(static_cast<std::size_t>(section)) : QVariant();
    }

    Qt::ItemFlags flags(const QModelIndex& index) const override {
        return QAbstractTableModel::flags(index) | (propertyIn(index) ? Qt::ItemIsEditable : Qt::NoItemFlags);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const ListedShot& shot = shotAt(index.row());
        switch (role) {
        case Qt::DisplayRole: return textOf(shot, index.column(), "   ");
        case Qt::EditRole: return textOf(shot, index.column(), "");
        case Qt::ToolTipRole:
            if (index.column() == Dialogue && !shot.dialogue.empty()) {
                return plainTip(textOf(shot, Dialogue, "\n") + "\nDouble-click to rewrite");
            }
            if (const QString text = textOf(shot, index.column(), "\n"); !text.isEmpty() || !propertyIn(index)) {
                return text.isEmpty() ? QVariant() : plainTip(text);
            }
            return "Double-click to type one";
        case Qt::ForegroundRole:
            if (index.column() == Number && isPlaying(shot)) {
                return colors::selected;
            }
            return index.column() == Number || index.column() == Camera ? colors::quiet : colors::text;
        default: return {};
        }
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        const Property<std::string>* property = propertyIn(index);
        const std::string text = value.toString().trimmed().toStdString();
        if (!property || value == data(index, Qt::EditRole)) {
            return false;
        }
        m_editor.apply(index.column() == Name ? "Rename Shot" : "Change Shot Note",
                       m_editor.scene().update(shotAt(index.row()).element, [&](Element& shot) {
                           text.empty() ? shot.unset(*property) : shot.set(*property, text);
                       }));
        return true;
    }

private:
    const Property<std::string>* propertyIn(const QModelIndex& index) const {
        if (!index.isValid() || !shotAt(index.row()).isWritten) {
            return nullptr;
        }
        if (index.column() == Name) {
            return &prop::shotName;
        }
        return index.column() == Note ? &prop::shotNote : nullptr;
    }

    /// The first shot also covers the time before it.
    bool isPlaying(const ListedShot& shot) const {
        return shot.cut.first <= std::max(m_playing, 0L) && m_playing <= shot.cut.last;
    }

    void redraw() {
        if (!m_shots.empty()) {
            emit dataChanged(index(0, 0), index(rowCount({}) - 1, ColumnCount - 1));
        }
    }

    QString textOf(const ListedShot& shot, int column, std::string_view betweenLines) const {
        const auto time = [&](double seconds) {
            return formatTime(seconds, m_editor.modes().units, m_editor.stage().fps);
        };
        // As they are written, since a shot with no name goes by its camera's.
        const auto written = [&](const Property<std::string>& property) {
            const Element* element = m_editor.scene().find(shot.element);
            return toQt(onOneLine(element && shot.isWritten ? element->value(property) : ""));
        };
        switch (column) {
        case Number: return QString::number(shot.number);
        case Name: return written(prop::shotName);
        case Camera: return toQt(shot.camera);
        case Size: return toQt(shot.size);
        case Subject: return toQt(shot.subject);
        case Lens: return toQt(shot.lens) + " mm";
        case Move: return toQt(shot.move);
        case Start: return time(shot.start);
        case Length: return time(shot.length);
        case Note: return written(prop::shotNote);
        default: return toQt(dialogueTextOf(shot, betweenLines));
        }
    }

    Editor& m_editor;
    std::vector<ListedShot> m_shots;
    long m_playing = 0; ///< The first frame of the live shot.
};

class ShotList : public QTreeView {
public:
    ShotList(Editor& editor, const Actions& actions) : m_editor(editor) {
        setObjectName("shotList");
        setModel(m_table);
        setRootIsDecorated(false);
        setUniformRowHeights(true);
        setEditTriggers(DoubleClicked | EditKeyPressed);
        header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        header()->setResizeContentsPrecision(0);
        header()->setSectionResizeMode(ShotTable::Name, QHeaderView::Interactive);
        header()->setSectionResizeMode(ShotTable::Note, QHeaderView::Interactive);
        setColumnWidth(ShotTable::Name, 80);
        setColumnWidth(ShotTable::Note, 190);
        setStyleSheet("QTreeView::item { border: none; padding: 2px 4px; }");
        // Listing plays every shot, so it waits for a drag to end, and for the panel to be seen.
        m_refresher.setSingleShot(true);
        connect(&m_refresher, &QTimer::timeout, this, [this] {
            if (!m_editor.document().isPreviewing()) {
                m_table->refresh();
                m_table->followPlayhead();
                followSelection();
            }
        });
        for (const auto signal : {&Document::changed, &Document::committed, &Document::opened}) {
            connect(&editor.document(), signal, &m_upkeep, &Upkeep::request);
        }
        connect(&editor, &Editor::modesChanged, &m_upkeep, &Upkeep::request);
        connect(&editor.playback(), &Playback::timeChanged, &m_playheadUpkeep, &Upkeep::request);
        connect(&editor.selection(), &Selection::changed, this, &ShotList::followSelection);
        connect(this, &QTreeView::clicked, this, &ShotList::goTo);
        connect(this, &QTreeView::activated, this, &ShotList::goTo);
        connect(this, &QTreeView::doubleClicked, this, [this, &actions](const QModelIndex& index) {
            const std::vector<Utterance>& dialogue = m_table->shotAt(index.row()).dialogue;
            if (index.column() == ShotTable::Dialogue && !dialogue.empty()) {
                // Later, since the same click goes on to select the shot.
                QTimer::singleShot(0, this, [this, &actions, line = dialogue.front().line] { rewrite(actions, line); });
            }
        });
        setContextMenuPolicy(Qt::CustomContextMenu);
        connect(this, &QWidget::customContextMenuRequested, this, [this, &actions](const QPoint& at) {
            if (const QModelIndex index = indexAt(at); index.isValid()) {
                goTo(index);
                showContextMenu(actions, m_editor, viewport()->mapToGlobal(at));
            }
        });
    }

protected:
    void paintEvent(QPaintEvent* event) override {
        QTreeView::paintEvent(event);
        if (m_table->rowCount({}) == 0) {
            paintEmptyNote(*viewport(), "No shots yet. Cut to a camera, or cover a conversation, in the Camera menu.");
        }
    }

private:
    void goTo(const QModelIndex& index) {
        const ListedShot& shot = m_table->shotAt(index.row());
        m_editor.playback().play(0);
        m_editor.playback().seek(shot.start);
        if (m_editor.scene().find(shot.element)) {
            m_editor.selection().select(shot.element);
        }
    }

    /// Opens the line in the Script panel.
    void rewrite(const Actions& actions, Uid line) {
        if (!m_editor.scene().find(line)) {
            return;
        }
        m_editor.selection().select(line);
        actions["showScript"]->trigger();
        startRewritingLine(*window());
    }

    void followSelection() {
        QItemSelection rows;
        for (int row = 0; row < m_table->rowCount({}); ++row) {
            if (m_editor.selection().contains(m_table->shotAt(row).element)) {
                rows.select(m_table->index(row, 0), m_table->index(row, 0));
            }
        }
        selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }

    Editor& m_editor;
    ShotTable* m_table = new ShotTable(m_editor, *this);
    QTimer m_refresher;
    Upkeep m_upkeep{*this, [this] { m_refresher.start(); }};
    Upkeep m_playheadUpkeep{*this, [this] { m_table->followPlayhead(); }};
};

} // namespace

QWidget* makeShotList(Editor& editor, Actions& actions) {
    return new ShotList(editor, actions);
}

} // namespace hitmark::ui
