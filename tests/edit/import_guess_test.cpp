#include "builtin/builtin_models.h"
#include "edit/import_guess.h"
#include "stage/features/model/asset_builder.h"
#include "stage/features/model/schema.h"
#include "support/staging.h"

namespace hitmark::test {

TEST_CASE("Clip ranges are read as people write them", "[edit]") {
    std::string read;
    for (const Element& clip : parseClipRanges(
             "Frames for the dwarf!\n2-14 Walk\nRun fast: 16 to 26\n82, 100\t= Bite 1\nAttack2 30 – 40\n2-14 Walk\n")) {
        read += clip.id() + " " + *clip.text("from") + " " + *clip.text("to") + "; ";
    }
    CHECK(read == "Walk 2f 14f; Run_fast 16f 26f; Bite_1 82f 100f; Attack2 30f 40f; Walk2 2f 14f; ");
}

TEST_CASE("A character's scale and axes are guessed from its shape", "[edit]") {
    for (const Vec3& angles : {Vec3(0), Vec3(0, 180, 0), Vec3(90, 0, 0), Vec3(90, 0, 90)}) {
        Model saved = *builtinModel("mannequin");
        saved.place(fromEulerDegrees(angles), 100);
        const Element guess = guessModelElement(saved, "m", "m.fbx");
        CHECK(guess.value(prop::modelScale) == 0.01);
        CHECK(angleBetween(must(uprightRotation(guess)) * fromEulerDegrees(angles), noRotation) < 1e-6);
    }
}

TEST_CASE("A clip range is no part of a word or a decimal, however long its line is", "[edit]") {
    CHECK(parseClipRanges("v1.2-3\ntake2-14\n1-2.5\n1234567-8").empty());
    const std::vector<Element> clips = parseClipRanges("3" + std::string(1'000'000, ' ') + "9");
    REQUIRE(clips.size() == 1);
    CHECK(clips[0].value(prop::to).frames == 9);
}

TEST_CASE("A prop that was saved sideways is turned to lie along its way, unless its format says otherwise", "[edit]") {
    for (const char* name : {"sofa", "chair", "bed"}) {
        CAPTURE(name);
        Model saved = *builtinModel(name);
        CHECK_FALSE(guessModelElement(saved, "m", "m.obj").has(prop::forward));
        saved.place(fromEulerDegrees({0, 90, 0}), 1);
        CHECK(guessModelElement(saved, "m", "m.OBJ").get(prop::forward) == "x");
        CHECK_FALSE(guessModelElement(saved, "m", "m.glb").has(prop::forward));
    }
}

TEST_CASE("A file with no unit is given the size of what it is named for", "[edit]") {
    const auto sideOf = [](double side, const char* file) {
        Model saved = *builtinModel("box");
        saved.place(noRotation, side);
        return side * guessModelElement(saved, "m", file).value(prop::modelScale);
    };
    CHECK(sideOf(2, "models/House_2.obj") == Approx(7).margin(0.5));
    CHECK(sideOf(1200, "house.obj") == Approx(12));
    CHECK(sideOf(0.1, "red-postbox.obj") == Approx(1.4).margin(0.1));
    CHECK(sideOf(1.7, "Teapot.obj") == Approx(0.28).margin(0.02));
    CHECK(sideOf(0.05, "uziGold.obj") == Approx(0.3).margin(0.02));
    for (const char* other : {"house.glb", "toy_house.obj", "carpet.obj", "tree/crate.obj"}) {
        CHECK(sideOf(2, other) == Approx(2));
    }
}

TEST_CASE("A prop that was saved with a little of it under its zero is stood on its base", "[edit]") {
    Model saved = *builtinModel("table");
    CHECK_FALSE(guessModelElement(saved, "m", "m.obj").has(prop::modelOrigin));
    saved.bounds.min.y = -0.05;
    CHECK(guessModelElement(saved, "m", "m.obj").get(prop::modelOrigin) == "base");
}

TEST_CASE("What is long and low, as a car is, is turned to have its lower end in front", "[edit]") {
    CHECK_FALSE(guessModelElement(*builtinModel("car"), "m", "m.obj").has(prop::forward));
    for (const auto& [turn, forward] : {std::pair(0.0, ""), {180.0, "-z"}, {90.0, "x"}, {-90.0, "-x"}}) {
        Model saved = *builtinModel("bed");
        for (Mesh& mesh : saved.meshes) {
            for (auto& vertex : mesh.vertices) {
                vertex.position.z *= 1.5;
            }
        }
        saved.place(fromEulerDegrees({0, turn, 0}), 1);
        CHECK(guessModelElement(saved, "m", "m.obj").get(prop::forward).value_or("") == forward);
    }
}

TEST_CASE("A texture is known by having its model's name, however that is spelt", "[edit]") {
    CHECK(isNamedAlike("props/house_2.obj", "House2.png"));
    CHECK_FALSE(isNamedAlike("props/house_2.obj", "House2-lightmap.png"));
    CHECK_FALSE(isNamedAlike("house.obj", "house2.png"));
}

TEST_CASE("An import is named for what it is, and not for how it was made", "[edit]") {
    CHECK(guessId("street/Lowpoly_tree_sample.obj") == "tree");
    CHECK(guessId("Wooden Sign-LowPoly_OBJ.obj") == "wooden_sign");
    CHECK(guessId("house_2.obj") == "house_2");
    CHECK(guessId("Sample.obj") == "sample");
}

} // namespace hitmark::test
