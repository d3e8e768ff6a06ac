#include "stage/features/path/written_path.h"

#include "base/text.h"
#include "stage/features/action/written_actions.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

void addSteps(WrittenPath& path, std::size_t index) {
    using Role = PathStep::Role;
    const Element& mark = *path.marks[index];
    const auto add = [&](Role role, bool isPin) {
        if (isPin && !path.steps.empty()) {
            path.pins.push_back(path.steps.size());
        }
        path.steps.push_back({index, role});
    };
    const bool waits = mark.get(prop::until) || path.engaged.contains(index);
    path.waits = path.waits || waits;
    path.firstSteps.push_back(path.steps.size());
    if (isAction(mark.kind)) {
        add(Role::Contact, true);
        add(Role::Rest, waits);
        add(Role::Rise, false);
    } else {
        add(Role::Plain, waits || mark.get(prop::arrival));
    }
}

std::shared_ptr<const WrittenPath> readPath(Graph& graph, const Uid& actor) {
    WrittenPath path{.marks = writtenMarksOf(graph, actor)};
    if (path.marks.empty()) {
        return nullptr;
    }
    path.element = childrenOf(graph, actor, kinds::path).front();
    for (const auto& [mark, actions] : engagementsOf(graph, actor)) {
        path.engaged.insert(mark);
    }
    for (std::size_t index = 0; index < path.marks.size(); ++index) {
        const Element& mark = *path.marks[index];
        if (std::string id = mark.id(); !id.empty()) {
            path.markById.emplace(std::move(id), index);
        }
        addSteps(path, index);
        path.turns = path.turns || mark.has(prop::toward) || mark.has(prop::facing);
    }
    // `checkPath` reports either of these beside an action.
    path.isStrict = path.element->value(prop::solver) == "strict" && !path.acts();
    path.loops = path.element->value(prop::closed) && !path.acts();
    return std::make_shared<const WrittenPath>(std::move(path));
}

bool findWhetherPath(Graph& graph, const Uid& actor) {
    return writtenPathOf(graph, actor) != nullptr;
}

} // namespace

std::size_t WrittenPath::stepOf(std::size_t mark, MarkMoment moment) const {
    return firstSteps.at(mark) + (isAction(marks[mark]->kind) && moment == MarkMoment::Departure ? 1 : 0);
}

bool WrittenPath::stopsAt(std::size_t mark) const {
    const Element& written = *marks[mark];
    if (isAction(written.kind) || engaged.contains(mark) || written.has(prop::until) ||
        written.value(prop::hold).at(1) > 0) {
        return true;
    }
    const bool isEnd = !loops && (mark == 0 || mark + 1 == marks.size());
    return written.get(prop::speed).value_or(isEnd ? 0 : 1) == 0 && written.value(prop::v0) == Vec3(0);
}

std::vector<const Element*> writtenMarksOf(Graph& graph, Uid actor) {
    const std::vector<ElementPtr>& paths = childrenOf(graph, actor, kinds::path);
    std::vector<const Element*> marks = paths.empty() ? std::vector<const Element*>() : paths.front()->all(kinds::mark);
    std::erase_if(marks, [](const Element* mark) {
        return !isAction(mark->kind) && !mark->get(prop::p0) && !mark->get(prop::at);
    });
    return marks;
}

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
