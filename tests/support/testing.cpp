#include "support/testing.h"

#include <cstdlib>

namespace hitmark::test {

TempFolder::TempFolder() {
    std::string pattern = (std::filesystem::temp_directory_path() / "hitmark-test-XXXXXX").string();
    if (!::mkdtemp(pattern.data())) {
        throw std::runtime_error("cannot make a temporary folder");
    }
    m_path = pattern;
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

FilePath TempFolder::write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories((m_path / name).parent_path());
    writeFileAtomically(m_path / name, bytes);
    return m_path / name;
}

} // namespace hitmark::test
