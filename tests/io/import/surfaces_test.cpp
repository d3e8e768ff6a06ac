#include "support/gltf_writer.h"
#include "support/models.h"

namespace hitmark::test {

TEST_CASE("An MTL tiles its texture, and counts transparency either way", "[io]") {
    Bounds uvs;
    const ModelPtr tiled = quietModel(dataFile("faults/other/tile.obj"));
    for (const Vertex& vertex : tiled->meshes.at(0).vertices) {
        uvs.add(Vec3(vertex.uv, 0));
    }
    CHECK(uvs.size() == Vec3(4, 4, 0));
    CHECK(quietModel(dataFile("faults/other/tr.obj"))->materials.at(0).opacity == Approx(0.2));
}

TEST_CASE("Vertex colours come in from every format that has them", "[io]") {
    const TempFolder folder;
    GltfWriter gltf;
    gltf.addTriangle();
    gltf.primitive()["attributes"]["COLOR_0"] = gltf.add<std::uint8_t>({255, 0, 0, 0, 255, 0, 0, 0, 255}, 3, true);
    std::string fbx = readFile(dataFile("faults/other/trim.fbx"));
    fbx.insert(fbx.find("PolygonVertexIndex"), R"(LayerElementColor: 0 {
        MappingInformationType: "ByPolygonVertex"
        ReferenceInformationType: "Direct"
        Colors: *12 {
            a: 1,0,0,1,0,1,0,1,0,0,1,1
        }
    }
    Layer: 0 {
        LayerElement: {
            Type: "LayerElementColor"
            TypedIndex: 0
        }
    }
    )");
    const std::string collada = R"(<?xml version="1.0"?>
        <COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1"><library_geometries>
        <geometry id="g"><mesh><source id="p"><float_array id="pa" count="9">0 0 0 1 0 0 0 1 0</float_array>
        <technique_common><accessor source="#pa" count="3" stride="3"><param name="X" type="float"/>
        <param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
        <source id="c"><float_array id="ca" count="9">1 0 0 0 1 0 0 0 1</float_array>
        <technique_common><accessor source="#ca" count="3" stride="3"><param name="R" type="float"/>
        <param name="G" type="float"/><param name="B" type="float"/></accessor></technique_common></source>
        <vertices id="v"><input semantic="POSITION" source="#p"/></vertices><triangles count="1">
        <input semantic="VERTEX" source="#v" offset="0"/><input semantic="COLOR" source="#c" offset="0"/><p>0 1 2</p>
        </triangles></mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="s"><node id="n">
        <instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
        <scene><instance_visual_scene url="#s"/></scene></COLLADA>)";
    const std::string directX = "xof 0303txt 0032\nMesh m {\n3;\n0;0;0;,\n1;0;0;,\n0;1;0;;\n1;\n3;0,1,2;;\n"
                                "MeshVertexColors {\n3;\n0;1;0;0;1;,\n1;0;1;0;1;,\n2;0;0;1;1;;\n}\n}\n";
    for (const FilePath& file :
         {gltf.write(folder), folder.write("a.fbx", fbx), folder.write("a.dae", collada), folder.write("a.x", directX),
          folder.write("a.obj", "v 0 0 0 1 0 0\nv 1 0 0 0 1 0\nv 0 1 0 0 0 1\nf 1 2 3\n"),
          folder.write("bytes.obj", "v 0 0 0 255 0 0\nv 1 0 0 0 255 0\nv 0 1 0 0 0 255\nf 1 2 3\n")}) {
        INFO(file);
        const ModelPtr model = quietModel(file);
        const Mesh& mesh = model->meshes.at(0);
        REQUIRE(mesh.colors.size() == 3);
        for (std::size_t i = 0; i < 3; ++i) {
            const glm::vec3 place = mesh.vertices[i].position;
            CHECK(glm::distance(mesh.colors[i], glm::vec4(1 - place.x - place.y, place.x, place.y, 1)) < 1e-5);
        }
        CHECK(model->materials.at(0).color == Vec3(1));
    }
}

} // namespace hitmark::test
