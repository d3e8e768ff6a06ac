/// The apartment after a director's notes, and what its cameras then show, judged from the triangles alone.
#pragma once

#include "stage/features/action/schema.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/camera/camera.h"
#include "stage/features/say/schema.h"
#include "stage/features/shot/cuts.h"
#include "support/staging.h"

namespace hitmark::test {

inline Scene apartmentScene() {
    return parseScene(readFile(dataFile("apartment.xml")));
}

inline Scene withAttribute(const Scene& scene, const std::string& id, std::string_view name, const std::string& text) {
    return scene.updateWhere([&](const Element& each) { return each.id() == id; },
                             [&](Element& element) { element.setText(name, text); });
}

/// Both parts are recast, the table is moved and turned, the door is moved, and a line is rewritten.
inline Scene recastApartment(std::uint64_t seed) {
    Random random(seed);
    Scene scene = apartmentScene();
    for (const char* part : {"mara", "jon"}) {
        const bool isChild = random.chance(0.2);
        const double height = isChild ? random.between(1.15, 1.45) : random.between(1.5, 2.05);
        scene = withAttribute(scene, part, "height", fmt::format("{:.2f}", height));
        scene = isChild ? withAttribute(scene, part, "model", "child") : scene;
    }
    const double x = random.between(-0.9, 0.2);
    const double z = random.between(-0.5, 0.6);
    scene = withAttribute(scene, "dining", "position", fmt::format("{:.2f} 0 {:.2f}", x, z));
    scene = withAttribute(scene, "dining", "euler", fmt::format("0 {:.0f} 0", random.between(-180, 180)));
    const double along = random.between(0, 1);
    const std::string door = random.chance(0.7) ? fmt::format("-3 0 {:.2f}", -1.8 + 2.6 * along)
                                                : fmt::format("{:.2f} 0 -2.5", -2.3 + 1.6 * along);
    scene = withAttribute(scene, "front", "position", door);
    const std::array<const char*, 4> texts{
        "No.", "I waited up for you.", "You said that you would be back before dark, and I believed you.",
        "Well? Are you going to stand there all night, or will you sit down and eat? It has been cold for an hour."};
    const std::string line = fmt::format("line{}", 1 + random.below(3));
    return withAttribute(scene, line, "text", random.pick(texts));
}

inline Vec3 eyesOf(const Stage& stage, const Frame& frame, std::size_t actor) {
    const Skeleton& skeleton = stage.actors[actor].skeleton();
    const ActorFrame& posed = frame.actors[actor];
    return (posed.bonePosition(skeleton.find("eye_l")) + posed.bonePosition(skeleton.find("eye_r"))) / 2.0;
}

/// The id of another actor that has a triangle between the two points; empty if none has.
inline std::string blockerOf(const Stage& stage, const Frame& frame, std::size_t subject, const Vec3& from,
                             const Vec3& to) {
    const Ray ray{from, glm::normalize(to - from)};
    for (std::size_t other = 0; other < stage.actors.size(); ++other) {
        if (other == subject || !stage.actors[other].model) {
            continue;
        }
        const std::vector<Vec3> vertices = verticesOf(stage.actors[other], frame.actors[other]);
        const Vec3* corners = vertices.data();
        for (const Mesh& mesh : stage.actors[other].model->meshes) {
            for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
                const auto hit = ray.hitTriangle(corners[mesh.indices[i]], corners[mesh.indices[i + 1]],
                                                 corners[mesh.indices[i + 2]]);
                if (hit && *hit < glm::distance(from, to)) {
                    return stage.actors[other].id;
                }
            }
            corners += mesh.vertices.size();
        }
    }
    return {};
}

/// The worst of one shot, over all its frames.
struct ShotMeasure {
    double hiddenSeconds = 0;
    std::string blockers;
    double lowestEyes = 0; ///< From the top, as a share of the picture's height; 1 if they leave it.
    double highestEyes = 1;
    double fastestAim = 0; ///< In degrees a second.

    bool isGood() const { return hiddenSeconds == 0 && lowestEyes < 0.5 && fastestAim <= 60; }
};

inline ShotMeasure measureShot(const Stage& stage, const Cut& cut, std::size_t subject) {
    constexpr long raysEvery = 3;
    ShotMeasure measure;
    std::optional<Quat> before;
    for (long number = cut.first; number <= cut.last; ++number) {
        const Frame frame = evaluate(stage, static_cast<double>(number) / stage.fps);
        const Camera camera = cameraOf(stage, must(cut.camera), frame.time, {stage.aspect, 1});
        const Vec3 eyes = eyesOf(stage, frame, subject);
        const Vec2 pixel = camera.project(eyes).value_or(Vec2(-1));
        const bool isInside = pixel == glm::clamp(pixel, Vec2(0), camera.size);
        measure.lowestEyes = std::max(measure.lowestEyes, isInside ? pixel.y : 1);
        measure.highestEyes = std::min(measure.highestEyes, pixel.y);
        const double turn = angleBetween(before.value_or(camera.pose.rotation), camera.pose.rotation);
        measure.fastestAim = std::max(measure.fastestAim, glm::degrees(turn) * stage.fps);
        before = camera.pose.rotation;
        const std::string blocker =
            number % raysEvery == 0 ? blockerOf(stage, frame, subject, camera.pose.position, eyes) : "";
        if (!blocker.empty()) {
            measure.hiddenSeconds += raysEvery / stage.fps;
            measure.blockers += fmt::format(" {} at {:.1f} s", blocker, frame.time);
        }
    }
    return measure;
}

} // namespace hitmark::test
