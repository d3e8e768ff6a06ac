#include "base/seeded.h"
#include "support/pictures.h"

namespace hitmark::test {

namespace {

const Vec2 focusSize{640, 120};

/// A thin card that faces the camera, and covers the picture from its middle to one side.
std::string cardAt(const std::string& id, double depth, double side, const char* color) {
    return fmt::format(R"(<actor id="{}" model="box" position="{} 500 {}" scale="{} {} 0.0001" color="{}"/>)", id,
                       side * depth / 2, -depth, depth, depth, color);
}

/// The ambient light is so strong that a card shows its own colour, against black.
Stage focusStage(const std::string& cards, double lens, double fstop, double focus) {
    return stageOf(fmt::format(R"(<environment ambient="1 1 1" strength="0" sky="0 0 0" ground="0 0 0" grid="false"/>{}
        <camera id="eye" position="0 500 0" lens="{}" fstop="{}" focus="{}"/>)",
                               cards, lens, fstop, focus));
}

/// The thin lens, in pixels across a sensor of 36 mm.
double circleOfConfusion(double lens, double fstop, double focus, double depth) {
    const double f = lens / 1000;
    return f * f / (fstop * (focus - f)) * std::abs(depth - focus) / depth / 0.036 * focusSize.x;
}

double redInColumn(const Photograph& photo, int x) {
    double sum = 0;
    for (int y = 56; y < 64; ++y) {
        sum += photo.uncheckedAt(x, y).r;
    }
    return sum / 8;
}

/// Between a sharp edge and one that a disc has blurred lies an area of its diameter times 2 / (3 pi).
double blurOfEdge(const Photograph& photo) {
    double area = 0;
    for (int x = 220; x < 420; ++x) {
        area += std::min(redInColumn(photo, x), 1 - redInColumn(photo, x));
    }
    return area * 3 * pi / 2;
}

} // namespace

TEST_CASE("Blur matches the circle of confusion, in front of the focus and behind it", "[render][focus]") {
    OffscreenRenderer renderer;
    for (std::uint64_t seed = 0; seed < 32; ++seed) {
        const double lens = 70 + 65 * seeded(7, seed, 0);
        const double focus = 1.2 + 1.3 * seeded(7, seed, 1);
        const double depth = focus * (seed % 2 == 0 ? 2 + 6 * seeded(7, seed, 2) : 0.35 + 0.25 * seeded(7, seed, 2));
        // From 4 pixels across up to 64, as far as an f-stop can go.
        const double aimedAt = 4 * std::pow(16, std::floor(static_cast<double>(seed) / 2) / 15);
        const double fstop = std::clamp(circleOfConfusion(lens, 1, focus, depth) / aimedAt, 0.5, 128.0);
        const Photograph photo(renderer,
                               focusStage(cardAt("card", depth, seed % 4 < 2 ? 1 : -1, "1 1 1"), lens, fstop, focus), 0,
                               focusSize);
        INFO(lens << " mm at f/" << fstop << ", focused at " << focus << " m, on a card at " << depth << " m");
        CHECK(blurOfEdge(photo) == Approx(circleOfConfusion(lens, fstop, focus, depth)).epsilon(0.15));
    }
}

TEST_CASE("A blurred foreground spreads over a sharp background", "[render][focus]") {
    OffscreenRenderer renderer;
    const std::string cards =
        cardAt("near", 1, -1, "1 0 0") + cardAt("right", 3, 1, "0 0 1") + cardAt("left", 3, -1, "0 0 1");
    const Photograph photo(renderer, focusStage(cards, 85, 2, 3), 0, focusSize);
    const double circle = circleOfConfusion(85, 2, 3, 1);
    CHECK(blurOfEdge(photo) == Approx(circle).epsilon(0.15));
    CHECK(redInColumn(photo, 320) == Approx(0.5).margin(0.1));
    // A chord a quarter of the way across a disc cuts off a fifth of it.
    CHECK(redInColumn(photo, 320 + static_cast<int>(circle / 4)) == Approx(0.195).margin(0.06));
    CHECK(redInColumn(photo, 320 + static_cast<int>(0.6 * circle)) < 0.002);
}

TEST_CASE("What is in focus stays sharp, with no halo on the blur behind it", "[render][focus]") {
    OffscreenRenderer renderer;
    const std::string cards =
        cardAt("face", 1.5, -1, "1 0 0") + cardAt("right", 9, 1, "0 0 1") + cardAt("left", 9, -1, "0 0 1");
    // With an odd width the edge is in the middle of a pixel.
    for (const int width : {640, 641, 642, 643}) {
        const Photograph photo(renderer, focusStage(cards, 85, 1.4, 1.5), 0, {width, 120});
        for (int x = 280; x < 360; ++x) {
            const double past = x + 0.5 - width / 2.0;
            INFO(past << " pixels past the edge");
            REQUIRE((past == 0 ? redInColumn(photo, x) > 0.1 && redInColumn(photo, x) < 0.9
                               : std::abs(redInColumn(photo, x) - (past < 0 ? 1 : 0)) < 0.015));
        }
    }
}

} // namespace hitmark::test
