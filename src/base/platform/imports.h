/// Pointing a shared library's calls at functions of ours, without changing them for the rest of the process.
#pragma once

#include <span>
#include <string_view>

namespace hitmark {

struct Replacement {
    std::string_view name;
    void* function = nullptr;
};

/// In each loaded library whose file's name starts with one of `libraries`, calls to those C functions go from now on
/// to their replacements, which must stay loaded. False if that was not allowed, or the system is not ELF.
bool redirectImports(std::span<const std::string_view> libraries, std::span<const Replacement> replacements);

} // namespace hitmark
