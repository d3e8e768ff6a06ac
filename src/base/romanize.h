/// Text of any script in plain ASCII, by how it sounds.
#pragma once

#include <string>
#include <string_view>

namespace hitmark {

struct Romanized {
    std::string ascii;    ///< With a space for what has no spelling, such as an emoji.
    bool wasLatin = true; ///< At least half of its letters were.
};

Romanized romanize(std::string_view text);

} // namespace hitmark
