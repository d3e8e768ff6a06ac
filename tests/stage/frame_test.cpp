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

} // namespace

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
