#include "builtin/builtin_models.h"
#include "builtin/people/person.h"
#include "support/testing.h"

namespace hitmark::test {

namespace {

Person anyPerson(Random& random) {
    Person person = must(Person::named(personNames[random.below(personNames.size())]));
    person.height = random.between(0.8, 2.3);
    person.build = random.between(0, 1);
    person.hair = static_cast<HairStyle>(random.below(8));
    return person;
}

double heightOfHead(const Model& model) {
    return model.bounds.max.y -
           Posture(model.skeleton, model.skeleton.restPose()).position(model.skeleton.find("head")).y;
}

} // namespace

TEST_CASE("Any person has the mannequin's bones, stands on the ground, and is within the budget", "[builtin]") {
    Random random(16);
    for (int trial = 0; trial < 40; ++trial) {
        Person person = anyPerson(random);
        const Model model = personBody(person);
        CAPTURE(trial, person.height, person.build);
        CHECK(model.triangleCount() <= 8000);
        CHECK(model.bounds.min.y == Approx(0).margin(0.002));
        for (const Bone& bone : builtinModel("mannequin")->skeleton.bones) {
            REQUIRE(model.skeleton.find(bone.name) != noBone);
        }
        for (const Mesh& mesh : model.meshes) {
            REQUIRE(std::ranges::all_of(mesh.vertices, [](const Vertex& vertex) {
                const auto& [a, b, c, d] = vertex.skin.weights;
                return std::abs(a + b + c + d - 1) < 1e-5 && std::abs(glm::length(vertex.normal) - 1) < 1e-4;
            }));
        }
        person.hair = HairStyle::None;
        CHECK(personBody(person).bounds.max.y == Approx(person.height).margin(0.01));
        person.isSimple = true;
        CHECK(personBody(person).triangleCount() < 2500);
    }
}

TEST_CASE("A child is not a shrunken man", "[builtin]") {
    const auto headsTall = [](const char* name) {
        Person person = must(Person::named(name));
        person.hair = HairStyle::None;
        return person.height / heightOfHead(personBody(person));
    };
    CHECK(headsTall("man") > 1.2 * headsTall("child"));
}

} // namespace hitmark::test
