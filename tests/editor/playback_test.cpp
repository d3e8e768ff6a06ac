#include "editor/sound_player.h"
#include "stage/features/cue/schema.h"
#include "support/editing.h"

namespace hitmark::test {

namespace {

constexpr double oneFrame = 1.0 / 24;

/// An editor whose clock the test moves.
struct Turntable {
    explicit Turntable(double duration = 200) {
        editor.document().open(OpenedScene::from(parseScene(fmt::format(R"(<scene duration="{}"/>)", duration)), {}));
    }

    void pass(double seconds) {
        elapsed += seconds;
        playback.tick();
    }

    bool started = (startQt(), true);
    double elapsed = 0;
    Editor editor{PlayClock([this] { return 5000 + elapsed; })};
    Playback& playback = editor.playback();
};

/// Its level is its time in milliseconds.
std::vector<Sound> rampSound() {
    SoundFile ramp{.rate = 1000};
    for (std::int16_t i = 0; i < 9000; ++i) {
        ramp.samples.push_back({i, i});
    }
    return {{0, std::make_shared<const SoundFile>(ramp)}};
}

/// A device with a quarter of a second of buffer, which says how much it has played only in whole periods.
struct FakeDevice {
    static constexpr long capacity = mixRate / 4;

    void play(double seconds) { played = std::min(played + seconds * speed * mixRate, static_cast<double>(written)); }
    std::vector<std::int16_t> fill(SoundFeed& feed, const std::vector<Sound>& sounds) {
        const long done = std::lround(played);
        const long queued = done == written ? 0 : written - done / period * period;
        written += capacity - queued;
        return feed.next(sounds, queued, capacity - queued);
    }

    double speed = 1;
    long period = 1024;
    long written = 0;
    double played = 0;
};

/// It plays at once whatever it is given, until it is pulled out.
struct PluggedDevice final : SoundDevice {
    PluggedDevice(const bool& plugged, long& heard) : isPlugged(plugged), written(heard) {}

    bool hasFailed() const override { return !isPlugged; }
    long queued() const override { return 0; }
    long room() const override { return 480; }
    long write(std::span<const std::int16_t> samples) override {
        CHECK(isPlugged);
        written += std::ssize(samples) / 2;
        return std::ssize(samples) / 2;
    }

    const bool& isPlugged;
    long& written;
};

} // namespace

TEST_CASE("The picture plays on when the sound device goes, and the sound joins it when one comes", "[editor]") {
    Turntable table;
    table.editor.document().open(OpenedScene::from(
        parseScene(
            R"(<scene duration="20"><actor id="a" model="man"/><say id="l" actor="a" start="0" text="Hello."/></scene>)"),
        {}));
    REQUIRE_FALSE(table.editor.stage().sounds.empty());
    bool isPlugged = true;
    long written = 0;
    int tries = 0;
    int notices = 0;
    QObject::connect(&table.editor, &Editor::notice, [&] { ++notices; });
    SoundPlayer player(table.editor, [&]() -> std::unique_ptr<SoundDevice> {
        ++tries;
        return isPlugged ? std::make_unique<PluggedDevice>(isPlugged, written) : nullptr;
    });
    const auto heardIn = [&](int ticks) {
        written = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            table.pass(0.01);
            player.feed();
        }
        return written;
    };
    table.playback.play(1);
    CHECK(heardIn(200) == 2L * mixRate);
    isPlugged = false;
    CHECK(heardIn(350) == 0);
    CHECK(tries == 5);
    CHECK(notices == 1);
    isPlugged = true;
    CHECK(heardIn(200) >= mixRate);
    CHECK(table.playback.time() == Approx(7.5).margin(oneFrame));
}

TEST_CASE("Playback keeps to the clock by skipping frames, loops, and shuttles", "[editor]") {
    Turntable table;
    Playback& playback = table.playback;
    playback.play(1);
    table.pass(0.51);
    CHECK(playback.time() == 0.5);
    playback.setLoopRange(TimeSpan{0, 23 / 24.0});
    table.pass(0.75);
    CHECK(playback.time() == 0.25);
    playback.shuttle(1);
    CHECK(playback.rate() == 2);
    playback.shuttle(-1);
    table.pass(0.5);
    CHECK(playback.time() == 0.75);
    playback.play(0);
    table.pass(3);
    CHECK(playback.time() == 0.75);
}

TEST_CASE("A minute plays in a minute, through loops, seeks, edits and changes of speed", "[editor]") {
    const double longestTick = GENERATE(0.005, 0.09);
    const bool loops = GENERATE(false, true);
    Turntable table;
    Playback& playback = table.playback;
    const double length = loops ? 7 : 200 + oneFrame;
    playback.setLoopRange(loops ? std::optional(TimeSpan{0, length - oneFrame}) : std::nullopt);
    Random random(1);
    double expected = 0;
    playback.play(1);
    while (table.elapsed < 60) {
        const double tick = random.between(0.004, longestTick);
        table.pass(tick);
        expected += playback.rate() * tick;
        const double behind = length * fraction((expected - playback.time() + 1e-6) / length);
        REQUIRE(behind < oneFrame + 2e-6);
        if (random.chance(tick)) {
            playback.play(random.pick(std::array{1.0, 2.0, -1.0, 0.5}));
        } else if (random.chance(tick / 2)) {
            table.editor.apply("Add", table.editor.scene().add(Element::make(kinds::cue)));
        } else if (table.elapsed < 20 && random.chance(tick / 3)) {
            expected = random.between(0, 6);
            playback.seek(expected);
        }
    }
}

TEST_CASE("The playhead keeps to a coarse sound device, smoothly", "[editor]") {
    FakeDevice device{.speed = GENERATE(0.99, 1.01), .period = GENERATE(256L, 4800L)};
    Turntable table;
    SoundFeed feed(table.playback);
    Random random(2);
    table.playback.play(1);
    double before = 0;
    double unevenness = 0;
    while (table.elapsed < 60) {
        device.fill(feed, {});
        const double tick = random.between(0.01, 0.03);
        device.play(tick);
        table.pass(tick);
        const double now = table.playback.timeAt(table.playback.clock().now());
        unevenness = std::max(unevenness, std::abs((now - before) / tick - 1));
        before = now;
    }
    CHECK(before == Approx(table.elapsed * device.speed).margin(oneFrame / 2 + 0.01));
    CHECK(unevenness <= PlayClock::mostSlew + 1e-6);
}

TEST_CASE("A device that hangs or runs dry does not hold the picture up", "[editor]") {
    const bool hangs = GENERATE(false, true);
    FakeDevice device{.speed = hangs ? 0.0 : 1.0};
    Turntable table;
    SoundFeed feed(table.playback);
    table.playback.play(1);
    while (table.elapsed < 60) {
        const double tick = hangs ? 0.015 : 0.4;
        device.fill(feed, {});
        device.play(tick);
        table.pass(tick);
    }
    CHECK(table.playback.time() == Approx(table.elapsed).margin(oneFrame));
}

TEST_CASE("Sound carries straight on, and jumps only where the playhead does", "[editor]") {
    const std::vector<Sound> sounds = rampSound();
    FakeDevice device{.speed = 1.02, .period = 4800};
    Turntable table;
    SoundFeed feed(table.playback);
    table.playback.setLoopRange(TimeSpan{1, 4 - oneFrame});
    table.playback.seek(1);
    table.playback.play(1);
    std::vector<std::int16_t> heard;
    while (table.elapsed < 7) {
        std::ranges::copy(device.fill(feed, sounds), std::back_inserter(heard));
        device.play(0.015);
        table.pass(0.015);
    }
    std::vector<std::pair<int, int>> jumps;
    for (std::size_t i = 1; i < heard.size(); ++i) {
        if (std::abs(heard[i] - heard[i - 1]) > 1) {
            jumps.emplace_back(heard[i - 1], heard[i]);
        }
    }
    CHECK(heard.front() == 1000);
    CHECK(jumps == std::vector<std::pair<int, int>>(2, {4000, 1000}));

    device.play(0.1);
    table.pass(0.1);
    table.playback.seek(3);
    const double stillQueued = (static_cast<double>(device.written) - device.played) / mixRate;
    CHECK(device.fill(feed, sounds).at(0) == Approx(1000 * (3 + stillQueued)).margin(1000 * oneFrame));
}

} // namespace hitmark::test
