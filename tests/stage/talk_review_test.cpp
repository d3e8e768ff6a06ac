#include "edit/element_edits.h"
#include "stage/review/review.h"
#include "support/workbench.h"

#include <fmt/format.h>

namespace hitmark::test {

namespace {

/// Ben leaves his mark as `wait` says, and goes `onward`. The talk takes about eight seconds.
Workbench partingWith(const std::string& wait, const std::string& onward, const std::string& more = "") {
    return Workbench(fmt::format(
        R"(<actor id="ada" model="woman" euler="0 90 0"/>
        <actor id="ben" model="man"><path><AP id="m" p0="1.3 0 0" toward="ada" {}/>{}</path></actor>
        <say id="one" actor="ada" text="Take my cab, because the office shuts at six."/>
        <say id="two" actor="ben" text="That is very kind, and I will not forget it as long as I live."/>{})",
        wait, onward, more));
}

Diagnostics warningsOf(const Workbench& bench, const std::string& code) {
    Diagnostics found = review(bench.scene, *bench.stage);
    std::erase_if(found, [&](const Diagnostic& each) { return each.code != code; });
    return found;
}

const std::string away = R"(<AP p0="9 0 0"/>)";

} // namespace

TEST_CASE("Someone whose wait is shorter than the talk gets a warning, whose fix has them stay", "[stage][dialogue]") {
    Workbench bench = partingWith(R"(hold="3")", away);
    const Diagnostics found = warningsOf(bench, "early-exit");
    REQUIRE(found.size() == 1);
    CHECK(must(found.front().time) == Approx(3));
    bench.apply(applyFix(bench.scene, must(found.front().fix)));
    CHECK(bench.when("ben.m.leave") == Approx(bench.when("two.end")));
    CHECK(warningsOf(bench, "early-exit").empty());
}

TEST_CASE("An exit that is tied to a line, or an errand with a way back, is no early exit", "[stage][dialogue]") {
    CHECK(warningsOf(partingWith(R"(until="two")", away), "early-exit").empty());
    CHECK(warningsOf(partingWith(R"(hold="3")", away + R"(<AP p0="1.3 0 0"/>)"), "early-exit").empty());
}

TEST_CASE("A line that may not start before its own effect is a circle of times", "[stage][dialogue]") {
    const Stage stage = stageOf(
        R"(<actor id="ben" model="man"><path><AP p0="0 0 0" until="hi.end"/><AP id="m" p0="3 0 0"/></path></actor>
        <say id="hi" actor="ben" text="Off I go." start="1" not-before="ben.m"/>)");
    CHECK(std::ranges::count(stage.diagnostics, "circular-time", &Diagnostic::code) == 1);
}

TEST_CASE("A speaker who turns from their close-up gets a warning, unless its angle is written", "[stage][dialogue]") {
    const auto filmed = [](const char* wait, const char* angle) {
        return partingWith(wait, away,
                           fmt::format(R"(<camera id="c" lens="60"><frame subject="ben" size="close" {}/></camera>
                               <shot camera="c"/>)",
                                       angle));
    };
    CHECK(warningsOf(filmed(R"(until="two")", ""), "turned-away").size() == 1);
    CHECK(warningsOf(filmed(R"(until="two")", R"(angle="20")"), "turned-away").empty());
    CHECK(warningsOf(filmed(R"(until="two.end")", ""), "turned-away").empty());
}

TEST_CASE("One who stays put is not said to walk off when the other does", "[stage][dialogue]") {
    const Workbench bench(
        R"(<actor id="seat" model="chair" euler="0 90 0"/><actor id="mug" model="mug" position="0.4 0.6 0.2"/>
        <actor id="ada" model="woman"><path><sit target="seat" until="one.end"/><take target="mug"/><give item="mug" target="ben.m"/></path></actor>
        <actor id="ben" model="man"><path><AP id="m" p0="1.3 0 0" until="two.end"/><AP id="far" p0="9 0 0"/></path></actor>
        <say id="one" actor="ben" text="Is that for me, by any chance?"/><say id="two" actor="ada" text="It is, if you are going."/>
        <say actor="ben" text="Thank you." start="ben.far"/>)");
    CHECK(warningsOf(bench, "early-exit").empty());
}

TEST_CASE("A prop that is not seen as it changes hands gets a warning", "[stage][actions]") {
    const auto filmed = [](const char* frame, const char* more) {
        const Workbench bench(fmt::format(
            R"(<actor id="mug" model="mug"/><actor id="ben" model="man" position="3 0 0"/>
            <actor id="ada" model="woman"><path><AP p0="-2 0 0"/><take target="mug"/><give item="mug" target="ben"/></path></actor>
            <camera id="c" position="1 1.2 8"><frame subject="ada" {}/><key time="0" position="1 1.2 8"/></camera>
            <shot camera="c"/>{})",
            frame, more));
        std::string said;
        for (const Diagnostic& warning : warningsOf(bench, "unseen-action")) {
            said += warning.message;
        }
        return said;
    };
    CHECK(filmed(R"(size="full")", "").empty());
    const std::string hidden =
        filmed(R"(size="full")", R"(<actor id="crate" model="box" position="0.2 0.25 1.5" scale="1 0.5 0.5"/>)");
    CHECK(contains(hidden, "'mug' is hidden by 'crate' in shot 'c' as 'ada' takes it"));
    CHECK(!contains(hidden, "gives"));
    const std::string above = filmed(R"(size="close" tilt="25")", "");
    CHECK(contains(above, "'mug' is out of frame in shot 'c' as 'ada' gives it"));
    CHECK(!contains(above, "takes"));
}

TEST_CASE("A master that loses the one who fetches a thing gets a warning", "[stage][framing]") {
    const auto warningsAt = [](double x) {
        const Workbench bench(
            fmt::format(R"(<actor id="ben" model="man"/><actor id="mug" model="mug" position="{} 0 0"/>
            <actor id="ada" model="woman"><path><AP p0="1.2 0 0" until="ask.end"/><take target="mug"/></path></actor>
            <say id="ask" actor="ben" to="ada" text="Pick that up."/>
            <camera id="c" lens="30"><frame subject="ben" size="wide" follow="none" angle="0"/></camera><shot camera="c"/>)",
                        x));
        return warningsOf(bench, "unseen-action");
    };
    CHECK(warningsAt(2).empty());
    const Diagnostics far = warningsAt(9);
    REQUIRE(far.size() == 1);
    CHECK(contains(far.front().message, "'ada' is out of frame in shot 'c' for the take of 'mug'"));
}

TEST_CASE("A shot that tracks a car gets a warning if the car never moves in it", "[stage][vehicles]") {
    for (const auto& [start, warnings] : {std::pair("cab.kerb-2", 0U), {"cab.kerb+1", 1U}}) {
        const Workbench bench(fmt::format(
            R"(<actor id="cab" model="car"><path cruise="6"><AP p0="-20 0 0"/><AP id="kerb" p0="0 0 0" hold="4"/></path></actor>
            <camera id="a" position="0 2 20"/><camera id="b"><frame subject="cab" size="full" follow="track"/></camera>
            <shot camera="a"/><shot camera="b" start="{}"/>)",
            start));
        CHECK(warningsOf(bench, "parked-subject").size() == warnings);
    }
}

} // namespace hitmark::test
