#include "edit/clipboard.h"
#include "edit/time_edits.h"
#include "stage/features/keys/schema.h"
#include "stage/features/look/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/play/schema.h"
#include "support/random_edits.h"

namespace hitmark::test {

TEST_CASE("Inserting or removing time moves all that follows by that much, and nothing before", "[edit]") {
    for (const auto& [at, seconds] :
         {std::pair(0.0, 2.0), {2.0, 1.5}, {5.0, 3.0}, {7.0, 1.0}, {7.5, -0.5}, {4.0, -0.5}}) {
        Workbench bench(tiedScene);
        const std::unordered_map<Uid, TimeSpan> before = bench.stage->times;
        bench.apply(insertTime(bench, at, seconds));
        INFO(at << " " << seconds << "\n" << bench.xml());
        CHECK_FALSE(hasErrors(bench.stage->diagnostics));
        for (const auto& [element, span] : before) {
            if (bench.scene.find(element)->kind != kinds::look) {
                CHECK(bench.stage->times.at(element).start ==
                      Approx(span.start + (span.start >= at ? seconds : 0)).margin(1e-3));
            }
        }
    }
}

TEST_CASE("One who is made to arrive later still leaves when the talk ends", "[edit]") {
    Workbench bench(R"(<actor id="ben" model="man">
        <path><AP p0="0 0 0"/><AP id="in" p0="4 0 0" until="hello.end"/><AP p0="4 0 5"/></path></actor>
        <say id="hello" actor="ben" text="Good evening to you all." start="ben.in"/>)");
    const Uid mark = bench.all(kinds::mark)[1];
    const TimeSpan before = bench.stage->times.at(mark);
    bench.apply(retime(bench, {mark}, [](double time) { return time + 2; }));
    CHECK(contains(bench.xml(), R"(until="hello.end")"));
    CHECK(bench.stage->times.at(mark).start == Approx(before.start + 2).margin(0.03));
    CHECK(bench.stage->times.at(mark).end == Approx(before.end + 2).margin(0.03));
}

TEST_CASE("Trimming a strip's start keeps its content where it was", "[edit]") {
    Workbench bench(R"(<actor id="a" model="mannequin"><play clip="kick" start="1"/></actor>)");
    const Vec3 toe = placeOf(*bench.stage, "a:toe_r", 1.6);
    const Uid strip = bench.all(kinds::play)[0];
    bench.apply(trim(bench, strip, false, 1.25));
    bench.apply(trim(bench, strip, true, 2));
    CHECK(contains(bench.xml(), R"(<play clip="kick" start="1.25" end="2" from="0.25"/>)"));
    CHECK(glm::distance(placeOf(*bench.stage, "a:toe_r", 1.6), toe) < 1e-9);
}

TEST_CASE("Pasted keys start at the playhead, go to the chosen actor, and replace those they land on", "[edit]") {
    Workbench bench(
        R"(<actor id="a"><key time="1" position="1 0 0"/><key time="2" position="2 0 0"/></actor><actor id="b"><key time="5" position="9 9 9"/></actor>)");
    Clipboard clipboard;
    clipboard.copy(bench, {bench.all(kinds::key)[0], bench.all(kinds::key)[1]});
    bench.apply(clipboard.paste(bench, 5, bench.uid("b")));
    CHECK(bench.all(kinds::key).size() == 4);
    CHECK(placeOf(*bench.stage, "b", 5.5) == Vec3(1.5, 0, 0));
}

} // namespace hitmark::test
