#include "app/console.h"
#include "base/numbers.h"
#include "base/text.h"
#include "sim/simulation.h"
#include "stage/evaluate.h"
#include "stage/features/camera/camera.h"
#include "stage/features/light/light.h"
#include "stage/features/say/say.h"
#include "stage/recording/cast.h"

#include <fmt/format.h>

namespace hitmark::app {

namespace {

Json diagnosticJson(const Diagnostic& diagnostic) {
    Json json{{"severity", severityName(diagnostic.severity)},
              {"code", diagnostic.code},
              {"message", diagnostic.message},
              {"line", diagnostic.line}};
    if (diagnostic.time) {
        json["time"] = *diagnostic.time;
    }
    json["actors"] = diagnostic.actors;
    if (diagnostic.fix) {
        json["fix"] = diagnostic.fix->label;
    }
    return json;
}

Json pathJson(const ActorPath& path) {
    const SolvedPath& solved = path.trajectory->solved();
    Json json{{"aps", Json::array()}, {"marks", Json::array()}, {"loop", path.spec.loop}};
    for (const AccelerationPoint& point : solved.points) {
        json["aps"].push_back(
            {{"time", point.time}, {"p0", toJson(point.p0)}, {"v0", toJson(point.v0)}, {"a0", toJson(point.a0)}});
    }
    for (std::size_t i = 0; i < solved.marks.size(); ++i) {
        json["marks"].push_back(
            {{"id", path.markIds[i]}, {"arrive", solved.marks[i].arrive}, {"leave", solved.marks[i].leave}});
        if (const std::optional<double> beat = path.timeAt(i, MarkMoment::Beat)) {
            json["marks"].back()["beat"] = *beat;
        }
    }
    return json;
}

Json lineJson(const Stage& stage, const SpokenLine& line) {
    return {{"id", line.id},
            {"actor", stage.actors[line.speaker].id},
            {"to", line.listener ? Json(stage.actors[*line.listener].id) : Json()},
            {"text", line.text},
            {"start", line.start},
            {"end", line.end},
            {"voice", line.voice}};
}

Json shotJson(const Stage& stage, const Shot& shot) {
    return {{"name", shot.name}, {"camera", stage.actors[shot.camera].id}, {"start", shot.start}, {"note", shot.note}};
}

Json lightJson(const Light& light, double time) {
    Json json{
        {"type", light.isSpot ? "spot" : "point"}, {"color", toJson(light.color)}, {"power", light.lumens.at(time).x}};
    if (light.isSpot) {
        json["cone"] = light.cone.at(time).x;
    }
    return json;
}

Json frameJson(const Stage& stage, const Cast& cast, const std::vector<SpokenLine>& lines, double time,
               const Options& options) {
    Performance performance(stage, time);
    const std::vector<Luminaire> shining = luminairesOf(stage);
    // Appended directly, as adding by name would search all those before.
    Json::object_t actors;
    actors.reserve(cast.size());
    for (const Performer& actor : cast) {
        const ActorFrame state = performance.frameOf(actor);
        Json json{{"position", toJson(state.world.position)},
                  {"rotation", toJson(state.world.rotation)},
                  {"scale", toJson(state.world.scale)},
                  {"opacity", state.opacity},
                  {"velocity", toJson(performance.velocityOf(actor))},
                  {"state", performance.isLimp(actor) ? "ragdoll" : "animated"}};
        if (const Lens* lens = actor.crowd ? nullptr : lensOf(stage.actors[actor.index])) {
            json["lens"] = lens->focalLength.at(time).x;
            json["sensor"] = lens->sensor;
            if (const ThinLens thin = cameraOf(stage, actor.index, time, Vec2(stage.aspect, 1)).lens; thin.fstop > 0) {
                json["fstop"] = thin.fstop;
                json["focus"] = thin.sharpAt;
            }
        }
        const Light* light = actor.crowd ? nullptr : lightOf(stage.actors[actor.index]);
        if (light && std::ranges::count(shining, actor.index, &Luminaire::actor) > 0) {
            json["light"] = lightJson(*light, time);
        }
        if (options.bones) {
            Json& bones = json["bones"] = Json::object();
            for (BoneIndex bone = 0; bone < actor.skeleton().size(); ++bone) {
                bones[actor.skeleton()[bone].name] = {{"position", toJson(state.bonePosition(bone))},
                                                      {"rotation", toJson(state.boneRotation(bone))}};
            }
        }
        if (options.vertices) {
            Json& vertices = json["vertices"] = Json::array();
            if (actor.model) {
                for (const Vec3& vertex :
                     actor.model->posedVertices(state.posture.matrices(), state.world.matrix(), state.morphWeights)) {
                    vertices.push_back(toJson(vertex));
                }
            }
        }
        actors.emplace_back(actor.id, std::move(json));
    }
    const std::optional<std::size_t> camera = stage.cameraAt(time);
    Json json{
        {"time", time}, {"camera", camera ? Json(stage.actors[*camera].id) : Json()}, {"actors", std::move(actors)}};
    if (!lines.empty()) {
        json["lines"] = Json::array();
    }
    for (const SpokenLine& line : lines) {
        if (line.start <= time && time < line.end) {
            json["lines"].push_back(lineJson(stage, line));
        }
    }
    return json;
}

} // namespace

int check(const Options& options) {
    const Stage stage = compileFile(options.input, true).stage;
    Json list = Json::array();
    for (const Diagnostic& diagnostic : stage.diagnostics) {
        printDiagnostic(diagnostic, options.input);
        list.push_back(diagnosticJson(diagnostic));
    }
    const auto errors =
        static_cast<std::size_t>(std::ranges::count(stage.diagnostics, Severity::Error, &Diagnostic::severity));
    const std::size_t warnings = stage.diagnostics.size() - errors;
    if (options.json) {
        printJson({{"diagnostics", std::move(list)}, {"fps", stage.fps}, {"duration", stage.duration}});
    } else {
        fmt::print("{}: {} error{}, {} warning{}\n", options.input, errors, errors == 1 ? "" : "s", warnings,
                   warnings == 1 ? "" : "s");
    }
    return errors > 0 ? exitFailure : exitSuccess;
}

int solve(const Options& options) {
    const std::optional<CompiledFile> compiled = compileWithoutErrors(options.input);
    if (!compiled) {
        return exitFailure;
    }
    const Stage& stage = compiled->stage;
    if (options.json) {
        Json paths = Json::object();
        for (const StageActor& actor : stage.actors) {
            if (actor.path) {
                paths[actor.id] = pathJson(*actor.path);
            }
        }
        Json json{{"paths", std::move(paths)}, {"lines", Json::array()}, {"shots", Json::array()}};
        for (const SpokenLine& line : linesOf(stage)) {
            json["lines"].push_back(lineJson(stage, line));
        }
        for (const Shot& shot : stage.shots) {
            json["shots"].push_back(shotJson(stage, shot));
        }
        printJson(json);
        return exitSuccess;
    }
    fmt::print("{}", writeSolvedPaths(stage));
    return exitSuccess;
}

int sample(const Options& options) {
    const std::optional<FrameRange> frames = parseFrames(options.frames);
    std::vector<TimeRef> asked;
    for (const std::string_view text : split(options.times, ",")) {
        const Result<TimeRef> time = parseValue<TimeRef>(prop::time, text);
        if (!time) {
            throw UsageError("--times: " + time.error());
        }
        asked.push_back(*time);
    }
    if (asked.empty() == !frames) {
        throw UsageError("sample needs either --times or --frames");
    }
    const std::optional<CompiledFile> compiled = compileWithoutErrors(options.input);
    if (!compiled) {
        return exitFailure;
    }
    const Stage& stage = compiled->stage;
    std::vector<double> times;
    for (const TimeRef& time : asked) {
        const std::optional<double> seconds = stage.resolve(time);
        if (!seconds) {
            throw UsageError(fmt::format("--times: the scene has no mark or cue '{}'", time.anchor()));
        }
        times.push_back(*seconds);
    }
    const Result<Cast> cast = castOf(stage, parseActors(options.actors));
    if (!cast) {
        throw UsageError("--actors: " + cast.error());
    }
    Stage played;
    try {
        ProgressBar bar("Simulating");
        played = simulated(stage, frames ? frames->timeOf(frames->count() - 1, stage.fps) : std::ranges::max(times),
                           std::ref(bar));
    } catch (const FileError& error) {
        printError(error, options.input);
        return exitFailure;
    }
    const std::vector<SpokenLine> lines = linesOf(stage);
    for (const double time : times) {
        printJson(frameJson(played, *cast, lines, time, options));
    }
    for (std::size_t i = 0; frames && i < frames->count(); ++i) {
        printJson(frameJson(played, *cast, lines, frames->timeOf(i, stage.fps), options));
    }
    return exitSuccess;
}

} // namespace hitmark::app
