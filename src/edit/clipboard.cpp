#include "edit/clipboard.h"

#include "edit/element_edits.h"
#include "edit/key_edits.h"
#include "edit/time_edits.h"
#include "scene/references.h"
#include "stage/features/keys/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/say/schema.h"

namespace hitmark {

namespace {

/// The part of an actor, such as a tentacle, without which a key would mean nothing. Null if any actor will do.
const Element* onlyHolderOf(const Scene& scene, const Element& key) {
    for (const Keyable keyable : allKeyables()) {
        if (!isKindOf(keyable.owner(), kinds::actor) && keyHolds(key, keyable)) {
            return scene.enclosing(key.uid, keyable.owner());
        }
    }
    return nullptr;
}

/// Takes away the values that `key` would land on among its new parent's keys.
Scene clearPlaceForKey(Snapshot there, Uid parent, const Element& key) {
    there.time = key.value(prop::time).offset(there.stage->fps);
    for (const Keyable keyable : allKeyables()) {
        const Subject subject{parent, partKeyedBy(key, keyable)};
        if (keyHolds(key, keyable) && keyAtPlayhead(there, subject, keyable)) {
            there.scene = toggleKey(there, subject, keyable);
        }
    }
    return there.scene;
}

} // namespace

std::size_t Clipboard::copy(const Snapshot& from, const UidSet& elements) {
    std::vector<Item> items;
    TimeSpan span{infinity, -infinity};
    Uid lastLine = 0;
    from.scene.visit([&](const Element& element, const Element& top) {
        // A line goes on following the one before it, if that is copied too.
        const bool follows = element.kind == kinds::say && elements.contains(std::exchange(lastLine, element.uid));
        if (!elements.contains(element.uid) || isKindOf(element.kind, kinds::mark)) {
            return;
        }
        const std::optional<TimeSpan> own = from.stage->timeOf(element.uid);
        if (!own) {
            return;
        }
        Item& item = items.emplace_back(Item{element, &element == &top ? 0 : top.uid});
        if (const Element* holder = element.kind == kinds::key ? onlyHolderOf(from.scene, element) : nullptr) {
            item.parent = holder->uid;
            item.staysWithParent = true;
        }
        if (!follows) {
            spellOutStart(item.element, *from.stage);
        }
        makeTimesPlain(item.element, *from.stage);
        span.start = std::min(span.start, own->start);
        span.end = std::max(span.end, own->end < infinity ? own->end : own->start);
    });
    const std::size_t count = items.size();
    if (count > 0) {
        m_items = std::move(items);
        m_span = span;
    }
    return count;
}

Edit Clipboard::paste(const Snapshot& onto, double time, Uid actor) const {
    UidSet sources;
    for (const Item& item : m_items) {
        sources.insert(item.parent);
    }
    sources.erase(0);
    const bool goesToActor = sources.size() == 1 && actor != 0;
    Edit edit(onto.scene);
    for (const Item& item : m_items) {
        Uid parent = item.parent;
        if (item.parent == 0) {
            parent = onto.scene.root().uid;
        } else if (goesToActor && !item.staysWithParent) {
            parent = actor;
        }
        const Element* holder = edit.scene.find(parent);
        if (!holder) {
            continue;
        }
        Element copy = freshCopy(item.element);
        makeTimesPlain(copy, *onto.stage, time - m_span.start);
        if (copy.has(prop::id)) {
            copy.set(prop::id, freeId(*holder, copy.id()));
        }
        if (copy.kind == kinds::key) {
            edit.scene = clearPlaceForKey({edit.scene, onto.stage}, parent, copy);
        }
        edit.scene = edit.scene.add(parent, copy);
        edit.made.insert(copy.uid);
    }
    return edit;
}

} // namespace hitmark
