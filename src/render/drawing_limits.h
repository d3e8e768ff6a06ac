/// What an OpenGL driver can hold.
#pragma once

#include <limits>

namespace hitmark {

/// OpenGL 3.3 promises only 65,536 texels and 1,024 pixels. The renderer keeps to the less of these and the driver's.
struct DrawingLimits {
    int bufferTexels = std::numeric_limits<int>::max();
    int textureSize = std::numeric_limits<int>::max(); ///< Along each side.
};

} // namespace hitmark
