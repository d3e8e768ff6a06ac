#include "edit/order_edits.h"

#include "stage/features/shot/playing_order.h"
#include "stage/features/shot/schema.h"

namespace hitmark {

namespace {

/// Each thing with what follows it on its row of the file, other than things.
std::vector<std::vector<ElementPtr>> rowsOfThings(const Element& root) {
    std::vector<std::vector<ElementPtr>> rows;
    for (const ElementPtr& child : root.children) {
        if (rows.empty() || child->kind->isInFormat() || child->spacing != Element::Spacing::SameLine) {
            rows.emplace_back();
        }
        rows.back().push_back(child);
    }
    return rows;
}

} // namespace

Scene moveThings(const Scene& scene, const std::vector<Fix::Move>& moves) {
    if (moves.empty()) {
        return scene;
    }
    const std::vector<std::vector<ElementPtr>> rows = rowsOfThings(scene.root());
    std::map<Uid, const std::vector<ElementPtr>*> rowOf;
    for (const std::vector<ElementPtr>& row : rows) {
        rowOf[row.front()->uid] = &row;
    }
    std::map<Uid, Uid> next;
    UidSet moved;
    for (const auto& [element, after] : moves) {
        if (rowOf.contains(element) && (after == 0 || rowOf.contains(after)) && next.emplace(after, element).second) {
            moved.insert(element);
        }
    }
    if (moved.empty()) {
        return scene;
    }
    std::vector<ElementPtr> children;
    const auto addFollowers = [&](Uid leader) {
        for (auto follower = next.extract(leader); follower; follower = next.extract(follower.mapped())) {
            std::ranges::copy(*rowOf.at(follower.mapped()), std::back_inserter(children));
        }
    };
    for (const std::vector<ElementPtr>& row : rows) {
        const Element& thing = *row.front();
        if (const auto first = next.find(0);
            first != next.end() && rowOf.at(first->second)->front()->kind == thing.kind) {
            addFollowers(0);
        }
        if (!moved.contains(thing.uid)) {
            std::ranges::copy(row, std::back_inserter(children));
            addFollowers(thing.uid);
        }
    }
    HITMARK_ASSERT(children.size() == scene.root().children.size());
    return scene.update(scene.root().uid, [&](Element& root) { root.children = children; });
}

UidSet shotsRetimed(const Scene& before, const Scene& after) {
    std::map<Uid, const Element*> old;
    for (const Element* shot : before.all(kinds::shot)) {
        old[shot->uid] = shot;
    }
    UidSet retimed;
    for (const Element* shot : after.all(kinds::shot)) {
        const auto was = old.find(shot->uid);
        if (was == old.end() ||
            (was->second != shot && was->second->value(prop::start).text() != shot->value(prop::start).text())) {
            retimed.insert(shot->uid);
        }
    }
    return retimed;
}

Scene withShotsInPlace(const Scene& scene, const UidSet& shots, const std::map<Uid, double>& starts) {
    std::vector<WrittenShot> written;
    // One that is written together with a shot that gives way to it stays after that, even if it has passed it.
    double givenPlace = -infinity;
    for (const Element* shot : scene.all(kinds::shot)) {
        if (const auto start = starts.find(shot->uid); start != starts.end()) {
            const bool mayMove = shots.contains(shot->uid);
            written.push_back({shot->uid, std::max(start->second, mayMove ? givenPlace : -infinity), mayMove});
            givenPlace = mayMove && shot->has(prop::shotShortest) ? written.back().start : -infinity;
        }
    }
    return moveThings(scene, movesIntoPlayingOrder(written));
}

Scene withRetimedShotsInPlace(const Scene& before, const Stage& stageBefore, const Scene& after, const Stage& stage) {
    UidSet shots = shotsRetimed(before, after);
    if (shots.empty()) {
        return after;
    }
    for (const Element* was : before.all(kinds::shot)) {
        if (const TimeRef start = was->value(prop::start);
            shots.contains(was->uid) && !stage.resolve(start) && stageBefore.resolve(start)) {
            shots.erase(was->uid);
        }
    }
    std::map<Uid, double> starts;
    for (const Element* shot : after.all(kinds::shot)) {
        if (const std::optional<TimeSpan> span = stage.timeOf(shot->uid)) {
            starts[shot->uid] = span->start;
        }
    }
    return withShotsInPlace(after, shots, starts);
}

} // namespace hitmark
