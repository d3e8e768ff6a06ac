#include "bench/scenes.h"

#include "base/numbers.h"
#include "io/import/model_import.h"
#include "io/scene/scene_file.h"
#include "stage/compile.h"

#include <fmt/format.h>

namespace hitmark::bench {

namespace {

/// From 0 to 1, with no pattern that a branch predictor could learn.
double scatter(std::size_t index) {
    return fraction(43758.5453 * std::sin(12.9898 * static_cast<double>(index + 1)));
}

} // namespace

Clip clipOfJoints(std::size_t joints) {
    constexpr std::size_t limbLength = 4;
    Model model;
    for (std::size_t i = 0; i < joints; ++i) {
        const BoneIndex parent = i % limbLength > 0 ? i - 1 : (i / limbLength + 1) / 2 * limbLength - 1;
        model.skeleton.add({"joint", i == 0 ? noBone : parent, {Vec3(0.05, 0.2, 0)}});
    }
    Animation& animation = model.animations.emplace_back();
    for (int key = 0; key <= 60; ++key) {
        const double time = key / 30.0;
        Pose pose = model.skeleton.restPose();
        for (std::size_t i = 0; i < joints; ++i) {
            const double phase = 2 * pi * (time + scatter(i));
            pose[i].rotation = fromEuler({0.6 * std::sin(phase), 0.2 * std::cos(phase), 0.1 * std::sin(2 * phase)});
        }
        pose[0].position.y += 0.03 * std::sin(4 * pi * time);
        animation.record(time, pose);
    }
    animation.dropStillChannels(model.skeleton);
    model.measure();
    return {"swing", std::make_shared<const Model>(std::move(model)), 0, 0, 2};
}

std::vector<double> randomTimes(std::size_t count, double duration) {
    std::vector<double> times(count);
    for (std::size_t i = 0; i < count; ++i) {
        times[i] = duration * scatter(i);
    }
    return times;
}

std::string walkersScene(std::size_t actors, std::size_t marks, double duration, bool loops) {
    std::string text = fmt::format("<scene version=\"1\" fps=\"24\" duration=\"{}\">\n", duration);
    for (std::size_t actor = 0; actor < actors; ++actor) {
        text += fmt::format("<actor id=\"w{}\" model=\"mannequin\"><path{}>\n", actor, loops ? " loop=\"true\"" : "");
        const std::size_t rank = actor / 10;
        for (std::size_t mark = 0; mark < marks; ++mark) {
            const double x = 4 * static_cast<double>(actor % 10) + 2 * scatter(actor * marks + mark);
            text += fmt::format("  <AP id=\"m{}\" p0=\"{:.3f} 0 {:.1f}\"/>\n", mark, x,
                                3 * static_cast<double>(rank) + 2.6 * static_cast<double>(mark));
        }
        text += "</path></actor>\n";
    }
    return text + R"(<camera id="wide" position="19 15 57" euler="-25 0 0" lens="35"/>)" + "\n</scene>\n";
}

std::string keysScene(std::size_t actors, std::size_t keys) {
    std::string text = "<scene version=\"1\" fps=\"24\">\n";
    for (std::size_t actor = 0; actor < actors; ++actor) {
        text += fmt::format("<actor id=\"b{}\" model=\"box\">\n", actor);
        for (std::size_t key = 0; key < keys; ++key) {
            const double wander = scatter(actor * keys + key);
            text += fmt::format(R"(  <key time="{:.1f}" position="{} {:.3f} 0" euler="0 {:.1f} 0" ease="smooth"/>)",
                                static_cast<double>(key) / 10, 2 * actor, wander, 40 * wander);
            text += '\n';
        }
        text += "</actor>\n";
    }
    return text + "</scene>\n";
}

std::string armiesScene(std::size_t agents, double duration, double angle) {
    const double columns = std::round(std::sqrt(static_cast<double>(agents) / 2));
    std::string text = fmt::format("<scene version=\"1\" fps=\"24\" duration=\"{}\">\n", duration);
    for (const bool isRed : {true, false}) {
        const Vec3 forward = yawRotation(isRed ? 0 : angle) * unitZ;
        const double depthsBack = angle == pi ? 0.5 : (angle == 0 && isRed ? 0 : 1);
        const Vec3 start = -forward * depthsBack * 1.5 * (columns + 1);
        text += fmt::format(R"(<crowd id="{}" model="mannequin" count="{}" columns="{}" spacing="1.5"><path>
            <AP p0="{}" speed="1.4"/><AP p0="{}" speed="1.4"/></path></crowd>)",
                            isRed ? "red" : "blue", agents / 2, columns, formatVector(start),
                            formatVector(start + forward * 1.4 * (duration + 1)));
    }
    return text + "</scene>\n";
}

Stage stageOf(const std::string& text) {
    ModelLibrary library({});
    StageCache cache(library);
    return compile(parseScene(text), cache);
}

} // namespace hitmark::bench
