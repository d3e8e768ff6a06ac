#include "io/export/usd/usd_names.h"

#include "base/romanize.h"
#include "base/text.h"

#include <fmt/format.h>

namespace hitmark {

std::string usdIdentifier(std::string_view text) {
    const auto isIllegal = [](char c) { return !isLetter(c) && !isDigit(c) && c != '_'; };
    std::string name(text);
    if (std::ranges::any_of(name, isIllegal)) {
        name = romanize(text).ascii;
        std::ranges::replace_if(name, isIllegal, ' ');
        name = replaceAll(trim(name), " ", "_");
    }
    return name.empty() || isDigit(name.front()) ? "_" + name : name;
}

std::string UsdNames::add(std::string_view wanted) {
    const std::string plain = usdIdentifier(wanted);
    std::string name = plain;
    while (has(name)) {
        name = fmt::format("{}_{}", plain, ++m_lastNumbers.try_emplace(plain, 1).first->second);
    }
    m_lastNumbers.emplace(name, 1);
    return name;
}

} // namespace hitmark
