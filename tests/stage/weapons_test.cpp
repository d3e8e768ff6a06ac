#include "builtin/builtin_models.h"
#include "support/staging.h"

namespace hitmark::test {

namespace {

constexpr double bladeLength = 0.8;

/// Every file is the mannequin, with a blade in the mesh of its right hand.
class Armoury final : public ModelLibrary {
public:
    Armoury() : ModelLibrary(dataFile("")) {
        Model model = *builtinModel("mannequin");
        const BoneIndex hand = model.skeleton.find("hand_r");
        const Vec3 wrist = Posture(model.skeleton, model.skeleton.restPose()).position(hand);
        Mesh& blade = model.meshes.emplace_back();
        for (const Vec3& offset : {Vec3(0), unitY * -0.03, unitZ * bladeLength}) {
            Vertex& vertex = blade.vertices.emplace_back(Vertex{.position = wrist + offset, .normal = unitX});
            vertex.skin.add(hand, 1);
        }
        blade.indices = {0, 1, 2};
        model.measure();
        m_file = std::make_shared<const ModelFile>(ModelFile{std::make_shared<const Model>(std::move(model))});
    }

    std::shared_ptr<const ModelFile> load(const ModelRequest& /*request*/) override { return m_file; }

private:
    std::shared_ptr<const ModelFile> m_file;
};

/// `guard` has the blade, and stands at the origin unless `steps` take him on.
Stage withGuard(const std::string& steps, const std::string& more) {
    Armoury armoury;
    StageCache cache(armoury);
    return compile(sceneOf(R"(<model id="armed" file="armed.glb"/><actor id="top" model="table" position="0 0 3"/>
        <actor id="mug" model="mug" position="0 0.75 2.75"/>
        <actor id="guard" model="armed"><path><AP id="post" p0="0 0 0"/>)" +
                           steps + R"(</path><gait clips="idle walk"/></actor>)" + more),
                   cache);
}

/// The blade's last point, in the world.
Vec3 tipAt(const Stage& stage, double time) {
    const std::size_t guard = actorNamed(stage, "guard");
    Evaluator evaluator(stage, time);
    const ActorFrame& frame = evaluator.actor(guard);
    return frame.world.apply(stage.actors[guard].model->posedVertices(frame.posture.matrices()).back());
}

double metresFromMug(const Stage& stage, const std::string& hand, double time) {
    return glm::distance(placeOf(stage, "mug", time), placeOf(stage, hand, time));
}

} // namespace

TEST_CASE("A model with a blade in one hand takes with the other, unless the hand is written", "[stage][actions]") {
    for (const auto& [written, hand] : {std::pair("", "guard:hand_l"), {R"(hand="right")", "guard:hand_r"}}) {
        const Stage stage = withGuard(fmt::format(R"(<take id="take" target="mug" {}/>)", written), "");
        CHECK(problemsOf(stage).empty());
        CHECK(metresFromMug(stage, hand, timeOf(stage, "guard.take.leave")) < 0.2);
    }
}

TEST_CASE("One with a blade takes in one hand what another carries in two", "[stage][actions]") {
    const Stage stage = withGuard("", R"(<actor id="parcel" model="box" position="3 0.1 1" scale="0.35 0.2 0.3"/>
        <actor id="ada" model="woman"><path><AP p0="2 0 2"/><take target="parcel"/>
        <give id="give" item="parcel" target="guard.post"/></path></actor>)");
    CHECK(problemsOf(stage).empty());
    const double later = timeOf(stage, "ada.give.beat+1");
    CHECK(tipAt(stage, later).y < 0.5);
    CHECK(glm::distance(placeOf(stage, "parcel", later), placeOf(stage, "guard:hand_l", later)) < 0.35);
}

TEST_CASE("A blade is lowered for a hand-over, which goes to the empty hand", "[stage][actions]") {
    const Stage stage = withGuard("", R"(<actor id="kit" model="child"><path><AP p0="2 0 2"/><take target="mug"/>
        <give id="give" item="mug" target="guard.post"/></path></actor>)");
    CHECK(problemsOf(stage).empty());
    const double beat = timeOf(stage, "kit.give.beat");
    CHECK(metresFromMug(stage, "guard:hand_l", beat + 1) < 0.2);
    CHECK(tipAt(stage, 0).y > 0.6);
    for (const double time : {beat - 1, beat, beat + 1}) {
        CHECK(tipAt(stage, time).y == Approx(0.25).margin(0.25));
        CHECK(glm::length(horizontal(tipAt(stage, time) - placeOf(stage, "kit", time))) > 0.5);
    }
}

} // namespace hitmark::test
