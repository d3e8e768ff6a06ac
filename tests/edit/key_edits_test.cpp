#include "base/text.h"
#include "edit/key_edits.h"
#include "stage/features/camera/schema.h"
#include "stage/features/tentacle/schema.h"
#include "support/workbench.h"

namespace hitmark::test {

namespace {

const std::string twoNumbersInEachKey = R"(<actor id="a"><tentacle id="t">
    <key time="0" ease="%" base="0" tip="10" out="30"/><key time="1" ease="%" base="5" tip="20" in="-20" out="9"/>
    <key time="2" base="1" tip="0"/></tentacle></actor>)";

std::vector<double> curveOf(Snapshot from, const Subject& subject, Keyable keyable) {
    std::vector<double> values;
    for (int tenth = 0; tenth <= 20; ++tenth) {
        from.time = tenth / 10.0;
        values.push_back(valueOf(from, subject, keyable).x);
    }
    return values;
}

} // namespace

TEST_CASE("Unkeying one number of a key leaves the curve of another as it was", "[edit]") {
    Workbench bench(replaceAll(twoNumbersInEachKey, "%", "bezier"));
    const Subject tentacle{bench.uid("t")};
    const std::vector<double> tip = curveOf(bench, tentacle, prop::tip);
    bench.time = 1;
    bench.apply(toggleKey(bench, tentacle, prop::base));
    CHECK(keysOf(bench, tentacle, prop::base).size() == 2);
    CHECK(curveOf(bench, tentacle, prop::tip) == tip);
}

TEST_CASE("Unkeying a property takes with it what only it needed", "[edit]") {
    Workbench bench(
        R"(<camera id="c"><key time="0" position="1 0 0" rotation="1 0 0 0" lens="50" out="3" euler-out="0 1 0"/></camera>)");
    bench.apply(toggleKey(bench, {bench.uid("c")}, prop::lens));
    bench.apply(toggleKey(bench, {bench.uid("c")}, prop::euler));
    CHECK(contains(bench.xml(), R"(<key time="0" position="1 0 0"/>)"));
}

TEST_CASE("Moving one number's handle leaves the curve of another in the same keys as it was", "[edit]") {
    const std::string ease = GENERATE(as<std::string>{}, "bezier", "linear");
    const bool outgoing = GENERATE(false, true);
    Workbench bench(replaceAll(twoNumbersInEachKey, "%", ease));
    const Subject tentacle{bench.uid("t")};
    const std::vector<double> tip = curveOf(bench, tentacle, prop::tip);
    const Uid dragged = keysOf(bench, tentacle, prop::base).at(1)->uid;
    bench.apply(setHandle(bench, tentacle, prop::base, 1, outgoing, unitX * 7.0));
    CHECK(curveOf(bench, tentacle, prop::tip) == tip);
    CHECK(keysOf(bench, tentacle, prop::base).at(1)->uid == dragged);

    const VectorTrack& base = required(trackOf(*bench.stage, tentacle, prop::base));
    const double step = outgoing ? 1e-6 : -1e-6;
    CHECK((base.at(1 + step).x - 5) / step == Approx(7).margin(1e-3));
}

} // namespace hitmark::test
