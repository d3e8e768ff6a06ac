#include "ui/panels/outliner.h"

#include "edit/element_edits.h"
#include "edit/place_edits.h"
#include "editor/kind_table.h"
#include "editor/qt_text.h"
#include "editor/timeline/rows.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/place/place.h"
#include "stage/features/say/schema.h"
#include "stage/features/set/set.h"
#include "ui/theme.h"

#include <QDropEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace hitmark::ui {

namespace {

Uid uidOf(const QTreeWidgetItem* item) {
    return item ? item->data(0, Qt::UserRole).value<Uid>() : 0;
}

QIcon iconFor(const Element& element, const Stage& stage) {
    const KindStyle& style = styleOf(element.kind);
    const char* own = style.ownIcon ? style.ownIcon(stage, element.uid) : nullptr;
    return icon(own ? own : style.icon);
}

bool isListedInOutliner(const Element& element) {
    return element.kind->isInFormat() && styleOf(element.kind).isInOutliner;
}

} // namespace

Outliner::Outliner(Editor& editor, const Actions& actions) : m_editor(editor) {
    setHeaderHidden(true);
    setIndentation(14);
    setUniformRowHeights(true);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed);
    setExpandsOnDoubleClick(false);
    setDragDropMode(DragDrop);
    setDefaultDropAction(Qt::CopyAction);
    setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&editor.document(), &Document::committed, this, &Outliner::rebuild);
    connect(&editor.selection(), &Selection::changed, this, &Outliner::showSelection);
    connect(this, &QTreeWidget::itemSelectionChanged, this, &Outliner::takeSelection);
    connect(this, &QTreeWidget::itemChanged, this, &Outliner::rename);
    connect(this, &QWidget::customContextMenuRequested, this,
            [this, &actions](const QPoint& at) { showContextMenu(actions, m_editor, viewport()->mapToGlobal(at)); });
    rebuild();
}

void Outliner::rebuild() {
    {
        const QScopedValueRollback guard(m_updating, true);
        UidSet expanded;
        for (const auto& [uid, item] : m_items) {
            if (item->isExpanded()) {
                expanded.insert(uid);
            }
        }
        const int scrolled = verticalScrollBar()->value();
        clear();
        m_items.clear();

        const std::vector<ElementPtr> things = m_editor.scene().things();
        std::map<Uid, Uid> parents;
        UidSet ofSet;
        for (const StageActor& actor : m_editor.stage().actors) {
            if (isOfSet(actor)) {
                ofSet.insert(actor.element);
            }
            if (const std::optional<std::size_t> parent = parentOf(actor)) {
                parents[actor.element] = m_editor.stage().actors[*parent].element;
            }
        }
        m_children.clear();
        std::map<std::pair<std::size_t, QString>, std::vector<const Element*>> groups;
        for (const ElementPtr& thing : things) {
            if (const auto parent = parents.find(thing->uid); parent != parents.end()) {
                m_children.emplace(parent->second, thing.get());
            } else if (isListedInOutliner(*thing)) {
                const QString title =
                    styleOf(ofSet.contains(thing->uid) ? Kind(kinds::wall) : thing->kind).groupTitle();
                const auto first = std::ranges::find(kindTable(), title, &KindStyle::groupTitle);
                groups[{static_cast<std::size_t>(first - kindTable().begin()), title}].push_back(thing.get());
            }
        }
        for (const auto& [order, members] : groups) {
            auto* group = new QTreeWidgetItem(this, {order.second});
            group->setFlags(Qt::ItemIsEnabled | Qt::ItemIsDropEnabled);
            group->setForeground(0, colors::quiet);
            for (const Element* member : members) {
                addElement(group, *member, expanded);
            }
            group->setExpanded(true);
        }
        doItemsLayout();
        verticalScrollBar()->setValue(scrolled);
    }
    showSelection();
}

void Outliner::addElement(QTreeWidgetItem* parent, const Element& element, const UidSet& expanded) {
    auto* item = new QTreeWidgetItem(parent, {labelOf(element)});
    item->setData(0, Qt::UserRole, QVariant::fromValue(element.uid));
    item->setIcon(0, iconFor(element, m_editor.stage()));
    // A line is listed by its words, not by its id.
    if (element.kind->property(prop::id.name) && element.kind != kinds::say && !m_editor.isLocked(element.uid)) {
        item->setFlags(item->flags() | Qt::ItemIsEditable);
    }
    if (!isKindOf(element.kind, kinds::actor)) {
        item->setFlags(item->flags() & ~(Qt::ItemIsDragEnabled | Qt::ItemIsDropEnabled));
    }
    if (element.kind->has(prop::lock) && element.value(prop::lock)) {
        item->setIcon(0, icon("lock"));
    }
    if (!m_editor.isVisible(element.uid)) {
        item->setForeground(0, colors::quiet);
    }
    m_items[element.uid] = item;
    for (const ElementPtr& child : element.children) {
        // A thing is under its parent, wherever it is written.
        if (isListedInOutliner(*child) && !element.kind->holdsThings) {
            addElement(item, *child, expanded);
        }
    }
    for (auto [child, end] = m_children.equal_range(element.uid); child != end; ++child) {
        addElement(item, *child->second, expanded);
    }
    item->setExpanded(expanded.contains(element.uid));
}

void Outliner::dropEvent(QDropEvent* event) {
    const QTreeWidgetItem* target = itemAt(event->position().toPoint());
    if (target && dropIndicatorPosition() != OnItem) {
        target = target->parent();
    }
    // The tree is rebuilt from the scene, once the drag is over.
    event->ignore();
    setState(NoState);
    viewport()->update();
    QMetaObject::invokeMethod(
        this,
        [this, parent = uidOf(target)] {
            if (const Result<Scene> edited =
                    hitmark::setParent(m_editor.snapshot(), m_editor.editable(kinds::actor), parent)) {
                m_editor.apply(parent == 0 ? "Clear Parent" : "Set Parent", *edited);
            } else {
                emit m_editor.notice(toQt(edited.error()));
            }
        },
        Qt::QueuedConnection);
}

void Outliner::showSelection() {
    if (m_updating) {
        return;
    }
    const QScopedValueRollback guard(m_updating, true);
    const Element* active = m_editor.activeActor();
    for (const auto& [uid, item] : m_items) {
        item->setSelected(m_editor.selection().contains(uid));
        if (uid == m_editor.selection().primary() && m_editor.stage().actor(uid)) {
            scrollToItem(item);
        }
        QFont weight = font();
        weight.setBold(active && active->uid == uid);
        item->setFont(0, weight);
    }
}

void Outliner::takeSelection() {
    if (m_updating) {
        return;
    }
    UidSet chosen;
    for (const QTreeWidgetItem* item : selectedItems()) {
        chosen.insert(uidOf(item));
    }
    m_editor.selection().set(std::move(chosen), uidOf(currentItem()));
}

void Outliner::rename(QTreeWidgetItem* item) {
    if (m_updating) {
        return;
    }
    // Later, since it rebuilds the tree that is still closing its editor.
    QMetaObject::invokeMethod(
        this,
        [this, uid = uidOf(item), text = item->text(0).trimmed().toStdString()] {
            const Element* element = m_editor.scene().find(uid);
            if (!element) {
                return;
            }
            const bool isDisplayName =
                element->kind->property(prop::name.name) && (element->has(prop::name) || !isValidId(text));
            const Result<Scene> renamed =
                isDisplayName ? m_editor.scene().update(uid, [&](Element& named) { named.set(prop::name, text); })
                              : renameElement(m_editor.snapshot(), uid, text);
            if (renamed) {
                m_editor.apply("Rename", *renamed);
            } else {
                emit m_editor.notice("Not renamed: " + toQt(renamed.error()));
            }
            rebuild();
        },
        Qt::QueuedConnection);
}

} // namespace hitmark::ui
