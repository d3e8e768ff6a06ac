#include "base/text.h"
#include "stage/compile_context.h"
#include "stage/features/audio/schema.h"
#include "stage/features/camera/schema.h"
#include "stage/features/environment/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/shot/schema.h"
#include <fmt/format.h>

namespace hitmark {

namespace {

void addShot(CompileContext& context, const Element& element) {
    const std::optional<double> start = context.timetable.resolve(element, prop::start);
    const std::optional<Anchor> camera = context.anchorOf(element, prop::shotCamera);
    if (start) {
        context.stage.times[element.uid] = {*start, *start};
    }
    if (camera && !context.stage.actors[camera->actor].lens) {
        context.report(
            errorAt(element, "bad-value", fmt::format("'{}' is not a camera", context.stage.actors[camera->actor].id)));
    } else if (camera && start) {
        const std::string name = element.value(prop::shotName);
        Shot shot{element.uid, camera->actor, *start,
                  trim(name).empty() ? context.stage.actors[camera->actor].id : name};
        for (const std::string& id : element.value(prop::subject)) {
            if (const std::optional<std::size_t> subject = context.requireActor(id, element)) {
                shot.subjects.push_back(*subject);
            }
        }
        context.stage.shots.push_back(std::move(shot));
    }
}

void addSound(CompileContext& context, const Element& element) {
    const std::optional<double> start = context.timetable.resolve(element, prop::start);
    const std::optional<std::string> name = element.get(prop::soundFile);
    if (!start || !name) {
        return;
    }
    const std::shared_ptr<const SoundFile> file = context.cache.source().loadSound(*name);
    context.stage.times[element.uid] = {*start, *start + file->duration()};
    if (file->error.empty()) {
        context.stage.sounds.push_back({element.uid, file, *start, element.value(prop::gain)});
    } else {
        context.report(errorAt(element, "bad-sound", fmt::format("{}: {}", *name, file->error)));
    }
}

} // namespace

void compileFilm(CompileContext& context, const Element& root) {
    Stage& stage = context.stage;
    stage.aspect = root.value(prop::aspect);
    if (const Element* environment = root.first(kinds::environment)) {
        stage.environment = Environment::of(*environment);
    }
    for (std::size_t i = 0; i < stage.actors.size(); ++i) {
        if (const Element& element = *context.actorElements[i]; element.kind == kinds::camera) {
            stage.actors[i].lens = {context.numberTrack(element, prop::lens),
                                    element.value(prop::sensor),
                                    glm::radians(element.value(prop::shake)),
                                    element.value(prop::shakeRate),
                                    static_cast<std::uint64_t>(element.value(prop::seed)),
                                    stage.actors[i].path && element.first(kinds::path)->value(prop::face) == "travel"};
        }
    }
    for (const Element* shot : root.all(kinds::shot)) {
        addShot(context, *shot);
    }
    std::ranges::stable_sort(stage.shots, {}, &Shot::start);
    for (const Element* audio : root.all(kinds::audio)) {
        addSound(context, *audio);
    }
}

} // namespace hitmark
