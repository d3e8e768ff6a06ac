#include "render/damage.h"

#include "render/batches.h"

namespace hitmark {

namespace {

constexpr int damageTile = 32;

/// A picture's tiles, counted from the bottom left, and which of them have changed.
class TileGrid {
public:
    TileGrid(const Camera& camera, const glm::ivec2& pixels)
        : m_viewProjection(camera.viewProjection()), m_pixels(pixels), m_count((pixels + damageTile - 1) / damageTile),
          m_changed(static_cast<std::size_t>(m_count.x * m_count.y)) {}

    /// Those that the points' hull may touch, with a margin as a share of the picture.
    glm::ivec4 tilesOf(std::span<const Vec3> points, const Vec2& margin) const {
        Vec2 low(infinity);
        Vec2 high(-infinity);
        std::size_t behind = 0;
        for (const Vec3& point : points) {
            const Vec4 clip = m_viewProjection * Vec4(point, 1);
            behind += clip.w < 1e-6 ? 1 : 0;
            low = glm::min(low, Vec2(clip) / std::max(clip.w, 1e-6));
            high = glm::max(high, Vec2(clip) / std::max(clip.w, 1e-6));
        }
        if (behind > 0) {
            return behind == points.size() ? glm::ivec4(0) : glm::ivec4(0, 0, m_count);
        }
        const auto inTiles = [&](const Vec2& share) {
            return glm::clamp(share * Vec2(m_pixels) / double{damageTile}, Vec2(0), Vec2(m_count));
        };
        return {glm::floor(inTiles(low / 2.0 + 0.5 - margin)), glm::ceil(inTiles(high / 2.0 + 0.5 + margin))};
    }

    void change(const glm::ivec4& tiles) {
        for (int row = tiles.y; row < tiles.w; ++row) {
            std::fill(rowAt(row) + tiles.x, rowAt(row) + tiles.z, 1);
        }
    }

    bool anyChanged(const glm::ivec4& tiles) {
        for (int row = tiles.y; row < tiles.w; ++row) {
            if (std::count(rowAt(row) + tiles.x, rowAt(row) + tiles.z, 1) > 0) {
                return true;
            }
        }
        return false;
    }

    double changedShare() const {
        return static_cast<double>(std::ranges::count(m_changed, 1)) / static_cast<double>(m_changed.size());
    }

    /// Each run of changed tiles along a row.
    std::vector<glm::ivec4> patches() {
        std::vector<glm::ivec4> found;
        for (int row = 0; row < m_count.y; ++row) {
            const auto start = rowAt(row);
            const auto end = start + m_count.x;
            for (auto from = std::find(start, end, 1); from != end;) {
                const auto to = std::find(from, end, 0);
                found.push_back(glm::ivec4(from - start, row, to - from, 1) * damageTile);
                from = std::find(to, end, 1);
            }
        }
        return found;
    }

private:
    std::vector<char>::iterator rowAt(int row) { return m_changed.begin() + std::ptrdiff_t{row} * m_count.x; }

    Mat4 m_viewProjection;
    glm::ivec2 m_pixels;
    glm::ivec2 m_count;
    std::vector<char> m_changed;
};

/// The corners of its box, and where the sun throws each on the lowest ground.
std::array<Vec3, 16> reachOf(const Picture::Figure& figure, const Vec3& toSun, double lowest) {
    constexpr double penumbra = 0.05;
    std::array<Vec3, 16> points{};
    for (std::size_t i = 0; const Vec3& corner : boxOf(figure).grownBy(penumbra).corners()) {
        points[i++] = corner;
        points[i++] = corner - toSun * (std::max(corner.y - lowest, 0.0) / std::max(toSun.y, 1e-3));
    }
    return points;
}

} // namespace

Damage DamageTracker::next(const Picture& picture, const Camera& camera, const glm::ivec2& pixels) {
    TileGrid grid(camera, pixels);
    const Vec2 outline = 4.0 / camera.size;
    std::vector<Footprint> footprints;
    footprints.reserve(picture.figures.size() + picture.lines.size());
    for (const Picture::Figure& figure : picture.figures) {
        const auto reach = reachOf(figure, picture.environment.toSun, picture.lowestLevel());
        footprints.push_back({fingerprintOf(figure), grid.tilesOf(reach, outline), figure.model});
    }
    for (const Picture::Line& line : picture.lines) {
        footprints.push_back(
            {fingerprintOf(line), grid.tilesOf(std::array{line.from, line.to}, (line.width + 1) / camera.size)});
    }
    const std::vector<Footprint> before = std::exchange(m_footprints, footprints);
    std::ranges::sort(m_footprints, {}, &Footprint::fingerprint);
    const Fingerprint setting = fingerprintOfSetting(picture, camera);
    const bool isNewSetting = std::exchange(m_setting, setting) != setting;
    const bool isNewSize = std::exchange(m_pixels, pixels) != pixels;
    if (isNewSetting || isNewSize) {
        return {};
    }

    std::vector<Footprint> changed;
    std::ranges::set_symmetric_difference(before, m_footprints, std::back_inserter(changed), {},
                                          &Footprint::fingerprint, &Footprint::fingerprint);
    for (const Footprint& footprint : changed) {
        grid.change(footprint.tiles);
    }
    // A light may throw a shadow anywhere.
    const bool lightsCast = std::ranges::any_of(picture.lights, &Beam::castsShadows);
    if ((lightsCast && !changed.empty()) || grid.changedShare() > 0.8) {
        return {};
    }
    Damage damage{.patches = grid.patches(), .isWhole = false};
    for (const Footprint& footprint : std::span(footprints).first(picture.figures.size())) {
        damage.figures.push_back(grid.anyChanged(footprint.tiles));
    }
    return damage;
}

} // namespace hitmark
