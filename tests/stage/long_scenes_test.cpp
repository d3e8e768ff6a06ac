#include "support/long_scenes.h"

#include "base/text.h"
#include "stage/features/cue/schema.h"
#include "stage/features/force/force.h"
#include "stage/features/gait/gait.h"
#include "stage/features/keys/schema.h"
#include "stage/features/look/look.h"
#include "stage/features/play/play.h"
#include "stage/features/reach/reach.h"
#include "stage/features/say/speech.h"
#include "stage/graph/graph.h"
#include "stage/review/contacts.h"
#include "stage/review/set_review.h"
#include "stage/roaming.h"
#include "stage/span_index.h"
#include "support/same_frames.h"
#include "support/staging.h"

namespace hitmark::test {

namespace {

/// Counts how often each actor is looked up, which every piece of work on it begins with.
struct CountingSource final : ActorSource {
    explicit CountingSource(const Stage& counted) : stage(counted) {}
    const StageActor& actor(std::size_t index) override {
        ++count;
        return stage.actors[index];
    }

    const Stage& stage;
    std::size_t count = 0;
};

double workOfFrame(const Stage& stage, double time) {
    CountingSource source(stage);
    Evaluator evaluator(source, time);
    for (std::size_t actor = 0; actor < stage.actors.size(); ++actor) {
        evaluator.actor(actor);
    }
    return static_cast<double>(source.count);
}

double farthestApart(const Posture& a, const Posture& b) {
    double farthest = 0;
    for (BoneIndex bone = 0; bone < a.pose().size(); ++bone) {
        farthest = std::max(farthest, glm::distance(a.tip(bone), b.tip(bone)));
    }
    return farthest;
}

std::size_t timesComputed(const StageCache& cache, std::string_view rule) {
    return static_cast<std::size_t>(std::ranges::count_if(
        cache.graph().computed(), [&](const Graph::Computed& each) { return contains(each.rule, rule); }));
}

/// A walker on a random path, with `inside` in its actor.
std::string randomRoamer(Random& random, int number, const std::string& inside) {
    const std::string marks = timesOver(5, [&](int /*mark*/) {
        return fmt::format(R"(<AP p0="{:.2f} 0 {:.2f}"/>)", random.between(-4, 4), random.between(-4, 4));
    });
    return fmt::format(R"(<actor id="r{}" model="{}" scale="{:.1f}"><path loop="{}">{}</path>{}</actor>)", number,
                       number % 3 == 0 ? "box" : "mannequin", random.between(0.6, 1.4), number % 2 == 0, marks, inside);
}

} // namespace

TEST_CASE("An index of spans finds just those that a search of them all does", "[stage][long]") {
    Random random(1);
    for (const std::size_t count : {0U, 1U, 2U, 7U, 64U, 300U}) {
        std::vector<TimeSpan> spans(count);
        for (TimeSpan& span : spans) {
            span.start = std::round(random.between(0, 100));
            span.end = random.chance(0.05) ? infinity : span.start + std::round(random.between(0, 6));
        }
        const SpanIndex index(spans);
        for (int time = -2; time < 110; ++time) {
            std::vector<std::size_t> expected;
            for (std::size_t i = 0; i < count; ++i) {
                if (spans[i].start <= time + 1 && spans[i].end >= time) {
                    expected.push_back(i);
                }
            }
            REQUIRE(index.during({1.0 * time, time + 1.0}) == expected);
        }
    }
}

TEST_CASE("A frame costs no more after hundreds of looks or reaches that have no end", "[stage][long]") {
    for (const char* element :
         {R"(<look target="b" bone="head" start="{}" lag="0.3"/>)", R"(<look target="b" start="{}"/>)",
          R"(<reach target="b" bone="hand_r" start="{}"/>)"}) {
        INFO(element);
        const Stage stage = stageOf(everyTwoSeconds(300, element));
        CHECK(problemsOf(stage).empty());
        CHECK(workOfFrame(stage, 591) == workOfFrame(stage, 21));
        CHECK(looksAround(stage.actors[1], 591).size() + reachesAround(stage.actors[1], 591).size() <= 5);
        // Nothing stirs as the buried ones are let go.
        CHECK(topSpeedOf(stage, "a:hand_r", 100, 103) < 0.05);
        for (int step = 0; !looksOf(stage.actors[1]).empty() && step < 40; ++step) {
            const Quat head = frameAt(stage, "a:head", 100 + step / 20.0).rotation;
            REQUIRE(angleBetween(head, frameAt(stage, "a:head", 101).rotation) < 0.005);
        }
    }
    const Stage reaching = stageOf(everyTwoSeconds(300, R"(<reach target="b" bone="hand_r" start="{}"/>)"));
    CHECK(glm::distance(placeOf(reaching, "a:hand_r", 700), Vec3(-0.2, 1.1, 0.3)) < 1e-3);
}

TEST_CASE("A long look outlasts any number of glances within it", "[stage][long]") {
    const std::string glances = timesOver(9, [](int i) {
        return fmt::format(R"(<look target="c" bone="head" start="{}" end="{}"/>)", 2 * i, 2 * i + 1);
    });
    const auto headWith = [](const std::string& more) {
        return frameAt(stageOf(R"(<actor id="b" position="2 1.6 3"/><actor id="c" position="-2 1.6 3"/>
            <actor id="a" model="mannequin"><look target="b" bone="head" start="0"/>)" +
                               more + "</actor>"),
                       "a:head", 30);
    };
    CHECK(headWith(glances) == headWith(""));
}

TEST_CASE("Endless strips and old forces are skipped, and the pose is that of playing them all", "[stage][long]") {
    const Stage strips =
        stageOf(R"(<actor id="a" model="mannequin">)" +
                timesOver(60,
                          [](int i) {
                              return fmt::format(R"(<play clip="{}" loop="true" start="{}"{}/>)",
                                                 i % 2 == 0 ? "walk" : "run", i, i % 5 == 0 ? "" : R"( mask="chest")");
                          }) +
                "</actor>");
    const Stage forces = stageOf(everyTwoSeconds(60, R"(<force bone="forearm_r" time="{}" vector="0 0 3"/>)"));
    REQUIRE(problemsOf(strips).empty());
    REQUIRE(problemsOf(forces).empty());
    const StageActor& pushed = forces.actors[1];
    Random random(2);
    for (int i = 0; i < 30; ++i) {
        const double time = random.between(0, 70);
        Pose pose = strips.actors[0].skeleton().restPose();
        for (const Strip& strip : stripsOf(strips.actors[0])) {
            strip.apply(pose, time, 0);
        }
        REQUIRE(evaluate(strips, time).actors[0].posture.pose() == pose);
        CHECK(required(strips.actors[0].part<Strips>()).index.at(time).size() <= 4);

        Posture posture(pushed.skeleton(), pushed.skeleton().restPose());
        deflect(pushed, pushesOf(pushed), time, posture);
        CHECK(farthestApart(evaluate(forces, time).actors[1].posture, posture) < 1e-11);
    }
}

TEST_CASE("A chain of trailing tentacles works out each past moment once", "[stage][long]") {
    // Each link looks 0.6 s further back than the one that it carries, so the moments grow as the square.
    const Stage stage = stageOf(chainOfTentacles(12));
    REQUIRE(problemsOf(stage).empty());
    CHECK(workOfFrame(stage, 5) < 4.5 * workOfFrame(stageOf(chainOfTentacles(6)), 5));
    // What has been worked out already makes no difference.
    CHECK(Evaluator(stage, 5).actor(12).posture.pose() == evaluate(stage, 5).actors[12].posture.pose());
}

TEST_CASE("A chain of attachments is compiled and played a link at a time", "[stage][long]") {
    ModelLibrary library({});
    StageCache cache(library);
    const Stage stage = compile(sceneOf(chainOfBoxes(1000)), cache);
    REQUIRE(problemsOf(stage).empty());
    CHECK(timesComputed(cache, "placeCarrier") == 999);
    CHECK(workOfFrame(stage, 3) < 11 * workOfFrame(stageOf(chainOfBoxes(100)), 3));
    CHECK(glm::distance(placeOf(stage, "a1000", 3), placeOf(stage, "a0", 3) + 2000.0 * unitX) < 1e-9);
}

TEST_CASE("Actors that are picked up at one moment do not jump, and a circle of them is found", "[stage][long]") {
    Random random(3);
    for (int round = 0; round < 20; ++round) {
        // Each rides on one that comes before it in this order, which is not the file's.
        std::vector<int> order{0, 1, 2, 3, 4, 5, 6, 7};
        std::swap(order[1 + random.below(7)], order[1 + random.below(7)]);
        const auto actorsWith = [&](bool areAttached) {
            return timesOver(8, [&](int i) {
                const auto place = std::ranges::find(order, i);
                return fmt::format(
                    R"(<actor id="a{0}"><key time="0" position="{0} 0 0" euler="0 0 0"/><key time="4" position="0 {0} 1" euler="{0}0 50 0"/>{1}</actor>)",
                    i, i > 0 && areAttached ? fmt::format(R"(<attach to="a{}" start="2"/>)", place[-1]) : "");
            });
        };
        const Stage stage = stageOf(actorsWith(true));
        const Stage loose = stageOf(actorsWith(false));
        for (const StageActor& actor : stage.actors) {
            REQUIRE(glm::distance(placeOf(stage, actor.id, 2), placeOf(loose, actor.id, 2)) < 1e-9);
        }
    }
    const Stage circle = stageOf(timesOver(
        6, [](int i) { return fmt::format(R"(<actor id="a{}"><attach to="a{}"/></actor>)", i, (i + 5) % 6); }));
    CHECK(std::ranges::count(circle.diagnostics, "circular-attach", &Diagnostic::code) == 1);
}

TEST_CASE("Nobody sits on a chair that he still carries", "[stage][long]") {
    const auto stageWith = [](const std::string& end) {
        return stageOf(R"(<actor id="chair" model="chair" position="4 0 0"><attach to="a" start="0.1" )" + end +
                       R"(/></actor>
            <actor id="a" model="man"><path><AP p0="0 0 0" hold="1"/><sit target="chair" hold="3"/></path></actor>)");
    };
    const Stage carried = stageWith("");
    CHECK(contains(problemsOf(carried), "carrying itself once it is sat on"));
    CHECK(evaluate(carried, carried.duration).actors[0].world.position == Vec3(4, 0, 0));
    CHECK(problemsOf(stageWith(R"(end="0.5")")).empty());
}

TEST_CASE("A path's bounds hold every place on it", "[stage][long]") {
    Random random(4);
    for (int number = 0; number < 10; ++number) {
        const Stage stage = stageOf(randomRoamer(random, number, ""));
        const Trajectory& path = *stage.actors[0].path->trajectory;
        for (int i = 0; i < 100; ++i) {
            const double start = random.between(-2, 3 * path.end());
            const double length = i % 10 == 0 ? 40 : 0.4;
            const Bounds bounds = boundsOfPath(path, {start, start + length});
            const Vec3 place = path.stateAt(start + random.between(0, length)).position;
            REQUIRE(bounds.grownBy(1e-9).meets({place, place}));
            REQUIRE((length > 1 || bounds.radius() < 1));
        }
    }
}

TEST_CASE("Skipping those who are far apart finds the same collisions as playing them all", "[stage][long]") {
    std::size_t found = 0;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const auto stageWith = [&](const std::string& inside) {
            Random random(seed);
            return stageOf(parseScene(
                R"(<scene duration="40"><actor id="shelf" model="shelf" position="1 0 1"/><actor id="crate" model="box" position="-2 0.5 0"/>)" +
                timesOver(5,
                          [&](int i) {
                              return replaceAll(randomRoamer(random, i, inside), "<path", R"(<path route="direct")");
                          }) +
                "</scene>"));
        };
        // A key that changes nothing stops an actor from being skipped.
        const Stage quick = stageWith("");
        const Stage slow = stageWith(R"(<key time="0" euler="0 0 0"/>)");
        REQUIRE(keepsToPath(quick.actors.back()));
        REQUIRE_FALSE(keepsToPath(slow.actors.back()));
        const auto touch = [](const ActorContact& each) {
            return std::tuple(each.first, each.second, each.contact.time);
        };
        const std::vector<ActorContact> contacts = findContacts(quick);
        CHECK(std::ranges::equal(contacts, findContacts(slow), {}, touch, touch));
        const auto entry = [](const SetContact& each) { return std::tuple(each.actor, each.piece, each.time); };
        const std::vector<SetContact> entries = findSetContacts(quick, ignoreProgress);
        CHECK(std::ranges::equal(entries, findSetContacts(slow, ignoreProgress), {}, entry, entry));
        found += std::min(contacts.size(), entries.size());
    }
    CHECK(found > 4);
}

TEST_CASE("A walk that is rehearsed a block at a time is the one that is rehearsed whole", "[stage][long]") {
    const std::string flights =
        R"(<stairs id="s" steps="4"/><floor points="-1 0.7 1.12; 1 0.7 1.12; 1 0.7 3; -1 0.7 3"/>
        <actor id="w0" model="child"><path>)" +
        timesOver(12, [](int /*lap*/) { return R"(<AP p0="0 0 -2"/><AP p0="0 0.7 2.2"/>)"; }) + "</path></actor>";
    for (const std::string& body : {pacers(1, 100), flights}) {
        const Stage inBlocks = stageOf(body);
        const Stage whole = stageOf(body);
        REQUIRE(problemsOf(whole).empty());
        REQUIRE(whole.duration > 50);
        const std::size_t actor = actorNamed(whole, "w0");
        walkerOf(whole.actors[actor])->rehearseWhole();
        for (int step = 0; step < 13 * whole.duration; ++step) {
            REQUIRE(walkerOf(inBlocks.actors[actor])->poseAt(step / 13.0) ==
                    walkerOf(whole.actors[actor])->poseAt(step / 13.0));
        }
    }
}

TEST_CASE("Turning a bone leaves the matrices that posing afresh gives", "[stage][long]") {
    const Stage stage = stageOf(R"(<actor id="a" model="woman"/>)");
    const Skeleton& skeleton = stage.actors[0].skeleton();
    Posture posture(skeleton, skeleton.restPose());
    Random random(7);
    for (int turn = 0; turn < 300; ++turn) {
        posture.turn(random.below(skeleton.size()), random.rotation());
        REQUIRE(posture.matrices() == skeleton.modelMatrices(posture.pose()));
    }
}

TEST_CASE("Checking walkers plans nobody's steps", "[stage][long]") {
    const Scene scene = sceneOf(pacers(3, 40));
    const Stage stage = stageOf(scene);
    CHECK(warningsOf(scene, stage).empty());
    placeOf(stage, "w1:head", 5);
    CHECK_FALSE(walkerOf(stage.actors[0])->isPlanned());
    CHECK(walkerOf(stage.actors[1])->isPlanned());
}

TEST_CASE("A prop that jumps by a step key collides only where it lands", "[stage][long]") {
    const auto contactsAt = [](double z) {
        return findContacts(stageOf(fmt::format(R"(<actor id="ada" model="mannequin" position="0 0 {}"/>
            <actor id="crate" model="box"><key time="0" position="0 0.5 -5" ease="step"/><key time="1.01" position="0 0.5 5"/></actor>)",
                                                z)));
    };
    CHECK(contactsAt(0).empty());
    REQUIRE(contactsAt(5.2).size() == 1);
    CHECK(contactsAt(5.2)[0].contact.time == Approx(1.01).margin(2e-5));
}

TEST_CASE("A line that is only timed has the phones and the length that Flite gives its sound", "[stage][long]") {
    const std::string speech =
        timesOver(9, [](int i) { return fmt::format("We walked for {} miles, in rain.", 3 * i); });
    for (const auto& [text, voice] : {std::pair("Where were you?", Voice{}),
                                      std::pair("Out. Does it matter?", Voice{Voice::Speaker::Slt, 0.9, 1.2, 1.6}),
                                      std::pair("Zxq: 1,204 dollars!", Voice{Voice::Speaker::Awb, 1.1, 0.8, 0.7}),
                                      std::pair(speech.c_str(), Voice{})}) {
        const std::string words = Wording::of(text).ascii;
        const Speech timed = synthesize(words, voice);
        const Speech voiced = synthesize(words, voice, Voicing::AtOnce);
        const auto timing = [](const Phone& phone) { return std::tuple(phone.viseme, phone.start, phone.end); };
        CHECK(std::ranges::equal(timed.phones, voiced.phones, {}, timing, timing));
        CHECK(timed.length == voiced.length);
    }
}

TEST_CASE("A voice is made only for the lines that are mixed", "[stage][long]") {
    Stage stage = stageOf(longTalk(6));
    int made = 0;
    for (Sound& sound : stage.sounds) {
        auto counted = std::make_shared<SoundFile>(*sound.file);
        REQUIRE(counted->samples.empty());
        counted->speak = madeOnce([&made, file = sound.file] { return ++made, file->heard(); });
        sound.file = counted;
    }
    for (int pass = 0; pass < 2; ++pass) {
        CHECK(std::ranges::max(mixSounds(stage.sounds, stage.sounds[3].start + 0.1, mixRate / 2)) > 2000);
    }
    CHECK(made == 1);
    CHECK(stage.sounds[3].file->heard().size() == stage.sounds[3].file->spokenCount);
}

TEST_CASE("Keys that are nearly in order are sorted as any others are", "[stage][long]") {
    Random random(8);
    for (int moved = 0; moved < 30; ++moved) {
        std::vector<VectorKey> keys;
        keys.reserve(60);
        for (int i = 0; i < 60; ++i) {
            keys.push_back({std::floor(i / 2.0), Vec3(i)});
        }
        for (int i = 0; i < moved; ++i) {
            keys[random.below(keys.size())].time = std::floor(random.between(-1, 32));
        }
        const VectorTrack track(keys);
        std::ranges::stable_sort(keys, {}, &VectorKey::time);
        REQUIRE(std::ranges::equal(track.keys(), keys, {}, &VectorKey::value, &VectorKey::value));
    }
}

TEST_CASE("An edit to one key among thousands reads only its neighbours again", "[stage][long]") {
    const std::string keys = timesOver(5000, [](int i) {
        return fmt::format(R"(<key time="{}{}" position="{} 0 0" euler="0 {} 0" ease="smooth"/>{})",
                           i % 1000 == 500 ? "go+" : "", i, i % 7, i % 90, i == 2000 ? "<!-- half way -->" : "");
    });
    Scene scene = sceneOf(R"(<cue id="go" time="0.5"/><actor id="a" model="box">)" + keys + "</actor>");
    ModelLibrary library({});
    StageCache cache(library);
    compile(scene, cache);
    const std::size_t runs = timesComputed(cache, "readRun");
    Random random(5);
    for (int edit = 0; edit < 6; ++edit) {
        const Uid key = random.pick(scene.withId(kinds::actor, "a")->all(kinds::key))->uid;
        scene = edit % 3 == 0 ? scene.remove({key}) : scene.update(key, [&](Element& moved) {
            moved.setText("time", edit % 3 == 1 ? "77.25" : "soon!");
        });
        const Stage stage = compile(scene, cache);
        CHECK(timesComputed(cache, "readRun") + timesComputed(cache, "validateRun") <= 2);
        const Stage fresh = stageOf(scene);
        CHECK(stage.times == fresh.times);
        CHECK(problemsOf(stage) == problemsOf(fresh));
        CHECK(std::ranges::count(stage.diagnostics, "bad-value", &Diagnostic::code) == (edit + 1) / 3);
        CHECK(isSame(evaluate(stage, 77.4), evaluate(fresh, 77.4)));
    }
    CHECK(runs > 10);
    scene = scene.update(scene.withId(kinds::cue, "go")->uid, [](Element& cue) { cue.setText("time", "0.25"); });
    CHECK(placeOf(compile(scene, cache), "a", 1500.25).x == 1500 % 7);
}

} // namespace hitmark::test
