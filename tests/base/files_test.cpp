#include "base/result.h"
#include "support/testing.h"

#include <sys/resource.h>

#include <csignal>

namespace hitmark::test {

namespace fs = std::filesystem;

TEST_CASE("A write that runs out of room keeps the old file and leaves nothing behind", "[base]") {
    const TempFolder folder;
    const FilePath file = folder.write("scene.xml", "old");
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlimit small{1000, limit.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    std::string cause;
    try {
        writeFileAtomically(file, std::string(5000, 'x'));
    } catch (const FileError& error) {
        cause = error.what();
    }
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, handler);

    CHECK(contains(cause, "cannot write"));
    CHECK(readFile(file) == "old");
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
}

TEST_CASE("A write goes through a link and keeps the permissions", "[base]") {
    const TempFolder folder;
    const FilePath real = folder.write("real.xml", "old");
    fs::permissions(real, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink(real, folder / "link.xml");
    writeFileAtomically(folder / "link.xml", "new");
    CHECK(fs::is_symlink(folder / "link.xml"));
    CHECK(readFile(real) == "new");
    CHECK(fs::status(real).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
}

TEST_CASE("Files are found despite backslashes and letter case", "[base]") {
    const TempFolder folder;
    const FilePath file = folder.write("Models/Fox.GLB", "x");
    CHECK(findFile(folder.path(), "models\\fox.glb") == file);
    CHECK_FALSE(findFile(folder.path(), "models"));
    CHECK_THROWS_AS(readFile(folder / "none"), FileError);
}

} // namespace hitmark::test
