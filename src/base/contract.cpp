#include "base/contract.h"

#include <fmt/format.h>

#include <filesystem>

namespace hitmark {

void breakContract(const char* promise, std::source_location where) {
    throw BrokenContract(fmt::format("a fault in Hitmark itself: {}:{} expects that {}",
                                     std::filesystem::path(where.file_name()).filename().string(), where.line(),
                                     promise));
}

} // namespace hitmark
