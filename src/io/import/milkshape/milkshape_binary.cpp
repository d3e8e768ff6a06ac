#include "base/limits.h"
#include "base/result.h"
#include "base/text.h"
#include "io/import/milkshape/milkshape.h"

#include <fmt/format.h>

#include <bit>
#include <cstring>

namespace hitmark {

namespace {

constexpr std::string_view signature = "MS3D000000";

static_assert(std::endian::native == std::endian::little);

class BinaryReader {
public:
    explicit BinaryReader(std::string_view bytes) : m_bytes(bytes) {}

    MilkShapeData read() {
        take(signature.size());
        if (const auto version = number<std::int32_t>(); version != 3 && version != 4) {
            throw FileError(fmt::format("it is MS3D version {}; versions 3 and 4 are known", version));
        }
        readPoints();
        readGroups(readTriangles());
        readMaterials();
        readJoints();
        if (m_at < m_bytes.size() && skipComments() && m_at < m_bytes.size()) {
            readWeights();
        }
        return std::move(m_data);
    }

private:
    using Triangle = std::array<MilkShapeData::Corner, 3>;

    std::string_view take(std::size_t size) {
        if (size > m_bytes.size() - m_at) {
            throw FileError(fmt::format("the file is cut off in its {}, at byte {}", m_section, m_bytes.size()));
        }
        m_at += size;
        return m_bytes.substr(m_at - size, size);
    }

    template <class T>
    T number() {
        T value{};
        const std::string_view bytes = take(sizeof(T));
        std::memcpy(&value, bytes.data(), bytes.size());
        return value;
    }

    float real() {
        const auto value = number<float>();
        if (!std::isfinite(value)) {
            throw FileError(fmt::format("its {} hold something that is not a number, at byte {}", m_section, m_at - 4));
        }
        return value;
    }

    /// For normals and texture coordinates, which exporters leave undefined on degenerate triangles.
    float realOrZero() {
        const auto value = number<float>();
        return std::isfinite(value) ? value : 0;
    }

    Vec3 vector() { return {real(), real(), real()}; }
    int joint() { return static_cast<int>(number<std::uint8_t>() + 1U) % 256 - 1; }

    std::string text(std::size_t size) {
        const std::string_view field = take(size);
        return toUtf8(field.substr(0, field.find('\0')));
    }

    std::size_t section(const char* name) {
        m_section = name;
        return number<std::uint16_t>();
    }

    std::size_t index(std::size_t count, std::string_view of) {
        const std::size_t value = number<std::uint16_t>();
        if (value >= count) {
            throw FileError(fmt::format("its {} refer to {} {}, but there are only {}", m_section, of, value, count));
        }
        return value;
    }

    void readPoints() {
        m_data.points.resize(section("vertices"));
        for (MilkShapeData::Point& point : m_data.points) {
            take(1);
            point.position = vector();
            point.weights = {{joint(), 1}};
            take(1);
        }
    }

    std::vector<Triangle> readTriangles() {
        std::vector<Triangle> triangles(section("triangles"));
        for (Triangle& corners : triangles) {
            take(2);
            for (auto& corner : corners) {
                corner.vertex = index(m_data.points.size(), "vertex");
            }
            for (auto& corner : corners) {
                corner.normal = {realOrZero(), realOrZero(), realOrZero()};
            }
            for (const int axis : {0, 1}) {
                for (auto& corner : corners) {
                    corner.uv[axis] = realOrZero();
                }
            }
            take(2);
        }
        return triangles;
    }

    void readGroups(const std::vector<Triangle>& triangles) {
        m_data.groups.resize(section("groups"));
        std::size_t used = 0;
        for (MilkShapeData::Group& group : m_data.groups) {
            take(1);
            group.name = text(32);
            for (std::size_t left = number<std::uint16_t>(); left > 0; --left) {
                limits::require(++used, limits::modelTriangles, "triangles");
                const Triangle& corners = triangles[index(triangles.size(), "triangle")];
                group.corners.insert(group.corners.end(), corners.begin(), corners.end());
            }
            group.material = joint();
        }
    }

    void readMaterials() {
        for (std::size_t left = section("materials"); left > 0; --left) {
            std::string name = text(32);
            take(16);
            const Vec3 diffuse = vector();
            take(4 + 16 + 16);
            const double shininess = realOrZero();
            const double opacity = realOrZero();
            take(1);
            m_data.materials.push_back(milkShapeMaterial(std::move(name), diffuse, shininess, opacity, text(128)));
            take(128);
        }
    }

    void readJoints() {
        m_section = "animation";
        const double frameRate = real();
        m_data.frameRate = frameRate >= 1 ? frameRate : 24;
        take(4);
        m_data.frames = number<std::int32_t>();
        m_data.joints.resize(section("joints"));
        for (MilkShapeData::Joint& each : m_data.joints) {
            take(1);
            each.name = text(32);
            each.parent = text(32);
            each.bind.rotation = fromEuler(vector());
            each.bind.position = vector();
            const std::size_t rotations = number<std::uint16_t>();
            const std::size_t translations = number<std::uint16_t>();
            for (std::size_t i = 0; i < rotations; ++i) {
                const double time = real();
                each.rotation.add(time, fromEuler(vector()));
            }
            for (std::size_t i = 0; i < translations; ++i) {
                const double time = real();
                each.translation.add(time, vector());
            }
        }
    }

    /// False where what follows the joints is not a comment section, but some exporter's own data.
    bool skipComments() {
        m_section = "comments";
        if (number<std::int32_t>() != 1) {
            return false;
        }
        // Of groups, materials, joints and the model; the model's has no index.
        for (const std::size_t indexSize : {4, 4, 4, 0}) {
            for (auto left = number<std::uint32_t>(); left > 0; --left) {
                take(indexSize);
                take(number<std::uint32_t>());
            }
        }
        return true;
    }

    void readWeights() {
        m_section = "vertex weights";
        const auto subversion = number<std::int32_t>();
        if (subversion < 1 || subversion > 3) {
            return;
        }
        const double full = subversion == 1 ? 255 : 100;
        for (MilkShapeData::Point& point : m_data.points) {
            const std::array joints{point.weights.front().first, joint(), joint(), joint()};
            const std::array<double, 3> shares{number<std::uint8_t>() / full, number<std::uint8_t>() / full,
                                               number<std::uint8_t>() / full};
            take(4 * static_cast<std::size_t>(subversion - 1));
            if (const double sum = shares[0] + shares[1] + shares[2]; sum > 0) {
                point.weights = {
                    {joints[0], shares[0]}, {joints[1], shares[1]}, {joints[2], shares[2]}, {joints[3], 1 - sum}};
            }
        }
    }

    std::string_view m_bytes;
    std::size_t m_at = 0;
    const char* m_section = "header";
    MilkShapeData m_data;
};

} // namespace

bool isMilkShapeBinary(std::string_view bytes) {
    return bytes.starts_with(signature);
}

MilkShapeData parseMilkShapeBinary(std::string_view bytes) {
    if (!signature.starts_with(bytes.substr(0, signature.size()))) {
        throw FileError("it is not a MilkShape 3D file: it does not begin with MS3D000000");
    }
    return BinaryReader(bytes).read();
}

} // namespace hitmark
