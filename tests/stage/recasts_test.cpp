// HITMARK_TRIALS is the number of recasts. With it, this prints each shot that fails, each warning, and the worst
// figures.

#include "stage/features/camera/schema.h"
#include "stage/features/frame/frame.h"
#include "stage/review/review.h"
#include "support/body_measures.h"
#include "support/recasts.h"

namespace hitmark::test {

TEST_CASE("The apartment has no warning, and nor has it after a director's notes", "[stage][recasts]") {
    ModelLibrary library({});
    StageCache cache(library);
    Scene scene = apartmentScene();
    const std::vector<std::array<const char*, 3>> notes{
        {"dining", "name", "As written"},
        {"dining", "position", "-0.9 0 0.9"},
        {"dining", "euler", "0 35 0"},
        {"front", "position", "-3 0 0.2"},
        {"line2", "text", "Walking. I lost track of the time, that is all."},
        {"jon", "height", "1.95"},
        {"mara", "height", "1.52"},
        {"mara", "model", "child"},
        {"mara", "height", "1.25"}};
    for (const auto& [id, attribute, text] : notes) {
        scene = withAttribute(scene, id, attribute, text);
        INFO(id << " " << attribute);
        CHECK_THAT(warningsOf(scene, compile(scene, cache)), Catch::Matchers::Equals(""));
    }
}

TEST_CASE("After a recast, every shot has its subject's eyes clear and high, and turns gently", "[stage][recasts]") {
    const char* trials = std::getenv("HITMARK_TRIALS");
    const int recasts = trials ? std::stoi(trials) : 3;
    ModelLibrary library({});
    StageCache cache(library);
    std::map<std::string, double> figures{{"shots", 0}, {"failed", 0}, {"failed with no warning", 0}};
    const auto noteWorst = [&](const std::string& name, double value) {
        figures[name] = std::max(figures[name], value);
    };
    for (int seed = 0; seed < recasts; ++seed) {
        const Scene scene = recastApartment(static_cast<std::uint64_t>(seed));
        const Stage stage = compile(scene, cache);
        const Diagnostics warnings = review(scene, stage);
        figures["scenes with a warning"] += warnings.empty() && stage.diagnostics.empty() ? 0 : 1;
        if (trials && !(warnings.empty() && stage.diagnostics.empty())) {
            WARN("recast " << seed << " warns: " << warningsOf(scene, stage));
        }
        const std::vector<Cut> cuts = cutsOf(stage, 0, stage.lastFrame());
        REQUIRE(cuts.size() == stage.shots.size());
        for (std::size_t i = 0; i < cuts.size(); ++i) {
            const FramedCast& cast = required(framedCastOf(stage.actors[must(cuts[i].camera)]));
            const std::size_t lead = cast.subjectAt(stage.shots[i].start);
            const ShotMeasure shot = measureShot(stage, cuts[i], lead);
            ++figures["shots"];
            noteWorst("lowest eyes", shot.lowestEyes);
            noteWorst("fastest aim", shot.fastestAim);
            noteWorst("longest hidden", shot.hiddenSeconds);
            if (!shot.isGood()) {
                WARN("recast " << seed << ", " << cuts[i].name << ":" << shot.blockers);
                ++figures["failed"];
                figures["failed with no warning"] +=
                    std::ranges::count(warnings, stage.shots[i].element, &Diagnostic::element) == 0 ? 1 : 0;
            }
        }
    }
    for (const auto& [name, figure] : figures) {
        reportFigure(name, figure);
    }
    CHECK(figures["failed"] <= figures["shots"] / 100);
    CHECK(figures["scenes with a warning"] <= recasts / 10.0);
}

TEST_CASE("A master keeps its people apart, and a tracking shot shows a take, whoever plays it at whatever table",
          "[stage][recasts]") {
    const Scene written = parseScene(readFile(dataFile("late_return.xml")));
    ModelLibrary library({});
    StageCache cache(library);
    for (const auto& [model, turn] : std::vector<std::array<const char*, 2>>{
             {"child", "0 0 0"}, {"child", "0 35 0"}, {"woman", "0 0 0"}, {"woman", "0 35 0"}}) {
        INFO(model << " " << turn);
        const Scene scene = withAttribute(withAttribute(written, "mara", "model", model), "table", "euler", turn);
        const Stage stage = compile(scene, cache);
        CHECK_THAT(warningsOf(scene, stage), Catch::Matchers::Equals(""));
        const std::size_t mara = actorNamed(stage, "mara");
        const std::size_t jon = actorNamed(stage, "jon");

        const Frame talk = evaluate(stage, stage.shots[1].start);
        const Camera master = cameraOf(stage, actorNamed(stage, "master"), talk.time, {stage.aspect, 1});
        const Vec2 apart =
            must(master.project(eyesOf(stage, talk, mara))) - must(master.project(eyesOf(stage, talk, jon)));
        CHECK(std::abs(apart.x) > 0.12);

        const Frame take = evaluate(stage, stage.shots[4].start + 0.3);
        const Camera tracker = cameraOf(stage, actorNamed(stage, "mara_full"), take.time, {stage.aspect, 1});
        const Vec3 toCamera = horizontal(tracker.pose.position - eyesOf(stage, take, mara));
        CHECK(glm::degrees(angleBetween(take.actors[mara].world.rotation * unitZ, toCamera)) < 60);
        const Vec2 head = must(tracker.project(eyesOf(stage, take, jon) + 0.1 * unitY));
        CHECK(head.y > 0);
        CHECK(std::abs(head.x - must(tracker.project(eyesOf(stage, take, mara))).x) > 0.12);

        // At the top of the stairs it looks up at her, and not at her back.
        const Frame top = evaluate(stage, stage.shots[5].start);
        const Vec3 toLens = top.actors[actorNamed(stage, "mara_full")].world.position - eyesOf(stage, top, mara);
        CHECK(toLens.y < -0.3);
        CHECK(glm::degrees(angleBetween(top.actors[mara].world.rotation * unitZ, horizontal(toLens))) < 115);
    }
}

TEST_CASE("A master takes the side that she faces before he has turned, and a medium shot shows what she takes",
          "[stage][recasts]") {
    const Scene written = parseScene(readFile(dataFile("beside_her.xml")));
    ModelLibrary library({});
    StageCache cache(library);
    for (const auto& [model, turn] : std::vector<std::array<const char*, 2>>{
             {"woman", "0 -35 0"}, {"woman", "0 0 0"}, {"child", "0 -35 0"}, {"child", "0 -55 0"}}) {
        INFO(model << " " << turn);
        const Scene scene = withAttribute(withAttribute(written, "mara", "model", model), "table", "euler", turn);
        const Stage stage = compile(scene, cache);
        const std::size_t mara = actorNamed(stage, "mara");
        const auto turnFromFront = [&](const Frame& frame, const char* camera) {
            const Vec3 toCamera = frame.actors[actorNamed(stage, camera)].world.position - eyesOf(stage, frame, mara);
            return glm::degrees(angleBetween(frame.actors[mara].world.rotation * unitZ, horizontal(toCamera)));
        };
        // A profile will do, but not her back.
        CHECK(turnFromFront(evaluate(stage, 0), "master") < 110);

        const Frame take = evaluate(stage, timeOf(stage, "mara.take.beat"));
        CHECK(turnFromFront(take, "mara_medium") < 60);
        const Camera tracker = cameraOf(stage, actorNamed(stage, "mara_medium"), take.time, {stage.aspect, 1});
        CHECK(must(tracker.project(take.actors[actorNamed(stage, "mug")].world.position)).y < 0.92);
    }
}

TEST_CASE("After an exit the master is set up afresh on the one who stays, whatever the notes", "[stage][recasts]") {
    ModelLibrary library({});
    StageCache cache(library);
    Scene scene = parseScene(readFile(dataFile("late_return.xml")));
    for (const auto& [id, attribute, text] : std::vector<std::array<const char*, 3>>{{"mara", "model", "woman"},
                                                                                     {"table", "euler", "0 -40 0"},
                                                                                     {"mara", "model", "child"},
                                                                                     {"line2", "text", "Out."}}) {
        INFO(id << " " << attribute);
        scene = withAttribute(scene, id, attribute, text);
        const Stage stage = compile(scene, cache);
        const auto masterAt = [&](long frame) {
            return cameraOf(stage, actorNamed(stage, "master"), static_cast<double>(frame) / stage.fps,
                            {stage.aspect, 1});
        };
        const std::vector<Cut> cuts = cutsOf(stage, 0, stage.lastFrame());
        for (const Cut& cut : {cuts.front(), cuts.back()}) {
            CHECK(glm::distance(masterAt(cut.first).pose.position, masterAt(cut.last).pose.position) < 1e-9);
        }
        const Cut& last = cuts.back();
        CHECK(measureShot(stage, last, actorNamed(stage, "jon")).isGood());
        const Vec2 her = masterAt(last.last)
                             .project(eyesOf(stage, evaluate(stage, stage.duration), actorNamed(stage, "mara")))
                             .value_or(Vec2(-1));
        CHECK((her.x < 0 || her.x > stage.aspect));

        // The opening has room for his entrance, and does not pan to the door before it moves.
        CHECK(glm::degrees(angleBetween(masterAt(0).pose.rotation, masterAt(48).pose.rotation)) < 1.5);
    }
}

TEST_CASE("A master that is set up again for an exit keeps its side, so that the coverage between can too",
          "[stage][recasts]") {
    const Scene scene = parseScene(readFile(dataFile("covered_exit.xml")));
    const Stage stage = stageOf(scene);
    for (const Shot& shot : stage.shots) {
        INFO(shot.name);
        const Frame frame = evaluate(stage, std::max(shot.start, timeOf(stage, "line1")));
        const Vec3 jon = eyesOf(stage, frame, actorNamed(stage, "jon"));
        const Vec3 toMara = eyesOf(stage, frame, actorNamed(stage, "mara")) - jon;
        CHECK(glm::cross(toMara, frame.actors[shot.camera].world.position - jon).y < 0);
    }
}

TEST_CASE("A tracking shot of one who stands and watches is off their eye line", "[stage][recasts]") {
    const Stage stage = stageOf(parseScene(readFile(dataFile("watched_exit.xml"))));
    const Shot& last = stage.shots.back();
    const Frame frame = evaluate(stage, last.start + 0.5);
    const Vec3 jon = eyesOf(stage, frame, actorNamed(stage, "jon"));
    const Vec3 toMara = horizontal(eyesOf(stage, frame, actorNamed(stage, "mara")) - jon);
    const double aside = glm::degrees(angleBetween(toMara, horizontal(frame.actors[last.camera].world.position - jon)));
    CHECK(aside > 10);
    CHECK(aside < 60);
}

TEST_CASE("A master with a written angle hands over from where it stands", "[stage][recasts]") {
    const Scene written = parseScene(readFile(dataFile("late_return.xml")));
    const Stage stage = stageOf(written.update(required(written.withId(kinds::camera, "master")).children.front()->uid,
                                               [](Element& frame) { frame.setText("angle", "30"); }));
    const std::size_t master = actorNamed(stage, "master");
    CHECK(Evaluator(stage, 0).worldOf(master).position == Evaluator(stage, stage.duration).worldOf(master).position);
    CHECK(measureShot(stage, cutsOf(stage, 0, stage.lastFrame()).back(), actorNamed(stage, "jon")).lowestEyes < 0.5);
}

} // namespace hitmark::test
