#include "edit/dialogue_edits.h"

#include "edit/clipboard.h"
#include "edit/element_edits.h"
#include "edit/time_edits.h"
#include "stage/features/say/say.h"
#include "stage/features/say/schema.h"
#include "support/talking.h"
#include "support/workbench.h"

namespace hitmark::test {

namespace {

/// Lines with no words last a second, so they start at 2, 3.4 and 4.8.
const std::string threeLines = jonAndMara + R"(<say id="a" actor="jon" to="mara" start="2"/><say id="b" actor="mara"/>
    <say id="c" actor="jon" to="mara"/><cue id="during" time="b+0.5"/><cue id="after" time="b.end+0.2"/>)";

void checkLineStarts(const Workbench& bench, const std::vector<double>& starts) {
    CHECK(problemsOf(*bench.stage).empty());
    const std::vector<SpokenLine> lines = linesOf(*bench.stage);
    REQUIRE(lines.size() == starts.size());
    for (std::size_t i = 0; i < starts.size(); ++i) {
        CHECK(lines[i].start == Approx(starts[i]));
    }
}

} // namespace

TEST_CASE("Typed lines find their speakers", "[edit][dialogue]") {
    Workbench bench(jonAndMara + R"(<actor id="doc" name="Dr. Who" model="man" position="0 0 3"/>)");
    const auto type = [&](const char* typed, Uid after = 0) {
        const Edit edit = addLine(bench, TypedLine::parse(bench.scene, typed).value(), after).value();
        bench.apply(edit);
        const Element& line = bench.element(*edit.made.begin());
        return line.value(prop::speaker).actor + ">" + line.value(prop::listener).actor + " " +
               line.value(prop::lineText);
    };
    CHECK(type("MARA: Late.") == "mara> Late.");
    CHECK(type("Listen: it was 5:30.") == "jon> Listen: it was 5:30.");
    CHECK(type("So?") == "mara> So?");
    CHECK(type("dr. who (to Jon): Run.") == "doc>jon Run.");
    CHECK(type("Why?") == "jon> Why?");
    CHECK(type("Very.", bench.uid("line1")) == "jon> Very.");
    CHECK(linesOf(*bench.stage)[1].text == "Very.");
    CHECK(contains(TypedLine::parse(bench.scene, "john: Hi").error(), "did you mean 'jon'?"));
    CHECK(contains(TypedLine::parse(bench.scene, "WAITER: Hi").error(), "there is no actor 'waiter'"));
    CHECK_FALSE(addLine(Workbench(""), {.text = "Hello?"}, 0));
}

TEST_CASE("A dragged line takes those after it along, and goes on following", "[edit][dialogue]") {
    for (const Names& dragged : {Names{"b"}, {"b", "c"}, {"b", "during", "after"}}) {
        Workbench bench(threeLines);
        UidSet elements;
        for (const std::string& id : dragged) {
            elements.insert(bench.uid(id));
        }
        bench.apply(retime(bench, elements, [](double time) { return time + 1; }));
        checkLineStarts(bench, {2, 4.4, 5.8});
        CHECK(bench.when("during") == Approx(4.9));
        CHECK(bench.when("after") == Approx(5.6));
        bench.apply(rewriteLine(bench.scene, bench.uid("a"), {.text = "This takes a good deal longer to say."}));
        CHECK(bench.when("b") == Approx(bench.when("a.end") + 1.4));
    }
}

TEST_CASE("Things are tied to either end of a line, and a trimmed line keeps its length", "[edit][dialogue]") {
    Workbench bench(jonAndMara + R"(<say actor="jon" start="1"/><say id="b" actor="mara"/><cue id="q" time="9"/>)");
    bench.apply(tie(bench, bench.uid("q"), bench.all(kinds::say)[0], MarkMoment::Departure));
    CHECK(contains(bench.xml(), R"(time="line1.end")"));
    bench.apply(trim(bench, bench.uid("b"), true, 4.4));
    bench.apply(retime(bench, {bench.uid("line1")}, [](double time) { return time + 2; }));
    CHECK(bench.when("q") == Approx(4));
    CHECK(bench.when("b.end") == Approx(6.4));
}

TEST_CASE("Renaming and deleting keep a script whole", "[edit][dialogue]") {
    Workbench bench(threeLines);
    bench.apply(renameElement(bench, bench.uid("b"), "reply").value());
    bench.apply(renameElement(bench, bench.uid("mara"), "eve").value());
    checkLineStarts(bench, {2, 3.4, 4.8});
    CHECK(contains(bench.xml(), "reply.end+0.2"));
    SECTION("the first line") {
        bench.apply(deleteElements(bench, {bench.uid("a")}));
        checkLineStarts(bench, {2, 3.4});
    }
    SECTION("a speaker") {
        bench.apply(deleteElements(bench, {bench.uid("eve")}));
        checkLineStarts(bench, {2, 3.4});
        CHECK(bench.when("after") == Approx(4.6));
    }
    SECTION("another order") {
        bench.apply(reorderLine(bench.scene, bench.uid("reply"), -1));
        checkLineStarts(bench, {2, 3.4, 4.8});
        CHECK(bench.when("reply") == 2);
    }
}

TEST_CASE("Pasted lines follow each other", "[edit][dialogue]") {
    Workbench bench(threeLines);
    Clipboard clipboard;
    clipboard.copy(bench, {bench.uid("b"), bench.uid("c")});
    bench.apply(clipboard.paste(bench, 10, 0));
    checkLineStarts(bench, {2, 3.4, 4.8, 10, 11.4});
    CHECK_FALSE(bench.scene.all(kinds::say).back()->has(prop::lineStart));
}

TEST_CASE("Inserted time moves just what comes after it, even from within a line", "[edit][dialogue]") {
    for (const double at : {0.0, 2.5, 3.2, 3.7, 4.2, 4.5, 5.0}) {
        CAPTURE(at);
        Workbench bench(threeLines);
        bench.apply(insertTime(bench, at, 2));
        const auto moved = [&](double time) { return time < at ? time : time + 2; };
        checkLineStarts(bench, {moved(2), moved(3.4), moved(4.8)});
        CHECK(bench.when("during") == Approx(moved(3.9)));
        CHECK(bench.when("after") == Approx(moved(4.6)));
    }
    Workbench bench(threeLines);
    bench.apply(insertTime(bench, 3.2, -1.3));
    checkLineStarts(bench, {2, 3.5});
    CHECK(bench.when("after") == Approx(3.3));
}

} // namespace hitmark::test
