/// The cut in whole frames, for whatever is rendered or exported shot by shot.
#pragma once

#include "stage/stage.h"

namespace hitmark {

class Graph;

struct CameraCut {
    double start = 0;
    std::size_t camera = 0;

    bool operator==(const CameraCut&) const = default;
};

/// The shots in time order, while compiling. Of those at one time there is only the last, which is the one that shows.
const std::vector<CameraCut>& cameraCutsOf(Graph& graph);

/// A shot and the frames that it covers, both ends included.
struct Cut {
    std::string name;
    std::optional<std::size_t> camera;
    long first = 0;
    long last = 0;
};

/// The first frame at or after its start.
long firstFrameOf(const Shot& shot, double fps);

/// The shots that have a frame from `first` to `last`. A scene with no shots is one cut, from its first camera, if any.
std::vector<Cut> cutsOf(const Stage& stage, long first, long last);

} // namespace hitmark
