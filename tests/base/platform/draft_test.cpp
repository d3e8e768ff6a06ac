#include "base/contract.h"
#include "base/platform/draft.h"
#include "base/platform/file_identity.h"
#include "base/result.h"
#include "support/testing.h"

#include <sys/stat.h>

namespace hitmark::test {

namespace {

std::ptrdiff_t entriesIn(const TempFolder& folder) {
    return std::distance(std::filesystem::directory_iterator(folder.path()), {});
}

} // namespace

TEST_CASE("A draft takes its target's place only when it is committed", "[base]") {
    const TempFolder folder;
    const FilePath file = folder.write("a.txt", "old");
    Draft(file).write("abandoned");
    CHECK(entriesIn(folder) == 1);

    Draft draft(file);
    draft.write("n");
    draft.write("ew");
    CHECK(readFile(file) == "old");
    draft.commit();
    CHECK(readFile(file) == "new");
    CHECK(entriesIn(folder) == 1);
    CHECK_THROWS_AS(draft.commit(), BrokenContract);
    CHECK_THROWS_AS(Draft(folder.path()), FileError);
    CHECK_THROWS_AS(Draft(folder / "none/a.txt"), FileError);
}

TEST_CASE("A draft of a folder appears whole, and never in place of a full one", "[base]") {
    const TempFolder folder;
    for (const bool isFirst : {true, false}) {
        Draft draft(folder / "set", Draft::Type::Folder);
        writeFileAtomically(draft.path() / "a.txt", isFirst ? "first" : "second");
        if (isFirst) {
            draft.commit();
        } else {
            CHECK_THROWS_AS(draft.commit(), FileError);
        }
    }
    CHECK(readFile(folder / "set/a.txt") == "first");
    CHECK(entriesIn(folder) == 1);
}

TEST_CASE("New files and folders have the permissions that the umask leaves", "[base]") {
    const TempFolder folder;
    const mode_t usual = ::umask(0027);
    Draft(folder / "file").commit();
    Draft(folder / "folder", Draft::Type::Folder).commit();
    ::umask(usual);
    CHECK(static_cast<int>(std::filesystem::status(folder / "file").permissions()) == 0640);
    CHECK(static_cast<int>(std::filesystem::status(folder / "folder").permissions()) == 0750);
}

TEST_CASE("A file has one identity under all its names, and its copy has another", "[base]") {
    const TempFolder folder;
    const FilePath file = folder.write("sub/a.txt", "same");
    std::filesystem::create_symlink(file, folder / "soft");
    std::filesystem::create_hard_link(file, folder / "hard");
    for (const char* name : {"soft", "hard", "sub/../sub/./a.txt"}) {
        CHECK(must(identityOf(folder / name)) == must(identityOf(file)));
    }
    CHECK(must(identityOf(folder.write("copy.txt", "same"))) != must(identityOf(file)));
    CHECK_FALSE(identityOf(folder / "none"));
}

} // namespace hitmark::test
