#include "output/top_view.h"

#include "set/ground.h"

namespace hitmark {

namespace {

/// Clear cells on each side, in which the outline can lie.
constexpr int topViewMargin = 2;
constexpr std::array<std::pair<int, int>, 4> cellsBeside{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

double cellFor(const Bounds& bounds, const QTransform& toPage) {
    constexpr double cellsInPoint = 3.5;
    constexpr double mostCells = 2400;
    return std::max(1 / (cellsInPoint * toPage.m11()), std::max(bounds.size().x, bounds.size().z) / mostCells);
}

} // namespace

TopView::TopView(const Bounds& bounds, const QTransform& toPage)
    : m_toPage(toPage), m_cell(cellFor(bounds, toPage)),
      m_corner(bounds.min - Vec3(1, 0, 1) * (topViewMargin * m_cell)),
      m_across(static_cast<int>(bounds.size().x / m_cell) + 1 + 2 * topViewMargin),
      m_down(static_cast<int>(bounds.size().z / m_cell) + 1 + 2 * topViewMargin),
      m_heights(indexOf(0, m_down), -std::numeric_limits<float>::infinity()) {}

void TopView::add(const Triangle& triangle) {
    Triangle inCells;
    Bounds box;
    for (std::size_t i = 0; i < triangle.size(); ++i) {
        inCells[i] = (triangle[i] - m_corner) / Vec3(m_cell, 1, m_cell);
        box.add(inCells[i]);
    }
    for (int z = static_cast<int>(box.min.z); z <= static_cast<int>(box.max.z); ++z) {
        for (int x = static_cast<int>(box.min.x); x <= static_cast<int>(box.max.x); ++x) {
            if (const std::optional<double> height = heightOn(inCells, {x + 0.5, 0, z + 0.5})) {
                raise(x, z, *height);
            }
        }
    }
    // A fence with no thickness covers no cell's middle.
    if (std::abs(unitOr(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]), unitY).y) < 0.2) {
        for (std::size_t i = 0; i < inCells.size(); ++i) {
            const Vec3& next = inCells[(i + 1) % inCells.size()];
            const int steps = static_cast<int>(glm::length(horizontal(next - inCells[i]))) + 1;
            for (int step = 0; step <= steps; ++step) {
                const Vec3 point = glm::mix(inCells[i], next, static_cast<double>(step) / steps);
                raise(static_cast<int>(point.x), static_cast<int>(point.z), point.y);
            }
        }
    }
}

TopView::Drawing TopView::draw(double floor) const {
    const std::vector<bool> low = lowCells(floor - m_corner.y);
    QImage image(m_across, m_down, QImage::Format_ARGB32);
    image.fill(Qt::transparent);
    QRect standing;
    // Less of a drop than this is a slope, or a detail that would only clutter the plan.
    const double cliff = std::max(0.25, 3 * m_cell);
    for (int z = 1; z + 1 < m_down; ++z) {
        for (int x = 1; x + 1 < m_across; ++x) {
            const double height = heightAt(x, z);
            if (!std::isfinite(height)) {
                continue;
            }
            const bool isLow = low[indexOf(x, z)];
            const auto dropTo = [&](int dx, int dz) { return height - heightAt(x + dx, z + dz); };
            const auto isEdge = [&](int reach) {
                return std::ranges::any_of(cellsBeside, [&](const auto& way) {
                    return dropTo(way.first * reach, way.second * reach) > cliff * reach;
                });
            };
            // As if lit from the top left.
            const double slope = std::abs(dropTo(-1, -1)) < cliff ? dropTo(-1, -1) / m_cell : 0;
            const double lit = 1.5 * std::tanh(slope / 1.5);
            const double shade = isLow ? 0.07 + 0.25 * std::abs(lit) - 0.125 * lit : 0.3 - 0.13 * lit;
            const bool isInked = isEdge(1) || (!isLow && isEdge(2));
            // The grid, and any furniture under a roof, show through.
            image.setPixel(x, z, qRgba(70, 72, 80, isInked ? 255 : static_cast<int>(255 * shade)));
            standing = isLow ? standing : standing.united({x, z, 1, 1});
        }
    }
    const QTransform toPage = QTransform(m_cell, 0, 0, m_cell, m_corner.x, m_corner.z) * m_toPage;
    return {image, toPage.mapRect(QRectF(image.rect())),
            toPage.mapRect(QRectF(standing.isEmpty() ? image.rect() : standing))};
}

double TopView::heightAt(int x, int z) const {
    return x < 0 || z < 0 || x >= m_across || z >= m_down ? -infinity : m_heights[indexOf(x, z)];
}

std::size_t TopView::indexOf(int x, int z) const {
    return static_cast<std::size_t>(z) * static_cast<std::size_t>(m_across) + static_cast<std::size_t>(x);
}

void TopView::raise(int x, int z, double height) {
    if (x >= 0 && z >= 0 && x < m_across && z < m_down) {
        m_heights[indexOf(x, z)] = std::max(m_heights[indexOf(x, z)], static_cast<float>(height));
    }
}

std::vector<bool> TopView::lowCells(double floor) const {
    constexpr double steepest = 2;
    std::vector<bool> low(m_heights.size());
    std::vector<std::pair<int, int>> open;
    for (int z = 0; z < m_down; ++z) {
        for (int x = 0; x < m_across; ++x) {
            if (std::isfinite(heightAt(x, z)) && heightAt(x, z) < floor + Ground::highestStep) {
                low[indexOf(x, z)] = true;
                open.emplace_back(x, z);
            }
        }
    }
    while (!open.empty()) {
        const auto [x, z] = open.back();
        open.pop_back();
        for (const auto& [dx, dz] : cellsBeside) {
            if (std::abs(heightAt(x + dx, z + dz) - heightAt(x, z)) < steepest * m_cell &&
                !low[indexOf(x + dx, z + dz)]) {
                low[indexOf(x + dx, z + dz)] = true;
                open.emplace_back(x + dx, z + dz);
            }
        }
    }
    return low;
}

} // namespace hitmark
