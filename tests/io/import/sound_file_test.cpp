#include "io/import/sound_file.h"
#include "support/testing.h"

namespace hitmark::test {

TEST_CASE("A sound file that does not know its length is read to its end", "[io]") {
    CHECK(readSound(dataFile("faults/other/vbr.mp3")).duration() == Approx(20).margin(0.1));
    CHECK(readSound(dataFile("faults/other/piped.flac")).duration() == Approx(2));
}

TEST_CASE("The centre of a 5.1 sound is heard in both ears", "[io]") {
    const SoundFile sound = readSound(dataFile("faults/other/centre.ogg"));
    Vec2 energy(0);
    for (const auto& [left, right] : sound.samples) {
        energy += Vec2(left * left, right * right);
    }
    CHECK(std::sqrt(energy.x / static_cast<double>(sound.samples.size())) > 500);
    CHECK(energy.x == Approx(energy.y).epsilon(0.01));
}

} // namespace hitmark::test
