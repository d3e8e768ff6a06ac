#include "edit/element_edits.h"
#include "stage/features/action/action.h"
#include "support/workbench.h"

namespace hitmark::test {

namespace {

/// A child is to fetch a bottle from the middle of a square pillar, and to give it to Ben.
std::string errandTo(double height, double width) {
    return fmt::format(R"(<actor id="pillar" model="box" set="true" position="0 {0} 0" scale="{2} {1} {2}"/>
        <actor id="bottle" model="bottle" position="0 {1} 0"/><actor id="ben" model="man" position="5 0 1"/>
        <actor id="ada" model="child"><path><AP p0="-3 0 0"/><take target="bottle"/><give item="bottle" target="ben"/></path></actor>)",
                       height / 2, height, width);
}

} // namespace

TEST_CASE("One who has nothing to give still goes up to the partner, and faces them", "[edit][actions]") {
    const Stage stage = stageOf(errandTo(2, 0.5));
    REQUIRE(contains(problemsOf(stage), "is not in their hand"));
    const Transform ada = frameAt(stage, "ada", stage.duration);
    const Vec3 toBen = placeOf(stage, "ben", stage.duration) - ada.position;
    CHECK(glm::length(toBen) == Approx(1).margin(0.3));
    CHECK(angleBetween(ada.rotation * unitZ, toBen) < 0.1);
    CHECK(placeOf(stage, "bottle", stage.duration) == Vec3(0, 2, 0));
}

TEST_CASE("A child does not stand on someone's chair to reach across a table", "[edit][actions]") {
    const Stage stage = stageOf(R"(<actor id="top" model="table"/><actor id="seat" model="chair" position="0 0 -0.7"/>
        <actor id="pot" model="bottle" position="0 0.75 -0.1"/><actor id="ben" model="man"><path><sit target="seat"/></path></actor>
        <actor id="ada" model="child"><path><AP p0="1.4 0 -0.8"/><take target="pot"/></path></actor>)");
    CHECK(!contains(problemsOf(stage), "no way"));
    CHECK(placeOf(stage, "ada", stage.duration).y == Approx(0).margin(0.01));
}

TEST_CASE("A sitter takes what a visitor has put down after greeting her", "[edit][actions]") {
    const Stage stage = stageOf(R"(<actor id="top" model="table"/><actor id="seat" model="chair" position="0 0 -0.7"/>
        <actor id="mug" model="mug" position="4 0 0"/>
        <actor id="ada" model="woman"><path><sit id="down" target="seat" until="ben.set.leave"/><take target="mug"/></path></actor>
        <actor id="ben" model="man"><path><AP p0="5 0 1"/><take target="mug"/><greet target="ada.down"/>
            <put id="set" item="mug" target="top"/></path></actor>)");
    CHECK(problemsOf(stage).empty());
    CHECK(glm::distance(placeOf(stage, "mug", stage.duration), placeOf(stage, "ada:hips", stage.duration)) < 0.7);
}

TEST_CASE("The fix for a thing that is out of reach leaves no warning", "[edit][actions]") {
    const auto [height, width, label] = GENERATE(table<double, double, std::string>(
        {{0.8, 1.6, "Move it within reach"}, {2, 0.5, "Put it on the floor"}, {1.5, 0.8, "Put it on the floor"}}));
    Workbench bench(errandTo(height, width));
    REQUIRE(!bench.stage->diagnostics.empty());
    const Fix fix = must(bench.stage->diagnostics.front().fix);
    CHECK(fix.label == label);
    bench.apply(applyFix(bench.scene, fix));
    CHECK(problemsOf(*bench.stage).empty());
    CHECK(placeOf(*bench.stage, "bottle", 0).y == Approx(label == "Put it on the floor" ? 0 : height).margin(0.002));
}

TEST_CASE("A child jumps for what is too high, and flies as a thrown body does", "[edit][actions]") {
    const Stage stage = stageOf(R"(<actor id="pillar" model="box" set="true" position="0 0.7 0" scale="0.3 1.4 0.3"/>
        <actor id="bottle" model="bottle" position="0 1.4 0"/>
        <actor id="ada" model="child"><path><AP p0="-3 0 0"/><take id="t" target="bottle"/><AP p0="-2 0 0" hold="1"/>
        <put id="p" item="bottle" target="pillar"/></path></actor>)");
    REQUIRE(problemsOf(stage).empty());
    const double beat = timeOf(stage, GENERATE("ada.t.beat", "ada.p.beat"));
    const auto heightAt = [&](const std::string& bone, double time) { return placeOf(stage, "ada:" + bone, time).y; };
    for (const char* foot : {"foot_l", "foot_r"}) {
        CHECK(heightAt(foot, beat) > heightAt(foot, 0) + 0.15);
        CHECK(heightAt(foot, beat + 0.8) == Approx(heightAt(foot, 0)).margin(0.015));
    }
    for (const double offset : {-0.15, 0.08, 0.15}) {
        CHECK(heightAt("hips", beat) - heightAt("hips", beat + offset) ==
              Approx(9.81 * offset * offset / 2).margin(0.015));
    }
    CHECK(glm::distance(placeOf(stage, "bottle", timeOf(stage, "ada.t.beat") + 0.001), Vec3(0, 1.4, 0)) < 0.02);
    CHECK(placeOf(stage, "bottle", stage.duration).y == Approx(1.4).margin(0.002));
}

TEST_CASE("A long thing that is jumped for by its end comes down clear of what it stood on", "[edit][actions]") {
    const Stage stage = stageOf(R"(<actor id="pillar" model="box" set="true" position="0 0.66 0" scale="0.5 1.32 0.5"/>
        <actor id="roll" model="box" position="0 1.42 0" scale="0.52 0.2 0.14"/>
        <actor id="ada" model="child"><path><AP p0="-3 0 0"/><take id="t" target="roll" angle="-90"/></path></actor>)");
    REQUIRE(problemsOf(stage).empty());
    const double beat = timeOf(stage, "ada.t.beat");
    REQUIRE(placeOf(stage, "ada:foot_l", beat).y > 0.2);
    const Bounds pillar = Bounds{{-0.25, 0, -0.25}, {0.25, 1.32, 0.25}}.grownBy(-0.03);
    for (int frame = 0; frame < 48; ++frame) {
        for (const double along : {-0.26, 0.0, 0.26}) {
            const Transform roll = frameAt(stage, "roll", beat + frame / 24.0);
            const Vec3 point = roll.position + roll.rotation * unitX * along;
            CAPTURE(frame, along);
            CHECK_FALSE(pillar.meets({point, point}));
        }
    }
}

TEST_CASE("A child who must go round the table gets off on the side where the way is open", "[edit][actions]") {
    const Stage stage =
        stageOf(R"(<actor id="top" model="table"/><actor id="mug" model="mug" position="-0.17 0.75 -0.13"/>
        <actor id="seat" model="chair" position="0.25 0 0.7" euler="0 180 0"/><actor id="ben" model="man" position="-1.43 0 -0.14"/>
        <actor id="ada" model="child"><path><sit id="s" target="seat" until="2"/><take id="t" target="mug"/>
            <give item="mug" target="ben"/></path></actor>)");
    REQUIRE(problemsOf(stage).empty());
    CHECK(placeOf(stage, "ada", timeOf(stage, "ada.t.beat")).z < -0.45);
    CHECK(placeOf(stage, "ada:hips", timeOf(stage, "ada.s.leave") + 1.7).x > 0.45);
}

TEST_CASE("A child gets off a chair on the side of the thing that she goes for", "[edit][actions]") {
    const Stage stage = stageOf(R"(<actor id="top" model="table"/><actor id="seat" model="chair" position="0 0 -0.7"/>
        <actor id="parcel" model="box" position="0.4 0.85 -0.12" scale="0.16 0.2 0.3"/><actor id="ben" model="man" position="-0.2 0 1"/>
        <actor id="ada" model="child"><path><sit id="s" target="seat" until="2"/><take id="t" target="parcel"/>
            <give item="parcel" target="ben"/></path></actor>)");
    REQUIRE(problemsOf(stage).empty());
    CHECK(placeOf(stage, "ada:hips", timeOf(stage, "ada.s.leave") + 1.7).x > 0.2);
}

TEST_CASE("A child who takes a long thing by its end turns it across her body, with no jump", "[edit][actions]") {
    const Stage stage = stageOf(fmt::format(R"(<actor id="top" model="table"/>
        <actor id="roll" model="box" position="0 0.86 -0.15" scale="0.14 0.22 0.36"/>
        <actor id="ada" model="child"><path><AP p0="0 0 -1.5"/><take id="t" target="roll" pace="{}"/><AP p0="3 0 -3"/></path></actor>)",
                                            GENERATE(1.0, 1.5)));
    REQUIRE(problemsOf(stage).empty());
    const auto alongAt = [&](double time) {
        return std::abs(
            glm::dot(frameAt(stage, "roll", time).rotation * unitZ, frameAt(stage, "ada", time).rotation * unitZ));
    };
    const double beat = timeOf(stage, "ada.t.beat");
    CHECK(alongAt(beat) > 0.7);
    CHECK(alongAt(stage.duration) < 0.3);
    for (int step = 0; beat + 0.02 * step < stage.duration; ++step) {
        const double time = beat + 0.02 * step;
        const Vec3 place = placeOf(stage, "roll", time);
        CHECK(glm::distance(place, placeOf(stage, "roll", time + 0.02)) < 0.05);
        CHECK(glm::distance(place, placeOf(stage, "ada:hand_l", time)) < 0.3);
    }
}

TEST_CASE("A child goes on tiptoe for a parcel in the middle of a table", "[edit][actions]") {
    const Stage stage = stageOf(R"(<actor id="top" model="table" scale="1 1 1.1"/>
        <actor id="parcel" model="box" position="0 0.835 0" scale="0.3 0.17 0.23"/>
        <actor id="ada" model="child"><path><AP p0="0 0 -2"/><take id="t" target="parcel"/></path></actor>)");
    REQUIRE(problemsOf(stage).empty());
    const double rise = placeOf(stage, "ada:foot_l", timeOf(stage, "ada.t.beat")).y - placeOf(stage, "ada:foot_l", 0).y;
    CHECK(rise == Approx(0.05).margin(0.035));
}

TEST_CASE("One who is handed a thing goes on facing the giver, though that came from the side", "[edit][actions]") {
    const Stage stage = stageOf(R"(<actor id="top" model="table" position="0.9 0 -1.2"/>
        <actor id="mug" model="mug" position="1.4 0.75 -1.5"/>
        <actor id="ben" model="man"><path><AP p0="-3 0 0"/><AP id="m" p0="0.6 0 -0.4" toward="ada" until="20"/><AP p0="-3 0 1"/></path></actor>
        <actor id="ada" model="woman"><path><AP p0="1.4 0 -4"/><take target="mug"/><give item="mug" target="ben.m"/></path></actor>)");
    REQUIRE(problemsOf(stage).empty());
    const Vec3 shoulders = placeOf(stage, "ben:upper_arm_l", 19) - placeOf(stage, "ben:upper_arm_r", 19);
    const Vec3 toAda = placeOf(stage, "ada", 19) - placeOf(stage, "ben", 19);
    CHECK(angleBetween(horizontal(shoulders), toAda) == Approx(pi / 2).margin(0.25));
}

TEST_CASE("One who takes a load from a high place steps back to bring it down", "[edit][actions]") {
    const Stage stage = stageOf(R"(<actor id="pillar" model="box" set="true" position="0 0.675 0" scale="0.6 1.35 0.6"/>
        <actor id="parcel" model="box" position="0 1.475 0" scale="0.25"/>
        <actor id="ada" model="man"><path><AP p0="-2 0 0"/><take id="t" target="parcel" hold="3"/></path></actor>)");
    REQUIRE(problemsOf(stage).empty());
    const double beat = timeOf(stage, "ada.t.beat");
    for (int frame = 0; frame < 72; ++frame) {
        const Vec3 parcel = placeOf(stage, "parcel", beat + frame / 24.0);
        CHECK((parcel.y > 1.35 + 0.115 || parcel.x < -0.3 - 0.115));
    }
    CHECK(placeOf(stage, "parcel", beat + 2).y < 1.3);
}

TEST_CASE("One who is handed a thing from a seat some way off takes a step for it", "[edit][actions]") {
    const Stage stage =
        stageOf(R"(<actor id="seat" model="chair" euler="0 90 0"/><actor id="mug" model="mug" position="0.3 0.6 0.2"/>
        <actor id="ada" model="child"><path><sit target="seat" hold="1"/><take target="mug"/><give id="g" item="mug" target="ben"/></path></actor>
        <actor id="ben" model="man" position="1.45 0 0" euler="0 -90 0"/>)");
    REQUIRE(problemsOf(stage).empty());
    const double beat = timeOf(stage, "ada.g.beat");
    const auto strideAt = [&](double time) {
        return std::abs(placeOf(stage, "ben:foot_l", time).x - placeOf(stage, "ben:foot_r", time).x);
    };
    CHECK(strideAt(beat) > 0.35);
    CHECK(strideAt(beat + 1.5) < 0.1);
    CHECK(angleBetween(placeOf(stage, "ben:head", beat) - placeOf(stage, "ben:hips", beat), unitY) < 0.8);
}

TEST_CASE("A walker squeezes through a narrow gap rather than go through the set", "[edit][sets]") {
    const double gap = GENERATE(0.46, 0.2);
    const Stage stage = stageOf(fmt::format(R"(<wall points="-3 0 -3; 3 0 -3; 3 0 3; -3 0 3" closed="true"/>
        <actor id="a" model="box" set="true" position="{0} 0.4 0" scale="3 0.8 0.5"/>
        <actor id="b" model="box" set="true" position="-{0} 0.4 0" scale="3 0.8 0.5"/>
        <actor id="ben" model="man"><path><AP p0="-2 0 -2"/><AP p0="-2 0 2"/></path></actor>)",
                                            1.5 + gap / 2));
    CHECK(contains(problemsOf(stage), gap < 0.3 ? "goes straight through" : "squeezes through"));
    for (int step = 0; gap > 0.3 && step < 100; ++step) {
        const Vec3 ben = placeOf(stage, "ben", stage.duration * step / 100);
        CHECK((std::abs(ben.z) > 0.25 || std::abs(ben.x) < 0.1));
    }
}

TEST_CASE("A sitter puts a long thing on the near end of the table, without getting up", "[edit][actions]") {
    const Stage stage =
        stageOf(R"(<actor id="top" model="table"/><actor id="chair" model="chair" position="-1.18 0 0" euler="0 90 0"/>
        <actor id="parcel" model="box" position="-3 0.125 0" scale="0.16 0.25 0.6"/>
        <actor id="ada" model="woman"><path><AP p0="-4 0 1"/><take target="parcel"/><sit target="chair" hold="1"/>
        <put id="p" item="parcel" target="top"/></path></actor>)");
    REQUIRE(problemsOf(stage).empty());
    CHECK(isSeatedAt(stage.actors.back(), timeOf(stage, "ada.p.beat")));
    CHECK(placeOf(stage, "parcel", stage.duration).y == Approx(0.875).margin(0.005));
}

TEST_CASE("No move is offered for a thing out of reach that hangs from another", "[edit][actions]") {
    const Stage stage = stageOf(R"(<actor id="hook" model="box" position="0 2.4 0" scale="0.1"/>
        <actor id="mug" model="mug" position="0 2 0"><attach to="hook" start="0"/></actor>
        <actor id="ada" model="child"><path><AP p0="-2 0 0"/><take target="mug"/></path></actor>)");
    const auto missed = std::ranges::find(stage.diagnostics, "missed", &Diagnostic::code);
    REQUIRE(missed != stage.diagnostics.end());
    CHECK(contains(missed->message, "out of reach"));
    CHECK_FALSE(missed->fix);
}

TEST_CASE("A child gets down for a mug that is far across the table, unless she is to stay", "[edit][actions]") {
    const auto takesSeated = [](const std::string& model, const std::string& wait) {
        const Stage stage =
            stageOf(fmt::format(R"(<actor id="top" model="table"/><actor id="chair" model="chair" position="0 0 -0.7"/>
            <actor id="mug" model="mug" parent="top" position="0.26 0.75 -0.19"/>
            <actor id="ada" model="{}"><path><sit target="chair" hold="1"/><take id="t" target="mug" {}/><AP p0="3 0 0"/></path></actor>)",
                                model, wait));
        CHECK(problemsOf(stage).empty());
        return isSeatedAt(stage.actors.back(), timeOf(stage, "ada.t.beat"));
    };
    CHECK_FALSE(takesSeated("child", ""));
    CHECK(takesSeated("child", R"(hold="3")"));
    CHECK(takesSeated("woman", ""));
}

TEST_CASE("A long prop is carried by its body and across the chest, whichever way it lay", "[edit][actions]") {
    // A body of 0.14 by 0.24 by 0.36 m, and a thin tail of 0.3 m.
    std::string obj;
    for (const Bounds& box :
         {Bounds{{-0.07, 0, -0.18}, {0.07, 0.24, 0.18}}, Bounds{{-0.01, 0.2, -0.48}, {0.01, 0.22, -0.18}}}) {
        for (const int corner : {0, 1, 2, 3, 4, 5, 6, 7}) {
            const Vec3 at = glm::mix(box.min, box.max, Vec3(corner % 2, corner / 2 % 2, corner / 4 % 2));
            obj += fmt::format("v {} {} {}\n", at.x, at.y, at.z);
        }
        obj += "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n";
    }
    const TempFolder folder;
    folder.write("cat.obj", obj);
    const int turn = GENERATE(0, 50, 90, 200);
    const Stage stage = stageOf(fmt::format(R"(<model id="m" file="cat.obj"/><actor id="stool" model="stool"/>
        <actor id="cat" model="m" position="0 0.6 0" euler="0 {} 0"/>
        <actor id="ada" model="woman"><path><AP p0="0 0 -3"/><take target="cat"/><AP p0="4 0 0" hold="1"/></path></actor>)",
                                            turn),
                                folder.path());
    REQUIRE(problemsOf(stage).empty());
    const Transform cat = frameAt(stage, "cat", stage.duration);
    const Vec3 left = cat.unapply(placeOf(stage, "ada:hand_l", stage.duration));
    const Vec3 right = cat.unapply(placeOf(stage, "ada:hand_r", stage.duration));
    CHECK(std::abs(left.z) == Approx(0.2).margin(0.03));
    CHECK(right.z == Approx(-left.z).margin(0.02));
}

} // namespace hitmark::test
