#include "edit/crowd_edits.h"

#include "base/numbers.h"
#include "edit/element_edits.h"
#include "scene/references.h"
#include "stage/features/crowd/schema.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark {

Edit addCrowd(const Scene& scene, const Vec3& position) {
    const bool isSecond = scene.all(kinds::crowd).size() % 2 == 1;
    Element crowd = Element::make(kinds::crowd)
                        .set(prop::id, freeId(scene.root(), "army", true))
                        .set(prop::crowdModel, isSecond ? "round_soldier" : "boxy_soldier")
                        .set(prop::agentCount, 40)
                        .set(prop::columns, 8)
                        .set(prop::position, roundTo(position, lengthDecimals))
                        .setText(prop::color.name, nextColor(scene));
    if (isSecond) {
        crowd.set(prop::euler, unitY * 180.0);
    }
    return withThing(scene, crowd);
}

Scene makeEnemies(const Scene& scene, Uid crowd, Uid other) {
    return scene.update(UidSet{crowd, other}, [&](Element& element) {
        const std::string enemy = required(scene.find(element.uid == crowd ? other : crowd)).id();
        Names enemies = element.value(prop::enemy);
        if (std::ranges::count(enemies, enemy) == 0) {
            enemies.push_back(enemy);
        }
        element.set(prop::enemy, enemies);
    });
}

Scene removeAgent(const Scene& scene, Uid crowd, std::size_t agent) {
    return scene.update(crowd, [&](Element& element) {
        const std::vector<double> listed = element.value(prop::without);
        std::set<long> gone(listed.begin(), listed.end());
        gone.insert(static_cast<long>(agent));
        element.setText(prop::without.name, fmt::format("{}", fmt::join(gone, " ")));
    });
}

} // namespace hitmark
