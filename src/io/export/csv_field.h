/// Users' text in a CSV file.
#pragma once

#include <string>

namespace hitmark {

inline std::string csvField(std::string text) {
    // A spreadsheet would take it for a formula, in quotes or not.
    if (text.find_first_of("=+-@\t\r") == 0) {
        text.insert(0, "'");
    }
    if (text.find_first_of(",\"\r\n") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char c : text) {
        quoted.append(c == '"' ? 2 : 1, c);
    }
    return quoted + "\"";
}

} // namespace hitmark
