#include "stage/features/say/mouth_rig.h"
#include "support/body_measures.h"
#include "support/gltf_writer.h"
#include "support/talking.h"

#include <flite/flite.h>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
cst_voice* register_cmu_us_rms(const char* folder);
cst_voice* register_cmu_us_slt(const char* folder);
}
// NOLINTEND(readability-identifier-naming)

namespace hitmark::test {

namespace {

struct FlitePhoneme {
    std::string name;
    TimeSpan span;
};

/// From Flite itself, and put on the scene's clock by finding `sound` within Flite's own wave.
std::vector<FlitePhoneme> phonemesByFlite(const std::string& text, cst_voice* voice, const Sound& sound) {
    std::srand(1);
    const std::unique_ptr<cst_utterance, void (*)(cst_utterance*)> utterance(flite_synth_text(text.c_str(), voice),
                                                                             delete_utterance);
    const cst_wave& wave = *utt_wave(utterance.get());
    std::pair<double, int> best;
    for (int lag = 0; lag < 4800; ++lag) {
        double sum = 0;
        for (std::size_t i = 0; i < 9000; i += 23) {
            sum += static_cast<double>(sound.file->heard()[i][0]) * wave.samples[i + static_cast<std::size_t>(lag)];
        }
        best = std::max(best, {sum, lag});
    }
    const double offset = sound.start - static_cast<double>(best.second) / wave.sample_rate;
    std::vector<FlitePhoneme> phonemes;
    for (const cst_item* item = relation_head(utt_relation(utterance.get(), "Segment")); item; item = item_next(item)) {
        phonemes.push_back(
            {item_name(item),
             {phonemes.empty() ? offset : phonemes.back().span.end, offset + item_feat_float(item, "end")}});
    }
    return phonemes;
}

/// In millimetres: the most that shows of the dark inside of the first actor's mouth, whose two rows lie on the lips.
double lipGapAt(const Stage& stage, double time) {
    const Model& model = *stage.actors[0].model;
    const std::vector<Vec3> vertices = verticesOf(stage.actors[0], Evaluator(stage, time).actor(0));
    std::size_t first = 0;
    double gap = 0;
    for (const Mesh& mesh : model.meshes) {
        const std::size_t columns = model.materials[mesh.material].name == "mouth" ? mesh.vertices.size() / 2 : 0;
        for (std::size_t i = first; i < first + columns; ++i) {
            gap = std::max(gap, 1000 * glm::distance(vertices[i], vertices[i + columns]));
        }
        first += mesh.vertices.size();
    }
    return gap;
}

/// Its morph targets each move one vertex by their number.
GltfWriter faceWithMorphs(const Names& names) {
    GltfWriter gltf;
    gltf.addTriangle();
    for (float i = 1; const std::string& name : names) {
        gltf.primitive()["targets"].push_back({{"POSITION", gltf.add<float>({0, 0, i++, 0, 0, 0, 0, 0, 0}, 3)}});
        gltf.json["meshes"][0]["extras"]["targetNames"].push_back(name);
    }
    return gltf;
}

Stage stageSaying(GltfWriter gltf, const std::string& text) {
    const TempFolder folder;
    gltf.write(folder);
    return stageOf(
        R"(<model id="m" file="made.gltf"/><actor id="a" model="m"/><say id="l" actor="a" start="1" text=")" + text +
            R"("/>)",
        folder.path());
}

/// The most that each morph target gets.
std::map<std::string, double> greatestWeightsIn(const Stage& stage) {
    std::map<std::string, double> greatest;
    for (int step = 0; step < 100 * stage.duration; ++step) {
        const std::vector<double> weights = Evaluator(stage, step / 100.0).actor(0).morphWeights;
        for (std::size_t i = 0; i < weights.size(); ++i) {
            double& most = greatest[stage.actors[0].model->morphNames[i]];
            most = std::max(most, weights[i]);
        }
    }
    return greatest;
}

} // namespace

TEST_CASE("The mouth is shut on p, b and m, and open on the wide vowels", "[stage][dialogue]") {
    int shut = 0;
    double widestShut = 0;
    for (const auto& [who, voice] : {std::pair(R"(model="man")", "man1"),
                                     {R"(model="woman" expression="happy")", "woman1"},
                                     {R"(model="child" expression="surprised")", "woman1"}}) {
        for (const char* text : {"Papa, maybe Bob remembers the map.", "A big problem, Mama. Stop him, please!",
                                 "I am happy about my job at the lamp shop."}) {
            const Stage stage = stageOf(fmt::format(
                R"(<actor id="a" {}><play clip="talk" loop="true"/></actor><say actor="a" start="0.51" voice="{}" text="{}"/>)",
                who, voice, text));
            cst_voice* flite = voice[0] == 'm' ? register_cmu_us_rms(nullptr) : register_cmu_us_slt(nullptr);
            for (const auto& [name, span] : phonemesByFlite(text, flite, stage.sounds.at(0))) {
                CAPTURE(who, text, name, span.start);
                if (name == "p" || name == "b" || name == "m") {
                    // On the frame nearest to its middle.
                    const double gap = lipGapAt(stage, std::round(12 * (span.start + span.end)) / 24);
                    CHECK(gap < 1.2);
                    widestShut = std::max(widestShut, gap);
                    ++shut;
                } else if ((name == "aa" || name == "ae") && span.end - span.start > 0.1) {
                    CHECK(lipGapAt(stage, (span.start + span.end) / 2) > 9);
                }
            }
        }
    }
    CHECK(shut > 70);
    reportFigure("p, b and m", shut);
    reportFigure("widest gap on them, mm", widestShut);
}

TEST_CASE("The mouth follows a recording's sound, however loud or noisy", "[stage][dialogue]") {
    for (const auto& [level, noise] : {std::pair(0.8, 0.0), {0.02, 0.0}, {0.4, 0.04}}) {
        Random random(3);
        const TempFolder folder;
        folder.write("take.wav", wavOf(3, [&, loud = level, hiss = noise](double time) {
                         const double vowel = 0.4 * std::sin(2 * pi * 240 * time) + 0.6 * std::sin(2 * pi * 840 * time);
                         return (fraction(time) > 0.6 ? loud * vowel : 0) + hiss * random.between(-1, 1);
                     }));
        const Stage stage =
            stageOf(R"(<actor id="a" model="man"/><say actor="a" start="1" file="take.wav"/>)", folder.path());
        for (const double second : {1, 2, 3}) {
            CAPTURE(level, noise, second);
            CHECK(lipGapAt(stage, second + 0.1) < 1.2);
            CHECK(lipGapAt(stage, second + 0.5) < 1.2);
            CHECK(lipGapAt(stage, second + 0.66) > 12);
            CHECK(lipGapAt(stage, second + 0.92) > 12);
        }
    }
}

TEST_CASE("Words that have no voice still move the mouth", "[stage][dialogue]") {
    for (const char* attributes : {R"(text="またあした")", R"(text="Not at all" voice="none")", R"(text="…")"}) {
        const Stage stage =
            stageOf(fmt::format(R"(<actor id="a" model="man"/><say actor="a" start="1" {}/>)", attributes));
        CAPTURE(attributes);
        CHECK(stage.sounds.empty());
        CHECK(greatestWeightsIn(stage).at("mouth_aa") > 0.2);
        CHECK(lipGapAt(stage, 0.5) < 1.2);
    }
}

TEST_CASE("Speech drives the morph targets of each convention", "[stage][dialogue]") {
    struct Convention {
        Names names; ///< The first is for "ah", and the second for "oo".
        std::string idle;
    };
    for (const auto& [names, idle] :
         {Convention{{"viseme_aa", "viseme_U", "viseme_PP", "jawOpen"}, "jawOpen"},
          {{"vrc.v_aa", "vrc.v_ou", "vrc.v_pp", "vrc.v_ch"}, "vrc.v_ch"},
          {{"blendShape1.jawOpen", "blendShape1.mouthPucker", "blendShape1.mouthFunnel", "jawLeft"}, "jawLeft"},
          {{"Face.M_F00_000_00_Fcl_MTH_A", "Fcl_MTH_U", "Fcl_MTH_O", "Fcl_MTH_Angry"}, "Fcl_MTH_Angry"},
          {{"あ", "う", "お", "笑い"}, "笑い"}}) {
        CAPTURE(names.front());
        const auto ah = greatestWeightsIn(stageSaying(faceWithMorphs(names), "Pa"));
        const auto oo = greatestWeightsIn(stageSaying(faceWithMorphs(names), "Boo"));
        CHECK(ah.at(names[0]) > 0.4);
        CHECK(ah.at(names[1]) == 0);
        CHECK(oo.at(names[1]) > 0.6);
        CHECK(oo.at(names[0]) < 0.15);
        CHECK(ah.at(idle) + oo.at(idle) == 0);
    }
    CHECK(contains(problemsOf(stageSaying(faceWithMorphs({"Mouth_07"}), "Pa")), "the mouth of 'a' will not move"));
    CHECK(problemsOf(stageSaying(faceWithMorphs({"dent"}), "Pa")).empty());
}

TEST_CASE("A VRM's vowels are those that it declares", "[stage][dialogue]") {
    for (const char* extensions : {R"({"VRM": {"blendShapeMaster": {"blendShapeGroups": [{"presetName": "a", "binds": [
             {"mesh": 0, "index": 1, "weight": 50}, {"mesh": 0, "index": 2, "weight": 100}, {"mesh": 0, "index": 9}]}]}}})",
                                   R"({"VRMC_vrm": {"expressions": {"preset": {"aa": {"morphTargetBinds": [
             {"node": 0, "index": 1, "weight": 0.5}, {"node": 0, "index": 2, "weight": 1}, {"node": 7, "index": 0}]}}}}})"}) {
        GltfWriter gltf = faceWithMorphs({"first", "second", "third"});
        gltf.json["extensions"] = nlohmann::json::parse(extensions);
        const Stage stage = stageSaying(gltf, "Pa");
        CHECK(greatestWeightsIn(stage).at("vrm_aa") > 0.7);
        CHECK(glm::length(stage.actors[0].model->meshes[0].morphs.at(3).positions[0]) == Approx(0.5 * 2 + 3));
    }
}

TEST_CASE("A jaw drops, whatever its own axes", "[stage][dialogue]") {
    Random random(5);
    for (int trial = 0; trial < 10; ++trial) {
        Model model;
        const Quat head = random.rotation();
        const Quat jaw = random.rotation();
        model.skeleton.add({"Head", noBone, {Vec3(0), head}});
        model.skeleton.add({"CC_Base_UpperJaw", 0});
        model.skeleton.add({"CC_Base_JawRoot", 0, {Vec3(0), jaw}});
        VisemeWeights wide{};
        wide[static_cast<std::size_t>(Viseme::Aa)] = 1;
        Pose pose = model.skeleton.restPose();
        std::vector<double> weights;
        MouthRig::of(model).shape(wide, 1, model.skeleton, pose, weights);
        const Vec3 chin = Posture(model.skeleton, pose).rotation(2) * glm::conjugate(head * jaw) * unitZ;
        CHECK(chin.x == Approx(0).margin(1e-9));
        CHECK(chin.y == Approx(-0.22).margin(0.05));
    }
}

} // namespace hitmark::test
