#include "stage/features/crowd/crowd.h"

#include "base/seeded.h"

namespace hitmark {

namespace {

enum Trait : std::uint64_t { Size, Shade, Step };

} // namespace

double Crowd::scaleOf(std::size_t agent) const {
    return 1 + 0.06 * variety * seededSigned(seed, agent, Size);
}

std::optional<Vec3> Crowd::colorOf(std::size_t agent) const {
    if (variety == 0) {
        return color;
    }
    const std::vector<Material>& materials = asset->model->materials;
    const auto painted = std::ranges::find(materials, Material::Tint::Replace, &Material::tint);
    const auto shade = static_cast<std::uint64_t>(12 * seeded(seed, agent, Shade));
    const auto stray = [&](std::uint64_t channel) {
        return 0.14 * seededSigned(seed, shade, 10) + 0.04 * seededSigned(seed, shade, 11 + channel);
    };
    return glm::clamp(color.value_or(painted != materials.end() ? painted->color : Vec3(0.9)) *
                          (1.0 + variety * Vec3(stray(0), stray(1), stray(2))),
                      0.0, 1.0);
}

double Crowd::phaseOf(std::size_t agent) const {
    return std::min(variety, 1.0) * seeded(seed, agent, Step);
}

} // namespace hitmark
