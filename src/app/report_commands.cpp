#include "app/console.h"
#include "base/numbers.h"
#include "base/text.h"
#include "stage/evaluate.h"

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
    }
    return json;
}

void printPath(const std::string& actorId, const ActorPath& path) {
    fmt::print("  <actor id=\"{}\">\n    <path>\n", actorId);
    for (const AccelerationPoint& point : path.trajectory->solved().points) {
        fmt::print("      <AP time=\"{}\" p0=\"{}\" v0=\"{}\" a0=\"{}\"/>\n", formatNumber(point.time),
                   formatVector(point.p0), formatVector(point.v0), formatVector(point.a0));
    }
    fmt::print("    </path>\n  </actor>\n");
}

Json frameJson(const Stage& stage, double time, const Options& options) {
    const Frame frame = evaluate(stage, time);
    Json actors = Json::object();
    for (std::size_t i = 0; i < stage.actors.size(); ++i) {
        const StageActor& actor = stage.actors[i];
        const ActorFrame& state = frame.actors[i];
        Json json{{"position", toJson(state.world.position)},
                  {"rotation", toJson(state.world.rotation)},
                  {"scale", toJson(state.world.scale)},
                  {"velocity", toJson(velocityOf(stage, i, time))},
                  {"state", "animated"}};
        if (options.bones) {
            Json& bones = json["bones"] = Json::object();
            for (BoneIndex bone = 0; bone < actor.skeleton().size(); ++bone) {
                bones[actor.skeleton()[bone].name] = {{"position", toJson(state.bonePosition(bone))},
                                                      {"rotation", toJson(state.boneRotation(bone))}};
            }
        }
        if (options.vertices) {
            Json& vertices = json["vertices"] = Json::array();
            for (const Vec3& vertex : verticesOf(actor, state)) {
                vertices.push_back(toJson(vertex));
            }
        }
        actors[actor.id] = std::move(json);
    }
    return {{"time", time}, {"camera", nullptr}, {"actors", std::move(actors)}};
}

} // namespace

int check(const Options& options) {
    const Stage stage = compileFile(options.input);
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
    const std::optional<Stage> stage = soundStage(options.input);
    if (!stage) {
        return exitFailure;
    }
    if (options.json) {
        Json paths = Json::object();
        for (const StageActor& actor : stage->actors) {
            if (actor.path) {
                paths[actor.id] = pathJson(*actor.path);
            }
        }
        printJson({{"paths", std::move(paths)}});
        return exitSuccess;
    }
    fmt::print("<scene version=\"{}\" fps=\"{}\">\n", formatVersion, formatNumber(stage->fps));
    for (const StageActor& actor : stage->actors) {
        if (actor.path) {
            printPath(actor.id, *actor.path);
        }
    }
    fmt::print("</scene>\n");
    return exitSuccess;
}

int sample(const Options& options) {
    const std::optional<FrameRange> frames = parseFrames(options.frames);
    std::vector<TimeRef> asked;
    for (const std::string_view text : split(options.times, ",")) {
        const Result<TimeRef> time = parseValue<TimeRef>(prop::time, text);
        if (!time) {
            throw UsageError("--times: " + time.reason());
        }
        asked.push_back(*time);
    }
    if (asked.empty() == !frames) {
        throw UsageError("sample needs either --times or --frames");
    }
    const std::optional<Stage> stage = soundStage(options.input);
    if (!stage) {
        return exitFailure;
    }
    std::vector<double> times;
    for (const TimeRef& time : asked) {
        const std::optional<double> seconds = stage->resolve(time);
        if (!seconds) {
            throw UsageError(fmt::format("--times: the scene has no mark or cue '{}'", time.anchor()));
        }
        times.push_back(*seconds);
    }
    for (const double time : times) {
        printJson(frameJson(*stage, time, options));
    }
    for (std::size_t i = 0; frames && i < frames->count(); ++i) {
        printJson(frameJson(*stage, frames->timeOf(i, stage->fps), options));
    }
    return exitSuccess;
}

} // namespace hitmark::app
