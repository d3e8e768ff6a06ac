#include "base/seeded.h"
#include "support/pictures.h"

namespace hitmark::test {

namespace {

/// A white ground that only the scene's lights show, seen from above.
const std::string darkStudio = R"(<environment ambient="0 0 0" strength="0" sky="0 0 0" ground="1 1 1" grid="false"/>
    <camera id="eye" position="0 12 0" euler="-90 0 0" lens="40"/>)";

const std::string bareRoom = R"(<wall id="room" points="-3 0 -2.5; 3 0 -2.5; 3 0 2.5; -3 0 2.5" closed="true">
    <window position="0 0 -2.5"/></wall>)";

/// On a level surface, in the picture's units: 40 lux is white.
double levelLightFrom(const Vec3& bulb, double lumens, const Vec3& point) {
    return lumens / (4 * pi) * (bulb.y - point.y) / std::pow(glm::distance(bulb, point), 3) / 40;
}

double brightnessOf(const Vec3& color) {
    return glm::dot(color, Vec3(0.2126, 0.7152, 0.0722));
}

} // namespace

TEST_CASE("A point light falls off as the inverse square and the cosine, with no acne", "[render][light]") {
    OffscreenRenderer renderer;
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        const Vec3 bulb(2 * seededSigned(7, seed, 0), 1.5 + 1.5 * seeded(7, seed, 1), seededSigned(7, seed, 2));
        const double lumens = 300 + 700 * seeded(7, seed, 3);
        const Photograph photo(
            renderer, stageOf(darkStudio + fmt::format(R"(<floor points="-9 0 -9; 0 0 -9; 0 0 9; -9 0 9" color="1 1 1"/>
            <light id="l" position="{}" euler="{} 20 0" power="{}"/>)",
                                                       formatValue(bulb), 13 * seed, lumens)));
        for (int y = 3; y < 180; y += 7) {
            for (int x = 3; x < 320; x += 7) {
                const Ray ray = photo.camera.rayThrough(Vec2(x, y) + 0.5);
                const double wanted = levelLightFrom(bulb, lumens, ray.at(must(ray.hitPlane(Vec3(0), unitY))));
                REQUIRE(photo.at(x, y).g == Approx(wanted).epsilon(0.05).margin(0.002));
            }
        }
    }
}

TEST_CASE("All of a spot's lumens land inside its cone, which follows its keys and its look", "[render][light]") {
    OffscreenRenderer renderer;
    const Stage stage = stageOf(darkStudio + R"(<actor id="mark" position="1 0 0"/>
        <light id="l" type="spot" position="0 3 0"><look target="mark"/>
          <key time="0" cone="30" power="30"/><key time="1" cone="60" power="90"/></light>)");
    for (const auto& [time, cone, lumens] : {std::tuple(0.0, 30.0, 30.0), {1.0, 60.0, 90.0}}) {
        const Photograph photo(renderer, stage, time);
        const double area = std::pow(photo.camera.metresPerPixelAt(Vec3(0)), 2);
        double landed = 0;
        double widest = 0;
        for (int y = 0; y < 180; ++y) {
            for (int x = 0; x < 320; ++x) {
                const Ray ray = photo.camera.rayThrough(Vec2(x, y) + 0.5);
                const Vec3 way = ray.at(ray.hitPlane(Vec3(0), unitY).value_or(0)) - 3.0 * unitY;
                const double lux = 40 * photo.uncheckedAt(x, y).g;
                landed += lux * area;
                widest = std::max(widest, lux > 0.02 ? angleBetween(way, {1, -3, 0}) : 0);
            }
        }
        CHECK(landed == Approx(lumens).epsilon(0.03));
        CHECK(glm::degrees(2 * widest) == Approx(cone).margin(1));
    }
}

TEST_CASE("A shadow falls where geometry puts it, whichever way the light is turned", "[render][light]") {
    OffscreenRenderer renderer;
    const Vec3 bulb(0, 2, 0);
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        const Vec3 foot = yawRotation(2 * pi * seeded(7, seed, 0)) * unitZ * (1.2 + 1.3 * seeded(7, seed, 1));
        const bool isSpot = seed % 3 == 0;
        const bool casts = seed % 8 != 7;
        const Quat aim =
            isSpot ? facing(glm::normalize(bulb - foot))
                   : fromEuler(pi * Vec3(seededSigned(7, seed, 2), seededSigned(7, seed, 3), seededSigned(7, seed, 4)));
        const Photograph photo(
            renderer,
            stageOf(darkStudio + fmt::format(R"(<actor id="b" model="box" position="{}" scale="0.2"/>
            <light id="l" type="{}" cone="{}" position="0 2 0" rotation="{}" shadows="{}"/>)",
                                             formatValue(glm::mix(bulb, foot, 0.4)), isSpot ? "spot" : "point",
                                             seed % 2 == 0 ? 80 : 150, formatValue(aim), casts)));
        INFO("seed " << seed);
        const double open = levelLightFrom(bulb, 1000, foot);
        CHECK((casts ? photo.at(foot).g < 0.02 * open : photo.at(foot).g > 0.9 * open));
        CHECK(photo.at(foot + 0.8 * sideways(foot)).g > 0.5 * open);
    }
}

TEST_CASE("No light leaks out of a shut room, at its foot or its corners", "[render][light]") {
    OffscreenRenderer renderer;
    const Photograph photo(renderer, stageOf(darkStudio + R"(<light id="l" position="1 0.8 0.5" power="20000"/>
        <wall points="-2 0 -1.5; 2 0 -1.5; 2 0 1.5; -2 0 1.5" closed="true" height="1"/>)"),
                           0, {640, 360});
    CHECK(photo.at({-1.5, 0, 1}).g > 0.5);
    for (int step = 0; step < 200; ++step) {
        const Vec3 way = yawRotation(2 * pi * step / 200) * unitZ;
        REQUIRE(photo.at(way / std::max(std::abs(way.x) / 2.3, std::abs(way.z) / 1.75)).g < 0.002);
    }
}

TEST_CASE("A lamp lights a lit scene and its shade glows, until it is switched off", "[render][light]") {
    OffscreenRenderer renderer;
    const std::string view = R"(<camera id="eye" position="0 1.4 4" euler="-10 0 0" lens="24"/>)";
    const Stage stage = stageOf(view + R"(<environment preset="night"/>
        <actor id="a" model="lamp"><key time="0" power="1000"/><key time="1" power="0"/></actor>)");
    const Photograph on(renderer, stage, 0);
    const Photograph off(renderer, stage, 1);
    const Vec3 shade(0, 1.45, 0.18);
    CHECK(on.at(shade).r > 0.7);
    CHECK(off.at(shade).r < 0.1);
    CHECK(on.at({0.6, 0, 0}).r > 10 * off.at({0.6, 0, 0}).r);

    // With no preset, light or power, it is only furniture.
    const Photograph plain(renderer, stageOf(view + R"(<actor id="a" model="lamp"/>)"));
    CHECK(plain.at({0.6, 0, 0.3}) == Photograph(renderer, stageOf(view)).at({0.6, 0, 0.3}));
}

TEST_CASE("Each preset looks like its name", "[render][light]") {
    OffscreenRenderer renderer;
    struct Look {
        Vec3 sky;
        Vec3 horizon;
        Vec3 ground;
        double contrast;
    };
    const auto lookOf = [&](const std::string& attributes) {
        const Photograph photo(renderer, stageOf(fmt::format(R"(<environment azimuth="180" {}/>
            <actor id="roof" model="box" position="-3 1 0" scale="4 0.1 30"/>
            <camera id="eye" position="2 0.8 8" lens="18"/>)",
                                                             attributes)));
        return Look{photo.at(300, 2), photo.at(190, 87), photo.at({4, 0, 2}),
                    photo.at({4, 0, 2}).g / photo.at({-3, 0, 0}).g};
    };
    const Look day = lookOf(R"(preset="day")");
    const Look overcast = lookOf(R"(preset="overcast")");
    const Look dusk = lookOf(R"(preset="dusk")");
    const Look night = lookOf(R"(preset="night")");
    const Look interior = lookOf(R"(preset="interior")");
    CHECK(day.sky.b > 1.2 * day.sky.r);
    CHECK(day.contrast > 2.5);
    CHECK(overcast.sky.b == Approx(overcast.sky.r).epsilon(0.25));
    CHECK(overcast.contrast < 1.6);
    CHECK(dusk.horizon.r > 2 * dusk.horizon.b);
    CHECK(brightnessOf(dusk.ground) < 0.4 * brightnessOf(day.ground));
    CHECK(night.sky.b > 3 * night.sky.r);
    CHECK(brightnessOf(night.sky) < 0.03);
    CHECK(night.ground.b > 1.5 * night.ground.r);
    CHECK(brightnessOf(night.ground) > 0.005);
    CHECK(interior.sky.r >= interior.sky.b);
    CHECK(lookOf(R"(preset="night" exposure="1")").ground.b == Approx(2 * night.ground.b).epsilon(0.08));
    const Look red = lookOf(R"(preset="night" sky="#c00000")");
    CHECK(red.sky.r > 5 * red.sky.b);
}

TEST_CASE("At night a bulb shows a face even from behind, with blue beyond the window", "[render][light]") {
    OffscreenRenderer renderer;
    const Stage stage = stageOf(bareRoom + R"(<environment preset="night"/><light id="l" position="0 2.3 -1"/>
        <actor id="a" model="woman" position="1 0 0"/><camera id="eye" position="0.5 1.5 2.2" lens="20"/>)");
    const Photograph photo(renderer, stage, 0, {640, 360});
    CHECK(brightnessOf(photo.at(placeOf(stage, "a:head", 0) + Vec3(0, 0.03, 0.1))) > 0.06);
    const Vec3 outside = photo.at({0, 1.8, -2.5});
    CHECK(outside.b > 3 * outside.r);
    CHECK(brightnessOf(outside) < 0.05);
}

TEST_CASE("A room has boards and a ceiling in a shot, but a floor of its own wins", "[render][light]") {
    OffscreenRenderer renderer;
    const auto photoOf = [&](const std::string& attributes, double height) {
        return Photograph(renderer, stageOf(bareRoom + fmt::format(R"(<environment preset="day" {}/>
            <floor points="0 0 -2; 2 0 -2; 2 0 0; 0 0 0" color="0 1 0"/><actor id="mark" position="0 1 -1"/>
            <camera id="eye" position="0 {} 2.3" lens="10"><look target="mark"/></camera>)",
                                                                   attributes, height)));
    };
    for (const double height : {1.2, 7.0}) {
        const Photograph photo = photoOf(R"(boards="0 0 1")", height);
        CHECK(photo.at({-1, 0, -1}).b > 10 * photo.at({-1, 0, -1}).g);
        CHECK(photo.at({1, 0, -1}).g > 10 * photo.at({1, 0, -1}).b);
    }
    const Vec3 overhead(0, 2.6, 0);
    CHECK(photoOf(R"(sky="1 0 0")", 1.2).at(overhead).g > 0.2);
    CHECK(photoOf(R"(sky="1 0 0" rooms="false" exposure="-1")", 1.2).at(overhead).g < 0.02);
}

TEST_CASE("Occlusion darkens a corner and leaves a plane alone", "[render][light]") {
    OffscreenRenderer renderer;
    const auto photoOf = [&](double occlusion) {
        return Photograph(renderer,
                          stageOf(fmt::format(R"(<environment strength="0" grid="false" exposure="0.1" occlusion="{}"/>
            <wall points="-9 0 0; 9 0 0"/><camera id="eye" position="0 1.5 3" euler="-20 0 0" lens="24"/>)",
                                              occlusion)));
    };
    const Photograph without = photoOf(0);
    const Photograph with = photoOf(1);
    const auto shareAt = [&](const Vec3& point) { return with.at(point).g / without.at(point).g; };
    CHECK(shareAt({0, 0.04, 0.06}) < 0.85);
    CHECK(shareAt({0, 0, 0.12}) < 0.85);
    for (const Vec3& open : {Vec3(0, 1.2, 0.06), Vec3(1.5, 1.2, 0.06), Vec3(0, 0, 1.2)}) {
        CHECK(shareAt(open) == Approx(1).margin(0.04));
    }
}

TEST_CASE("Edge lines part a thing from a wall of its own colour, and draw nothing on the wall", "[render][light]") {
    OffscreenRenderer renderer;
    const auto darkestShare = [&](double edges, int from, int to) {
        const Photograph photo(renderer,
                               stageOf(fmt::format(R"(<environment strength="0" exposure="0.1" edges="{}"/>
            <wall points="-9 0 0; 9 0 0" color="0.7 0.7 0.7"/>
            <actor id="leaf" model="box" position="0 1 0.06" scale="0.9 2 0.03" color="0.7 0.7 0.7"/>
            <camera id="eye" position="0 1 4" lens="50"/>)",
                                                   edges)),
                               0, {640, 360});
        double darkest = 1;
        for (int x = from; x < to; ++x) {
            darkest = std::min(darkest, photo.at(x, 180).g / photo.at(x - 4, 180).g);
        }
        return darkest;
    };
    CHECK(darkestShare(0, 200, 440) > 0.95);
    CHECK(darkestShare(0.3, 200, 320) < 0.75);
    CHECK(darkestShare(0.3, 10, 200) > 0.95);
}

TEST_CASE("Tone mapping keeps the middle tones, and still tells bright from brighter", "[render][light]") {
    OffscreenRenderer renderer;
    const auto shown = [&](double light, bool maps) {
        const Stage stage = stageOf(fmt::format(R"(<environment ambient="0 0 0" strength="0" ground="1 1 1" grid="false"
            tone-mapping="{}"/><camera id="eye" position="0 1 0" euler="-90 0 0"/>
            <light id="l" position="0 2 0" power="{}"/>)",
                                                maps, light * 40 * 4 * pi * 4));
        return Photograph(renderer, stage, 0, {32, 18}).at(16, 9).g;
    };
    CHECK(shown(0.18, true) == Approx(0.18).epsilon(0.03));
    CHECK(shown(2, false) > 0.99);
    CHECK(shown(2, true) < shown(4, true) - 0.05);
    CHECK(shown(4, true) < shown(16, true) - 0.03);
}

TEST_CASE("A picture does not depend on those drawn before it, with every light that is allowed", "[render][light]") {
    std::string lights;
    for (int i = 0; i < 20; ++i) {
        lights += fmt::format(R"(<light id="l{}" type="{}" position="{} 2 0" power="60"/>)", i,
                              i % 2 == 0 ? "spot" : "point", i / 5.0 - 2);
    }
    const std::string set = bareRoom + R"(<actor id="a" model="box" position="0 0.5 0" opacity="0.5"/>)";
    const Stage plain = stageOf(set + R"(<camera id="eye" position="0 1 2.3"/>)");
    const Stage lit = stageOf(
        set + lights + R"(<environment preset="dusk"/><camera id="eye" position="0 1 2.3" fstop="1" focus="1"/>)");
    OffscreenRenderer renderer;
    const Photograph first(renderer, plain);
    const Photograph firstLit(renderer, lit);
    CHECK(Photograph(renderer, lit, 0, {101, 57}).at(5, 5).r > 0.02);
    CHECK((Photograph(renderer, plain).image.rgba == first.image.rgba));
    CHECK((Photograph(renderer, lit).image.rgba == firstLit.image.rgba));
}

} // namespace hitmark::test
