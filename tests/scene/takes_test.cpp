#include "scene/takes.h"

#include "edit/time_edits.h"
#include "io/scene/collect.h"
#include "scene/counterparts.h"
#include "scene/references.h"
#include "stage/features/cue/schema.h"
#include "stage/features/path/schema.h"
#include "support/staging.h"

namespace hitmark::test {

namespace {

const std::string twoTakes = R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- of the file -->

<scene version="1" fps="24" studio:job="7">
  <!-- of the
       body -->
  <actor id="ada" model="box"/> <!-- trailing -->

  <cue id="bang" time="2"/>

  <takes>
    <!-- of the list -->
    <kept name="&lt;old&gt; &amp; &quot;é&quot;" studio:by="me">
      <!-- of the entry -->
      <scene fps="25" name="its own">
        <cue id="bang" time="5"/>

        <note to="self">Too slow</note>
        <actor id="ada" model="sphere" position="1 2">
          <key time="bang" scale="2"/>
        </actor>
      </scene>
    </kept>

    <current name="New"/>
  </takes>
</scene>
)";

std::string takesTextOf(const Scene& scene) {
    const std::string text = writeScene(scene);
    return text.substr(text.find("<takes>"));
}

std::string bodyTextOf(const ElementPtr& root) {
    return writeScene(sceneAroundRoot(root));
}

} // namespace

TEST_CASE("A kept take is saved as it was, and is no part of the live scene", "[scene][takes]") {
    const Scene scene = parseScene(twoTakes);
    CHECK(writeScene(scene) == twoTakes);
    const Stage stage = stageOf(scene);
    CHECK(problemsOf(stage).empty());
    CHECK(stage.cues == std::map<std::string, double>{{"bang", 2}});
    CHECK(scene.all(kinds::actor).size() == 1);

    const Scene wiped = scene.updateWhere(anyElement, [](Element& element) { element.attributes.clear(); });
    const Scene later = insertTime({scene, std::make_shared<const Stage>(stage)}, 1, 3);
    CHECK(stageOf(later).cues.at("bang") == 5);
    CHECK(takesTextOf(wiped) == takesTextOf(scene));
    CHECK(takesTextOf(later) == takesTextOf(scene));
}

TEST_CASE("Switching there and back gives the same bytes, even through a file", "[scene][takes]") {
    const Scene old = openedAtTake(parseScene(twoTakes), "<old> & \"é\"");
    const Stage stage = stageOf(old);
    CHECK(stage.fps == 25);
    CHECK(stage.cues.at("bang") == 5);
    CHECK(contains(problemsOf(stage), "19: error: position"));
    CHECK(writeScene(openedAtTake(old, "New")) == twoTakes);
    CHECK(writeScene(openedAtTake(parseScene(writeScene(old)), "New")) == twoTakes);
}

TEST_CASE("A scene that is back to its one first take has no trace of takes", "[scene][takes]") {
    const Scene plain = sceneOf(R"(<actor id="a"/>)");
    REQUIRE(takesOf(plain).size() == 1);
    CHECK(openedAtTake(plain, "Take 1").isSameAs(plain));
    CHECK_FALSE(removeTake(plain, 0));
    const Scene second = openTake(keepTake(plain, freeTakeName(plain)).value(), 1).value();
    CHECK(takesOf(second)[1].name == "Take 2");
    CHECK(writeScene(removeTake(second, 1).value()) == writeScene(plain));
    CHECK(contains(writeScene(removeTake(second, 0).value()), R"(<current name="Take 2"/>)"));
}

TEST_CASE("Random changes of takes agree with a plain list of scenes", "[scene][takes]") {
    Random random(20);
    Scene scene;
    std::vector<std::pair<std::string, std::string>> list{{"Take 1", writeScene(scene)}};
    std::size_t current = 0;
    for (int step = 0; step < 400; ++step) {
        const std::size_t take = random.below(list.size());
        const std::string name = fmt::format("<{}> &", step);
        switch (random.below(6)) {
        case 0:
            scene = keepTake(scene, name).value();
            list.emplace_back(name, list[current].second);
            break;
        case 1:
            scene = withUidsOf(openTake(scene, take).value(), scene);
            current = take;
            break;
        case 2:
            scene = renameTake(scene, take, name).value();
            list[take].first = name;
            break;
        case 3:
            if (list.size() > 1) {
                scene = removeTake(scene, take).value();
                list.erase(list.begin() + static_cast<std::ptrdiff_t>(take));
                current -= current >= take && current > 0 ? 1 : 0;
            }
            break;
        case 4: scene = parseScene(writeScene(scene)); break;
        default:
            scene = scene.add(Element::make(kinds::cue).set(prop::id, fmt::format("c{}", step)));
            list[current].second = writeScene(withoutTakes(scene));
        }
        std::vector<std::pair<std::string, std::string>> found;
        for (const SceneTake& each : takesOf(scene)) {
            found.emplace_back(each.name, bodyTextOf(each.root));
        }
        REQUIRE(found == list);
        REQUIRE(currentTakeOf(scene) == current);
    }
}

TEST_CASE("Bad takes are errors with lines, and are kept", "[scene][takes]") {
    const Scene scene = sceneOf(R"(<takes><current name="a"/>
        <kept name="a"><scene/></kept>
        <kept><scene/></kept>
        <kept name=" "><scene/></kept>
        <kept name="empty"/>
        <kept name="deep"><scene>
        <takes><current name="x"/></takes></scene></kept>
        <current name="again"/>
        <kpet name="slip"/></takes>
        <takes/>)");
    const std::string problems = problemsOf(stageOf(scene));
    INFO(problems);
    for (const char* expected :
         {"2: error: the name 'a' is already used by the take on line 1", "3: error: <kept> needs 'name'",
          "4: error: this take's name is empty", "5: error: the kept take 'empty' must hold one <scene>",
          "7: error: the kept take 'deep' has <takes> of its own", "8: error: <takes> can have only one <current>",
          "did you mean 'kept'?", "10: error: <scene> can have only one <takes>"}) {
        CHECK(contains(problems, expected));
    }
    CHECK_THROWS_AS(openedAtTake(scene, "empty"), FileError);
    CHECK_THROWS_AS(openedAtTake(scene, "deep"), FileError);
    CHECK(takesOf(parseScene(writeScene(scene))).size() == 7);
    CHECK(contains(problemsOf(stageOf("<takes><kept name='a'><scene/></kept></takes>")), "needs a <current"));
    CHECK_THROWS_AS(sceneOf("<takes><current name='a'/><kept name='b'><scene version='2'/></kept></takes>"), FileError);
}

TEST_CASE("A file that is cut off inside a kept take still gives its takes", "[scene][takes]") {
    const Scene saved = must(salvageScene(twoTakes.substr(0, twoTakes.find("<key"))));
    CHECK(saved.all(kinds::actor).size() == 1);
    CHECK(stageOf(openTake(saved, 0).value()).cues.at("bang") == 5);
}

TEST_CASE("Moving and collecting a scene keep the files of its kept takes", "[scene][takes]") {
    const TempFolder folder;
    folder.write("prop.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const Scene scene = sceneOf(R"(<takes><current name="bare"/><kept name="dressed">
        <scene><model id="m" file="prop.obj"/><actor id="a" model="m"/></scene></kept></takes>)");
    CHECK(contains(writeScene(rebasePaths(scene, folder.path(), folder / "sub")), R"(file="../prop.obj")"));
    collectScene(scene, folder.path(), folder / "out/s.xml");
    std::filesystem::remove(folder / "prop.obj");
    const Stage stage = stageOf(openedAtTake(loadScene(folder / "out/s.xml"), "dressed"), folder / "out");
    REQUIRE(problemsOf(stage).empty());
    CHECK(stage.actors.at(0).model->triangleCount() == 1);
}

TEST_CASE("No take is kept that would make the file too large to open", "[scene][takes]") {
    // The children are one shared element, so this costs little.
    Element path = Element::make(kinds::path);
    path.children.assign(700'000, Element::make(kinds::mark).share());
    CHECK(contains(reasonOf(keepTake(Scene().add(Element::make(kinds::actor).add(path)), "b")), "1,200,000 tags"));
}

TEST_CASE("Counterparts go by id, and then by order", "[scene][takes]") {
    const Scene other = sceneOf(R"(<actor id="a"><path><AP/><AP id="x"/><AP/></path></actor><cue id="b"/>)");
    const Scene scene =
        withUidsOf(sceneOf(R"(<actor id="b"/><actor id="a"><path><AP id="x"/><AP/><AP/><AP/></path></actor>)"), other);
    const auto marksOf = [](const Scene& of) { return of.withId(kinds::actor, "a")->first(kinds::path)->children; };
    CHECK(marksOf(scene)[0]->uid == marksOf(other)[1]->uid);
    CHECK(marksOf(scene)[1]->uid == marksOf(other)[0]->uid);
    CHECK(marksOf(scene)[2]->uid == marksOf(other)[2]->uid);
    CHECK_FALSE(other.find(marksOf(scene)[3]->uid));
    CHECK_FALSE(other.find(scene.withId(kinds::actor, "b")->uid));
}

} // namespace hitmark::test
