#include "io/import/obj_text.h"

#include "base/limits.h"
#include "base/lines.h"
#include "base/numbers.h"
#include "base/text.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <map>
#include <set>

namespace hitmark {

namespace {

struct Statement {
    std::string keyword; ///< In lower case.
    std::string_view rest;
    int line = 0;
};

/// Joins continued lines, and drops comments and blank lines.
void forEachStatement(std::string_view bytes, const std::function<void(const Statement&)>& visit) {
    const std::string text = toUtf8(bytes);
    int line = 0;
    for (std::string_view unread = text; !unread.empty();) {
        const int number = ++line;
        std::string joined(trim(takeLine(unread)));
        for (; joined.ends_with('\\') && !joined.starts_with('#') && !unread.empty(); ++line) {
            joined.back() = ' ';
            joined += trim(takeLine(unread));
        }
        limits::require(joined.size(), limits::modelLineMegabytes << 20, "bytes on one line", number);
        const std::string_view whole = joined;
        const std::string_view keyword = whole.substr(0, whole.find_first_of(whitespace));
        const std::string_view rest = whole.substr(keyword.size());
        // In a name, # starts a comment only as a word of its own: "Material #25" is a name.
        const bool numeric = keyword.size() <= 2 && keyword != "o" && keyword != "g";
        const std::size_t comment = numeric ? rest.find('#') : std::min(rest.find(" # "), rest.find("\t# "));
        if (!keyword.empty() && !keyword.starts_with('#')) {
            visit({lowerCase(keyword), trim(rest.substr(0, comment)), number});
        }
    }
}

class ObjNormalizer {
public:
    explicit ObjNormalizer(const LibraryReader& readLibrary) : m_readLibrary(readLibrary) {}

    PlainObj normalize(std::string_view bytes) {
        forEachStatement(bytes, [this](const Statement& statement) { take(statement); });
        for (std::size_t kind = 0; kind < m_counts.size(); ++kind) {
            if (kind == 0 && m_highest[kind].first > m_counts[kind]) {
                throw FileError(
                    fmt::format("a face uses vertex {}, but there are only {}", m_highest[kind].first, m_counts[kind]),
                    m_highest[kind].second);
            }
            // Faces that name normals or texture coordinates which the file lacks still have a shape.
            for (long missing = std::min(m_highest[kind].first, m_corners) - m_counts[kind]; missing > 0; --missing) {
                m_vertices += kind == 1 ? "vt 0 0\n" : "vn 0 0 0\n";
            }
        }
        // An unreadable vertex that no face uses does the shape no harm.
        for (const auto& [vertex, error] : m_badVertices) {
            if (m_corners == 0 || (vertex < std::ssize(m_isUsed) && m_isUsed[static_cast<std::size_t>(vertex)])) {
                throw FileError(error);
            }
        }
        if (!m_badVertices.empty()) {
            const FileError& first = m_badVertices.begin()->second;
            m_plain.harmlessFault = fmt::format("line {}: {}; no face uses it", first.line(), first.what());
        }
        if (m_corners == 0) {
            throw FileError("it has no faces");
        }
        m_plain.obj = fmt::format("mtllib {}\n{}{}", plainMaterialLibrary, m_vertices, m_faces);
        m_plain.mtl += "newmtl hitmark_unused\n";
        return std::move(m_plain);
    }

private:
    void take(const Statement& statement) {
        if (statement.keyword == "v") {
            addVector(statement, 0, 3, 3);
        } else if (statement.keyword == "vt") {
            addVector(statement, 1, 1, 2);
        } else if (statement.keyword == "vn") {
            addVector(statement, 2, 3, 3);
        } else if (statement.keyword == "f") {
            addFace(statement);
        } else if (statement.keyword == "usemtl" && !statement.rest.empty()) {
            m_faces += fmt::format("usemtl {}\n", statement.rest);
        } else if (statement.keyword == "mtllib") {
            addLibraries(statement.rest);
        }
    }

    void addVector(const Statement& statement, std::size_t kind, std::size_t needed, std::size_t kept) {
        const Result<std::vector<double>> numbers = parseNumbers(statement.rest);
        const bool usable = numbers && numbers->size() >= needed;
        if (numbers && !usable && kind == 0) {
            throw FileError(fmt::format("a vertex needs 3 numbers, but has {}", numbers->size()), statement.line);
        }
        if (!numbers && kind == 0) {
            limits::require(m_badVertices.size() + 1, limits::problems, "unreadable vertices", statement.line);
            m_badVertices.emplace(m_counts[0] + 1, FileError("in a vertex: " + numbers.error(), statement.line));
        }
        // A fourth number is the homogeneous weight only for curves, and further ones are a colour.
        m_vertices += statement.keyword;
        for (std::size_t i = 0; i < kept; ++i) {
            m_vertices += " " + formatNumber(usable && i < numbers->size() ? (*numbers)[i] : 0);
        }
        m_vertices += '\n';
        ++m_counts[kind];
        limits::require(static_cast<std::size_t>(m_counts[0]), limits::modelVertices, "vertices", statement.line);
    }

    void addFace(const Statement& statement) {
        std::vector<std::array<long, 3>> corners;
        for (std::string_view corner : split(statement.rest, whitespace)) {
            std::array<long, 3>& indices = corners.emplace_back();
            for (std::size_t kind = 0; kind < indices.size(); ++kind) {
                const std::string_view part = corner.substr(0, corner.find('/'));
                corner.remove_prefix(std::min(corner.size(), part.size() + 1));
                const bool parsed = std::from_chars(part.data(), part.data() + part.size(), indices[kind]).ptr ==
                                    part.data() + part.size();
                indices[kind] += indices[kind] < 0 ? m_counts[kind] + 1 : 0;
                if (!parsed || indices[kind] < (kind == 0 ? 1 : 0)) {
                    throw FileError(fmt::format("'{}' in a face is not the number of a vertex", part), statement.line);
                }
                m_highest[kind] = std::max(m_highest[kind], {indices[kind], statement.line},
                                           [](auto a, auto b) { return a.first < b.first; });
            }
        }
        if (corners.size() < 3) {
            throw FileError(fmt::format("a face needs 3 corners, but has {}; the file may be cut off", corners.size()),
                            statement.line);
        }
        m_triangles += corners.size() - 2;
        limits::require(m_triangles, limits::modelTriangles, "triangles", statement.line);
        const auto allHave = [&](std::size_t kind) {
            return std::ranges::all_of(corners, [&](const auto& c) { return c[kind] > 0; });
        };
        const bool hasUvs = allHave(1);
        const bool hasNormals = allHave(2);
        m_faces += 'f';
        for (const auto& [vertex, uv, normal] : corners) {
            const auto used = static_cast<std::size_t>(std::min<long>(vertex, limits::modelVertices));
            m_isUsed.resize(std::max(m_isUsed.size(), used + 1));
            m_isUsed[used] = true;
            m_faces += fmt::format(" {}{}{}{}", vertex, hasUvs || hasNormals ? "/" : "",
                                   hasUvs ? std::to_string(uv) : "", hasNormals ? "/" + std::to_string(normal) : "");
        }
        m_faces += '\n';
        m_corners += static_cast<long>(corners.size());
    }

    bool addLibrary(const std::string& name) {
        const std::optional<std::string> bytes = m_libraries.contains(name) ? "" : m_readLibrary(name);
        if (bytes) {
            m_libraries.insert(name);
            m_plain.mtl += normalizeMtl(*bytes, std::string_view(name).substr(0, name.find_last_of("/\\") + 1));
        }
        return bytes.has_value();
    }

    /// One name with spaces in it, or several names, in quotes or not.
    void addLibraries(std::string_view names) {
        if (addLibrary(std::string(trim(names, "\"'")))) {
            return;
        }
        std::string name;
        const std::vector<std::string_view> words = split(names, whitespace);
        for (std::size_t i = 0; i < words.size(); ++i) {
            name += (name.empty() ? "" : " ") + std::string(trim(words[i], "\"'"));
            if (lowerCase(name).ends_with(".mtl") || i + 1 == words.size()) {
                if (!addLibrary(name)) {
                    m_plain.missingLibraries.push_back(name);
                }
                name.clear();
            }
        }
    }

    const LibraryReader& m_readLibrary;
    PlainObj m_plain;
    std::string m_vertices;
    std::string m_faces;
    std::set<std::string> m_libraries;
    std::map<long, FileError> m_badVertices; ///< By vertex number.
    std::vector<bool> m_isUsed;              ///< By vertex number.
    long m_corners = 0;
    std::size_t m_triangles = 0;
    std::array<long, 3> m_counts{};
    std::array<std::pair<long, int>, 3> m_highest{}; ///< The highest index of each kind that a face uses, and its line.
};

/// What is left of a `map_Kd` after its options.
std::string_view textureName(std::string_view rest) {
    while (rest.starts_with('-')) {
        const std::vector<std::string_view> words = split(rest, whitespace);
        std::size_t next = 2;
        const bool takesNumbers = words[0] == "-o" || words[0] == "-s" || words[0] == "-t" || words[0] == "-mm";
        while (takesNumbers && next + 1 < words.size() && next < 4 && parseNumber(words[next])) {
            ++next;
        }
        if (next >= words.size()) {
            break;
        }
        rest.remove_prefix(static_cast<std::size_t>(words[next].data() - rest.data()));
    }
    return trim(rest, "\"");
}

} // namespace

PlainObj normalizeObj(std::string_view bytes, const LibraryReader& readLibrary) {
    return ObjNormalizer(readLibrary).normalize(bytes);
}

std::string normalizeMtl(std::string_view bytes, std::string_view folder) {
    std::string mtl;
    forEachStatement(bytes, [&](const Statement& statement) {
        const Result<std::vector<double>> parsed = parseNumbers(statement.rest);
        const std::vector<double> numbers = parsed ? *parsed : std::vector<double>();
        if (statement.keyword == "newmtl") {
            mtl += fmt::format("newmtl {}\nKd 1 1 1\n", statement.rest);
        } else if (mtl.empty()) {
            return;
        } else if (statement.keyword == "kd" && !numbers.empty()) {
            mtl += "Kd " +
                   formatVector(numbers.size() < 3 ? Vec3(numbers[0]) : Vec3(numbers[0], numbers[1], numbers[2])) +
                   "\n";
        } else if ((statement.keyword == "d" || statement.keyword == "ns") && !numbers.empty()) {
            mtl += (statement.keyword == "d" ? "d " : "Ns ") + formatNumber(numbers[0]) + "\n";
        } else if (statement.keyword == "map_kd" && !statement.rest.empty()) {
            const std::string_view name = textureName(statement.rest);
            mtl += fmt::format("map_Kd {}{}\n", name.starts_with('/') ? "" : folder, name);
        }
    });
    return mtl;
}

} // namespace hitmark
