#include "builtin/people/skull.h"

namespace hitmark {

namespace {

/// Above 2, the face is flatter than an ellipse.
constexpr double faceFlatness = 2.55;

/// How far the surface is sunk round an eye.
double socketDepth(const Vec3& point) {
    const Vec2 from((std::abs(point.x) - 0.13) / 0.11, (point.y - eyeCenter.y) / 0.1);
    return point.z > 0 ? 0.016 * std::exp(-glm::dot(from, from)) : 0;
}

} // namespace

Skull::Skull(const PersonFrame& frame) {
    struct Section {
        double height;
        Vec3 man;
        Vec3 woman;
        double cheeks;
    };
    static const auto sections = std::to_array<Section>({
        {0, {0.06, 0.31, 0.18}, {0.03, 0.305, 0.22}, 0.01},
        {0.035, {0.16, 0.355, 0.03}, {0.105, 0.345, 0.08}, 0.035},
        {0.12, {0.262, 0.378, -0.12}, {0.212, 0.37, -0.07}, 0.05},
        {0.25, {0.315, 0.392, -0.25}, {0.295, 0.39, -0.23}, 0.04},
        {0.42, {0.338, 0.39, -0.37}, {0.338, 0.388, -0.37}, 0.015},
        {equator, {0.352, 0.392, -0.43}, {0.352, 0.39, -0.43}, 0},
    });
    const double fullness = 0.75 * frame.youth + 1.1 * (frame.person.build - 0.5);
    std::vector<VectorKey> keys;
    for (const Section& section : sections) {
        const Vec3 size = glm::mix(section.man, section.woman, std::min(1.0, frame.feminine + 0.4 * frame.youth));
        keys.push_back({section.height, size + unitX * section.cheeks * fullness, Ease::Smooth});
    }
    keys.insert(keys.begin(), {-0.01, {0, 0.25, 0.249}, Ease::Smooth});
    m_sections = VectorTrack(std::move(keys));
}

Vec3 Skull::sectionAt(double height) const {
    const Vec3 section = m_sections.at(height);
    const double dome = std::pow(1 - std::pow(saturate((height - equator) / (1 - equator)), 2.2), 1 / 2.2);
    const double middle = (section.y + section.z) / 2;
    return {section.x * dome, glm::mix(middle, section.y, dome), glm::mix(middle, section.z, dome)};
}

Vec3 Skull::pointAt(double azimuth, double height) const {
    const Vec3 section = sectionAt(height);
    const Vec2 direction(std::sin(azimuth), std::cos(azimuth));
    const double power = direction.y > 0 ? faceFlatness : 2.1;
    const Vec2 unit =
        direction /
        std::pow(std::pow(std::abs(direction.x), power) + std::pow(std::abs(direction.y), power), 1 / power);
    const Vec3 point(unit.x * section.x, height, glm::mix(section.z, section.y, (unit.y + 1) / 2));
    return point - unitZ * socketDepth(point);
}

Vec3 Skull::front(const Vec2& place) const {
    const Vec3 section = sectionAt(place.y);
    const double across = saturate(std::abs(place.x) / std::max(section.x, 1e-9));
    const double ahead = std::pow(1 - std::pow(across, faceFlatness), 1 / faceFlatness);
    const Vec3 point(place, glm::mix(section.z, section.y, (ahead + 1) / 2));
    return point - unitZ * socketDepth(point);
}

// Of an egg, and not of the true surface, so that a face is lit evenly and what lies on it shows no edge.
Vec3 Skull::normalAt(const Vec3& point) {
    const double above = point.y - 0.5;
    return glm::normalize(Vec3(point.x, above * std::abs(above) * (above > 0 ? 2.6 : 0.75), point.z + 0.01));
}

double Skull::heightOfArc(double arc) {
    return equator + (1 - equator) * (arc < pi / 2 ? std::cos(arc) : pi / 2 - arc);
}

double Skull::arcOfHeight(double height) {
    const double above = (height - equator) / (1 - equator);
    return above > 0 ? std::acos(above) : pi / 2 - above;
}

void appendGrid(Mesh& mesh, int rows, int columns, bool isTube,
                const std::function<Vertex(int row, int column)>& vertexAt) {
    const std::size_t first = mesh.vertices.size();
    const auto indexOf = [&](int row, int column) {
        return first + static_cast<std::size_t>(row * columns + column % columns);
    };
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            mesh.vertices.push_back(vertexAt(row, column));
            if (row > 0 && (isTube || column + 1 < columns)) {
                mesh.addTriangle(indexOf(row - 1, column), indexOf(row, column), indexOf(row, column + 1));
                mesh.addTriangle(indexOf(row - 1, column), indexOf(row, column + 1), indexOf(row - 1, column + 1));
            }
        }
    }
}

} // namespace hitmark
