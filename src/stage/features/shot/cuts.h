/// The cut in whole frames, for whatever is rendered or exported shot by shot.
#pragma once

#include "stage/stage.h"

namespace hitmark {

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
