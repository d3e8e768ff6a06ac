#include "scene/schema.h"
#include "stage/features/registry.h"
#include "support/testing.h"

#include <fmt/format.h>

namespace hitmark::test {

TEST_CASE("The format page has every element and attribute, with its default", "[scene]") {
    const std::string page = readFile(FilePath(HITMARK_SOURCE_DIR) / "docs/scene-format.md");
    for (const Kind kind : allKinds()) {
        const ElementInfo& element = *kind;
        const std::size_t start = page.find(fmt::format("### `{}`", element.tag));
        INFO(element.tag);
        REQUIRE(start != std::string::npos);
        const std::string section = page.substr(start, page.find("\n#", start) - start);
        for (const PropertyInfo* property : element.properties()) {
            const std::string fallback =
                property->required ? "required "
                                   : (property->fallback.empty() ? "" : fmt::format("`{}` ", property->fallback));
            INFO(property->name);
            CHECK(contains(section, fmt::format("| `{}` | {}|", property->name, fallback)));
        }
    }
}

} // namespace hitmark::test
