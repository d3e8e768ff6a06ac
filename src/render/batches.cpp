#include "render/batches.h"

namespace hitmark {

namespace {

double scaleOf(const Mat4& world) {
    return std::max({glm::length(world[0]), glm::length(world[1]), glm::length(world[2])});
}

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

/// In the world. It is tighter than the sphere, for a figure with no bones or morphs.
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

} // namespace

Batches Batches::of(const Picture& picture, const Camera& camera, const Quat& toLight,
                    const std::function<double(const ModelPtr&)>& longestEdgeOf) {
    constexpr double smallEdgePixels = 12;
    using Figure = Picture::Figure;
    const Mat4 rows = glm::transpose(camera.viewProjection());
    const std::array sides{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
    const Vec3& toSun = picture.environment.toSun;
    const double lowest = std::min(picture.ground.level(), picture.ground.bounds().min.y);
    Batches made;
    const bool lightsCast = std::ranges::any_of(picture.lights, &Beam::castsShadows);
    std::map<std::tuple<const Model*, Figure::Style, bool, bool, bool, std::vector<double>, const Figure*>, std::size_t>
        kinds;
    std::vector<std::vector<const Figure*>> groups;
    for (const Figure& figure : picture.figures) {
        const Volume sphere = sphereOf(figure);
        const double top = sphere.center.y + sphere.half.x - lowest;
        const Vec3 shadowEnd = sphere.center - toSun * (std::max(0.0, top) / toSun.y);
        const auto isBeyond = [&](const Vec4& side) {
            return std::max(glm::dot(side, Vec4(sphere.center, 1)), glm::dot(side, Vec4(shadowEnd, 1))) <
                   -sphere.half.x * glm::length(Vec3(side));
        };
        const bool isOffstage = std::ranges::any_of(sides, isBeyond);
        if (isOffstage && !(lightsCast && Batch{&figure}.isLit())) {
            continue;
        }
        const double edge = longestEdgeOf ? longestEdgeOf(figure.model) * scaleOf(figure.world) : infinity;
        const bool isSmall =
            !picture.environment.toon && figure.opacity == 1 &&
            edge < smallEdgePixels * camera.metresPerPixelAt(sphere.center - camera.forward() * sphere.half.x);
        const Figure* alone = figure.opacity < 1 || figure.bulb ? &figure : nullptr;
        const std::size_t group = kinds
                                      .try_emplace({figure.model.get(), figure.style, figure.digsIn, isSmall,
                                                    isOffstage, figure.morphWeights, alone},
                                                   groups.size())
                                      .first->second;
        if (group == groups.size()) {
            groups.emplace_back();
            made.batches.push_back({.first = &figure, .isSmall = isSmall, .isOffstage = isOffstage});
        }
        groups[group].push_back(&figure);
        if (picture.environment.isLit) {
            made.batches[group].bounds.add(boxOf(figure));
        }
        if (Batch{&figure}.isLit() && !isOffstage) {
            for (const double side : {-sphere.half.x, sphere.half.x}) {
                made.shadowCasters.add(toLight * sphere.center + side);
                if (figure.opacity > 0 && figure.opacity < 1) {
                    made.fadedCasters.add(toLight * sphere.center + side);
                }
            }
        }
    }
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const std::vector<const Figure*>& group = groups[i];
        const Skeleton& skeleton = group.front()->model->skeleton;
        made.batches[i].count = static_cast<int>(group.size());
        made.batches[i].firstMatrix = static_cast<int>(made.matrices.size());
        made.batches[i].matricesEach = static_cast<int>(skeleton.size()) + 2;
        const bool hasSides =
            group.front()->isClosed || std::ranges::any_of(group.front()->model->materials, &Material::isOneSided);
        for (const Figure* figure : group) {
            made.batches[i].mirrors = made.batches[i].mirrors || (hasSides && mirrorsAnyPart(*figure));
            made.matrices.emplace_back(figure->color ? Vec4(srgbToLinear(*figure->color), 1) : Vec4(1, 1, 1, 0),
                                       figure->flatColor, Vec4(0));
            made.matrices.emplace_back(glm::transpose(figure->world));
            for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
                made.matrices.emplace_back(
                    glm::transpose(figure->world * figure->bones[bone] * skeleton[bone].inverseBind));
            }
        }
    }
    setFadedApart(made, camera);
    return made;
}

} // namespace hitmark
