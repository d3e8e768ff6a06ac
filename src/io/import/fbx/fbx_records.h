/// An FBX file as its tree of records, binary or ASCII, less its geometry.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hitmark {

struct FbxRecord {
    struct Value {
        std::string text;
        double number = 0;
        std::int64_t whole = 0; ///< Exact, as ids and times must be.
    };

    std::string name;
    std::vector<Value> values;
    std::vector<double> array;
    std::vector<FbxRecord> children;

    /// These give an empty one where there is none.
    const FbxRecord& child(std::string_view childName) const;
    const Value& value(std::size_t index) const;
    /// The `P` of that name in its `Properties70`. Its values start at index 4.
    const FbxRecord& property(std::string_view propertyName) const;

    bool empty() const { return name.empty(); }
};

struct FbxFile {
    FbxRecord root;
    bool isBinary = false;
};

/// Of the arrays, only animation keys and bind matrices are read. Throws `FileError`.
FbxFile parseFbx(std::string_view bytes);

} // namespace hitmark
