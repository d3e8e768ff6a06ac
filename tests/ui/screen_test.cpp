#include "support/studio.h"

namespace hitmark::test {

namespace {

constexpr const char* shortFilm = R"(<actor id="a" model="man"><path><AP p0="-2 0 0"/><AP p0="2 0 0"/></path></actor>
    <camera id="eye" position="0 1 6"/><shot id="s" camera="eye" start="0"/>)";

bool comesToPass(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, 60'000);
}

/// A screen that shows the studio's cut, and counts how often it has that posed.
struct CutScreen : Screen {
    explicit CutScreen(Studio& of) : studio(of) {}

    QImage showAt(double time, const Conditions& conditions) {
        const Reel reel{studio.editor.document().sharedStage(), {}, {320, 180}, {320, 180}};
        Frame frame;
        const auto posed = [&]() -> const Frame& {
            ++posings;
            evaluate(*reel.stage, time, frame);
            return frame;
        };
        return show(reel, time, posed, conditions).image;
    }

    Studio& studio;
    int posings = 0;
};

} // namespace

TEST_CASE("A view settles on the full picture, and is then left alone", "[ui][screen]") {
    Studio studio(shortFilm);
    studio.editor.playback().seek(1);
    studio.viewport.repaint();
    REQUIRE(comesToPass([&] { return studio.viewport.pictures().isSettled(); }));
    const QImage settled = studio.viewport.grab().toImage();
    CHECK(studio.viewport.pictures().isSettled());

    studio.run("drafts");
    studio.editor.playback().seek(2);
    const QImage later = studio.viewport.grab().toImage();
    CHECK(studio.viewport.pictures().isSettled());
    CHECK(later != settled);
    studio.editor.playback().seek(1);
    CHECK(studio.viewport.grab().toImage() == settled);
}

TEST_CASE("Frames of the cut that were played are kept in full, until the scene changes", "[ui][screen]") {
    Studio studio(shortFilm);
    CutScreen screen(studio);
    screen.showAt(1, {.isPlaying = true});
    screen.showAt(28 / 24.0, {.isPlaying = true});
    CHECK(screen.keptFrames().wanted() == std::vector<long>{24, 25, 26, 27, 28});
    QObject::connect(&screen, &Screen::improved, [&] { screen.showAt(28 / 24.0, {}); });
    screen.showAt(28 / 24.0, {});
    REQUIRE(comesToPass([&] { return screen.keptFrames().wanted().empty(); }));

    const QImage kept = screen.showAt(26 / 24.0, {.isPlaying = true});
    const QImage drawn = CutScreen(studio).showAt(26 / 24.0, {.mayDraft = false});
    REQUIRE(kept.size() == drawn.size());
    int worst = 0;
    for (int y = 0; y < kept.height(); ++y) {
        for (int x = 0; x < kept.width(); ++x) {
            worst = std::max(worst, std::abs(qGray(kept.pixel(x, y)) - qGray(drawn.pixel(x, y))));
        }
    }
    CHECK(worst < 20);

    studio.run("addBox");
    screen.showAt(26 / 24.0, {});
    CHECK_FALSE(screen.keptFrames().hasFull(26));
    CHECK(screen.keptFrames().wanted().empty());
}

TEST_CASE("A frame that is kept or is already shown is not posed again, and still settles on its own picture",
          "[ui][screen]") {
    Studio studio(shortFilm);
    CutScreen screen(studio);
    const QImage first = screen.showAt(1, {.isPlaying = true});
    const QImage second = screen.showAt(1.5, {.isPlaying = true});
    screen.showAt(2, {.isPlaying = true});
    screen.showAt(2, {.isPlaying = true});
    CHECK(screen.posings == 3);
    CHECK(second != first);
    CHECK(screen.showAt(1.5, {.isPlaying = true}) == second);

    screen.showAt(1.5, {});
    REQUIRE(comesToPass([&] { return screen.isSettled(); }));
    CHECK(screen.showAt(1.5, {}) == CutScreen(studio).showAt(1.5, {.mayDraft = false}));
    CHECK(screen.posings == 3);

    studio.run("addBox");
    screen.showAt(1.5, {});
    CHECK(screen.posings == 4);
}

TEST_CASE("Drafts shrink until they keep up, and grow again when they can", "[ui][screen]") {
    const double whole = GENERATE(0.01, 0.04, 0.1);
    DraftScale scale;
    const auto cost = [&] { return whole * scale.share() * scale.share(); };
    scale.note(2, 0.025, 0.4);
    CHECK(scale.share() == 1);
    std::set<double> late;
    for (int draft = 0; draft < 100; ++draft) {
        scale.note(cost(), 0.025, 0.4);
        if (draft >= 10) {
            late.insert(scale.share());
        }
    }
    CHECK(late.size() == 1);
    CHECK(cost() <= 0.025);
    CHECK((scale.share() == 1 || cost() > 0.025 / 2));
    for (int draft = 0; draft < 100; ++draft) {
        scale.note(0.001, 0.025, 0.4);
    }
    CHECK(scale.share() == 1);
}

} // namespace hitmark::test
