#include "output/camera_stands.h"

#include "stage/evaluate.h"

namespace hitmark {

std::vector<CameraStand> cameraStandsOf(const Stage& stage, const std::vector<ListedShot>& shots) {
    std::vector<CameraStand> stands;
    std::vector<Transform> poses;
    for (const ListedShot& shot : shots) {
        if (!shot.cut.camera) {
            continue;
        }
        const Transform pose = Evaluator(stage, shot.start).worldOf(*shot.cut.camera);
        const auto isAt = [&](std::size_t stand) {
            return stands[stand].front()->cut.camera == shot.cut.camera &&
                   glm::distance(poses[stand].position, pose.position) <= 0.2 &&
                   glm::dot(poses[stand].rotation * unitZ, pose.rotation * unitZ) > std::cos(glm::radians(30.0));
        };
        std::size_t stand = 0;
        while (stand < stands.size() && !isAt(stand)) {
            ++stand;
        }
        if (stand == stands.size()) {
            stands.emplace_back();
            poses.push_back(pose);
        }
        stands[stand].push_back(&shot);
    }
    return stands;
}

std::vector<Vec3> wayOfCamera(const Stage& stage, const ListedShot& shot) {
    const int pieces = static_cast<int>(std::clamp(4 * shot.length, 4.0, 200.0));
    // A frame later, the camera may be in its place for the next shot.
    const double last = static_cast<double>(shot.cut.last) / stage.fps;
    std::vector<Vec3> way;
    for (int i = 0; shot.cut.camera && i <= pieces; ++i) {
        const double time = glm::mix(shot.start, last, static_cast<double>(i) / pieces);
        way.push_back(Evaluator(stage, time).worldOf(*shot.cut.camera).position);
    }
    return way;
}

} // namespace hitmark
