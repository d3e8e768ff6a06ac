#pragma once

#include "geometry/camera.h"
#include "stage/stage.h"

namespace hitmark {

/// What a camera actor sees in a picture of `size`, whose width its sensor spans.
Camera cameraOf(const Stage& stage, std::size_t actor, double time, const Vec2& size);

/// A shot and the frames that it covers, both ends included.
struct Cut {
    std::string name;
    std::optional<std::size_t> camera;
    long first = 0;
    long last = 0;
};

/// The shots that have a frame from `first` to `last`. A scene with no shots is one cut, from its first camera, if any.
std::vector<Cut> cutsOf(const Stage& stage, long first, long last);

} // namespace hitmark
