/// Names for prims and joints, which USD holds to ASCII letters, digits and underscores.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace hitmark {

/// `army_3` for `army[3]`. A name that is legal already stays as it is.
std::string usdIdentifier(std::string_view text);

/// Hands out each name once.
class UsdNames {
public:
    /// It also keeps clear of the names that `reserved` hands out, which must outlast it.
    explicit UsdNames(const UsdNames* reserved = nullptr) : m_reserved(reserved) {}

    /// Made legal, and numbered if that is taken.
    std::string add(std::string_view wanted);

private:
    bool has(const std::string& name) const {
        return m_lastNumbers.contains(name) || (m_reserved && m_reserved->has(name));
    }

    const UsdNames* m_reserved;
    std::map<std::string, std::size_t> m_lastNumbers;
};

} // namespace hitmark
