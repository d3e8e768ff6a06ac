/// The JSON of `check`, `solve` and `sample`, for the commands and the library alike.
#pragma once

#include "stage/features/say/say.h"
#include "stage/recording/cast.h"

#include <nlohmann/json.hpp>

namespace hitmark::reports {

using Json = nlohmann::ordered_json;

Json toJson(const Vec3& vector);
Json toJson(const Quat& rotation);
/// On one line, and valid UTF-8 whatever its strings hold.
std::string textOf(const Json& json);

Json diagnosticJson(const Diagnostic& diagnostic);
/// The paths, the lines and the shots.
Json solvedJson(const Stage& stage);

struct SampleDetail {
    bool bones = false;
    bool vertices = false;
};

/// `stage` is simulated as far as `time`, and `lines` are all of its lines.
Json frameJson(const Stage& stage, const Cast& cast, const std::vector<SpokenLine>& lines, double time,
               const SampleDetail& detail);

} // namespace hitmark::reports
