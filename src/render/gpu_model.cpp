#include "render/gpu_model.h"

namespace hitmark {

namespace {

template <class T>
void upload(GLenum target, GLuint buffer, const std::vector<T>& values) {
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(), GL_STATIC_DRAW);
}

constexpr GLuint colorAttribute = 5;
constexpr GLuint emissionUvAttribute = 6;

/// Each pixel is the mean of four.
Image halved(const Image& image) {
    Image half{(image.width + 1) / 2, (image.height + 1) / 2};
    const auto at = [&](int x, int y, int channel) {
        const int pixel = std::min(y, image.height - 1) * image.width + std::min(x, image.width - 1);
        return image.rgba[4 * static_cast<std::size_t>(pixel) + static_cast<std::size_t>(channel)];
    };
    for (int y = 0; y < image.height; y += 2) {
        for (int x = 0; x < image.width; x += 2) {
            for (int channel = 0; channel < 4; ++channel) {
                const int sum =
                    at(x, y, channel) + at(x + 1, y, channel) + at(x, y + 1, channel) + at(x + 1, y + 1, channel);
                half.rgba.push_back(static_cast<std::uint8_t>((sum + 2) / 4));
            }
        }
    }
    return half;
}

gl::Object textureFrom(const Image& image, const Sampler& sampler, int mostPixels) {
    if (std::max(image.width, image.height) > mostPixels) {
        return textureFrom(halved(image), sampler, mostPixels);
    }
    gl::Object texture(gl::Type::Texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.rgba.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, sampler.wrapU);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, sampler.wrapV);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, sampler.magnify);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, sampler.minify);
    return texture;
}

double longestEdgeOf(const Model& model) {
    const bool isPlain = model.morphNames.empty() && std::ranges::all_of(model.materials, [](const Material& material) {
                             return !material.texture.image && material.opacity == 1 && material.emission == Vec3(0) &&
                                    !material.isUnlit && material.alpha <= Material::Alpha::Opaque;
                         });
    if (!isPlain) {
        return infinity;
    }
    // Skinned, since a mesh may be bound in other units than the model's.
    const std::vector<Vec3> rest =
        model.posedVertices(model.skeleton.modelMatrices(model.skeleton.restPose()), Mat4(1), {});
    double longest = 0;
    const Vec3* points = rest.data();
    for (const Mesh& mesh : model.meshes) {
        for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
            const std::size_t next = i % 3 == 2 ? i - 2 : i + 1;
            longest = std::max(longest, glm::distance(points[mesh.indices[i]], points[mesh.indices[next]]));
        }
        points += mesh.vertices.size();
    }
    return longest;
}

} // namespace

GpuModel::GpuModel(const ModelPtr& model, int textureSize)
    : m_owner(model), m_model(model.get()), m_longestEdge(longestEdgeOf(*m_model)) {
    for (const Mesh& mesh : m_model->meshes) {
        const Buffers& buffers = m_meshes.emplace_back();
        glBindVertexArray(buffers.vertexArray);
        upload(GL_ARRAY_BUFFER, buffers.vertices, mesh.vertices);
        gl::floatAttribute(0, 3, sizeof(Vertex), offsetof(Vertex, position));
        gl::floatAttribute(1, 3, sizeof(Vertex), offsetof(Vertex, normal));
        gl::floatAttribute(2, 2, sizeof(Vertex), offsetof(Vertex, uv));
        gl::floatAttribute(emissionUvAttribute, 2, sizeof(Vertex), offsetof(Vertex, uv));
        gl::floatAttribute(3, 4, sizeof(Vertex), offsetof(Vertex, skin) + offsetof(Influences, weights));
        glEnableVertexAttribArray(4);
        glVertexAttribIPointer(4, 4, GL_UNSIGNED_SHORT, sizeof(Vertex),
                               gl::bufferOffset(offsetof(Vertex, skin) + offsetof(Influences, bones)));
        if (!mesh.colors.empty()) {
            upload(GL_ARRAY_BUFFER, buffers.colors, mesh.colors);
            gl::floatAttribute(colorAttribute, 4, sizeof(glm::vec4), 0);
        }
        if (!mesh.uvSets.empty()) {
            std::vector<glm::vec2> uvs(mesh.vertices.size());
            for (std::size_t i = 0; i < uvs.size(); ++i) {
                uvs[i] = m_model->materials[mesh.material].emissionMapping.uvOf(mesh.uvSets, i);
            }
            upload(GL_ARRAY_BUFFER, buffers.emissionUvs, uvs);
            gl::floatAttribute(emissionUvAttribute, 2, sizeof(glm::vec2), 0);
        }
    }
    for (const Material& material : m_model->materials) {
        for (const Texture* texture : {&material.texture, &material.emissionTexture}) {
            if (const std::pair key(texture->image.get(), texture->sampler); key.first && !m_textures.contains(key)) {
                m_textures.emplace(key, textureFrom(*texture->image, texture->sampler, textureSize));
            }
        }
    }
}

GpuModel* GpuModel::silhouette() {
    if (!m_outline && m_outline.emplace(silhouetteOf(*m_model))) {
        m_silhouette = std::make_unique<GpuModel>(*m_outline, 1);
    }
    return m_silhouette.get();
}

void GpuModel::drawMesh(std::size_t mesh, const std::vector<double>& morphWeights, int instances, int coarseness) {
    const Mesh& source = m_model->meshes[mesh];
    const Material& material = m_model->materials[source.material];
    for (const auto& [texture, unit] :
         {std::pair(&material.emissionTexture, emissionUnit), std::pair(&material.texture, imageUnit)}) {
        glActiveTexture(GL_TEXTURE0 + unit);
        if (texture->image) {
            glBindTexture(GL_TEXTURE_2D, m_textures.at({texture->image.get(), texture->sampler}));
        }
    }
    // What a mesh with no colours of its own gets.
    glVertexAttrib4f(colorAttribute, 1, 1, 1, 1);
    if (!source.morphs.empty() && std::exchange(m_meshes[mesh].morphWeights, morphWeights) != morphWeights) {
        upload(GL_ARRAY_BUFFER, m_meshes[mesh].vertices, source.morphed(morphWeights));
    }
    glBindVertexArray(m_meshes[mesh].vertexArray);
    const auto [entry, isNew] = m_meshes[mesh].triangles.try_emplace(coarseness);
    Triangles& triangles = entry->second;
    if (isNew) {
        const std::vector<std::uint32_t> indices =
            coarseness == 0 ? source.indices : coarseIndicesOf(*m_model, mesh, coarseness);
        upload(GL_ELEMENT_ARRAY_BUFFER, triangles.indices, indices);
        triangles.count = static_cast<GLsizei>(indices.size());
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, triangles.indices);
    glDrawElementsInstanced(GL_TRIANGLES, triangles.count, GL_UNSIGNED_INT, nullptr, instances);
}

} // namespace hitmark
