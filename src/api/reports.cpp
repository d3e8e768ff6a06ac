#include "api/reports.h"

#include "stage/evaluate.h"
#include "stage/features/camera/camera.h"
#include "stage/features/light/light.h"

namespace hitmark::reports {

namespace {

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

} // namespace

// Adding 0 turns -0 into 0.
Json toJson(const Vec3& vector) {
    return {vector.x + 0.0, vector.y + 0.0, vector.z + 0.0};
}

Json toJson(const Quat& rotation) {
    return {rotation.w + 0.0, rotation.x + 0.0, rotation.y + 0.0, rotation.z + 0.0};
}

std::string textOf(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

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

Json solvedJson(const Stage& stage) {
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
    return json;
}

Json frameJson(const Stage& stage, const Cast& cast, const std::vector<SpokenLine>& lines, double time,
               const SampleDetail& detail) {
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
        if (detail.bones) {
            Json& bones = json["bones"] = Json::object();
            for (BoneIndex bone = 0; bone < actor.skeleton().size(); ++bone) {
                bones[actor.skeleton()[bone].name] = {{"position", toJson(state.bonePosition(bone))},
                                                      {"rotation", toJson(state.boneRotation(bone))}};
            }
        }
        if (detail.vertices) {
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

} // namespace hitmark::reports
