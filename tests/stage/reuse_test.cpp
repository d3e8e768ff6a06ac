#include "stage/features/cue/schema.h"
#include "stage/features/gait/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/path/schema.h"
#include "support/same_frames.h"
#include "support/staging.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>

namespace hitmark::test {

namespace {

/// Plain, or tied to a cue or a mark of the first four actors; now and then to one that is not there.
std::string anyTime(Random& random) {
    if (random.chance(0.4)) {
        return random.chance(0.5) ? fmt::format("{}f", random.below(300)) : fmt::format("go+{}", random.below(9));
    }
    return fmt::format("a{}.m{}{}+{}", random.below(4), random.below(random.chance(0.9) ? 3 : 4),
                       random.chance(0.4) ? ".leave" : "", random.below(9));
}

/// Walkers that wait for each other, with keys, strips and looks.
Scene troupe(Random& random, std::size_t actors) {
    std::string body = R"(<cue id="go" time="1"/>)";
    for (std::size_t actor = 0; actor < actors; ++actor) {
        body += fmt::format(R"(<actor id="a{}" model="mannequin"><gait clips="idle walk run"/><path>)", actor);
        for (std::size_t mark = 0; mark < 3; ++mark) {
            body += fmt::format(R"(<AP id="m{}" p0="{} 0 {:.2f}" speed="{}"{}/>)", mark, 3 * mark, random.between(0, 4),
                                random.below(3), random.chance(0.2) ? R"( time=")" + anyTime(random) + '"' : "");
        }
        body += fmt::format(R"(</path><key time="{}" bone="head" euler="0 40 0"/><key time="30f" bone="head"
            euler="0 0 0"/><play clip="wave" start="2"/>)",
                            anyTime(random));
        body += random.chance(0.3) ? fmt::format(R"(<look target="a{}" bone="head"/>)", (actor + 1) % actors) : "";
        body += "</actor>";
    }
    return sceneOf(body);
}

Scene withAnyEdit(const Scene& scene, Random& random) {
    std::vector<const Element*> elements;
    scene.visit([&](const Element& element, const Element& /*top*/) { elements.push_back(&element); });
    const Element& chosen = random.chance(0.1) ? scene.root() : *random.pick(elements);
    if (&chosen != &scene.root() && random.chance(0.05)) {
        return scene.remove({chosen.uid});
    }
    const auto number = [&](std::size_t most) { return std::to_string(1 + random.below(most)); };
    const std::map<Kind, std::vector<Attribute>> choices{
        {kinds::scene, {{"fps", number(60)}, {"duration", number(90)}}},
        {kinds::cue, {{"time", anyTime(random)}}},
        {kinds::actor, {{"scale", number(2)}, {"position", "0 0 " + number(3)}, {"model", "box"}, {"size", "typo"}}},
        {kinds::gait, {{"lean", "0." + number(9)}, {"clips", "idle walk"}, {"strides", "1.2 2." + number(9)}}},
        {kinds::path, {{"loop", "true"}, {"solver", "strict"}, {"cruise", number(3)}, {"face", "none"}}},
        {kinds::mark, {{"p0", number(9) + " 0 " + number(9)}, {"time", anyTime(random)}, {"hold", number(3)}}},
        {kinds::key, {{"time", anyTime(random)}, {"bone", "nose"}, {"euler", number(50) + " 0 0"}, {"ease", "typo"}}}};
    if (!choices.contains(chosen.kind)) {
        return scene;
    }
    const Attribute& change = random.pick(choices.at(chosen.kind));
    return scene.update(chosen.uid, [&](Element& element) { element.setText(change.name, change.text); });
}

std::map<Uid, std::pair<double, double>> allTimesOf(const Stage& stage) {
    std::map<Uid, std::pair<double, double>> times;
    for (const auto& [uid, span] : stage.times) {
        times[uid] = {span.start, span.end};
    }
    return times;
}

} // namespace

TEST_CASE("After any edits and undos, a compile that reuses its cache equals one from nothing", "[stage]") {
    Random random(21);
    ModelLibrary library({});
    for (int trial = 0; trial < 12; ++trial) {
        AssetCache cache(library);
        std::vector<Scene> history{troupe(random, 4)};
        for (int step = 0; step < 20; ++step) {
            const Scene scene = random.chance(0.2) ? random.pick(history) : withAnyEdit(history.back(), random);
            history.push_back(scene);
            const Stage reused = compile(scene, cache);
            const Stage fresh = stageOf(scene);
            INFO(writeScene(scene));
            REQUIRE(problemsOf(reused) == problemsOf(fresh));
            REQUIRE((allTimesOf(reused) == allTimesOf(fresh)));
            for (const double time : {random.between(0, 5), random.between(5, 15), random.between(60, 100)}) {
                REQUIRE(isSame(evaluate(reused, time), evaluate(fresh, time)));
            }
        }
    }
}

TEST_CASE("Moving a mark rebuilds only what depends on it", "[stage]") {
    const Scene scene = sceneOf(R"(
        <actor id="moved" model="mannequin"><path><AP p0="0 0 0"/><AP id="end" p0="4 0 0"/></path></actor>
        <actor id="tied" model="mannequin"><path><AP p0="0 0 2" time="moved.end"/><AP p0="4 0 2"/></path>
            <key time="moved.end" scale="1"/></actor>
        <actor id="apart" model="mannequin"><path><AP p0="0 0 4"/><AP p0="4 0 4"/></path>
            <key time="1" scale="1"/></actor>)");
    ModelLibrary library({});
    AssetCache cache(library);
    const Stage before = compile(scene, cache);
    const Uid mark = before.actors[0].path->markElements[1];
    const Stage after = compile(scene.update(mark, [](Element& moved) { moved.set(prop::p0, {6, 0, 0}); }), cache);
    for (std::size_t i = 0; i < 3; ++i) {
        CHECK((after.actors[i].path->trajectory == before.actors[i].path->trajectory) == (i == 2));
        CHECK((after.actors[i].walker == before.actors[i].walker) == (i == 2));
    }
    CHECK(after.actors[1].keys.scale.keys()[0].time == timeOf(after, "moved.end"));
    CHECK(&after.actors[2].keys.scale.keys() == &before.actors[2].keys.scale.keys());
}

TEST_CASE("A frame is the same on any number of threads, with any vectors, in fresh or used memory", "[stage]") {
    Random random(22);
    const Scene scene = troupe(random, 140);
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 5);
    const Stage plain = tbb::task_arena(1).execute([&] { return stageOf(scene); });
    Frame expected;
    Evaluator oneByOne(plain, 2.3);
    for (std::size_t i = 0; i < plain.actors.size(); ++i) {
        expected.actors.push_back(oneByOne.actor(i));
    }
    const Stage other = stageOf(R"(<actor id="box" model="box"/><actor id="handle"/>)");
    const auto matches = [&] {
        const Stage stage = stageOf(scene);
        Frame frame = evaluate(other, 0);
        evaluate(stage, 7, frame);
        evaluate(stage, 2.3, frame);
        return isSame(frame, expected);
    };
    for (const int count : {1, 2, 5}) {
        CHECK(tbb::task_arena(count).execute(matches));
    }
    onEachVectorTarget([&](const char* target) {
        INFO(target);
        CHECK(matches());
    });
}

} // namespace hitmark::test
