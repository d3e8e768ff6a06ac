#include "io/export/bake.h"
#include "io/export/fbx/euler_curves.h"
#include "io/import/fbx/fbx_scene.h"
#include "support/models.h"

#include <random>
#include <set>

namespace hitmark::test {

namespace {

constexpr double ticksInFbxSecond = 46186158000;

std::string bakedFbxOf(const Stage& stage, const FrameRange& frames, const BakeOptions& options = {}) {
    const TempFolder folder;
    bake(stage, {folder / "a.fbx", {}}, frames, ignoreProgress, options);
    return readFile(folder / "a.fbx");
}

/// With no `name`, all of that kind and type.
std::vector<const FbxRecord*> fbxObjectsOf(const FbxScene& scene, std::string_view kind, std::string_view type,
                                           std::string_view name = "") {
    std::vector<const FbxRecord*> found;
    for (const FbxRecord& object : scene.file().root.child("Objects").children) {
        if (object.name == kind && object.value(2).text == type && (name.empty() || FbxScene::nameOf(object) == name)) {
            found.push_back(&object);
        }
    }
    return found;
}

double fbxNumberOf(const FbxRecord& object, std::string_view property) {
    REQUIRE_FALSE(object.property(property).empty());
    return object.property(property).value(4).number;
}

/// The first that animates it.
const FbxRecord& fbxCurveOn(const FbxScene& scene, const FbxRecord& object, std::string_view property) {
    const std::vector nodes = scene.connectedTo(object.value(0).whole, "AnimationCurveNode");
    const auto node = std::ranges::find(nodes, property, &FbxScene::Connection::property);
    REQUIRE(node != nodes.end());
    return *scene.connectedTo(node->id, "AnimationCurve").at(0).object;
}

const std::string fbxFilmScene = R"(
    <actor id="ada" model="mannequin"><key time="0" opacity="0"/><key time="2f" opacity="1"/></actor>
    <camera id="one" position="1 2 3" lens="18" sensor="25.4" fstop="2.8" focus="4"/>
    <camera id="two" position="5 2 3" lens="36" sensor="25.4"/>
    <light id="spot" type="spot" cone="50" position="0 3 0" euler="-90 0 0"/>
    <shot camera="one"/><shot camera="two" start="2f"/>)";

} // namespace

TEST_CASE("An FBX counts its objects, connects only those, and ends with an aligned footer", "[io][fbx]") {
    const std::string bytes = bakedFbxOf(stageOf(fbxFilmScene), {0, 3});
    CHECK(bytes == bakedFbxOf(stageOf(fbxFilmScene), {0, 3}));
    CHECK(bytes.starts_with(std::string("Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0", 27)));
    CHECK((bytes.size() - 140) % 16 == 0);
    CHECK(bytes.substr(bytes.size() - 140, 4) == bytes.substr(23, 4));

    const FbxRecord root = parseFbx(bytes).root;
    std::map<std::string, std::int64_t> counts{{"GlobalSettings", 1}};
    std::set<FbxId> ids{0};
    for (const FbxRecord& object : root.child("Objects").children) {
        ++counts[object.name];
        REQUIRE(ids.insert(object.value(0).whole).second);
    }
    CHECK(root.child("Definitions").child("Count").value(0).whole == std::ssize(ids));
    for (const FbxRecord& type : root.child("Definitions").children) {
        if (type.name == "ObjectType") {
            CHECK(type.child("Count").value(0).whole == counts[type.value(0).text]);
        }
    }
    CHECK(std::ranges::all_of(root.child("Connections").children, [&](const FbxRecord& connection) {
        return ids.contains(connection.value(1).whole) && ids.contains(connection.value(2).whole);
    }));
}

TEST_CASE("An FBX has its frame rate, and its keys on that rate's frames", "[io][fbx]") {
    const Stage stage = stageOf(
        R"(<actor id="a" model="box"><key time="0" position="0 0 0"/><key time="1" position="1 0 0"/></actor>)");
    for (const auto& [rate, mode, exact] : {std::tuple{24.0, 11, 24.0},
                                            {23.976, 13, 24000 / 1001.0},
                                            {29.97, 9, 30000 / 1001.0},
                                            {59.94, 17, 60000 / 1001.0},
                                            {12.5, 14, 12.5}}) {
        const FbxScene scene(bakedFbxOf(stage, {0, 24}, {.rate = rate}));
        const FbxRecord& settings = scene.file().root.child("GlobalSettings");
        CHECK(fbxNumberOf(settings, "TimeMode") == mode);
        CHECK(fbxNumberOf(settings, "CustomFrameRate") == Approx(exact).epsilon(1e-12));
        const FbxRecord& curve = fbxCurveOn(scene, *fbxObjectsOf(scene, "Model", "Mesh", "a").at(0), "Lcl Translation");
        CHECK(curve.child("KeyTime").array.at(10) == std::round(10 * ticksInFbxSecond / exact));
        CHECK(curve.child("KeyValueFloat").array.back() * fbxNumberOf(settings, "UnitScaleFactor") == Approx(100));
    }
}

TEST_CASE("An FBX has lenses, focus, cones and fades, and its cut does not blend two cameras", "[io][fbx]") {
    const FbxScene scene(bakedFbxOf(stageOf(fbxFilmScene), {0, 3}));
    const FbxRecord& lens = *fbxObjectsOf(scene, "NodeAttribute", "Camera", "one").at(0);
    CHECK(fbxNumberOf(lens, "FocalLength") == Approx(18));
    CHECK(fbxNumberOf(lens, "FilmWidth") == Approx(1));
    CHECK(fbxNumberOf(lens, "FocusDistance") == Approx(400));
    const FbxRecord& camera = *fbxObjectsOf(scene, "Model", "Camera", "one").at(0);
    CHECK(fbxNumberOf(camera, "fStop") == Approx(2.8));
    // In FBX a camera looks along X, and a light shines down -Y.
    const auto turnOf = [&](const FbxRecord& node) {
        return scene.pivotsOf(node).localOf(scene.restOf(node)).rotation;
    };
    CHECK(glm::distance(turnOf(camera) * unitX, -unitZ) < 1e-6);
    CHECK(glm::distance(turnOf(*fbxObjectsOf(scene, "Model", "Light", "spot").at(0)) * unitY, unitY) < 1e-6);
    CHECK(fbxNumberOf(*fbxObjectsOf(scene, "NodeAttribute", "Light", "spot").at(0), "OuterAngle") == Approx(50));

    const FbxRecord& cut = fbxCurveOn(scene, *fbxObjectsOf(scene, "Model", "Camera", "cut").at(0), "Lcl Translation");
    CHECK(cut.child("KeyValueFloat").array == std::vector<double>{100, 100, 500, 500});
    CHECK(cut.child("KeyAttrFlags").array == std::vector<double>{0x104, 0x2, 0x104});
    CHECK(cut.child("KeyAttrRefCount").array == std::vector<double>{1, 1, 2});

    const FbxRecord& fade = fbxCurveOn(scene, *fbxObjectsOf(scene, "Material", "").at(0), "TransparencyFactor");
    CHECK(fade.child("KeyValueFloat").array == std::vector<double>{1, 0.5, 0, 0});
    const FbxRecord& shown = fbxCurveOn(scene, *fbxObjectsOf(scene, "Model", "Mesh", "ada_mesh").at(0), "Visibility");
    CHECK(shown.child("KeyValueFloat").array == std::vector<double>{0, 1, 1, 1});
}

TEST_CASE("In an FBX, props of one model and colour share a geometry, and people their materials", "[io][fbx]") {
    const FbxScene props(bakedFbxOf(
        stageOf(R"(<actor id="a" model="box"/><actor id="b" model="box"/><actor id="c" model="box" color="#ff0000"/>)"),
        {0, 0}));
    CHECK(fbxObjectsOf(props, "Model", "Mesh").size() == 3);
    CHECK(fbxObjectsOf(props, "Geometry", "Mesh").size() == 2);

    const Stage stage = stageOf(R"(<actor id="a" model="mannequin"/><actor id="b" model="mannequin"/>)");
    const FbxScene people(bakedFbxOf(stage, {0, 0}));
    CHECK(fbxObjectsOf(people, "Pose", "BindPose").size() == 2);
    CHECK(fbxObjectsOf(people, "Material", "").size() <= stage.actors[0].model->materials.size());
}

TEST_CASE("Walkers, scaled rigs and tumbling props read back from an FBX as they played", "[io][fbx]") {
    const TempFolder folder;
    const std::string path = R"(<path><AP p0="0 0 0"/><AP p0="2 0 0"/><AP p0="2 0 -1"/></path>)";
    const std::string tumble = R"(<key time="0" euler="0 0 0"/><key time="2" euler="200 450 -30" scale="1 2 3"/>)";
    for (const auto& [model, motion] : {std::pair{"mannequin", path}, {"rig", path}, {"box", tumble}}) {
        const Stage stage = stageOf(fmt::format(R"(<model id="rig" file="faults/rigs/rig_blender_armature.gltf"/>
                                                   <actor id="a" model="{}">{}</actor>)",
                                                model, motion));
        for (const bool perActor : {false, true}) {
            CAPTURE(model, perActor);
            bake(stage, {folder / "b.fbx", {}}, {0, 48}, ignoreProgress, {.perActor = perActor});
            const ModelPtr read = quietModel(folder / (perActor ? "b_a.fbx" : "b.fbx"));
            for (const double time : {0.0, 0.75, 2.0}) {
                const std::vector<Vec3> vertices = verticesAt(*read, time);
                const std::vector<Vec3> wanted = verticesAt(stage, time);
                for (std::size_t i = 0; i < wanted.size(); i += wanted.size() / 20) {
                    CHECK(distanceToNearest(vertices, wanted[i]) < 1e-4);
                }
            }
        }
    }
}

TEST_CASE("Colours, vertex colours, textures and shapes read back from an FBX", "[io][fbx]") {
    const TempFolder folder;
    const auto readBack = [&](const FilePath& file) {
        const Stage stage =
            stageOf(fmt::format(R"(<model id="m" file="{}"/><actor id="a" model="m"/>)", file.filename().string()),
                    file.parent_path());
        bake(stage, {folder / "b.fbx", {}}, {0, 24});
        return std::pair(stage.actors.at(0).model, quietModel(folder / "b.fbx"));
    };
    folder.write("a.obj", "v 0 0 0 1 0 0\nv 1 0 0 0 0.5 0\nv 0 1 0 0 0 1\nf 1 2 3\n");
    CHECK(glm::distance(linearToSrgb(Vec3(readBack(folder / "a.obj").second->meshes.at(0).colors.at(1))),
                        Vec3(0, 0.5, 0)) < 1e-3);

    const auto [clay, clayRead] = readBack(dataFile("tube.ms3d"));
    CHECK(glm::distance(clayRead->materials.at(0).color, clay->materials.at(0).color) < 1e-5);

    const auto [card, cardRead] = readBack(dataFile("faults/gltf/card_mask.gltf"));
    REQUIRE(cardRead->materials.at(0).texture.image);
    CHECK(cardRead->materials[0].texture.image->rgba == card->materials.at(0).texture.image->rgba);
    for (const Vertex& vertex : cardRead->meshes.at(0).vertices) {
        CHECK(std::ranges::any_of(card->meshes.at(0).vertices, [&](const Vertex& original) {
            return glm::distance(original.position, vertex.position) + glm::distance(original.uv, vertex.uv) < 1e-5;
        }));
    }

    const auto [blob, blobRead] = readBack(dataFile("faults/gltf/morph_default.gltf"));
    const auto shapeOf = [](const Model& model) {
        return model.posedVertices(model.skeleton.modelMatrices(model.skeleton.restPose()), Mat4(1), {1.0});
    };
    for (const Vec3& vertex : shapeOf(*blob)) {
        CHECK(distanceToNearest(shapeOf(*blobRead), vertex) < 1e-5);
    }
}

TEST_CASE("A keyed shape is a curve in per cent in an FBX", "[io][fbx]") {
    const TempFolder folder;
    std::string gltf = readFile(dataFile("faults/gltf/morph_default.gltf"));
    const std::string_view weights = R"("weights": [1])";
    folder.write("a.gltf", gltf.replace(gltf.find(weights), weights.size(), R"("weights": [0])"));
    const Stage stage = stageOf(R"(<model id="m" file="a.gltf"/>
        <actor id="a" model="m"><key time="0" shape="0"/><key time="2f" shape="1"/></actor>)",
                                folder.path());
    const FbxScene scene(bakedFbxOf(stage, {0, 2}));
    const FbxRecord& curve =
        fbxCurveOn(scene, *fbxObjectsOf(scene, "Deformer", "BlendShapeChannel").at(0), "DeformPercent");
    CHECK(curve.child("KeyValueFloat").array == std::vector<double>{0, 50, 100});
}

TEST_CASE("Euler curves give each rotation, and stay near the arc between two", "[io][fbx]") {
    const auto turnedBy = [](const Vec3& degrees, int firstAxis) {
        Quat rotation = noRotation;
        for (int turn = 0; turn < 3; ++turn) {
            const int axis = (firstAxis + turn) % 3;
            rotation = glm::angleAxis(glm::radians(degrees[axis]), Mat3(1)[axis]) * rotation;
        }
        return rotation;
    };
    std::mt19937 random(19);
    std::normal_distribution<double> normal;
    const auto anyVector = [&] { return Vec3{normal(random), normal(random), normal(random)}; };
    for (int trial = 0; trial < 60; ++trial) {
        // Half are two whole turns about the vertical, through the lock of XYZ or just past it.
        const bool isYaw = trial % 2 == 0;
        const Quat start = fromRotationVector(anyVector() * (isYaw ? 0.0002 * trial : 1.0));
        const Vec3 axis = isYaw ? unitY : glm::normalize(anyVector());
        const double step = glm::radians(5.0);
        std::vector<Quat> rotations;
        for (int key = 0; key <= 144; ++key) {
            rotations.push_back(glm::angleAxis(key * step, axis) * start);
        }
        const EulerCurves curves = eulerCurvesOf(rotations);
        double onKeys = 0;
        double between = 0;
        for (std::size_t key = 1; key < rotations.size(); ++key) {
            const Vec3 middle = (curves.degrees[key - 1] + curves.degrees[key]) / 2.0;
            onKeys = std::max(onKeys, angleBetween(turnedBy(curves.degrees[key], curves.firstAxis), rotations[key]));
            between = std::max(between, angleBetween(turnedBy(middle, curves.firstAxis),
                                                     slerp(rotations[key - 1], rotations[key], 0.5)));
        }
        CAPTURE(trial);
        CHECK(onKeys < 1e-6);
        CHECK(between < (isYaw ? step / 100 : step / 2));
    }
}

} // namespace hitmark::test
