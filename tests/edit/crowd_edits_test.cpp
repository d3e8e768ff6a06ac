#include "edit/crowd_edits.h"
#include "support/playing.h"
#include "support/workbench.h"

namespace hitmark::test {

TEST_CASE("An agent is removed, or made an actor that goes the same way", "[edit]") {
    Workbench bench(
        R"(<crowd id="c" count="12" columns="4"><path><AP p0="0 0 0"/><AP p0="0 0 8" hold="2"/><AP p0="8 0 12"/></path></crowd>)");
    bench.stage = std::make_shared<const Stage>(simulated(*bench.stage, bench.stage->duration));
    const Stage before = *bench.stage;
    bench.apply(promoteAgent(bench, bench.uid("c"), 5));
    bench.apply(removeAgent(bench.scene, bench.uid("c"), 2));
    CHECK(problemsOf(*bench.stage).empty());
    CHECK(contains(bench.xml(), R"(without="2 5")"));
    CHECK(standingAt(*bench.stage, 0).size() == 10);
    for (int second = 0; second < before.duration; ++second) {
        CHECK(glm::distance(placeOf(*bench.stage, "c_5", second),
                            Agents(before, before.crowds[0], second).worldOf(5).position) < 0.5);
    }
}

} // namespace hitmark::test
