#include "render/batches.h"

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
    const double scale =
        std::max({glm::length(figure.world[0]), glm::length(figure.world[1]), glm::length(figure.world[2])});
    // A morph may reach well beyond the rest shape.
    return Volume::sphere(transformPoint(figure.world, posed.center()),
                          posed.radius() * scale * (figure.morphWeights.empty() ? 1 : 3));
}

} // namespace

Batches Batches::of(const Picture& picture, const Camera& camera, const Quat& toLight) {
    using Figure = Picture::Figure;
    const Mat4 rows = glm::transpose(camera.viewProjection());
    const std::array sides{rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1], rows[3] - rows[1]};
    const Vec3& toSun = picture.environment.toSun;
    Batches made;
    std::map<std::tuple<const Model*, Figure::Style, bool, std::vector<double>>, std::size_t> kinds;
    std::vector<std::vector<const Figure*>> groups;
    for (const Figure& figure : picture.figures) {
        const Volume sphere = sphereOf(figure);
        const Vec3 shadowEnd = sphere.center - toSun * (std::max(0.0, sphere.center.y + sphere.half.x) / toSun.y);
        const auto isBeyond = [&](const Vec4& side) {
            return std::max(glm::dot(side, Vec4(sphere.center, 1)), glm::dot(side, Vec4(shadowEnd, 1))) <
                   -sphere.half.x * glm::length(Vec3(side));
        };
        if (std::ranges::any_of(sides, isBeyond)) {
            continue;
        }
        const std::size_t group =
            kinds.try_emplace({figure.model.get(), figure.style, figure.digsIn, figure.morphWeights}, groups.size())
                .first->second;
        groups.resize(kinds.size());
        groups[group].push_back(&figure);
        if (Batch{&figure}.isLit()) {
            made.shadowCasters.add(toLight * sphere.center - sphere.half.x);
            made.shadowCasters.add(toLight * sphere.center + sphere.half.x);
        }
    }
    for (const std::vector<const Figure*>& group : groups) {
        const Skeleton& skeleton = group.front()->model->skeleton;
        made.batches.push_back({group.front(), static_cast<int>(group.size()), static_cast<int>(made.matrices.size()),
                                static_cast<int>(skeleton.size()) + 2});
        for (const Figure* figure : group) {
            made.matrices.emplace_back(figure->color ? Vec4(srgbToLinear(*figure->color), 1) : Vec4(1, 1, 1, 0),
                                       figure->flatColor, Vec4(0));
            made.matrices.emplace_back(glm::transpose(figure->world));
            for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
                made.matrices.emplace_back(
                    glm::transpose(figure->world * figure->bones[bone] * skeleton[bone].inverseBind));
            }
        }
    }
    return made;
}

} // namespace hitmark
