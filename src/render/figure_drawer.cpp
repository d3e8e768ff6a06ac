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

gl::Program& setAlpha(gl::Program& program, const Material& material, double cutoff) {
    return program.set("isTextured", static_cast<int>(material.texture.image != nullptr))
        .set("alpha", Vec3(material.opacity, hasHoles(material), cutoff));
}

FigureDrawer::FigureDrawer(const DrawingLimits& limits)
    : m_limits(limits), m_flat(shaders::figureVertex, shaders::flatFragment),
      m_cutOut(shaders::figureVertex, shaders::cutOutFragment) {
    flat().set("matrices", matrixUnit).set("colorRow", 1);
}

void FigureDrawer::load(const Picture& picture, const Camera& camera, const Quat& toLight, Batching how) {
    std::erase_if(m_models, [](const auto& entry) { return entry.second.isOrphan(); });
    glActiveTexture(GL_TEXTURE0 + imageUnit);
    how.longestEdgeOf = [&](const ModelPtr& model) {
        return m_models.try_emplace(model.get(), model, m_limits.textureSize).first->second.longestEdge();
    };
    how.matricesOnPage = static_cast<std::size_t>(m_limits.bufferTexels / 3 - 1);
    m_batches = Batches::of(picture, camera, toLight, how);
    m_isDraft = how.isDraft;
    // The plane gives way to a set that goes further down than a floor's thickness.
    const double lowest = picture.lowestLevel();
    const bool setDips = lowest < picture.groundLevel() - 0.25;
    m_groundLevel = setDips && camera.pose.position.y < picture.groundLevel() ? lowest : picture.groundLevel();
    m_digLevel = setDips ? lowest : m_groundLevel;
    m_groundHidesAll = picture.isShot;

    m_pages.resize(m_batches.pages.size());
    for (std::size_t page = 0; page < m_pages.size(); ++page) {
        std::vector<glm::mat3x4>& rows = m_batches.pages[page];
        // The shader may read the first bone of a figure that has none.
        rows.emplace_back(1);
        glBindBuffer(GL_TEXTURE_BUFFER, m_pages[page].buffer);
        glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(rows.size() * sizeof(rows[0])), rows.data(),
                     GL_STREAM_DRAW);
        glActiveTexture(GL_TEXTURE0 + matrixUnit);
        glBindTexture(GL_TEXTURE_BUFFER, m_pages[page].texture);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, m_pages[page].buffer);
    }
    glActiveTexture(GL_TEXTURE0 + imageUnit);
}

void FigureDrawer::ready(gl::Program& program, const Batch& batch) {
    if (m_pages.size() > 1) {
        glActiveTexture(GL_TEXTURE0 + matrixUnit);
        glBindTexture(GL_TEXTURE_BUFFER, m_pages[batch.page].texture);
        glActiveTexture(GL_TEXTURE0 + imageUnit);
    }
    program.set("firstMatrix", batch.firstMatrix).set("matricesEach", batch.matricesEach);
    // Mesa clips whether or not that is enabled, so the level is moved instead.
    program.set("groundLevel", batch.first->digsIn || m_groundHidesAll ? m_digLevel - 1e-3 : -1e9);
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
        ready(program, batch);
        for (std::size_t mesh = 0; mesh < model.meshes.size(); ++mesh) {
            if (const Material& material = model.materials[model.meshes[mesh].material]; prepare(batch, material)) {
                // A person's hair is a shell, whose inside shows beside the neck.
                const bool isClosed = batch.isClosed && material.name != "hair";
                setEnabled(GL_CULL_FACE,
                           figure.style == Figure::Style::Ghost ||
                               ((isClosed || material.isOneSided) && !batch.mirrors && !m_isDrawingShadows));
                m_models.at(&model).drawMesh(mesh, figure.morphWeights, batch.count, batch.coarseness);
            }
        }
    }
    glDisable(GL_CLIP_DISTANCE0);
    glDisable(GL_CULL_FACE);
}

void FigureDrawer::drawCasters(const Mat4& viewProjection, const BatchFilter& wanted, double stray) {
    m_isDrawingShadows = true;
    const auto casts = [&](const Batch& batch) {
        return batch.isLit() && batch.first->role != Picture::Figure::Role::Floor && wanted(batch);
    };
    gl::Program& program = flat().set("viewProjection", viewProjection).set("outline", Vec3(0));
    bool anyHoles = false;
    for (const Batch& batch : m_batches.batches) {
        if (!casts(batch)) {
            continue;
        }
        const Model& model = *batch.first->model;
        if (GpuModel* silhouette = m_isDraft ? m_models.at(&model).silhouette() : nullptr) {
            ready(program, batch);
            glEnable(GL_CLIP_DISTANCE0);
            silhouette->drawMesh(0, {}, batch.count, coarsenessWithin(model, stray / scaleOf(batch.first->world)));
            glDisable(GL_CLIP_DISTANCE0);
        } else {
            draw(program, BatchList(&batch, 1), casts, [&](const Batch& /*batch*/, const Material& material) {
                anyHoles = anyHoles || hasHoles(material);
                return !hasHoles(material);
            });
        }
    }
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
