#include "edit/contact_edits.h"
#include "edit/mark_edits.h"
#include "stage/features/path/schema.h"
#include "stage/review/contacts.h"
#include "stage/review/review.h"
#include "support/workbench.h"

namespace hitmark::test {

TEST_CASE("Arriving together makes the quicker actor wait for the slower", "[edit]") {
    Workbench bench(
        R"(<actor id="a"><path><AP p0="0 0 0"/><AP id="far" p0="9 0 0"/></path></actor><actor id="b"><path><AP p0="9 0 4"/><AP id="near" p0="9 0 1"/></path></actor>)");
    bench.apply(required(arriveTogether(bench, {bench.uid("far")})));
    CHECK(contains(bench.xml(), R"(<AP id="near" p0="9 0 1" time="a.far"/>)"));
}

TEST_CASE("A new path starts on the ground under its actor, who stays where it was", "[edit]") {
    Workbench bench(R"(<actor id="a" position="1 3.5 2"/>)");
    bench.raiseGround(3);
    bench.apply(addMark(bench, bench.uid("a"), {5, 3, 2}));
    CHECK(bench.element(bench.all(kinds::mark).at(0)).value(prop::p0) == Vec3(1, 3, 2));
    CHECK(placeOf(*bench.stage, "a", 0) == Vec3(1, 3.5, 2));
}

TEST_CASE("A detour or a wait clears a collision", "[edit]") {
    const Remedy remedy = GENERATE(Remedy::Detour, Remedy::Wait);
    Workbench bench(R"(<actor id="a" model="mannequin"><path><AP p0="-5 0 0"/><AP p0="5 0 0"/></path></actor>
        <actor id="b" model="mannequin"><path><AP p0="0 0 -5"/><AP p0="0 0 5"/></path></actor>)");
    const Diagnostics found = review(bench.scene, *bench.stage);
    const Result<Edit> cleared = clearContact(bench, found.at(0), remedy);
    REQUIRE(cleared);
    bench.apply(*cleared);
    CHECK(findContacts(*bench.stage).empty());
    CHECK(bench.all(kinds::mark).size() == (remedy == Remedy::Detour ? 5 : 4));
}

TEST_CASE("The search for a detour or a wait stops as soon as it is out of time", "[edit]") {
    const Remedy remedy = GENERATE(Remedy::Detour, Remedy::Wait);
    Workbench bench(
        R"(<actor id="a" model="mannequin" scale="2"><path><AP p0="-8 0 0"/><AP p0="8 0 0"/></path></actor>
        <actor id="b" model="mannequin" scale="2"><path><AP p0="0 0 -8"/><AP p0="0 0 8"/></path></actor>)");
    const Diagnostic collision = review(bench.scene, *bench.stage).at(0);
    int tries = 0;
    const auto clearWithin = [&](int mostTries) {
        tries = 0;
        bench.compileAside = [&](const Scene& scene) {
            ++tries;
            return stageOf(scene);
        };
        return clearContact(bench, collision, remedy, [&] { return tries >= mostTries; });
    };
    REQUIRE(clearWithin(1000));
    const int needed = tries;
    REQUIRE(needed > 1);
    CHECK(clearWithin(needed));

    const Result<Edit> cutShort = clearWithin(needed - 1);
    REQUIRE_FALSE(cutShort);
    CHECK(contains(cutShort.error(), "in time"));
    CHECK(tries == needed - 1);
}

TEST_CASE("A path that is drawn for a car is driven, and one for a person or a chair is not", "[edit][marks]") {
    for (const auto& [model, speed] : {std::pair("car", 6.0), {"man", 1.4}, {"chair", 1.4}}) {
        Workbench bench(std::string(R"(<actor id="a" model=")") + model + R"("/>)");
        bench.apply(addMark(bench, bench.stage->actors[0].element, {0, 0, 60}));
        const Trajectory& path = *bench.stage->actors[0].path->trajectory;
        CHECK(glm::length(path.stateAt(path.end() / 2).velocity) == Approx(speed));
    }
}

} // namespace hitmark::test
