#include "stage/compiler/key_runs.h"

#include "stage/features/keys/schema.h"

namespace hitmark {

bool KeyRun::operator==(const KeyRun& other) const {
    return element == other.element && std::ranges::equal(keys, other.keys);
}

bool KeyRun::operator<(const KeyRun& other) const {
    return element != other.element ? element < other.element : std::ranges::lexicographical_compare(keys, other.keys);
}

std::vector<KeyRun> cutIntoRuns(const ElementPtr& holder) {
    constexpr std::size_t usualLength = 251;
    const std::span<const ElementPtr> children = holder->children;
    std::vector<KeyRun> runs;
    for (std::size_t i = 0, first = 0; children.size() > 2 * usualLength && i <= children.size(); ++i) {
        const bool isKey = i < children.size() && children[i]->kind == kinds::key;
        if (!isKey || children[i]->uid % usualLength == 0) {
            if (i > first) {
                runs.push_back({holder->uid, holder, children.subspan(first, i - first)});
            }
            first = isKey ? i : i + 1;
        }
    }
    return runs;
}

} // namespace hitmark
