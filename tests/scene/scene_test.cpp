#include "scene/references.h"
#include "stage/features/actor/schema.h"
#include "stage/features/registry.h"
#include "support/recasts.h"
#include "support/staging.h"

namespace hitmark::test {

TEST_CASE("Every form of time is read, and written back", "[scene]") {
    for (const char* text :
         {"2.5", "60f", "-1", "jav.table", "jav.table.leave", "bang", "jav.table+0.5", "bang-12f", "e+0.001"}) {
        CHECK(parseTime(text)->text() == text);
    }
    CHECK(parseTime(" jav.table + 1e-1 - 12f ")->offset(24) == Approx(-0.4));
    CHECK(parseTime("jav.leave")->mark == "leave");
    for (const char* text : {"", "1.5abc", "a..b", "a.b.c", "a+", "a 3", "nan+inf", "2..5"}) {
        INFO(text);
        CHECK_FALSE(parseTime(text));
    }
}

TEST_CASE("Going straight to an element gives what going through the whole scene does", "[scene]") {
    const Scene scene = apartmentScene();
    const auto rename = [](Element& element) { element.setText("name", "changed"); };
    scene.visit([&](const Element& element, const Element& top) {
        const Scene direct = scene.update(element.uid, rename);
        CHECK(writeScene(direct) ==
              writeScene(scene.updateWhere([&](const Element& each) { return &each == &element; }, rename)));
        CHECK(direct.update(element.uid, rename).isSameAs(direct));

        std::vector<const Element*> visited;
        scene.visit(UidSet{element.uid},
                    [&](const Element& one, const Element& itsTop) { visited.insert(visited.end(), {&one, &itsTop}); });
        CHECK(visited == std::vector{&element, &top});
    });
    CHECK(scene.update(Element::make(kinds::actor).uid, rename).isSameAs(scene));
}

TEST_CASE("The schema's defaults are valid, and each kind has a label", "[scene]") {
    for (const Kind kind : allKinds()) {
        const ElementInfo& element = *kind;
        CHECK(!element.label.empty());
        for (const PropertyInfo* property : element.properties()) {
            CHECK((property->fallback.empty() || problemWith(*property, property->fallback).empty()));
        }
    }
}

TEST_CASE("An edit shares what it does not touch, and one that changes nothing is no edit", "[scene]") {
    const Scene scene = sceneOf(R"(<actor id="a" scale="2"/><actor id="b"/>)");
    const Uid first = scene.root().children[0]->uid;
    const Scene edited = scene.update(first, [](Element& actor) { actor.set(prop::position, unitX); });
    CHECK(edited.root().children[1] == scene.root().children[1]);
    CHECK_FALSE(scene.find(first)->has(prop::position));
    CHECK(contains(writeScene(edited), R"(<actor id="a" position="1 0 0" scale="2"/>)"));
    CHECK(edited.update(first, [](Element& actor) { actor.set(prop::position, unitX); }).isSameAs(edited));
    CHECK(edited.remove({first}).find(first) == nullptr);
}

TEST_CASE("One run reports every fault, each with its line", "[scene]") {
    const std::string problems = problemsOf(stageOf(R"(<actor id="a" position="1 2" colour="#ff0000">
        <path><AP p0="0 0 nan"/>
        <AP p0="1 0 0" speed="-1"/>
        <AP p0="2 0 0" speed="1,5"/>
        <AP/></path><kye/></actor>
        <cue id="a" time="1"/>
        <actor id="9lives" model="manequin"/><key time="1"/>)"));
    for (const char* expected :
         {"scene:1: error: position=\"1 2\" on <actor>: it needs 3 numbers, but has 2",
          "scene:1: warning: <actor> has no attribute 'colour', so it is kept but ignored; did you mean 'color'?",
          "scene:2: error: p0=\"0 0 nan\" on <AP>: 'nan' is not a number",
          "scene:3: error: speed=\"-1\" on <AP>: it cannot be negative",
          "scene:4: error: speed=\"1,5\" on <AP>: '1,5' seems to have a decimal comma",
          "scene:5: error: <AP> needs 'p0'", "did you mean 'key'?", "it belongs in <actor>",
          "scene:6: error: the id 'a' is already used by the <actor> on line 1", "scene:7: error: id=\"9lives\"",
          "there is no model 'manequin'; did you mean 'mannequin'?"}) {
        INFO(problems << expected);
        CHECK(contains(problems, expected));
    }
}

TEST_CASE("A thing written inside another is found, named and compiled as the scene's own", "[scene]") {
    static constexpr ElementInfo shelf{
        .tag = "shelf", .label = "Shelf", .parents = {&kinds::scene}, .children = {&kinds::actor}, .holdsThings = true};
    const Element book = Element::make(kinds::actor).set(prop::id, "book").set(prop::position, unitX);
    const Scene scene =
        sceneOf(R"(<actor id="reader"><look target="book"/></actor>)").add(Element::make(shelf).add(book));
    CHECK(required(scene.withId(kinds::actor, "book")).uid == book.uid);
    CHECK(required(scene.thingAround(book.uid)).uid == book.uid);
    CHECK(freeId(scene.root(), "book") == "book2");

    const Stage stage = stageOf(scene);
    CHECK(problemsOf(stage).empty());
    CHECK(glm::distance(frameAt(stage, "reader", 0).rotation * unitZ, unitX) < 1e-12);
    CHECK(contains(problemsOf(stageOf(scene.add(Element::make(kinds::actor).set(prop::id, "book")))), "already used"));
}

} // namespace hitmark::test
