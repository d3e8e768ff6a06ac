#include "editor/pace_keys.h"

#include "stage/features/actor/schema.h"
#include "stage/vehicle.h"

namespace hitmark {

const Paces& pacesFor(const Editor& editor) {
    const auto isOfVehicle = [&](Uid element) {
        const Element* owner = editor.scene().enclosing(element, kinds::actor);
        const StageActor* actor = owner ? editor.stage().actor(owner->uid) : nullptr;
        return actor && mayBeDriven(*actor);
    };
    const auto& selected = editor.selection().elements();
    return !selected.empty() && std::ranges::all_of(selected, isOfVehicle) ? drivingPaces : speedPresets;
}

QString paceKeysHint(const Editor& editor) {
    QStringList names;
    for (const SpeedPreset& pace : pacesFor(editor)) {
        names.push_back(QString(pace.name).toLower());
    }
    return "1 2 3 4 " + names.join(", ");
}

} // namespace hitmark
