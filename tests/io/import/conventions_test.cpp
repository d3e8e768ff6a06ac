#include "support/staging.h"

#include <glm/gtc/matrix_transform.hpp>

// Each expected place is worked out from the format's own definition.
namespace hitmark::test {

namespace {

ModelPtr modelFrom(const FilePath& path) {
    const ModelFile file = importModel(path);
    INFO(file.error);
    REQUIRE(file.model);
    CHECK(file.warnings.empty());
    return file.model;
}

void checkVertices(const Model& model, double time, const std::vector<Vec3>& expected) {
    REQUIRE(model.animations.size() == 1);
    const std::vector<Vec3> found =
        model.posedVertices(model.skeleton.modelMatrices(model.animations[0].poseAt(model.skeleton, time)));
    REQUIRE(found.size() == expected.size());
    for (const Vec3& vertex : expected) {
        const auto distance = [&](const Vec3& other) { return glm::distance(other, vertex); };
        const Vec3 nearest = std::ranges::min(found, {}, distance);
        INFO("at " << time << " s, " << formatValue(nearest) << " should be " << formatValue(vertex));
        CHECK(distance(nearest) < 1e-4);
    }
}

/// Two nodes of one name, each showing one triangle. The second moves, with `values` at 0 s and 2 s.
FilePath writeEasedGltf(const TempFolder& folder, const std::string& interpolation, const std::vector<float>& values) {
    std::vector<float> floats{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 2};
    floats.insert(floats.end(), values.begin(), values.end());
    folder.write("my data.bin", {reinterpret_cast<const char*>(floats.data()), floats.size() * sizeof(float)});
    return folder.write("eased.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0, 1]}}],
        "nodes": [{{"mesh": 0, "name": "same"}}, {{"mesh": 0, "name": "same"}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
        "animations": [{{"samplers": [{{"input": 1, "output": 2, "interpolation": "{0}"}}],
                         "channels": [{{"sampler": 0, "target": {{"node": 1, "path": "translation"}}}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
                      {{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 2, "type": "SCALAR"}},
                      {{"bufferView": 0, "byteOffset": 44, "componentType": 5126, "count": {1}, "type": "VEC3"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": {2}}}], "buffers": [{{"uri": "my%20data.bin", "byteLength": {2}}}]}})",
                                                  interpolation, values.size() / 3, floats.size() * sizeof(float)));
}

std::vector<Vec3> twoTriangles(double z) {
    return {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, z}, {1, 0, z}, {0, 1, z}};
}

} // namespace

TEST_CASE("An FBX keeps its unit, axes, pivots and geometric offset", "[io]") {
    const ModelPtr model = modelFrom(dataFile("models/door.fbx"));
    const auto move = [](double x, double y, double z) { return glm::translate(Mat4(1), Vec3(x, y, z)); };
    const auto turn = [](double degrees, const Vec3& axis) {
        return glm::rotate(Mat4(1), glm::radians(degrees), axis);
    };
    for (const double time : {0.0, 0.5, 1.0}) {
        const Mat4 door = move(10, 20, 30) * move(0, 5, 0) * move(100, 0, 0) * turn(30, unitZ) *
                          turn(90 * time, unitZ) * move(-100, 0, 0) * move(0, 0, 100) * glm::scale(Mat4(1), Vec3(2)) *
                          move(0, 0, -100);
        const Mat4 handle = door * move(5, 0, 50) * turn(90, unitX) * turn(90 * time, unitZ);
        std::vector<Vec3> expected;
        for (const auto& [matrix, size] : {std::pair(door * move(0, 0, 7), 100.0), {handle, 10.0}}) {
            for (const Vec3& corner : {Vec3(0), unitX, unitZ}) {
                const Vec4 inches = matrix * Vec4(corner * size, 1);
                expected.push_back(Vec3(inches.x, inches.z, -inches.y) * 0.0254);
            }
        }
        checkVertices(*model, time, expected);
    }
}

TEST_CASE("A Collada skin keeps its unit, up axis and bind shape, in any encoding", "[io]") {
    const TempFolder folder;
    std::string utf16 = "\xFF\xFE";
    for (const char c : readFile(dataFile("models/arm.dae"))) {
        utf16 += {c, '\0'};
    }
    for (const FilePath& file : {dataFile("models/arm.dae"), folder.write("arm.DAE", utf16)}) {
        const ModelPtr model = modelFrom(file);
        checkVertices(*model, 0, {{0, 0, 0}, {0.1, 1, 0}, {0, 2, 0}});
        checkVertices(*model, 1, {{0, 0, 0}, {0.05, 0.95, 0}, {1, 1, 0}});
    }
}

TEST_CASE("A DirectX skin becomes right-handed", "[io]") {
    checkVertices(*modelFrom(dataFile("models/arm.x")), 0.5, {{0, 0, 0}, {0.1, 1, -0.25}, {0, 2, -0.5}});
}

TEST_CASE("A glTF's keys step or follow their spline, on the right one of two namesakes", "[io]") {
    const TempFolder folder;
    const ModelPtr stepped = modelFrom(writeEasedGltf(folder, "STEP", {0, 0, 1, 0, 0, 5}));
    checkVertices(*stepped, 1.99, twoTriangles(1));
    checkVertices(*stepped, 2, twoTriangles(5));
    // z = 1 + t + t³, which has slopes of 1 and 13 at the two keys.
    const ModelPtr curved =
        modelFrom(writeEasedGltf(folder, "CUBICSPLINE", {0, 0, 9, 0, 0, 1, 0, 0, 1, 0, 0, 13, 0, 0, 11, 0, 0, 9}));
    for (const double time : {0.0, 0.25, 1.0, 1.5, 2.0}) {
        checkVertices(*curved, time, twoTriangles(1 + time + time * time * time));
    }
}

TEST_CASE("A texture is found however its path was written", "[io]") {
    const TempFolder folder;
    folder.write("Textures/Skin.PNG", readFile(dataFile("obj/red.png")));
    const FilePath obj = folder.write("m/a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3");
    for (const std::string written : {R"(..\textures\skin.png)", R"(C:\My Art\SKIN.TGA)", "D:/art/skin.jpg",
                                      "../Text%75res/sk%69n.png", "-bm 1 -o 0 0 \"skin.png\""}) {
        INFO(written);
        folder.write("m/a.mtl", "newmtl a\r\n\tmap_Kd " + written + " \r\n");
        CHECK(modelFrom(obj)->materials[0].texture.image);
    }
}

TEST_CASE("An unreadable OBJ vertex is refused only if a face uses it", "[io]") {
    const TempFolder folder;
    const std::string vertices = "v 0 0 0\nv 1 0 0\nv 1e+ 0 0\nv 0 1 0\n";
    CHECK(importModel(folder.write("used.obj", vertices + "f 1 2 3")).errorLine == 3);
    const ModelFile unused = importModel(folder.write("unused.obj", vertices + "f 1 2 4"));
    REQUIRE(unused.model);
    CHECK(unused.model->posedVertices({}) == std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    CHECK(contains(unused.warnings.at(0), "line 3"));
}

TEST_CASE("A colour that Blender wrote to an MTL file is linear, and anyone else's is sRGB", "[io]") {
    const TempFolder folder;
    const FilePath obj = folder.write("m.obj", "mtllib m.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    for (const auto& [header, red] : {std::pair("# Blender 3.4.1 MTL File: 'None'", 0.5), {"# A library", 0.214}}) {
        folder.write("m.mtl", std::string(header) + "\nnewmtl m\nKd 0.214 0 1\n");
        const ModelPtr model = importModel(obj).model;
        CHECK(model->materials.at(model->meshes.at(0).material).color.r == Approx(red).margin(1e-3));
    }
}

} // namespace hitmark::test
