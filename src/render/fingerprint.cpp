#include "render/fingerprint.h"

#include <bit>

namespace hitmark {

namespace {

/// What is added must have no padding.
class Digest {
public:
    template <class... Values>
    Digest& add(const Values&... values) {
        (addOne(values), ...);
        return *this;
    }
    Fingerprint value() const { return m_value; }

private:
    template <class Value>
    void addOne(const Value& value) {
        addBytes(std::as_bytes(std::span(&value, 1)));
    }
    template <class Value>
    void addOne(const std::vector<Value>& values) {
        addBytes(std::as_bytes(std::span(values)));
    }
    template <class Value>
    void addOne(const std::optional<Value>& value) {
        add(value.has_value(), value.value_or(Value{}));
    }
    void addBytes(std::span<const std::byte> bytes) {
        const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        m_value = std::rotl(m_value, 23) * 0x9e3779b97f4a7c15U + std::hash<std::string_view>()(text);
    }

    Fingerprint m_value = 0;
};

} // namespace

// Each of these names every member, so that a new one does not compile until it is counted.

Fingerprint fingerprintOf(const Picture::Figure& figure) {
    const auto& [model, world, bones, color, style, flatColor, morphWeights, digsIn, opacity, role, isClosed, bulb] =
        figure;
    return Digest()
        .add(model.get(), world, bones, color, style, flatColor, morphWeights, digsIn, opacity, role, isClosed, bulb)
        .value();
}

Fingerprint fingerprintOf(const Picture::Line& line) {
    static_assert(sizeof(line) == 11 * sizeof(double));
    return Digest().add(line).value();
}

Fingerprint fingerprintOf(const Mat4& matrix) {
    return Digest().add(matrix).value();
}

Fingerprint fingerprintOfSetting(const Picture& picture, const Camera& camera) {
    const auto& [figures, lines, lights, rooms, environment, ground, isShot, origin] = picture;
    const auto& [toSun, sun, strength, ambient, sky, earth, grid, toon, isLit, atmosphere, zenith, exposure,
                 toneMapping, occlusion, edges, hasRooms, boards] = environment;
    const auto& [pose, size, fieldOfView, focusDistance, orthographic, lens] = camera;
    Digest digest;
    digest.add(pose.position, pose.rotation, size, fieldOfView, focusDistance, orthographic, lens)
        .add(ground.level(), picture.lowestLevel(), isShot, origin)
        .add(toSun, sun, strength, ambient, sky, earth, grid, toon, isLit, atmosphere)
        .add(zenith, exposure, toneMapping, occlusion, edges, hasRooms, boards);
    for (const auto& [frame, color, lumens, outerAngle, shade, castsShadows] : lights) {
        digest.add(frame.position, frame.rotation, color, lumens, outerAngle, shade, castsShadows);
    }
    for (const auto& [wall, corners, bounds, windows, needsFloor, needsCeiling] : rooms) {
        digest.add(wall, corners, bounds, windows, needsFloor, needsCeiling);
    }
    return digest.value();
}

Fingerprint fingerprintOf(const Picture& picture, const Camera& camera) {
    Digest digest;
    for (const Picture::Figure& figure : picture.figures) {
        digest.add(fingerprintOf(figure));
    }
    return digest.add(picture.lines, fingerprintOfSetting(picture, camera)).value();
}

} // namespace hitmark
