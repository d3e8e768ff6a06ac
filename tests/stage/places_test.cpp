#include "stage/features/path/spots.h"
#include "support/staging.h"

namespace hitmark::test {

namespace {

bool isNear(const Vec3& a, const Vec3& b) {
    return glm::distance(a, b) < 1e-6;
}

double headingAt(const Stage& stage, const std::string& actor, double time) {
    return glm::degrees(headingOf(frameAt(stage, actor, time)));
}

Stage soundStageOf(const std::string& body) {
    Stage stage = stageOf(body);
    REQUIRE(problemsOf(stage).empty());
    return stage;
}

} // namespace

TEST_CASE("A child is where its parents' matrices put it, whether or not they move", "[stage]") {
    Random random(15);
    for (int trial = 0; trial < 30; ++trial) {
        std::string body;
        Transform expected;
        Vec3 handedDown(1);
        for (int level = 0; level < 4; ++level) {
            const bool isGroup = random.chance(0.5);
            const Transform own{random.vector(3), random.rotation(), Vec3(random.between(0.5, 2))};
            const std::string place =
                fmt::format(R"(position="{}" rotation="{}" scale="{}")", formatValue(own.position),
                            formatValue(own.rotation), formatValue(own.scale));
            body += fmt::format(R"(<actor id="a{}" {} {} {}</actor>)", level, isGroup ? "" : R"(model="box")",
                                level > 0 ? fmt::format(R"(parent="a{}")", level - 1) : "",
                                random.chance(0.3) ? R"(><key time="0" position="9 9 9"/><key time="1" )" + place + "/>"
                                                   : place + ">");
            expected = Transform{expected.position, expected.rotation, handedDown} * own;
            handedDown = isGroup ? expected.scale : handedDown;
        }
        INFO(body);
        const Transform found = evaluate(soundStageOf(body), 2).actors.back().world;
        CHECK(isNear(found.apply({1, 2, 3}), expected.apply({1, 2, 3})));
    }
}

TEST_CASE("A path is in its parent's frame, and its walker's feet stay on a deck that moves", "[stage]") {
    const std::string walker =
        R"(<actor id="w" model="mannequin" parent="deck"><path><AP p0="0 0 0"/><AP id="end" p0="0 0 4"/></path></actor>)";
    const Stage alone = soundStageOf(R"(<actor id="deck"/>)" + walker);
    const Stage still = soundStageOf(R"(<actor id="deck" position="5 1 0" euler="0 90 0"/>)" + walker);
    const Stage moving = soundStageOf(
        R"(<actor id="deck" euler="0 90 10"><key time="0" position="0 0 0"/><key time="4" position="0 8 0"/></actor>)" +
        walker);
    CHECK(isNear(placeOf(still, "w", 99), {9, 1, 0}));
    for (const double time : {0.0, 1.3, 2.9}) {
        for (const Stage* stage : {&still, &moving}) {
            CHECK(isNear(placeOf(*stage, "w:foot_l", time),
                         frameAt(*stage, "deck", time).apply(placeOf(alone, "w:foot_l", time))));
        }
    }
    CHECK(velocityOf(moving, 1, 3.99).y == Approx(2).margin(1e-3));
}

TEST_CASE("An attachment takes a thing from its parent with no jump, and for good", "[stage]") {
    const Stage stage = soundStageOf(R"(
        <actor id="cart" model="box"><key time="0" position="0 0 0"/><key time="10" position="10 0 0"/></actor>
        <actor id="hand"><key time="2" position="0 0 0"/><key time="4" position="0 2 0"/></actor>
        <actor id="cup" parent="cart" position="0 1 0"><attach to="hand" start="2" end="4"/></actor>)");
    CHECK(isNear(placeOf(stage, "cup", 1), {1, 1, 0}));
    CHECK(isNear(placeOf(stage, "cup", 3), {2, 2, 0}));
    CHECK(isNear(placeOf(stage, "cup", 9), {2, 3, 0}));
}

TEST_CASE("A mark rides on a thing, by its position and heading alone", "[stage]") {
    const Stage stage = soundStageOf(R"(<actor id="table" model="box" position="4 0 1" euler="0 90 0" scale="3"/>
        <actor id="a"><path><AP p0="0 0 0"/><AP id="m" at="table" p0="0 0 2" heading="30" hold="2"/><AP at="table"/></path></actor>)");
    CHECK(isNear(placeOf(stage, "a", timeOf(stage, "a.m+1")), {6, 0, 1}));
    CHECK(headingAt(stage, "a", timeOf(stage, "a.m+1")) == Approx(120));
    CHECK(isNear(placeOf(stage, "a", 99), {4, 0, 1}));
}

TEST_CASE("Two marks can ride on and face each other", "[stage]") {
    const Stage stage = soundStageOf(R"(
        <actor id="ben"><path><AP p0="9 0 9"/><AP id="meet" at="ada.meet" p0="1 0 1" toward="ada.meet" time="ada.meet" hold="2"/><AP id="last" p0="9 0 0"/></path></actor>
        <actor id="ada"><path><AP p0="-8 0 0"/><AP id="meet" p0="3 0 0" toward="ben.meet" hold="2"/><AP at="ben.last" p0="0 0 -1"/></path></actor>)");
    const double time = timeOf(stage, "ada.meet+1");
    CHECK(isNear(placeOf(stage, "ben", time), {4, 0, -1}));
    CHECK(headingAt(stage, "ada", time) == Approx(135));
    CHECK(headingAt(stage, "ben", time) == Approx(-45));
}

TEST_CASE("A thing that moves is taken at the mark's pinned time, or when the actor sets off for it", "[stage]") {
    const std::string cart =
        R"(<actor id="cart"><key time="0" position="0 0 10"/><key time="100" position="100 0 10"/></actor>)";
    const auto walk = [&](const std::string& marks) {
        return soundStageOf(cart + R"(<actor id="a"><path><AP p0="0 0 0"/>)" + marks + "</path></actor>");
    };
    CHECK(isNear(placeOf(walk(R"(<AP at="cart" time="12"/>)"), "a", 99), {12, 0, 10}));
    for (const char* before : {R"(hold="2")", R"(until="9")", ""}) {
        const Stage stage = walk(fmt::format(R"(<AP id="m" p0="3 0 0" {}/><AP at="cart"/>)", before));
        CHECK(placeOf(stage, "a", 99).x == Approx(timeOf(stage, "a.m.leave")).margin(1e-3));
    }
}

TEST_CASE("A mark can ride on what its actor is about to pick up, or on what another has put down", "[stage]") {
    const Stage stage = soundStageOf(R"(
        <actor id="ben"><key time="1" position="0 0 0"/><key time="2" position="3 0 0"/></actor>
        <actor id="cup" position="0 0 4"><attach to="ben" start="1" end="2"/></actor>
        <actor id="bag" position="8 0 0"><attach to="ada" start="ada.bag"/></actor>
        <actor id="ada"><path><AP p0="0 0 0" hold="3"/><AP id="cup" at="cup" hold="1"/><AP id="bag" at="bag" hold="1"/></path></actor>)");
    CHECK(isNear(placeOf(stage, "ada", timeOf(stage, "ada.cup")), {3, 0, 4}));
    CHECK(isNear(placeOf(stage, "ada", timeOf(stage, "ada.bag")), {8, 0, 0}));
    CHECK(contains(
        problemsOf(stageOf(R"(<actor id="ben"><key time="1" position="0 0 0"/><key time="2" position="3 0 0"/></actor>
        <actor id="cup" position="0 0 4"><attach to="ben" start="1" end="2"/><attach to="ada" start="ada.cup"/></actor>
        <actor id="ada"><path><AP p0="0 0 0" hold="3"/><AP id="cup" at="cup"/></path></actor>)")),
        "misses 'cup' by 3.00 m"));
}

TEST_CASE("An actor stays until a time, and for at least the hold", "[stage]") {
    for (const char* solver : {"natural", "strict"}) {
        const Stage stage = soundStageOf(fmt::format(R"(
            <actor id="a"><path solver="{}"><AP id="start" p0="0 0 0" until="2"/><AP p0="2 0 0" speed="1"/><AP id="door" p0="4 0 0" until="b.door+1"/>
                <AP p0="6 0 0" speed="1"/><AP id="last" p0="8 0 0" hold="3" until="1"/></path></actor>
            <actor id="b"><path><AP p0="0 0 20" until="a.door"/><AP id="door" p0="4 0 1"/></path></actor>)",
                                                     solver));
        CHECK(timeOf(stage, "a.start.leave") == 2);
        CHECK(timeOf(stage, "b.door") > timeOf(stage, "a.door+10"));
        CHECK(timeOf(stage, "a.door.leave") == Approx(timeOf(stage, "b.door+1")));
        CHECK(timeOf(stage, "a.last.leave") == Approx(timeOf(stage, "a.last+3")));
        CHECK(isNear(placeOf(stage, "a", timeOf(stage, "b.door")), {4, 0, 0}));
    }
}

TEST_CASE("A circle of parents, of places, or of places and times is an error that names it", "[stage]") {
    const auto [body, expected] = GENERATE(table<std::string, std::string>({
        {"\n<actor id='a' parent='a'/>", "scene:2: error: circular parent: a -> a"},
        {"<actor id='a' parent='b'/><actor id='b' parent='a'/>", "circular parent: a -> b -> a"},
        {"<wall id='w' parent='d' points='0 0 0; 3 0 0'><door id='d' position='1 0 0'/></wall>",
         "circular parent: w -> d -> w"},
        {"<actor id='a' parent='b'/><actor id='b'><attach to='a'/></actor>", "carrying itself"},
        {"<actor id='a'><path><AP id='m' at='b.m'/></path></actor><actor id='b'><path><AP id='m' "
         "at='a.m'/></path></actor>",
         "circular place: a.m -> b.m -> a.m"},
        {"<actor id='t'><key time='a.m' position='1 0 0'/></actor><actor id='a'><path><AP p0='0 0 0'/><AP id='m' "
         "at='t'/></path></actor>",
         "circular place: a.m"},
        {"<actor id='a'><path><AP id='m' p0='0 0 0' until='a.n'/><AP id='n' p0='1 0 0'/></path></actor>",
         "circular time"},
        {"<actor id='a' parent='tabel'/><actor id='table'/>", "did you mean 'table'"},
        {"<actor id='a'><path><AP at='b.m'/></path></actor><actor id='b'/>", "'b' has no path"},
        {"<actor id='a'><path><AP/></path></actor>", "needs 'p0', or 'at'"},
    }));
    const Stage stage = stageOf(body);
    INFO(problemsOf(stage));
    CHECK(hasErrors(stage.diagnostics));
    CHECK(contains(problemsOf(stage), expected));
    CHECK(evaluate(stage, 1).actors.size() == stage.actors.size());
}

TEST_CASE("A projectile and a crowd start in their parent's frame", "[stage]") {
    const Stage stage = soundStageOf(R"(<actor id="camp" position="10 0 0" euler="0 90 0"/>
        <projectile id="p" parent="camp" from="0 5 0" velocity="0 0 3"/><crowd id="c" parent="camp" count="1" position="0 0 2"/>)");
    CHECK(isNear(placeOf(stage, "p", 0.5), {11.5, 5 - gravity / 8, 0}));
    CHECK(isNear(stage.crowds.front().formation.ranksAt(0).front().center, {12, 0, 0}));
}

TEST_CASE("A mark that is toward someone who is on their way faces where they will stand", "[stage][places]") {
    for (const auto& [end, yaw] : {std::pair("-1.5 0 0", -pi / 2), {"-9 0 0", pi}}) {
        const Stage stage = stageOf(fmt::format(R"(<actor id="ada"><path><AP p0="0 0 0" toward="ben"/></path></actor>
            <actor id="ben"><path><AP p0="0 0 -8" hold="2"/><AP p0="{}"/></path></actor>)",
                                                end));
        CHECK(angleBetween(frameAt(stage, "ada", 1).rotation * unitZ, yawRotation(yaw) * unitZ) < 0.01);
    }
}

} // namespace hitmark::test
