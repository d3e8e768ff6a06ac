/// Reading text a line at a time.
#pragma once

#include <algorithm>
#include <string_view>

namespace hitmark {

/// Removes the first line from `text`, and returns it without its LF, CRLF or CR. Unlike `splitLines`, it needs no
/// memory, however many lines a file has.
inline std::string_view takeLine(std::string_view& text) {
    const std::string_view line(text.begin(),
                                std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
    return line;
}

} // namespace hitmark
