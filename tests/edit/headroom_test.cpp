#include "edit/dressing_edits.h"
#include "edit/element_edits.h"
#include "edit/set_edits.h"
#include "stage/features/architecture/schema.h"
#include "support/workbench.h"

namespace hitmark::test {

namespace {

const std::string lowRoom = R"(<wall id="room" points="0 0 0; 6 0 0; 6 0 4; 0 0 4" closed="true"/>)";
const std::string sevenSteps = R"(<stairs id="stairs" position="5.4 0 0.9" steps="7"/>)";

std::string climberOf(const std::string& model) {
    return R"(<actor id=")" + model + R"(" model=")" + model +
           R"("><path><AP p0="3 0 0.6"/><AP p0="5.4 1.225 2.7"/></path></actor>)";
}

double wallHeightOn(const Workbench& bench) {
    return bench.element(bench.uid("room")).value(prop::wallHeight);
}

} // namespace

TEST_CASE("A head that goes through a ceiling gets a warning, whose fix raises the walls", "[stage][headroom]") {
    const std::string set = R"(<environment preset="night"/>)" + lowRoom + sevenSteps;
    Workbench bench(set + climberOf("woman"));
    const Diagnostics found = review(bench.scene, *bench.stage);
    REQUIRE(found.size() == 1);
    CHECK(found[0].code == "low-ceiling");
    CHECK(placeOf(*bench.stage, "woman:head", must(found[0].time)).y == Approx(2.45).margin(0.15));
    bench.apply(applyFix(bench.scene, must(found[0].fix)));
    CHECK(warningsOf(bench.scene, *bench.stage).empty());
    CHECK(wallHeightOn(bench) == Approx(placeOf(*bench.stage, "woman:head", 99).y + 0.85).margin(0.15));

    // A child fits, and with no `rooms` there is no ceiling.
    for (const std::string& body : {set + climberOf("child"), lowRoom + sevenSteps + climberOf("woman")}) {
        CHECK(warningsOf(sceneOf(body), stageOf(body)).empty());
    }
}

TEST_CASE("Stairs that end under a ceiling make room for themselves", "[edit][headroom]") {
    Workbench dropped(lowRoom);
    dropped.apply(required(dropItem(dropped, "stairs", {{5.6, 0, 0.9}})));
    CHECK(contains(dropped.xml(), R"(steps="7")"));
    CHECK(wallHeightOn(dropped) == 3.6);
    dropped.apply(setSteps(dropped, dropped.uid("stairs"), 9));
    CHECK(wallHeightOn(dropped) == 4);
    dropped.apply(setSteps(dropped, dropped.uid("stairs"), 2));
    CHECK(wallHeightOn(dropped) == 4);

    const auto heightWithLanding = [](const std::string& more) {
        Workbench bench(lowRoom + more);
        bench.apply(addLanding(bench, bench.uid("stairs")));
        return wallHeightOn(bench);
    };
    CHECK(heightWithLanding(sevenSteps) == 3.6);
    CHECK(heightWithLanding(sevenSteps + R"(<floor points="0 2.6 0; 4 2.6 0; 4 2.6 4; 0 2.6 4"/>)") == 2.6);
    CHECK(heightWithLanding(R"(<stairs id="stairs" position="0.5 0 2" euler="0 90 0"/>)") == 2.6);
    CHECK(heightWithLanding(R"(<stairs id="stairs" position="9 0 0" steps="7"/>)") == 2.6);
}

} // namespace hitmark::test
