#include <hitmark/api/scene.h>

#include <iostream>

int main() try {
    using hitmark::Vec3;
    hitmark::api::Scene scene;
    const hitmark::api::Element ada = scene.root().add("actor", {{"id", "ada"}, {"model", "woman"}});
    ada.addMark(Vec3(3, 0, 4)).set("time", 5);
    ada.frame("full").set("lens", 28);
    for (const hitmark::api::Diagnostic& diagnostic : scene.check()) {
        std::cerr << diagnostic.text() << '\n';
    }
    std::cout << scene.sample(5.0, {.actors = {"ada"}}) << '\n';
    scene.save("walk.xml");
    scene.bake("walk.glb");
    scene.render("walk.png", {.frames = {{60, 60}}, .size = {{320, 180}}});

    ada.set("position", "over there");
    return 1;
} catch (const hitmark::api::Error& error) {
    std::cout << error.diagnostic().code << ": " << error.what() << '\n';
    return 0;
}
