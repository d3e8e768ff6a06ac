#include "editor/timeline/rows.h"
#include "stage/features/actor/schema.h"
#include "stage/features/keys/schema.h"
#include "support/editing.h"

namespace hitmark::test {

namespace {

std::string listing(const std::vector<TimelineRow>& rows) {
    std::string text;
    for (const TimelineRow& row : rows) {
        text += fmt::format("\n{} {}:", row.actor, row.label.toStdString());
        for (const TimelineItem& item : row.items) {
            text += fmt::format(" {}@{}-{}~{}", item.element, item.span.start, item.span.end, item.anchorElement);
        }
    }
    return text;
}

} // namespace

TEST_CASE("Rows that are carried from edit to edit equal rows built afresh", "[editor]") {
    const Scene first = sceneOf(R"(<cue id="go" time="1"/>
        <actor id="a" model="mannequin"><path><AP p0="0 0 0" time="go"/><AP id="m" p0="4 0 0"/></path></actor>
        <actor id="b"><key time="a.m" scale="2"/><key time="2" scale="1" position="0 1 0"/></actor>
        <actor id="c"><key time="12f" scale="2"/><key time="2" scale="1"/><key time="3" scale="1" euler="0 9 0"/>
            <key time="4" scale="3"/><key time="5" euler="0 0 0"/><key time="6" scale="1" euler="0 1 0"/></actor>
        <actor id="d" model="mannequin"><play clip="wave" start="a.m+1"/></actor>)");
    Random random(3);
    Scene scene = first;
    UidSet collapsed;
    std::vector<TimelineRow> rows = buildRows(scene, stageOf(scene), collapsed);
    REQUIRE(rows.front().items.size() == 12);
    for (int step = 0; step < 400; ++step) {
        std::vector<const Element*> elements;
        scene.visit([&](const Element& element, const Element& /*top*/) { elements.push_back(&element); });
        const Element& chosen = *random.pick(elements);
        if (random.chance(0.15)) {
            scene = first;
        } else if (chosen.kind != kinds::scene && random.chance(0.2)) {
            scene = scene.remove({chosen.uid});
        } else if (chosen.kind == kinds::actor && random.chance(0.4)) {
            scene = scene.update(chosen.uid, [&](Element& actor) {
                actor.add(
                    Element::make(kinds::key).setText("time", std::to_string(random.below(9))).setText("scale", "2"));
            });
        } else if (chosen.kind == kinds::actor && collapsed.erase(chosen.uid) == 0) {
            collapsed.insert(chosen.uid);
        } else {
            scene = scene.update(chosen.uid, [&](Element& element) {
                element.setText(element.kind == kinds::scene ? "fps" : "time", std::to_string(1 + random.below(9)));
            });
        }
        const Stage stage = stageOf(scene);
        rows = buildRows(scene, stage, collapsed, std::move(rows));
        REQUIRE(listing(rows) == listing(buildRows(scene, stage, collapsed)));
    }
}

} // namespace hitmark::test
