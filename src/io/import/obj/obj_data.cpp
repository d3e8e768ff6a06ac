#include "io/import/obj/obj_data.h"

#include "base/limits.h"
#include "base/numbers.h"
#include "base/text.h"
#include "io/import/obj/obj_statements.h"

#include <fmt/format.h>

#include <charconv>
#include <utility>

namespace hitmark {

namespace {

class ObjParser {
public:
    ObjData parse(std::string_view bytes, std::vector<std::string>& warnings) {
        forEachStatement(bytes, [this](const ObjStatement& statement) { take(statement); });
        if (m_highestVertex > m_data.positions.size()) {
            throw FileError(
                fmt::format("a face uses vertex {}, but there are only {}", m_highestVertex, m_data.positions.size()),
                m_highestVertexLine);
        }
        if (!m_badVertices.empty()) {
            judgeBadVertices(warnings);
        }
        if (m_data.faces.empty()) {
            throw FileError("it has no faces");
        }
        return std::move(m_data);
    }

private:
    void take(const ObjStatement& statement) {
        const std::string_view keyword = statement.keyword;
        if (keyword == "v") {
            addVertex(statement);
        } else if (keyword == "f") {
            addFace(statement);
        } else if (keyword == "vt") {
            readNumbers(statement.rest);
            m_numbers.resize(2);
            m_data.uvs.emplace_back(m_numbers[0], m_numbers[1]);
        } else if (keyword == "vn") {
            readNumbers(statement.rest);
            m_data.normals.push_back(m_numbers.size() < 3 ? glm::vec3(0) : vectorAt(0));
        } else if (keyword == "usemtl" && !statement.rest.empty()) {
            const auto [entry, isNew] = m_materials.emplace(statement.rest, m_data.materials.size());
            m_next.material = entry->second;
            if (isNew) {
                m_data.materials.push_back(entry->first);
            }
        } else if (keyword == "o" || keyword == "g") {
            m_next.node = static_cast<std::uint32_t>(m_data.nodes.size());
            m_data.nodes.push_back({std::string(statement.rest), keyword == "g" ? m_object : std::nullopt});
            m_object = keyword == "o" ? m_next.node : m_object;
        } else if (keyword == "mtllib") {
            m_data.libraries.emplace_back(statement.rest);
        }
    }

    /// Into `m_numbers`, which is left empty if there is a fault. Returns that fault.
    std::string readNumbers(std::string_view text) {
        // Plain numbers are nearly all of a file, and are read here with no allocation.
        m_numbers.clear();
        std::string_view unread = text;
        for (std::string_view word; !(word = takeWord(unread)).empty();) {
            const auto [stop, error] = std::from_chars(word.begin(), word.end(), m_numbers.emplace_back());
            if (error != std::errc() || stop != word.end() || !std::isfinite(m_numbers.back())) {
                const Result<std::vector<double>> parsed = parseNumbers(text);
                m_numbers = parsed.value_or(std::vector<double>());
                return reasonOf(parsed);
            }
        }
        return {};
    }

    glm::vec3 vectorAt(std::size_t first) const {
        return {m_numbers[first], m_numbers[first + 1], m_numbers[first + 2]};
    }

    void addVertex(const ObjStatement& statement) {
        const std::size_t number = m_data.positions.size() + 1;
        limits::require(number, limits::modelVertices, "vertices", statement.line);
        if (const std::string fault = readNumbers(statement.rest); !fault.empty()) {
            limits::require(m_badVertices.size() + 1, limits::problems, "unreadable vertices", statement.line);
            m_badVertices.emplace(number, FileError("in a vertex: " + fault, statement.line));
            m_numbers.resize(3);
        }
        if (m_numbers.size() < 3) {
            throw FileError(fmt::format("a vertex needs 3 numbers, but has {}", m_numbers.size()), statement.line);
        }
        m_data.positions.push_back(vectorAt(0));
        // A fourth number alone is a weight, which only curves use.
        if (m_numbers.size() >= 6) {
            m_data.colors.resize(number, glm::vec4(0));
            m_data.colors.back() = {vectorAt(3), 1};
        }
    }

    ObjData::Corner parseCorner(std::string_view text, int line) const {
        const std::array counts{m_data.positions.size(), m_data.uvs.size(), m_data.normals.size()};
        ObjData::Corner corner{};
        for (std::size_t kind = 0; kind < corner.size(); ++kind) {
            const std::string_view part(text.begin(), std::ranges::find(text, '/'));
            text.remove_prefix(std::min(text.size(), part.size() + 1));
            long index = 0;
            const bool parsed = std::from_chars(part.begin(), part.end(), index).ptr == part.end();
            index += index < 0 ? static_cast<long>(counts[kind]) + 1 : 0;
            if (!parsed || index < (kind == 0 ? 1 : 0) || !std::in_range<std::uint32_t>(index)) {
                throw FileError(fmt::format("'{}' in a face is not the number of a vertex", part), line);
            }
            corner[kind] = static_cast<std::uint32_t>(index);
        }
        return corner;
    }

    void addFace(const ObjStatement& statement) {
        ObjData::Face face = m_next;
        face.line = statement.line;
        std::string_view unread = statement.rest;
        for (std::string_view word; !(word = takeWord(unread)).empty(); ++face.corners) {
            const std::uint32_t vertex = m_data.corners.emplace_back(parseCorner(word, face.line))[0];
            if (vertex > m_highestVertex) {
                m_highestVertex = vertex;
                m_highestVertexLine = face.line;
            }
        }
        if (face.corners < 3) {
            throw FileError(fmt::format("a face needs 3 corners, but has {}; the file may be cut off", face.corners),
                            face.line);
        }
        m_data.faces.push_back(face);
        limits::require(m_data.corners.size() - 2 * m_data.faces.size(), limits::modelTriangles, "triangles",
                        face.line);
    }

    /// An unreadable vertex that no face uses does the shape no harm.
    void judgeBadVertices(std::vector<std::string>& warnings) const {
        for (const ObjData::Corner& corner : m_data.corners) {
            if (const auto bad = m_badVertices.find(corner[0]); bad != m_badVertices.end()) {
                throw FileError(bad->second);
            }
        }
        const FileError& first = m_badVertices.begin()->second;
        if (m_data.faces.empty()) {
            throw FileError(first);
        }
        warnings.push_back(fmt::format("line {}: {}; no face uses it", first.line(), first.what()));
    }

    ObjData m_data;
    ObjData::Face m_next; ///< Has the material and the node of the faces to come.
    std::optional<std::size_t> m_object;
    std::map<std::string, std::uint32_t> m_materials;
    std::vector<double> m_numbers;
    std::map<std::size_t, FileError> m_badVertices; ///< By their numbers.
    std::size_t m_highestVertex = 0;                ///< That a face uses.
    int m_highestVertexLine = 0;
};

} // namespace

ObjData parseObj(std::string_view bytes, std::vector<std::string>& warnings) {
    return ObjParser().parse(bytes, warnings);
}

} // namespace hitmark
