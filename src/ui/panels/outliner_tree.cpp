#include "ui/panels/outliner_tree.h"

#include "edit/element_edits.h"
#include "edit/place_edits.h"
#include "editor/kind_table.h"
#include "editor/qt_text.h"
#include "editor/timeline/rows.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/model/schema.h"
#include "stage/features/place/place.h"
#include "stage/features/say/schema.h"
#include "stage/features/set/set.h"
#include "stage/features/shot/schema.h"
#include "stage/vehicle.h"
#include "ui/panels/outliner_switches.h"
#include "ui/theme.h"

#include <QDropEvent>
#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace hitmark::ui {

namespace {

const char* iconNameOf(const Element& element, const Stage& stage) {
    const KindStyle& style = styleOf(element.kind);
    const char* own = style.ownIcon ? style.ownIcon(stage, element.uid) : nullptr;
    return own ? own : style.icon;
}

bool isListedInOutliner(const Element& element) {
    // Keys may be many thousands, so their style is not looked up.
    return element.kind != kinds::key && element.kind->isInFormat() && styleOf(element.kind).isInOutliner;
}

/// Its place among the others, and its title.
using Heading = std::pair<std::size_t, QString>;

Heading headingOf(Kind kind) {
    const QString title = styleOf(kind).groupTitle();
    // Models are seldom wanted once they are in, and would push the cast out of sight.
    if (title == styleOf(kinds::model).groupTitle()) {
        return {kindTable().size(), title};
    }
    return {std::ranges::find(kindTable(), title, &KindStyle::groupTitle) - kindTable().begin(), title};
}

/// For those that are not listed by their kind: props, pieces of the set, and the groups that hold such a piece.
std::map<Uid, Heading> headingsOfActors(const Stage& stage) {
    const Heading set = headingOf(kinds::wall);
    const Heading props{headingOf(kinds::actor).first, "Props"};
    std::map<Uid, Heading> headings;
    for (const StageActor& actor : stage.actors) {
        // What drives is one of the cast, solid or not.
        if (actor.path && mayBeDriven(actor)) {
            continue;
        }
        if (actor.kind == kinds::actor && actor.asset && actor.asset->clipNames().empty() &&
            !actor.asset->model->isSkinned()) {
            headings.emplace(actor.element, props);
        }
        for (const StageActor* piece = isOfSet(actor) ? &actor : nullptr; piece && headings[piece->element] != set;) {
            headings[piece->element] = set;
            const std::optional<std::size_t> parent = parentOf(*piece);
            const bool isInGroup = parent && stage.actors[*parent].kind == kinds::actor && !stage.actors[*parent].asset;
            piece = isInGroup ? &stage.actors[*parent] : nullptr;
        }
    }
    return headings;
}

constexpr int searchedRole = Qt::UserRole + 1;

} // namespace

Uid OutlinerTree::uidOf(const QTreeWidgetItem* item) {
    return item ? item->data(Name, Qt::UserRole).value<Uid>() : 0;
}

OutlinerTree::OutlinerTree(Editor& editor, const Actions& actions) : m_editor(editor) {
    setColumnCount(3);
    setHeaderHidden(true);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(20);
    header()->setSectionResizeMode(Name, QHeaderView::Stretch);
    setUpSwitchColumns(*this);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setIndentation(14);
    setUniformRowHeights(true);
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed);
    setExpandsOnDoubleClick(false);
    setDragDropMode(DragDrop);
    setDefaultDropAction(Qt::CopyAction);
    setContextMenuPolicy(Qt::CustomContextMenu);
    connect(&editor.document(), &Document::committed, &m_upkeep, &Upkeep::request);
    connect(&editor.selection(), &Selection::changed, &m_selectionUpkeep, &Upkeep::request);
    connect(this, &QTreeWidget::itemSelectionChanged, this, &OutlinerTree::takeSelection);
    connect(this, &QTreeWidget::itemChanged, this, &OutlinerTree::rename);
    const auto noteOpening = [this](const QTreeWidgetItem* item) {
        const auto note = [](auto& set, const auto& key, bool isIn) {
            if (isIn) {
                set.insert(key);
            } else {
                set.erase(key);
            }
        };
        if (!m_updating && item->parent()) {
            note(m_expanded, uidOf(item), item->isExpanded());
        } else if (!m_updating) {
            note(m_folded, item->text(Name), !item->isExpanded());
        }
    };
    connect(this, &QTreeWidget::itemExpanded, this, noteOpening);
    connect(this, &QTreeWidget::itemCollapsed, this, noteOpening);
    connect(this, &QWidget::customContextMenuRequested, this,
            [this, &actions](const QPoint& at) { showContextMenu(actions, m_editor, viewport()->mapToGlobal(at)); });
}

void OutlinerTree::rebuild() {
    const QScopedValueRollback guard(m_updating, true);
    UidSet open;
    for (const auto& [uid, item] : m_items) {
        if (item->isExpanded()) {
            open.insert(uid);
        }
    }
    const int scrolled = verticalScrollBar()->value();
    clear();
    m_items.clear();
    m_names = namesOfThings(m_editor.scene(), m_editor.stage());

    const std::vector<ElementPtr> things = m_editor.scene().things();
    std::map<Uid, Uid> parents;
    for (const StageActor& actor : m_editor.stage().actors) {
        if (const std::optional<std::size_t> parent = parentOf(actor)) {
            parents[actor.element] = m_editor.stage().actors[*parent].element;
        }
    }
    const std::map<Uid, Heading> headings = headingsOfActors(m_editor.stage());
    m_children.clear();
    std::map<Heading, std::vector<const Element*>> groups;
    for (const ElementPtr& thing : things) {
        if (const auto parent = parents.find(thing->uid); parent != parents.end()) {
            m_children.emplace(parent->second, thing.get());
        } else if (isListedInOutliner(*thing)) {
            const auto own = headings.find(thing->uid);
            groups[own == headings.end() ? headingOf(thing->kind) : own->second].push_back(thing.get());
        }
    }
    if (const auto shots = groups.find(headingOf(kinds::shot)); shots != groups.end()) {
        std::ranges::stable_sort(shots->second, {}, [this](const Element* member) {
            const std::optional<TimeSpan> span = m_editor.stage().timeOf(member->uid);
            return member->kind == kinds::shot && span ? span->start : -infinity;
        });
    }
    for (const auto& [order, members] : groups) {
        // It joins the tree once it is whole, which spares the view a signal for each item.
        auto* group = new QTreeWidgetItem({order.second});
        group->setFlags(Qt::ItemIsEnabled | Qt::ItemIsDropEnabled);
        group->setForeground(Name, colors::quiet);
        for (const Element* member : members) {
            addElement(group, *member);
        }
        sumUpSwitches(*group);
        addTopLevelItem(group);
        group->setExpanded(!m_folded.contains(order.second));
    }
    for (const Uid uid : open) {
        if (const auto item = m_items.find(uid); item != m_items.end()) {
            item->second->setExpanded(true);
        }
    }
    m_matches.clear();
    for (int i = 0; !m_words.isEmpty() && i < topLevelItemCount(); ++i) {
        filter(*topLevelItem(i));
    }
    showSelection();
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void OutlinerTree::addElement(QTreeWidgetItem* parent, const Element& element) {
    const QString label = labelOf(element, m_names);
    auto* item = new QTreeWidgetItem(parent, {label});
    item->setData(Name, Qt::UserRole, QVariant::fromValue(element.uid));
    const QString iconName = iconNameOf(element, m_editor.stage());
    if (!m_icons.contains(iconName)) {
        m_icons[iconName] = icon(iconName);
    }
    item->setIcon(Name, m_icons[iconName]);
    const bool isThing = isKindOf(element.kind, kinds::actor);
    const QString model = isThing && element.kind->has(prop::model) ? toQt(element.value(prop::model)) : "";
    item->setData(Name, searchedRole,
                  QStringList{label, toQt(element.id()), toQt(element.kind->label), model}.join(' '));
    item->setToolTip(Name, plainTip(element.id().empty() || label == toQt(element.id())
                                        ? label
                                        : label + "\nIts id is " + toQt(element.id())));
    // A line is listed by its words, not by its id.
    if (element.kind->property(prop::id.name) && element.kind != kinds::say && !m_editor.isLocked(element.uid)) {
        item->setFlags(item->flags() | Qt::ItemIsEditable);
    }
    if (isThing) {
        addSwitches(*item, element, m_editor);
    } else {
        item->setFlags(item->flags() & ~(Qt::ItemIsDragEnabled | Qt::ItemIsDropEnabled));
    }
    if (!m_editor.isVisible(element.uid)) {
        item->setForeground(Name, colors::disabled);
    }
    m_items[element.uid] = item;
    for (const ElementPtr& child : element.children) {
        // A thing is under its parent, wherever it is written.
        if (isListedInOutliner(*child) && !element.kind->holdsThings) {
            addElement(item, *child);
        }
    }
    for (auto [child, end] = m_children.equal_range(element.uid); child != end; ++child) {
        addElement(item, *child->second);
    }
}

bool OutlinerTree::filter(QTreeWidgetItem& item) {
    const QString searched = item.data(Name, searchedRole).toString();
    const bool matches = item.parent() && !m_words.isEmpty() && std::ranges::all_of(m_words, [&](const QString& word) {
                             return searched.contains(word, Qt::CaseInsensitive);
                         });
    if (matches) {
        m_matches.insert(uidOf(&item));
    }
    bool holdsMatch = false;
    for (int i = 0; i < item.childCount(); ++i) {
        holdsMatch = filter(*item.child(i)) || holdsMatch;
    }
    if (const bool isHidden = !m_words.isEmpty() && !matches && !holdsMatch; isHidden != item.isHidden()) {
        item.setHidden(isHidden);
    }
    const bool isUsuallyOpen = item.parent() ? m_expanded.contains(uidOf(&item)) : !m_folded.contains(item.text(Name));
    if (item.childCount() > 0) {
        item.setExpanded(holdsMatch || isUsuallyOpen);
    }
    return matches || holdsMatch;
}

void OutlinerTree::search(const QString& words) {
    {
        const QScopedValueRollback guard(m_updating, true);
        m_words = words.simplified().split(' ', Qt::SkipEmptyParts);
        m_matches.clear();
        scheduleDelayedItemsLayout();
        for (int i = 0; i < topLevelItemCount(); ++i) {
            filter(*topLevelItem(i));
        }
    }
    if (m_words.isEmpty()) {
        revealSelection();
    } else {
        scrollToTop();
    }
}

void OutlinerTree::selectMatches() {
    // A search for Mara is not for the camera "on_mara", nor one for chairs for those who sit on them.
    UidSet things;
    UidSet named;
    for (const Uid match : m_matches) {
        const QTreeWidgetItem& item = *m_items.at(match);
        const bool isExact = item.text(Name).compare(m_words.join(' '), Qt::CaseInsensitive) == 0;
        if (hasSwitch(item, Eye) || (isExact && required(m_editor.scene().find(match)).kind == kinds::model)) {
            (isExact ? named : things).insert(match);
        }
    }
    if (!m_matches.empty()) {
        const UidSet& best = named.empty() ? things : named;
        m_editor.selection().set(best.empty() ? m_matches : best);
        setFocus();
    }
}

bool OutlinerTree::startRenaming() {
    const auto found = m_items.find(m_editor.selection().primary());
    if (found == m_items.end() || !found->second->flags().testFlag(Qt::ItemIsEditable)) {
        return false;
    }
    scrollToItem(found->second);
    if (state() != EditingState) {
        editItem(found->second, Name);
    }
    return true;
}

bool OutlinerTree::pressSwitch(const QMouseEvent& event) {
    const QTreeWidgetItem* item = itemAt(event.position().toPoint());
    const int column = columnAt(event.position().toPoint().x());
    m_isSwitching = event.button() == Qt::LeftButton && item && column > Name && hasSwitch(*item, column);
    if (m_isSwitching) {
        flipSwitch(m_editor, *item, column, m_items);
    }
    return m_isSwitching;
}

void OutlinerTree::mousePressEvent(QMouseEvent* event) {
    if (!pressSwitch(*event)) {
        QTreeWidget::mousePressEvent(event);
    }
}

void OutlinerTree::mouseDoubleClickEvent(QMouseEvent* event) {
    if (!pressSwitch(*event)) {
        QTreeWidget::mouseDoubleClickEvent(event);
    }
}

void OutlinerTree::mouseMoveEvent(QMouseEvent* event) {
    if (!m_isSwitching) {
        QTreeWidget::mouseMoveEvent(event);
    }
}

void OutlinerTree::mouseReleaseEvent(QMouseEvent* event) {
    if (!std::exchange(m_isSwitching, false)) {
        QTreeWidget::mouseReleaseEvent(event);
    }
}

void OutlinerTree::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (!m_words.isEmpty() && m_matches.empty()) {
        paintEmptyNote(*viewport(), "Nothing has that name");
    }
}

void OutlinerTree::dropEvent(QDropEvent* event) {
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

void OutlinerTree::showSelection() {
    const Element* active = m_editor.activeActor();
    QItemSelection rows;
    for (const auto& [uid, item] : m_items) {
        if (m_editor.selection().contains(uid)) {
            rows.select(indexFromItem(item, Name), indexFromItem(item, Lock));
        }
        if (QFont weight = item->font(Name); weight.bold() != (active && active->uid == uid)) {
            weight.setBold(!weight.bold());
            item->setFont(Name, weight);
        }
    }
    if (!m_isChoosing) {
        selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    }
}

void OutlinerTree::revealSelection() {
    if (m_updating) {
        return;
    }
    const QScopedValueRollback guard(m_updating, true);
    showSelection();
    if (m_isChoosing) {
        return;
    }
    // A key is not listed, so what holds it stands for it.
    QTreeWidgetItem* primary = nullptr;
    for (const Element* element : m_editor.scene().lineage(m_editor.selection().primary())) {
        const auto item = m_items.find(element->uid);
        primary = item == m_items.end() ? primary : item->second;
    }
    if (!primary || primary->isHidden()) {
        return;
    }
    for (const auto& [uid, item] : m_items) {
        if (m_words.isEmpty() && item->isExpanded() && !m_expanded.contains(uid)) {
            item->setExpanded(false);
        }
    }
    for (QTreeWidgetItem* holder = primary->parent(); holder; holder = holder->parent()) {
        holder->setExpanded(true);
    }
    if (!viewport()->rect().contains(visualItemRect(primary).adjusted(0, 0, -1, 0))) {
        scrollToItem(primary, PositionAtCenter);
    }
    setCurrentItem(primary, Name, QItemSelectionModel::NoUpdate);
}

void OutlinerTree::takeSelection() {
    if (m_updating) {
        return;
    }
    UidSet chosen;
    for (const QTreeWidgetItem* item : selectedItems()) {
        chosen.insert(uidOf(item));
    }
    {
        const QScopedValueRollback guard(m_isChoosing, true);
        m_editor.selection().set(chosen, uidOf(currentItem()));
    }
    // Such as when the click picked a target, and the selection went back to its actor.
    if (m_editor.selection().elements() != chosen) {
        m_selectionUpkeep.request();
    }
}

void OutlinerTree::rename(QTreeWidgetItem* item) {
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
