#include "stage/features/path/written_path.h"

#include "base/text.h"
#include "stage/features/path/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

std::shared_ptr<const WrittenPath> readPath(Graph& graph, const Uid& actor) {
    const std::vector<ElementPtr>& paths = childrenOf(graph, actor, kinds::path);
    if (paths.empty()) {
        return nullptr;
    }
    WrittenPath path{.element = paths.front(), .isStrict = paths.front()->value(prop::solver) == "strict"};
    for (const Element* mark : path.element->all(kinds::mark)) {
        if (!mark->get(prop::p0) && !mark->get(prop::at)) {
            continue;
        }
        const std::size_t index = path.marks.size();
        path.marks.push_back(mark);
        if (std::string id = mark->id(); !id.empty()) {
            path.markById.emplace(std::move(id), index);
        }
        const bool waits = mark->get(prop::until).has_value();
        if (index > 0 && (waits || mark->get(prop::arrival))) {
            path.pins.push_back(index);
        }
        path.waits = path.waits || waits;
        path.turns = path.turns || mark->has(prop::toward) || mark->has(prop::facing);
    }
    return path.marks.empty() ? nullptr : std::make_shared<const WrittenPath>(std::move(path));
}

bool findWhetherPath(Graph& graph, const Uid& actor) {
    return writtenPathOf(graph, actor) != nullptr;
}

} // namespace

const WrittenPath* writtenPathOf(Graph& graph, Uid actor) {
    return graph.get<readPath>(actor).get();
}

bool hasPath(Graph& graph, Uid actor) {
    return graph.get<findWhetherPath>(actor);
}

const Element& markElementOf(Graph& graph, const MarkIndex& mark) {
    return *required(writtenPathOf(graph, mark.element)).marks.at(mark.mark);
}

std::string nameOfMark(Graph& graph, const MarkIndex& mark) {
    const std::string id = markElementOf(graph, mark).id();
    return idOf(graph, mark.element) + "." + (id.empty() ? fmt::format("#{}", mark.mark + 1) : id);
}

Result<MarkIndex> markNamed(Graph& graph, Uid actor, const std::string& id) {
    const WrittenPath* path = writtenPathOf(graph, actor);
    if (!path) {
        return Refusal{fmt::format("'{}' has no path, so no mark '{}'", idOf(graph, actor), id)};
    }
    const auto mark = path->markById.find(id);
    if (mark == path->markById.end()) {
        return Refusal{fmt::format("'{}' has no mark '{}'{}", idOf(graph, actor), id,
                                   suggestion(id, sortedKeysOf(path->markById)))};
    }
    return MarkIndex{actor, mark->second};
}

} // namespace hitmark
