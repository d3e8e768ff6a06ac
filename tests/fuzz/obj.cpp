#include "fuzz/sound_model.h"
#include "io/import/obj/obj_import.h"

/// The input is an OBJ, then a form feed, then the material library that every name ending in .mtl leads to.
void hitmark::test::fuzz(std::string_view input) {
    const std::size_t divide = std::min(input.find('\f'), input.size());
    const auto readLibrary = [&](const std::string& name) {
        return name.ends_with(".mtl") ? std::optional(std::string(input.substr(std::min(divide + 1, input.size()))))
                                      : std::nullopt;
    };
    std::vector<std::string> warnings;
    expectSound(importObj(input.substr(0, divide), readLibrary, "model.mtl", warnings));
}
