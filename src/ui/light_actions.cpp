#include "ui/actions.h"

namespace hitmark::ui {

void addLightActions(Actions& actions, Editor& /*editor*/, const std::function<Vec3()>& /*freeSpot*/) {
    actions.add({"addPointLight", "Add Point Light", "", "light", [] {}});
    actions.add({"addSpotLight", "Add Spot Light", "", "spot", [] {}});
}

} // namespace hitmark::ui
