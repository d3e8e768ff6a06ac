#include "fuzz/fuzzing.h"
#include "io/import/obj_text.h"

/// The input is an OBJ, then a form feed, then the material library that every name ending in .mtl leads to.
void hitmark::test::fuzz(std::string_view input) {
    const std::size_t divide = std::min(input.find('\f'), input.size());
    const PlainObj plain = normalizeObj(input.substr(0, divide), [&](const std::string& name) {
        return name.ends_with(".mtl") ? std::optional(std::string(input.substr(std::min(divide + 1, input.size()))))
                                      : std::nullopt;
    });
    try {
        const auto geometryOf = [](const PlainObj& each) { return each.obj.substr(0, each.obj.find("\nusemtl")); };
        const PlainObj again = normalizeObj(plain.obj, [&](const std::string& /*name*/) { return plain.mtl; });
        expect(geometryOf(again) == geometryOf(plain), "the plain form is its own plain form");
    } catch (const FileError&) {
        expect(false, "the plain form can be read");
    }
}
