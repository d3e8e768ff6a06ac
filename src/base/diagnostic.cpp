#include "base/diagnostic.h"

#include <fmt/format.h>

#include <algorithm>

namespace hitmark {

bool hasErrors(const Diagnostics& diagnostics) {
    return std::ranges::any_of(diagnostics, [](const Diagnostic& d) { return d.severity == Severity::Error; });
}

const char* severityName(Severity severity) {
    return severity == Severity::Error ? "error" : "warning";
}

std::string describe(const Diagnostic& diagnostic, const std::string& file) {
    const std::string place = diagnostic.line > 0 ? fmt::format("{}:{}", file, diagnostic.line) : file;
    return fmt::format("{}: {}: {}", place, severityName(diagnostic.severity), diagnostic.message);
}

} // namespace hitmark
