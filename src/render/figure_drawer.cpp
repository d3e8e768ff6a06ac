#include "render/figure_drawer.h"

#include "render/shaders/figures.h"

namespace hitmark {

namespace {

void setEnabled(GLenum capability, bool isOn) {
    if (isOn) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

} // namespace

bool hasHoles(const Material& material) {
    if (material.alpha == Material::Alpha::Unstated) {
        return material.texture.image && material.texture.image->hasAlpha;
    }
    return material.alpha != Material::Alpha::Opaque;
}

gl::Program& setAlpha(gl::Program& program, const Material& material, double cutoff) {
    return program.set("isTextured", static_cast<int>(material.texture.image != nullptr))
        .set("alpha", Vec3(material.opacity, hasHoles(material), cutoff));
}

FigureDrawer::FigureDrawer()
    : m_flat(shaders::figureVertex, shaders::flatFragment), m_cutOut(shaders::figureVertex, shaders::cutOutFragment) {
    flat().set("matrices", matrixUnit).set("colorRow", 1);
}

void FigureDrawer::load(const Picture& picture, const Camera& camera, const Quat& toLight, double pixelRatio) {
    std::erase_if(m_models, [](const auto& entry) { return entry.second.isOrphan(); });
    glActiveTexture(GL_TEXTURE0 + imageUnit);
    m_batches = Batches::of(picture, camera, toLight, [&](const ModelPtr& model) {
        return pixelRatio * m_models.try_emplace(model.get(), model).first->second.longestEdge();
    });
    // The plane gives way to a set that goes further down than a floor's thickness.
    const double lowest = picture.ground.bounds().min.y;
    const bool setDips = lowest < picture.ground.level() - 0.25;
    m_groundLevel = setDips && camera.pose.position.y < picture.ground.level() ? lowest : picture.ground.level();
    m_digLevel = setDips ? lowest : m_groundLevel;
    m_groundHidesAll = picture.isShot;

    std::vector<glm::mat3x4>& rows = m_batches.matrices;
    rows.emplace_back(1);
    glBindBuffer(GL_TEXTURE_BUFFER, m_matrixBuffer);
    glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(rows.size() * sizeof(rows[0])), rows.data(),
                 GL_STREAM_DRAW);
    glActiveTexture(GL_TEXTURE0 + matrixUnit);
    glBindTexture(GL_TEXTURE_BUFFER, m_matrixTexture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, m_matrixBuffer);
    glActiveTexture(GL_TEXTURE0 + imageUnit);
}

void FigureDrawer::draw(gl::Program& program, BatchList batches, const BatchFilter& wanted, const Prepare& prepare) {
    using Figure = Picture::Figure;
    glEnable(GL_CLIP_DISTANCE0);
    for (const Batch& batch : batches) {
        if ((batch.isOffstage && !m_isDrawingShadows) || !wanted(batch)) {
            continue;
        }
        const Figure& figure = *batch.first;
        const Model& model = *figure.model;
        for (std::size_t mesh = 0; mesh < model.meshes.size(); ++mesh) {
            if (const Material& material = model.materials[model.meshes[mesh].material]; prepare(batch, material)) {
                program.set("firstMatrix", batch.firstMatrix).set("matricesEach", batch.matricesEach);
                // Mesa clips whether or not that is enabled, so the level is moved instead.
                program.set("groundLevel", figure.digsIn || m_groundHidesAll ? m_digLevel - 1e-3 : -1e9);
                // A person's hair is a shell, whose inside shows beside the neck.
                const bool isClosed = figure.isClosed && material.name != "hair";
                setEnabled(GL_CULL_FACE,
                           figure.style == Figure::Style::Ghost ||
                               ((isClosed || material.isOneSided) && !batch.mirrors && !m_isDrawingShadows));
                m_models.at(&model).drawMesh(mesh, figure.morphWeights, batch.count);
            }
        }
    }
    glDisable(GL_CLIP_DISTANCE0);
    glDisable(GL_CULL_FACE);
}

void FigureDrawer::drawCasters(const Mat4& viewProjection, const BatchFilter& wanted) {
    m_isDrawingShadows = true;
    const auto casts = [&](const Batch& batch) {
        return batch.isLit() && batch.first->role != Picture::Figure::Role::Floor && wanted(batch);
    };
    bool anyHoles = false;
    draw(flat().set("viewProjection", viewProjection).set("outline", Vec3(0)), m_batches.batches, casts,
         [&](const Batch& /*batch*/, const Material& material) {
             anyHoles = anyHoles || hasHoles(material);
             return !hasHoles(material);
         });
    if (anyHoles || !m_batches.faded.empty()) {
        drawBrokenCasters(viewProjection, casts);
    }
    m_isDrawingShadows = false;
}

// Textures with holes, and faded figures.
void FigureDrawer::drawBrokenCasters(const Mat4& viewProjection, const BatchFilter& casts) {
    gl::Program& program =
        m_cutOut.use().set("matrices", matrixUnit).set("image", imageUnit).set("viewProjection", viewProjection);
    const auto prepare = [&](const Batch& batch, const Material& material) {
        const double cutoff = material.alpha == Material::Alpha::Mask ? material.alphaCutoff : 0.5 * material.opacity;
        setAlpha(program, material, hasHoles(material) ? cutoff : 0).set("opacity", batch.first->opacity);
        return true;
    };
    draw(program, m_batches.batches, casts,
         [&](const Batch& batch, const Material& material) { return hasHoles(material) && prepare(batch, material); });
    draw(program, m_batches.faded, casts, prepare);
}

} // namespace hitmark
