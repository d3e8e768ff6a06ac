#include "edit/element_edits.h"
#include "edit/order_edits.h"
#include "stage/features/say/schema.h"
#include "stage/features/shot/schema.h"
#include "support/workbench.h"

namespace hitmark::test {

namespace {

/// The bell rings at 4 s, and the knock comes at 6 s.
Workbench cutWithStarts(const Names& starts) {
    std::string body = R"(<camera id="eye"/><cue id="bell" time="4"/><cue id="knock" time="6"/>)";
    for (std::size_t i = 0; i < starts.size(); ++i) {
        body += fmt::format("\n<shot camera=\"eye\" start=\"{0}\" name=\"s{1}\"/> <!-- s{1} -->", starts[i], i);
    }
    return Workbench(body);
}

/// The first line lasts from 1 s to 6 s, and the bell rings at 4 s.
Workbench talkAfterLongLine(const std::string& rest) {
    return Workbench(R"(<actor id="a"/><actor id="b"/><actor id="c"/><cue id="bell" time="4"/>
        <say id="one" actor="a" text="On and on" voice="none" start="1" end="one+5"/>)" +
                     rest);
}

} // namespace

TEST_CASE("Shots that have changed places are a warning, unless no note could have done it", "[edit][order]") {
    for (const Names& starts :
         {Names{"0", "bell", "knock"}, {"0", "5", "3"}, {"0", "bell+1", "bell-1"}, {"4", "bell"}}) {
        CHECK(problemsOf(*cutWithStarts(starts).stage).empty());
    }
    const Workbench bench = cutWithStarts({"0", "bell+3", "knock-0.5"});
    REQUIRE(bench.stage->diagnostics.size() == 1);
    CHECK(bench.stage->diagnostics[0].code == "shot-order");
    CHECK(bench.stage->diagnostics[0].message == "shot 's2' (tied to knock-0.5, at 5.50 s) plays before 's1' (tied to "
                                                 "bell+3, at 7.00 s), but is written after it");
    // One shot that has passed many is one warning.
    CHECK(cutWithStarts({"knock", "1", "2", "3"}).stage->diagnostics.size() == 1);
}

TEST_CASE("Keeping the order writes the shots as they play, with their comments", "[edit][order]") {
    Random random(5);
    for (int round = 0; round < 200; ++round) {
        Names starts;
        for (int i = 0; i < 6; ++i) {
            starts.push_back(fmt::format("{}{}", random.pick(Names{"", "bell+", "knock-"}), random.below(6)));
        }
        Workbench bench = cutWithStarts(starts);
        INFO(bench.xml());
        bool hasSwap = false;
        for (std::size_t i = 0; i < starts.size(); ++i) {
            for (std::size_t j = i + 1; j < starts.size(); ++j) {
                const auto anchor = [&](std::size_t each) { return required(parseTime(starts[each])).owner; };
                hasSwap = hasSwap || (anchor(i) != anchor(j) && bench.when(starts[i]) > bench.when(starts[j]));
            }
        }
        REQUIRE(bench.stage->diagnostics.empty() != hasSwap);
        if (!hasSwap) {
            continue;
        }
        std::vector<Uid> playing;
        std::ranges::transform(bench.stage->shots, std::back_inserter(playing), &Shot::element);
        bench.apply(applyFix(bench.scene, must(bench.stage->diagnostics[0].fix)));
        CHECK(bench.all(kinds::shot) == playing);
        CHECK(bench.stage->diagnostics.empty());
        CHECK(contains(bench.xml(), R"(name="s3"/> <!-- s3 -->)"));
    }
}

TEST_CASE("A line that starts too soon is a warning, unless that is plainly meant", "[edit][order]") {
    for (const char* start : {"one", "one+2", "one.end-1", "3", "0", "bell+2", "bell+3"}) {
        CAPTURE(start);
        CHECK(problemsOf(
                  *talkAfterLongLine(fmt::format(R"(<say actor="b" text="No" voice="none" start="{}"/>)", start)).stage)
                  .empty());
    }
    for (const auto& [speaker, start, words] : {std::tuple("b", "bell", "starts 2.00 s before the end of 'one'"),
                                                {"b", "bell+1.9", "starts 0.10 s before"},
                                                {"b", "bell-4", "but is written after it"},
                                                {"a", "bell-4", "but is written after it"}}) {
        Workbench bench = talkAfterLongLine(fmt::format(
            R"(<say id="two" actor="{0}" text="No" voice="none" start="{1}" end="{1}+0.75"/><say actor="c" text="Yes" voice="none"/>)",
            speaker, start));
        INFO(problemsOf(*bench.stage));
        REQUIRE(bench.stage->diagnostics.size() == 1);
        const Diagnostic warning = bench.stage->diagnostics[0];
        CHECK(warning.code == "overlapping-lines");
        CHECK(contains(warning.message, words));
        bench.apply(applyFix(bench.scene, must(warning.fix)));
        CHECK(bench.stage->diagnostics.empty());
        CHECK(bench.when("two") == Approx(6.4));
        CHECK(bench.when("two.end") == Approx(7.15));
    }
}

TEST_CASE("A line is not offered to follow one that waits for it", "[edit][order]") {
    for (const bool waits : {false, true}) {
        Workbench bench(fmt::format(R"(<actor id="b"/><cue id="bell" time="2"/>
            <actor id="a"><path><AP p0="0 0 0" until="{}"/><AP id="there" p0="2 0 0"/></path></actor>
            <say actor="a" text="Here" voice="none" start="a.there"/>
            <say id="two" actor="b" text="Come" voice="none" start="bell"/>)",
                                    waits ? "two.end" : "3"));
        REQUIRE(bench.stage->diagnostics.size() == 1);
        const std::optional<Fix> fix = bench.stage->diagnostics[0].fix;
        REQUIRE(fix.has_value() != waits);
        if (fix) {
            bench.apply(applyFix(bench.scene, *fix));
            CHECK(problemsOf(*bench.stage).empty());
        }
    }
}

} // namespace hitmark::test
