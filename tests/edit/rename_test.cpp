#include "edit/element_edits.h"
#include "edit/rename.h"
#include "support/random_edits.h"

namespace hitmark::test {

TEST_CASE("Renaming updates every reference, and refuses a taken id", "[edit]") {
    Workbench bench(tiedScene);
    for (const auto& [from, to] : {std::pair("a", "ada"), {"stop", "table"}, {"bang", "boom"}, {"hello", "hi"}}) {
        bench.apply(required(renameId(bench.scene, bench.uid(from), to)));
    }
    CHECK(problemsOf(*bench.stage).empty());
    CHECK(contains(bench.xml(), R"(<play clip="hi" start="ada.table+0.25"/>)"));
    CHECK(contains(bench.xml(), R"(target="ada:head")"));
    CHECK_FALSE(renameId(bench.scene, bench.uid("b"), "boom"));
    CHECK_FALSE(renameId(bench.scene, bench.uid("b"), "2b"));
}

TEST_CASE("A renamed clip keeps the animation that it found by its old id", "[edit]") {
    Workbench bench(R"(<model id="mannequin"><clip id="kick" from="0.2"/></model>)");
    bench.apply(required(renameElement(bench, bench.uid("kick"), "boot")));
    CHECK(bench.stage->assets.at("mannequin")->clip("boot")->animation().name == "kick");
}

TEST_CASE("Renaming a mannequin's clip reaches a crowd whose model is the default", "[edit]") {
    Workbench bench(R"(<model id="mannequin"><clip id="slash" source="punch"/></model>
        <crowd id="c" count="2" attack="slash"/>)");
    bench.apply(required(renameId(bench.scene, bench.uid("slash"), "cut")));
    CHECK(contains(bench.xml(), R"(<crowd id="c" count="2" attack="cut"/>)"));
    CHECK(problemsOf(*bench.stage).empty());
}

} // namespace hitmark::test
