#include "edit/clipboard.h"

#include "edit/element_edits.h"
#include "edit/key_edits.h"
#include "edit/playhead_ties.h"
#include "edit/tidy_time.h"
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

/// Takes away the values that `key` would land on, at the playhead, among its new parent's keys.
Scene clearPlaceForKey(Snapshot there, Uid parent, const Element& key) {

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
        Item& item = items.emplace_back(Item{element, &element == &top ? 0 : top.uid, own->start});
        if (const Element* holder = element.kind == kinds::key ? onlyHolderOf(from.scene, element) : nullptr) {
            item.parent = holder->uid;
            item.staysWithParent = true;
        }
        if (!follows) {
            spellOutStart(item.element, *from.stage);
        }
        rewriteAttributes<TimeRef>(item.element, {ValueType::Time}, [&](const TimeRef& time) {
            if (const std::optional<double> seconds = from.stage->resolve(time)) {
                // A start that has just been spelled out is rounded.
                item.seconds[time.text()] = std::abs(*seconds - own->start) < 6e-4 ? own->start : *seconds;
            }
            return std::optional<TimeRef>();
        });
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

bool Clipboard::suitsAnyActor() const {
    return std::ranges::all_of(m_items, [&](const Item& item) {
        return item.parent != 0 && item.parent == m_items.front().parent && !item.staysWithParent;
    });
}

Edit Clipboard::paste(const Snapshot& onto, double time, Uid actor) const {
    UidSet sources;
    for (const Item& item : m_items) {
        sources.insert(item.parent);
    }
    sources.erase(0);
    const bool goesToActor = sources.size() == 1 && actor != 0;
    const double fps = onto.stage->fps;
    const double shift = time - m_span.start;
    Edit edit(onto.scene);
    // These are found once for each holder, which may be given thousands of keys.
    struct Ties {
        std::optional<TimeRef> atPlayhead;
        std::string onlyTo; ///< The actor's own id, if another's time might be waiting for it.
    };
    std::map<Uid, Ties> tiesByHolder;
    const auto tiesFor = [&](Uid holder) -> const Ties& {
        const auto [found, isNew] = tiesByHolder.try_emplace(holder);
        if (isNew) {
            const Element* owner = onto.scene.enclosing(holder, kinds::actor);
            found->second = {time == onto.time ? tieAtPlayhead(edit.scene, onto, owner ? owner->uid : 0) : std::nullopt,
                             owner && othersGoBy(onto.scene, owner->uid) ? owner->id() : ""};
        }
        return found->second;
    };
    std::map<std::string, std::string> copiedIds;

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
        if (copy.has(prop::id)) {
            copy.set(prop::id, freeId(*holder, copy.id()));
        }
        if (item.parent == 0 && copy.has(prop::id)) {
            copiedIds[item.element.id()] = copy.id();
        }
        const Ties& ties = tiesFor(parent);
        rewriteAttributes<TimeRef>(copy, {ValueType::Time}, [&](TimeRef written) -> std::optional<TimeRef> {
            // What was tied to another of the items is tied to the copy of that.
            if (const auto copied = copiedIds.find(written.owner); copied != copiedIds.end()) {
                written.owner = copied->second;
                return written;
            }
            const auto was = item.seconds.find(written.text());
            if (was == item.seconds.end()) {
                return std::nullopt;
            }
            if (ties.atPlayhead) {
                return shiftedTime(*ties.atPlayhead, was->second - m_span.start, fps);
            }
            const bool keepsTie = ties.onlyTo.empty() || written.owner == ties.onlyTo || parent == item.parent;
            const std::optional<double> now = keepsTie ? onto.stage->resolve(written) : std::nullopt;
            return now ? shiftedTime(written, was->second + shift - *now, fps) : tidyTime({}, was->second + shift, fps);
        });
        if (copy.kind == kinds::key) {
            edit.scene = clearPlaceForKey({edit.scene, onto.stage, item.start + shift}, parent, copy);
        }
        edit.scene = edit.scene.add(parent, copy);
        edit.made.insert(copy.uid);
    }
    return edit;
}

} // namespace hitmark
