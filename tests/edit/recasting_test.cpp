#include "edit/casting_edits.h"
#include "edit/element_edits.h"
#include "stage/features/actor/schema.h"
#include "support/staging.h"

namespace hitmark::test {

namespace {

Scene recastAs(const Scene& scene, const std::string& model) {
    return recast(scene, scene.all(kinds::actor).front()->uid, model);
}

Vec3 paintOf(const Stage& stage, const std::string& material) {
    const std::vector<Material>& materials = stage.actors.front().model->materials;
    const auto found = std::ranges::find(materials, material, &Material::name);
    REQUIRE(found != materials.end());
    return found->color;
}

std::string writtenOn(const Scene& scene, std::string_view attribute) {
    const auto text = scene.all(kinds::actor).front()->text(attribute);
    return text ? std::string(*text) : "";
}

} // namespace

TEST_CASE("A recast person keeps their skin, hair and clothes", "[edit][recasting]") {
    const std::string from = GENERATE("man", "woman", "child");
    const std::string to = GENERATE("man", "woman", "child");
    const std::string own = GENERATE("", R"(skin="#7a4b31" hair="bun")");
    const Scene before = sceneOf(fmt::format(R"(<actor id="a" model="{}" {}/>)", from, own));
    const Scene after = recastAs(before, to);
    CHECK(writtenOn(after, "model") == to);
    const Stage was = stageOf(before);
    const Stage now = stageOf(after);
    CHECK(problemsOf(now).empty());
    for (const char* material : {"skin", "hair", "legs"}) {
        CHECK(glm::distance(paintOf(was, material), paintOf(now, material)) < 1e-6);
    }
    const Vec3 top = after.all(kinds::actor).front()->get(prop::color).value_or(paintOf(now, "top"));
    CHECK(glm::distance(paintOf(was, "top"), top) < 1e-6);
    for (const char* attribute : {"model", "color", "skin", "hair", "hair-color", "legs-color", "height"}) {
        CHECK(writtenOn(recastAs(after, from), attribute) == writtenOn(before, attribute));
    }
}

TEST_CASE("A tall woman becomes a tall girl, and other models are only swapped", "[edit][recasting]") {
    const Scene woman = sceneOf(R"(<actor id="a" model="woman" height="1.8"/>)");
    CHECK(writtenOn(recastAs(woman, "child"), "hair") == "bob");
    CHECK(writtenOn(recastAs(woman, "child"), "height") == "1.3");
    CHECK(writtenOn(recastAs(woman, "man"), "height") == "1.8");
    CHECK(writtenOn(recastAs(woman, "mannequin"), "skin").empty());
}

TEST_CASE("A chair that is pushed too far in is named, and its fix pulls it out", "[edit][review][seats]") {
    const std::string sitter =
        GENERATE(R"(model="man")", R"(model="child")", R"(model="man" height="1.95" build="0.9")");
    const std::string chair =
        GENERATE(R"(parent="table" position="0.03 0 0.52" euler="0 180 0")", R"(position="0.52 0 0" euler="0 -90 0")");
    const Scene scene = sceneOf(fmt::format(
        R"(<actor id="table" model="table" euler="0 90 0"/><actor id="chair" model="chair" {}/>
           <actor id="jon" {}><path><AP p0="3 0 0"/><sit target="chair" hold="2"/><AP p0="3 0 0"/></path></actor>)",
        chair, sitter));
    CAPTURE(sitter, chair);
    const Diagnostics found = review(scene, stageOf(scene));
    REQUIRE(found.size() == 1);
    CHECK(found.front().code == "collision");
    CHECK(found.front().message.ends_with("because 'chair' is too close to it"));
    const Scene fixed = applyFix(scene, required(found.front().fix));
    const Stage stage = stageOf(fixed);
    CHECK(warningsOf(fixed, stage).empty());
    CHECK(placeOf(stage, "chair", 0).x == Approx(0.72).margin(0.06));
}

} // namespace hitmark::test
