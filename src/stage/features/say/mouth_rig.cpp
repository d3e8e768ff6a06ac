#include "stage/features/say/mouth_rig.h"

#include "base/text.h"
#include "rig/body/bone_names.h"

#include <numeric>

namespace hitmark {

namespace {

/// One morph target of a convention. Its spellings are separated by spaces.
struct KnownMorph {
    std::string spellings;
    VisemeWeights weights{};
    bool isNeeded = false;
};

using MorphConvention = std::vector<KnownMorph>;

// clang-format off
//                                    Rest Pp   Ff    Th    Dd    Kk    Ch    Ss    Nn    Rr    Aa    Eh    Ih    Oh    Ou
constexpr VisemeWeights jawOpening   {0,   0,   0.08, 0.25, 0.25, 0.38, 0.2,  0.1,  0.28, 0.28, 1,    0.62, 0.35, 0.75, 0.3};

const MorphConvention& builtinMorphs() {
    static const MorphConvention all{
        {"mouthaa",                  {0,   0,   0,    0.05, 0.14, 0.3,  0,    0,    0.14, 0.1,  0.92, 0.48, 0.14, 0,    0}, true},
        {"mouthee",                  {0,   0,   0,    0,    0.45, 0.3,  0,    0.1,  0.15, 0,    0.08, 0.5,  0.85, 0,    0}, true},
        {"mouthoh",                  {0,   0,   0,    0,    0,    0,    0,    0,    0,    0.1,  0,    0,    0,    1,    0.08}},
        {"mouthoo",                  {0,   0,   0,    0,    0,    0,    0.55, 0,    0,    0.55, 0,    0,    0,    0,    0.92}},
        {"mouthff",                  {0,   0,   1}},
        {"mouthmm",                  {0,   1}},
        {"mouthss",                  {0,   0,   0,    0,    0.35, 0.1,  0.6,  0.9,  0.1,  0.2}},
        {"mouthth",                  {0,   0,   0,    1,    0,    0,    0,    0,    0.55}},
    };
    return all;
}

const MorphConvention& arKitMorphs() {
    static const MorphConvention all{
        {"jawopen",                  {0,   0,   0.04, 0.16, 0.14, 0.22, 0.08, 0.04, 0.16, 0.13, 0.55, 0.3,  0.14, 0.4,  0.12}, true},
        {"mouthfunnel",              {0,   0,   0,    0,    0,    0,    0.5,  0,    0,    0.25, 0,    0,    0,    0.5,  0.35}, true},
        {"mouthpucker",              {0,   0,   0,    0,    0,    0,    0.15, 0,    0,    0.35, 0,    0,    0,    0.4,  0.8}},
        {"mouthstretchleft mouthstretchl mouthstretchright mouthstretchr",
                                     {0,   0,   0,    0,    0.1,  0.1,  0,    0.25, 0.1,  0,    0,    0.25, 0.3}},
        {"mouthlowerdownleft mouthlowerdownl mouthlowerdownright mouthlowerdownr",
                                     {0,   0,   0,    0.2,  0.25, 0.25, 0.3,  0.4,  0.2,  0.1,  0.2,  0.35, 0.4}},
        {"mouthupperupleft mouthupperupl mouthupperupright mouthupperupr",
                                     {0,   0,   0.3,  0.15, 0.1,  0.1,  0.25, 0.2,  0.1,  0.1,  0.1,  0.2,  0.2}},
        {"mouthpressleft mouthpressl mouthpressright mouthpressr",
                                     {0,   0.35}},
        {"mouthrolllower",           {0,   0.25, 0.7}},
        {"mouthrollupper",           {0,   0.25}},
        {"tongueout",                {0,   0,   0,    0.3}},
    };
    return all;
}

/// VRM's, VRoid's and MikuMikuDance's.
const MorphConvention& vowelMorphs() {
    static const MorphConvention all{
        {"vrmaa fclmtha mtha aa a あ", {0,   0,   0,    0.15, 0.12, 0.25, 0,    0,    0.15, 0.1,  0.9}, true},
        {"vrmee fclmthe mthe ee e え", {0,   0,   0,    0,    0,    0,    0,    0,    0,    0,    0,    0.9}},
        {"vrmih fclmthi mthi ih i い", {0,   0,   0.25, 0.2,  0.35, 0.2,  0.35, 0.55, 0.25, 0,    0,    0,    0.9}},
        {"vrmoh fclmtho mtho oh o お", {0,   0,   0,    0,    0,    0,    0,    0,    0,    0,    0,    0,    0,    0.9}, true},
        {"vrmou fclmthu mthu ou u う", {0,   0,   0,    0,    0,    0,    0.4,  0,    0,    0.5,  0,    0,    0,    0,    0.9}},
    };
    return all;
}
// clang-format on

MorphConvention oculusMorphs() {
    constexpr std::array<std::string_view, visemeCount> endings{"",   "pp", "ff", "th",   "dd",   "kk",   "ch",  "ss",
                                                                "nn", "rr", "aa", "e ee", "ih i", "oh o", "ou u"};
    MorphConvention all;
    for (std::size_t viseme = 1; viseme < visemeCount; ++viseme) {
        KnownMorph& morph = all.emplace_back();
        for (const std::string_view ending : split(endings[viseme], " ")) {
            for (const char* prefix : {" viseme", " vrcv", " v", " "}) {
                morph.spellings.append(prefix).append(ending);
            }
        }
        morph.weights[viseme] = 1;
        morph.isNeeded = Viseme(viseme) == Viseme::Pp || Viseme(viseme) == Viseme::Aa;
    }
    return all;
}

/// Only its own five, so that the morph targets that they are made of are not driven twice.
MorphConvention vrmMorphs() {
    MorphConvention all = vowelMorphs();
    for (KnownMorph& morph : all) {
        morph.spellings.resize(morph.spellings.find(' '));
        morph.isNeeded = morph.spellings == "vrmaa";
    }
    return all;
}

std::string bareMorphName(std::string_view name) {
    std::string bare = lowerCase(name);
    std::erase_if(bare, [](char c) { return static_cast<unsigned char>(c) < 128 && !isLetter(c) && !isDigit(c); });
    return bare;
}

/// An exporter may have put the name of a mesh or a deformer before it.
std::vector<std::size_t> morphsSpelt(const Model& model, std::string_view spellings) {
    const std::vector<std::string_view> wanted = split(spellings, " ");
    std::vector<std::size_t> found;
    for (std::size_t morph = 0; morph < model.morphNames.size(); ++morph) {
        const std::string& name = model.morphNames[morph];
        const std::string whole = bareMorphName(name);
        const std::string last = bareMorphName(std::string_view(name).substr(name.find_last_of(".:") + 1));
        if (std::ranges::any_of(wanted, [&](std::string_view spelling) {
                return whole == spelling || last == spelling || (spelling.size() > 5 && whole.ends_with(spelling));
            })) {
            found.push_back(morph);
        }
    }
    return found;
}

/// Empty unless the model follows the convention.
std::vector<MouthRig::Driver> driversBy(const Model& model, const MorphConvention& convention) {
    std::vector<MouthRig::Driver> drivers;
    for (const KnownMorph& known : convention) {
        const std::vector<std::size_t> morphs = morphsSpelt(model, known.spellings);
        if (morphs.empty() && known.isNeeded) {
            return {};
        }
        for (const std::size_t morph : morphs) {
            drivers.push_back({morph, known.weights});
        }
    }
    return drivers;
}

/// The highest of its kind, which carries the others.
BoneIndex jawOf(const Skeleton& skeleton) {
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const std::string name = bareBoneName(skeleton[bone].name);
        const auto has = [&](const char* word) { return name.find(word) != std::string::npos; };
        if ((has("jaw") || has("mandible")) && !has("upper") && !NameHint::of(skeleton[bone].name).isHelper &&
            skeleton[bone].parent != noBone) {
            return bone;
        }
    }
    return skeleton.part("jaw");
}

double mixOfVisemes(const VisemeWeights& visemes, const VisemeWeights& each) {
    return std::inner_product(visemes.begin(), visemes.end(), each.begin(), 0.0);
}

} // namespace

MouthRig MouthRig::of(const Model& model) {
    MouthRig rig{.brows = morphsSpelt(model, "browsup browinnerup browouterupleft browouterupl browouterupright "
                                             "browouterupr fclbrwsurprised"),
                 .jaw = jawOf(model.skeleton)};
    for (const MorphConvention& convention :
         {oculusMorphs(), builtinMorphs(), vrmMorphs(), arKitMorphs(), vowelMorphs(),
          MorphConvention{{"jawopen", jawOpening}}, MorphConvention{{"mouthopen openmouth", jawOpening}}}) {
        if (rig.drivers.empty()) {
            rig.drivers = driversBy(model, convention);
        }
    }
    for (const char* spellings :
         {"eyeblinkleft eyeblinkl eyeblinkright eyeblinkr", "fcleyeclose eyesclosed まばたき"}) {
        if (rig.lids.empty()) {
            rig.lids = morphsSpelt(model, spellings);
        }
    }
    if (rig.jaw != noBone) {
        const Posture rest(model.skeleton, model.skeleton.restPose());
        rig.jawHinge = glm::conjugate(rest.rotation(model.skeleton[rig.jaw].parent)) * unitX;
    }
    return rig;
}

void MouthRig::shape(const VisemeWeights& visemes, double share, const Skeleton& skeleton, Pose& pose,
                     std::vector<double>& morphWeights) const {
    for (const Driver& driver : drivers) {
        double& weight = morphWeights[driver.morph];
        weight = (1 - share) * weight + mixOfVisemes(visemes, driver.weights);
    }
    if (jaw != noBone) {
        const double widest = drivers.empty() ? glm::radians(13.0) : 0;
        Quat& rotation = pose[jaw].rotation;
        rotation = glm::angleAxis(widest * mixOfVisemes(visemes, jawOpening), jawHinge) *
                   slerp(rotation, skeleton[jaw].rest.rotation, share);
    }
}

bool hintsAtMouth(const Model& model) {
    return std::ranges::any_of(model.morphNames, [](const std::string& name) {
        const std::string bare = bareMorphName(name);
        return std::ranges::any_of(std::array{"mouth", "lip", "jaw", "viseme", "phoneme", "talk", "target"},
                                   [&](const char* word) { return bare.find(word) != std::string::npos; });
    });
}

} // namespace hitmark
