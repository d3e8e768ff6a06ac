#include "ui/panels/outliner_switches.h"

#include "stage/features/actor/schema.h"
#include "ui/panels/outliner_tree.h"
#include "ui/theme.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace hitmark::ui {

namespace {

constexpr int switchRole = Qt::UserRole + 2;

/// Of an eye or a lock. It is inherited from a parent, or from another's solo.
enum SwitchState : std::uint8_t { NoSwitch, SwitchOff, SwitchInherited, SwitchOn };

SwitchState switchOf(const QTreeWidgetItem& item, int column) {
    return static_cast<SwitchState>(item.data(column, switchRole).toInt());
}

/// Faint while all is as usual, so that what is hidden or locked stands out.
class SwitchDelegate final : public QStyledItemDelegate {
public:
    SwitchDelegate(const char* off, const char* on, QObject& parent)
        : QStyledItemDelegate(&parent), m_off(icon(off)), m_on(icon(on)) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        if (const int state = index.data(switchRole).toInt(); state != NoSwitch) {
            painter->setOpacity(state == SwitchOn ? 1 : 0.35);
            (state == SwitchOff ? m_off : m_on).paint(painter, {option.rect.center() - QPoint(7, 7), QSize(16, 16)});
            painter->setOpacity(1);
        }
    }

    QWidget* createEditor(QWidget* /*parent*/, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& /*index*/) const override {
        return nullptr;
    }

private:
    QIcon m_off;
    QIcon m_on;
};

} // namespace

void setUpSwitchColumns(QTreeWidget& tree) {
    tree.setColumnWidth(OutlinerTree::Eye, 21);
    tree.setColumnWidth(OutlinerTree::Lock, 21);
    tree.setItemDelegateForColumn(OutlinerTree::Eye, new SwitchDelegate("look", "hidden", tree));
    tree.setItemDelegateForColumn(OutlinerTree::Lock, new SwitchDelegate("unlocked", "lock", tree));
}

void addSwitches(QTreeWidgetItem& item, const Element& thing, const Editor& editor) {
    const auto addSwitch = [&](int column, const Property<bool>& flag, bool isInForce, const char* tip) {
        const SwitchState inherited = isInForce ? SwitchInherited : SwitchOff;
        item.setData(column, switchRole, static_cast<int>(thing.value(flag) ? SwitchOn : inherited));
        item.setToolTip(column, tip);
    };
    addSwitch(OutlinerTree::Eye, prop::mute, !editor.isVisible(thing.uid), "Hide or show it in the editor  (Ctrl+H)");
    addSwitch(OutlinerTree::Lock, prop::lock, editor.isLocked(thing.uid), "Lock or unlock it  (Ctrl+L)");
}

void sumUpSwitches(QTreeWidgetItem& heading) {
    for (const int column : {OutlinerTree::Eye, OutlinerTree::Lock}) {
        SwitchState least = SwitchOn;
        for (int i = 0; i < heading.childCount(); ++i) {
            least = std::min(least, switchOf(*heading.child(i), column));
        }
        heading.setData(column, switchRole, static_cast<int>(least));
    }
}

bool hasSwitch(const QTreeWidgetItem& item, int column) {
    return switchOf(item, column) != NoSwitch;
}

void flipSwitch(Editor& editor, const QTreeWidgetItem& item, int column, const std::map<Uid, QTreeWidgetItem*>& items) {
    const Uid uid = OutlinerTree::uidOf(&item);
    UidSet things = editor.selection().contains(uid) ? editor.selection().elements() : UidSet{uid};
    for (int i = 0; !item.parent() && i < item.childCount(); ++i) {
        if (!item.child(i)->isHidden()) {
            things.insert(OutlinerTree::uidOf(item.child(i)));
        }
    }
    std::erase_if(things, [&](Uid each) { return !items.contains(each) || !hasSwitch(*items.at(each), column); });
    const bool turnsOn =
        item.parent()
            ? switchOf(item, column) != SwitchOn
            : std::ranges::any_of(things, [&](Uid each) { return switchOf(*items.at(each), column) != SwitchOn; });
    const Property<bool>& flag = column == OutlinerTree::Eye ? prop::mute : prop::lock;
    const auto [on, off] = column == OutlinerTree::Eye ? std::pair("Hide", "Show") : std::pair("Lock", "Unlock");
    editor.apply(turnsOn ? on : off, editor.scene().update(things, [&](Element& thing) {
        if (turnsOn) {
            thing.set(flag, true);
        } else {
            thing.unset(flag);
        }
    }));
}

} // namespace hitmark::ui
