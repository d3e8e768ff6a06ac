/// Circles of dependencies: what a node may say of its place in one, and the one way in which a circle is named.
#pragma once

#include "base/diagnostic.h"

#include <span>

namespace hitmark {

/// How a node takes part in any circle that passes through it.
struct CircleRole {
    enum class Response {
        /// It cannot go without what it asks for, and is only named.
        Name,
        /// It only prefers to have what it asks for, and goes without. Then the circle is no error.
        Yield,
        /// The circle is an error, and may be cut here: the node goes without, so that the rest still plays.
        Cut,
    };

    Response response = Response::Cut;
    std::string name;      ///< As the author would write it, such as `jav.table`.
    std::string_view what; ///< `time`, for the error `circular-time`.
    Uid element = 0;
    int line = 0;
};

/// "a -> b -> a" for the names a and b. A long circle is cut short. Needs a name.
std::string nameCircle(std::span<const std::string> names);

} // namespace hitmark
