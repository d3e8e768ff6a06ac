#include "base/limits.h"
#include "base/lines.h"
#include "base/numbers.h"
#include "base/text.h"
#include "io/import/milkshape/milkshape.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

class TextReader {
public:
    explicit TextReader(std::string_view text) : m_rest(text) {}

    MilkShapeData read() {
        bool hasMeshes = false;
        bool hasMaterials = false;
        while (skipBlankLines()) {
            const std::string_view line = nextLine("a section");
            const std::size_t colon = line.find(':');
            const std::string name = lowerCase(trim(line.substr(0, colon)));
            const auto count = [&] { return toCount(line.substr(colon + 1)); };
            if (colon == std::string_view::npos) {
                fail("a section such as 'Meshes: 1' should start here; a count above may be too small");
            } else if (name == "frames") {
                m_data.frames = static_cast<double>(count());
            } else if (name == "meshes") {
                repeat(count(), [&] { readMesh(); });
                hasMeshes = true;
            } else if (name == "materials") {
                repeat(count(), [&] { readMaterial(); });
                hasMaterials = true;
            } else if (name == "bones") {
                repeat(count(), [&] { readJoint(); });
                // Only comments follow the bones.
                return std::move(m_data);
            }
        }
        const auto isSkinned = [](const MilkShapeData::Point& point) { return point.weights.front().first >= 0; };
        if (!hasMeshes || (!hasMaterials && std::ranges::any_of(m_data.points, isSkinned))) {
            fail("the file is cut off before its meshes, materials or bones");
        }
        return std::move(m_data);
    }

private:
    [[noreturn]] void fail(const std::string& cause) const { throw FileError(cause, std::max(m_line, 1)); }

    template <class Action>
    static void repeat(std::size_t count, const Action& action) {
        for (; count > 0; --count) {
            action();
        }
    }

    bool skipBlankLines() {
        for (std::string_view after = m_rest; !after.empty(); m_rest = after, ++m_line) {
            if (const std::string_view line = trim(takeLine(after)); !line.empty() && !line.starts_with("//")) {
                return true;
            }
        }
        return false;
    }

    std::string_view nextLine(std::string_view expected) {
        if (!skipBlankLines()) {
            fail(fmt::format("the file is cut off where {} should be", expected));
        }
        const std::string_view line = takeLine(m_rest);
        limits::require(line.size(), limits::modelLineMegabytes << 20, "bytes on one line", ++m_line);
        return trim(line);
    }

    std::vector<double> toNumbers(std::string_view text, std::size_t count, std::string_view what) const {
        const Result<std::vector<double>> numbers = parseNumbers(text.substr(0, text.find("//")));
        if (!numbers) {
            fail(fmt::format("in {}: {}", what, numbers.error()));
        }
        if (numbers->size() < count) {
            fail(fmt::format("{} needs {} numbers, but has {}", what, count, numbers->size()));
        }
        if (std::ranges::any_of(*numbers, [](double value) { return std::abs(value) > 2e9; })) {
            fail(fmt::format("{} has a number that is too large", what));
        }
        return *numbers;
    }

    std::vector<double> numbers(std::size_t count, std::string_view what) {
        return toNumbers(nextLine(what), count, what);
    }

    std::size_t toCount(std::string_view text) const {
        const double count = toNumbers(text, 1, "a count").front();
        if (count < 0) {
            fail("a count cannot be negative");
        }
        return static_cast<std::size_t>(count);
    }

    std::size_t nextCount() { return toCount(nextLine("a count")); }

    /// The name in quotes that starts the next line, and the rest of that line.
    std::pair<std::string, std::string_view> quoted(std::string_view what) {
        const std::string_view line = nextLine(what);
        const std::size_t close = line.rfind('"');
        if (!line.starts_with('"') || close == 0) {
            fail(fmt::format("{} should be here, in quotes", what));
        }
        return {std::string(line.substr(1, close - 1)), line.substr(close + 1)};
    }

    void readMesh() {
        const auto [name, rest] = quoted("a mesh's name");
        MilkShapeData::Group group{static_cast<int>(toNumbers(rest, 2, "a mesh")[1]), {}, std::string(name)};
        const std::size_t first = m_data.points.size();
        std::vector<glm::vec2> uvs;
        repeat(nextCount(), [&] {
            const std::vector<double> n = numbers(7, "a vertex");
            limits::require(m_data.points.size() + 1, limits::modelVertices, "vertices", m_line);
            m_data.points.push_back({{n[1], n[2], n[3]}, {{static_cast<int>(n[6]), 1}}});
            uvs.emplace_back(n[4], n[5]);
        });
        std::vector<glm::vec3> normals;
        repeat(nextCount(), [&] {
            const std::vector<double> n = numbers(3, "a normal");
            normals.emplace_back(n[0], n[1], n[2]);
        });
        repeat(nextCount(), [&] {
            const std::vector<double> n = numbers(7, "a triangle");
            limits::require(++m_triangles, limits::modelTriangles, "triangles", m_line);
            for (std::size_t corner = 1; corner <= 3; ++corner) {
                if (n[corner] < 0 || n[corner] >= static_cast<double>(uvs.size())) {
                    fail(
                        fmt::format("a triangle refers to vertex {}, but its mesh has only {}", n[corner], uvs.size()));
                }
                const auto vertex = static_cast<std::size_t>(n[corner]);
                const auto normal = static_cast<std::size_t>(std::abs(n[corner + 3]));
                group.corners.push_back(
                    {first + vertex, normal < normals.size() ? normals[normal] : glm::vec3(0), uvs[vertex]});
            }
        });
        m_data.groups.push_back(std::move(group));
    }

    void readMaterial() {
        std::string name = quoted("a material's name").first;
        numbers(3, "an ambient colour");
        const std::vector<double> diffuse = numbers(3, "a diffuse colour");
        numbers(3, "a specular colour");
        numbers(3, "an emissive colour");
        const double shininess = numbers(1, "a shininess").front();
        const double opacity = numbers(1, "a transparency").front();
        m_data.materials.push_back(milkShapeMaterial(std::move(name), {diffuse[0], diffuse[1], diffuse[2]}, shininess,
                                                     opacity, quoted("a texture's name").first));
        quoted("an alpha map's name");
    }

    void readJoint() {
        MilkShapeData::Joint joint{quoted("a bone's name").first, quoted("a bone's parent").first};
        const std::vector<double> bind = numbers(7, "a bone");
        joint.bind = {{bind[1], bind[2], bind[3]}, fromEuler({bind[4], bind[5], bind[6]})};
        // Here the times are frame numbers, and the file does not say how fast they run.
        repeat(nextCount(), [&] {
            const std::vector<double> n = numbers(4, "a position key");
            joint.translation.add(n[0] / m_data.frameRate, {n[1], n[2], n[3]});
        });
        repeat(nextCount(), [&] {
            const std::vector<double> n = numbers(4, "a rotation key");
            joint.rotation.add(n[0] / m_data.frameRate, fromEuler({n[1], n[2], n[3]}));
        });
        m_data.joints.push_back(std::move(joint));
    }

    std::string_view m_rest;
    int m_line = 0; ///< The last that was taken.
    std::size_t m_triangles = 0;
    MilkShapeData m_data;
};

} // namespace

bool isMilkShapeText(std::string_view text) {
    const std::string head = lowerCase(text.substr(0, 2000));
    return head.find("milkshape 3d ascii") != std::string::npos || head.find("meshes:") != std::string::npos;
}

MilkShapeData parseMilkShapeText(std::string_view text) {
    if (!isMilkShapeText(text)) {
        throw FileError("it is not a MilkShape 3D ASCII file: it has no 'Meshes:' section", 1);
    }
    return TextReader(text).read();
}

} // namespace hitmark
