/// The lines of OBJ and MTL text, however they were typed.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>

namespace hitmark {

struct ObjStatement {
    std::string keyword; ///< In lower case.
    std::string_view rest;
    int line = 0;
};

/// Takes any encoding, joins continued lines, and drops comments and blank lines. Throws `FileError`.
void forEachStatement(std::string_view bytes, const std::function<void(const ObjStatement&)>& visit);

/// Removes the first word from `text`, with the spaces before it. Empty at the end.
inline std::string_view takeWord(std::string_view& text) {
    const auto isBlank = [](char c) { return c == ' ' || c == '\t'; };
    const auto* first = std::ranges::find_if_not(text, isBlank);
    const auto* last = std::find_if(first, text.end(), isBlank);
    text = {last, text.end()};
    return {first, last};
}

} // namespace hitmark
