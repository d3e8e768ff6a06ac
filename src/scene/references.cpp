#include "scene/references.h"

#include "base/text.h"
#include "scene/takes.h"

#include <fmt/format.h>

namespace hitmark {

std::string freeId(const Element& parent, std::string_view wanted, bool numbered) {
    std::string stem;
    for (const char c : wanted) {
        stem += isValidId(std::string("_") + c) ? c : '_';
    }
    stem = trim(stem, "_");
    stem = isValidId(stem) ? stem : "_" + stem;
    std::set<std::string> taken;
    for (const ElementPtr& child : parent.scope()) {
        taken.insert(child->id());
    }
    if (!numbered && !taken.contains(stem)) {
        return stem;
    }
    stem.erase(stem.find_last_not_of("0123456789") + 1);
    int number = numbered ? 1 : 2;
    while (taken.contains(stem + std::to_string(number))) {
        ++number;
    }
    return stem + std::to_string(number);
}

Scene rebasePaths(const Scene& scene, const FilePath& from, const FilePath& to) {
    if (from == to) {
        return scene;
    }
    return updateEveryTake(scene, anyElement, [&](Element& element) {
        rewriteAttributes<std::string>(
            element, {ValueType::File, ValueType::Folder}, [&](std::string written) -> std::optional<std::string> {
                if (FilePath(written).is_absolute() && !from.empty()) {
                    return std::nullopt;
                }
                std::ranges::replace(written, '\\', '/');
                const FilePath file = findFile(from, written).value_or(from / written);
                return to.empty() ? file.lexically_normal().string() : relativePath(file, to);
            });
    });
}

} // namespace hitmark
