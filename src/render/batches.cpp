#include "render/batches.h"

#include "render/coarse_mesh.h"

namespace hitmark {

namespace {

/// A sphere round it as it is posed, in the world.
Volume sphereOf(const Picture::Figure& figure) {
    Bounds posed = figure.model->bounds;
    const double flesh = 0.2 * posed.radius();
    for (const Mat4& bone : figure.bones) {
        posed.add(positionOf(bone) - flesh);
        posed.add(positionOf(bone) + flesh);
    }
    // A morph may reach well beyond the rest shape.
    return Volume::sphere(transformPoint(figure.world, posed.center()),
                          posed.radius() * scaleOf(figure.world) * (figure.morphWeights.empty() ? 1 : 3));
}

bool mirrorsAnyPart(const Picture::Figure& figure) {
    const auto mirrors = [&](const Mat4& matrix) { return glm::determinant(Mat3(figure.world * matrix)) < 0; };
    for (BoneIndex bone = 0; bone < figure.bones.size(); ++bone) {
        if (mirrors(figure.bones[bone] * figure.model->skeleton[bone].inverseBind)) {
            return true;
        }
    }
    return mirrors(Mat4(1));
}

void setFadedApart(Batches& made, const Camera& camera) {
    const auto isFaded = [](const Batch& batch) { return batch.isLit() && batch.first->opacity < 1; };
    std::ranges::copy_if(made.batches, std::back_inserter(made.faded), isFaded);
    std::erase_if(made.batches, isFaded);
    const auto depthOf = [&](const Batch& batch) { return glm::dot(sphereOf(*batch.first).center, camera.forward()); };
    std::ranges::stable_sort(made.faded, std::greater(), depthOf);
    // A faded figure hides those that are drawn after it and lie behind it. Where either of two may be in front, the
    // more solid goes first, so that only the fainter can be hidden.
    const auto goesBefore = [&](const Batch& later, const Batch& earlier) {
        return later.first->opacity > earlier.first->opacity &&
               depthOf(earlier) - depthOf(later) < sphereOf(*earlier.first).half.x + sphereOf(*later.first).half.x;
    };
    for (std::size_t next = 1; next < made.faded.size(); ++next) {
        for (std::size_t i = next; i > 0 && goesBefore(made.faded[i], made.faded[i - 1]); --i) {
            std::swap(made.faded[i], made.faded[i - 1]);
        }
    }
}

using FigureGroup = std::vector<const Picture::Figure*>;

/// Writes the matrices of figures that are all like `kind`, as one batch, or more where a page ends.
void addBatches(Batches& made, Batch kind, const FigureGroup& group, bool isLit, std::size_t matricesOnPage) {
    const Model& model = *kind.first->model;
    const std::size_t each = model.skeleton.size() + 2;
    const bool hasSides = kind.isClosed || std::ranges::any_of(model.materials, &Material::isOneSided);
    kind.matricesEach = static_cast<int>(each);
    for (const Picture::Figure* figure : group) {
        const bool turnsPage = made.pages.empty() || made.pages.back().size() + each > matricesOnPage;
        std::vector<glm::mat3x4>& page = turnsPage ? made.pages.emplace_back() : made.pages.back();
        if (turnsPage || figure == group.front()) {
            kind.page = made.pages.size() - 1;
            kind.firstMatrix = static_cast<int>(page.size());
            made.batches.push_back(kind);
        }
        Batch& batch = made.batches.back();
        ++batch.count;
        batch.mirrors = batch.mirrors || (hasSides && mirrorsAnyPart(*figure));
        if (isLit) {
            batch.bounds.add(boxOf(*figure));
            batch.fingerprint += fingerprintOf(*figure);
        }
        page.emplace_back(figure->color ? Vec4(srgbToLinear(*figure->color), 1) : Vec4(1, 1, 1, 0), figure->flatColor,
                          Vec4(0));
        page.emplace_back(glm::transpose(figure->world));
        for (BoneIndex bone = 0; bone < model.skeleton.size(); ++bone) {
            page.emplace_back(glm::transpose(figure->world * figure->bones[bone] * model.skeleton[bone].inverseBind));
        }
    }
}

/// How finely a figure need be drawn, where a pixel is `pixel` wide in its model's space.
Batch batchFor(const Picture::Figure& figure, double pixel, const Environment& environment, const Batching& how) {
    const double smallEdgePixels = how.isDraft ? 24 : 12;
    constexpr double strayPixels = 0.7;
    const double edge = how.longestEdgeOf ? how.longestEdgeOf(figure.model) : infinity;
    const bool isSmall = !environment.toon && figure.opacity == 1 && edge < smallEdgePixels * pixel;
    return {.first = &figure,
            .coarseness = how.isDraft ? coarsenessWithin(*figure.model, strayPixels * pixel) : 0,
            .isSmall = isSmall,
            .isClosed = figure.isClosed || (how.isDraft && isSmall && figure.model->skeleton.isHumanoid)};
}

} // namespace

double scaleOf(const Mat4& world) {
    return std::max({glm::length(world[0]), glm::length(world[1]), glm::length(world[2])});
}

// It is tighter than the sphere, for a figure with no bones or morphs.
Bounds boxOf(const Picture::Figure& figure) {
    Bounds box;
    if (figure.bones.empty() && figure.morphWeights.empty()) {
        box.add(figure.model->bounds, figure.world);
        return box;
    }
    Bounds posed = figure.model->bounds;
    for (const Mat4& bone : figure.bones) {
        posed.add(positionOf(bone));
    }
    // A body's morphs are of its face, but another's may reach well beyond the rest shape.
    const bool mayGrow = !figure.morphWeights.empty() && !figure.model->skeleton.isHumanoid;
    box.add(posed.grownBy(figure.model->bounds.radius() * (mayGrow ? 2 : 0.2)), figure.world);
    return box;
}

Batches Batches::of(const Picture& picture, const Camera& camera, const Quat& toLight, const Batching& how) {
    using Figure = Picture::Figure;
    const Mat4 rows = glm::transpose(camera.viewProjection());
    const std::array sides{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
    const Vec3& toSun = picture.environment.toSun;
    const double lowest = picture.lowestLevel();
    Batches made;
    const bool lightsCast = std::ranges::any_of(picture.lights, &Beam::castsShadows);
    using Likeness = std::tuple<const Model*, Figure::Style, bool, bool, bool, int, std::vector<double>, const Figure*>;
    std::map<Likeness, std::size_t> kinds;
    std::vector<std::pair<Batch, FigureGroup>> groups;
    for (std::size_t index = 0; index < picture.figures.size(); ++index) {
        const Figure& figure = picture.figures[index];
        const Volume sphere = sphereOf(figure);
        const double top = sphere.center.y + sphere.half.x - lowest;
        const Vec3 shadowEnd = sphere.center - toSun * (std::max(0.0, top) / toSun.y);
        const auto isBeyond = [&](const Vec4& side) {
            return std::max(glm::dot(side, Vec4(sphere.center, 1)), glm::dot(side, Vec4(shadowEnd, 1))) <
                   -sphere.half.x * glm::length(Vec3(side));
        };
        const bool isOffstage = std::ranges::any_of(sides, isBeyond);
        const bool isLit = Batch{&figure}.isLit();
        if (isLit && !isOffstage) {
            for (const double side : {-sphere.half.x, sphere.half.x}) {
                made.shadowCasters.add(toLight * sphere.center + side);
                if (figure.opacity > 0 && figure.opacity < 1) {
                    made.fadedCasters.add(toLight * sphere.center + side);
                }
            }
        }
        if ((isOffstage && !(lightsCast && isLit)) || (!how.wanted.empty() && !how.wanted[index])) {
            continue;
        }
        const double pixel = camera.metresPerPixelAt(sphere.center - camera.forward() * sphere.half.x);
        Batch kind = batchFor(figure, pixel / (how.pixelRatio * scaleOf(figure.world)), picture.environment, how);
        kind.isOffstage = isOffstage;
        const Figure* alone = figure.opacity < 1 || figure.bulb ? &figure : nullptr;
        const auto [entry, isNew] = kinds.try_emplace({figure.model.get(), figure.style, figure.digsIn, kind.isSmall,
                                                       isOffstage, kind.coarseness, figure.morphWeights, alone},
                                                      groups.size());
        if (isNew) {
            groups.emplace_back(kind, FigureGroup());
        }
        groups[entry->second].second.push_back(&figure);
    }
    for (const auto& [kind, group] : groups) {
        addBatches(made, kind, group, picture.environment.isLit, how.matricesOnPage);
    }
    setFadedApart(made, camera);
    return made;
}

} // namespace hitmark
