#include "support/staging.h"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

namespace hitmark::test {

TEST_CASE("A save that is killed at any moment leaves one whole scene", "[io]") {
    // Nearly all comment, so that the time goes on the disk and not on making the text.
    const std::array scenes{sceneOf("<!--" + std::string(300'000, 'a') + "-->"),
                            sceneOf("<!--" + std::string(200'000, 'b') + "-->")};
    const std::array texts{writeScene(scenes[0]), writeScene(scenes[1])};
    const TempFolder folder;
    const FilePath file = folder.write("scene.xml", texts[0]);
    Random random(9);
    for (int round = 0; round < 100; ++round) {
        std::array<int, 2> started{};
        REQUIRE(::pipe(started.data()) == 0);
        const pid_t saver = ::fork();
        REQUIRE(saver >= 0);
        if (saver == 0) {
            ::close(started[1]);
            [&]() noexcept {
                for (std::size_t turn = 1;; ++turn) {
                    saveScene(scenes[turn % 2], file);
                }
            }();
        }
        ::close(started[1]);
        char none = 0;
        CHECK(::read(started[0], &none, 1) == 0);
        ::close(started[0]);
        std::this_thread::sleep_for(std::chrono::microseconds(random.below(10'000)));
        ::kill(saver, SIGKILL);
        int status = 0;
        ::waitpid(saver, &status, 0);
        REQUIRE(WTERMSIG(status) == SIGKILL);
        REQUIRE(std::ranges::count(texts, readFile(file)) == 1);
    }
}

} // namespace hitmark::test
