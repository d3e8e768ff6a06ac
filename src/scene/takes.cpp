#include "scene/takes.h"

#include "base/limits.h"
#include "base/text.h"
#include "scene/validate.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

namespace hitmark {

namespace {

constexpr std::string_view firstTakeName = "Take 1";

bool isTakeEntry(const ElementPtr& element) {
    return element->kind == kinds::keptTake || element->kind == kinds::currentTake;
}

auto placeOfKind(auto& elements, Kind kind) {
    return std::ranges::find(elements, kind, &Element::kind);
}

ElementPtr sceneHeldBy(const Element& holder) {
    const auto found = placeOfKind(holder.children, kinds::scene);
    return found == holder.children.end() ? nullptr : *found;
}

std::string nameOfEntry(const Element& entry) {
    return std::string(trim(entry.value(prop::takeName)));
}

Names namesOfTakes(const Element& list) {
    Names names;
    for (const ElementPtr& child : list.children) {
        if (isTakeEntry(child)) {
            names.push_back(nameOfEntry(*child));
        }
    }
    return names;
}

std::string freeNameIn(const Element& list) {
    const Names names = namesOfTakes(list);
    const std::set<std::string> taken(names.begin(), names.end());
    std::size_t number = names.size() + 1;
    while (taken.contains(fmt::format("Take {}", number))) {
        ++number;
    }
    return fmt::format("Take {}", number);
}

/// The scene's `<takes>`, with whatever is needed for it to have a current one.
Element takeListOf(const Scene& scene) {
    const Element* written = scene.document().first(kinds::takes);
    Element list = written ? *written : Element::make(kinds::takes);
    if (!list.first(kinds::currentTake)) {
        list.add(Element::make(kinds::currentTake).set(prop::takeName, freeNameIn(list)));
    }
    return list;
}

std::vector<ElementPtr>::iterator entryAt(Element& list, std::size_t take) {
    const auto found =
        std::ranges::find_if(list.children, [&](const ElementPtr& child) { return isTakeEntry(child) && take-- == 0; });
    HITMARK_ASSERT(found != list.children.end());
    return found;
}

/// Whether a scene says the same without it.
bool goesWithoutSaying(const Element& list) {
    if (!list.attributes.empty() || list.children.size() != 1) {
        return false;
    }
    const Element& only = *list.children.front();
    return only.children.empty() && only.attributes.size() == 1 && nameOfEntry(only) == firstTakeName;
}

Scene withTakeList(const Scene& scene, const Element& list, ElementPtr root = nullptr) {
    Element document = scene.document();
    if (root) {
        *placeOfKind(document.children, kinds::scene) = std::move(root);
    }
    auto place = placeOfKind(document.children, kinds::takes);
    if (place != document.children.end()) {
        place = document.children.erase(place);
    }
    if (!goesWithoutSaying(list)) {
        document.children.insert(place, list.share());
    }
    return Scene(document.share());
}

/// A blank line before a `<scene>` belongs to its place in the file, and does not travel with the take.
ElementPtr respaced(const ElementPtr& element, Element::Spacing spacing) {
    if (element->spacing == spacing) {
        return element;
    }
    Element copy = *element;
    copy.spacing = spacing;
    return copy.share();
}

Result<std::string> checkedTakeName(const Scene& scene, std::string_view typed, std::optional<std::size_t> owner) {
    std::string name(trim(typed));
    if (name.empty()) {
        return Refusal{"a take needs a name"};
    }
    if (std::ranges::any_of(name, [](unsigned char c) { return c < ' '; })) {
        return Refusal{"a take's name is one line, with no control characters"};
    }
    if (const Result<std::size_t> other = findTake(scene, name); other && *other != owner) {
        return Refusal{fmt::format("there is already a take '{}'", name)};
    }
    return name;
}

/// The limits on a file count all its takes, and one that is past them could not be opened again.
std::string fileLimitPassedBy(const Scene& scene) {
    std::size_t tags = 0;
    std::size_t attributes = 0;
    std::size_t bytes = 0;
    visitBelow(scene.document(), [&](const Element& element) {
        constexpr std::size_t indentAndBrackets = 20;
        const std::size_t ownTags = element.children.empty() ? 1 : 2;
        tags += ownTags;
        attributes += element.attributes.size();
        bytes += ownTags * (element.tag().size() + indentAndBrackets) + element.content.size();
        for (const Attribute& attribute : element.attributes) {
            bytes += attribute.name.size() + attribute.text.size() + std::string_view(R"( ="")").size();
        }
    });
    if (tags > limits::tags) {
        return limits::tooMany(limits::tags, "tags");
    }
    if (attributes > limits::attributes) {
        return limits::tooMany(limits::attributes, "attributes");
    }
    return bytes > (limits::sceneMegabytes << 20U) ? limits::tooMany(limits::sceneMegabytes, "megabytes") : "";
}

/// The same pointer if `change` gives back each child as it was.
ElementPtr withChildrenChanged(const ElementPtr& parent, const std::function<ElementPtr(const ElementPtr&)>& change) {
    Element copy = *parent;
    std::ranges::transform(copy.children, copy.children.begin(), change);
    return copy.children == parent->children ? parent : copy.share();
}

void checkKeptTake(const Element& entry, Diagnostics& found) {
    const std::vector<const Element*> scenes = entry.all(kinds::scene);
    if (scenes.size() != 1) {
        found.push_back(errorAt(scenes.empty() ? entry : *scenes[1], "bad-take",
                                fmt::format("the kept take '{:.60}' must hold one <scene>, and it has {}",
                                            nameOfEntry(entry), scenes.size())));
    }
    if (const Element* nested = scenes.empty() ? nullptr : scenes.front()->first(kinds::takes)) {
        found.push_back(errorAt(
            *nested, "bad-take",
            fmt::format("the kept take '{:.60}' has <takes> of its own; move them up beside it", nameOfEntry(entry))));
    }
}

} // namespace

std::vector<SceneTake> takesOf(const Scene& scene) {
    const Element list = takeListOf(scene);
    const Element* current = list.first(kinds::currentTake);
    std::vector<SceneTake> all;
    for (const ElementPtr& child : list.children) {
        if (isTakeEntry(child)) {
            const bool isCurrent = child.get() == current;
            all.push_back(
                {nameOfEntry(*child), isCurrent, sceneHeldBy(isCurrent ? scene.document() : *child), child->line});
        }
    }
    return all;
}

std::size_t currentTakeOf(const Scene& scene) {
    const std::vector<SceneTake> all = takesOf(scene);
    return static_cast<std::size_t>(std::ranges::find_if(all, &SceneTake::isCurrent) - all.begin());
}

Result<std::size_t> findTake(const Scene& scene, std::string_view name) {
    const Names names = namesOfTakes(takeListOf(scene));
    const auto found = std::ranges::find(names, trim(name));
    if (found == names.end()) {
        return Refusal{fmt::format("there is no take '{}'; the scene has '{}'", name, fmt::join(names, "', '"))};
    }
    return static_cast<std::size_t>(found - names.begin());
}

std::string freeTakeName(const Scene& scene) {
    return freeNameIn(takeListOf(scene));
}

Result<Scene> keepTake(const Scene& scene, std::string_view name) {
    const Result<std::string> checked = checkedTakeName(scene, name, std::nullopt);
    if (!checked) {
        return Refusal{checked.error()};
    }
    Element entry = Element::make(kinds::keptTake).set(prop::takeName, *checked);
    entry.children.push_back(respaced(sceneHeldBy(scene.document()), Element::Spacing::NewLine));
    Scene kept = withTakeList(scene, takeListOf(scene).add(std::move(entry)));
    if (const std::string limit = fileLimitPassedBy(kept); !limit.empty()) {
        return Refusal{"the file has no room for another take: with it, " + limit};
    }
    return kept;
}

Result<Scene> openTake(const Scene& scene, std::size_t take) {
    Element list = takeListOf(scene);
    const auto wanted = entryAt(list, take);
    const auto current = placeOfKind(list.children, kinds::currentTake);
    if (wanted == current) {
        return scene;
    }
    Diagnostics faults;
    checkKeptTake(**wanted, faults);
    if (!faults.empty()) {
        return Refusal{faults.front().message};
    }
    const ElementPtr root = respaced(sceneHeldBy(**wanted), scene.root().spacing);
    Element opened = **wanted;
    opened.kind = kinds::currentTake;
    opened.children.erase(placeOfKind(opened.children, kinds::scene));
    Element kept = **current;
    kept.kind = kinds::keptTake;
    kept.children.push_back(respaced(sceneHeldBy(scene.document()), Element::Spacing::NewLine));
    *wanted = opened.share();
    *current = kept.share();
    return withTakeList(scene, list, root);
}

Result<Scene> renameTake(const Scene& scene, std::size_t take, std::string_view name) {
    const Result<std::string> checked = checkedTakeName(scene, name, take);
    if (!checked) {
        return Refusal{checked.error()};
    }
    Element list = takeListOf(scene);
    ElementPtr& entry = *entryAt(list, take);
    if (nameOfEntry(*entry) == *checked) {
        return scene;
    }
    entry = Element(*entry).set(prop::takeName, *checked).share();
    return withTakeList(scene, list);
}

Result<Scene> removeTake(const Scene& scene, std::size_t take) {
    if (takesOf(scene).size() == 1) {
        return Refusal{"the scene has no other take"};
    }
    const std::size_t current = currentTakeOf(scene);
    const std::size_t neighbour = take == 0 ? 1 : take - 1;
    return openTake(scene, take == current ? neighbour : current).map([&](const Scene& opened) {
        Element list = takeListOf(opened);
        list.children.erase(entryAt(list, take));
        return withTakeList(opened, list);
    });
}

Scene withoutTakes(const Scene& scene) {
    Element document = scene.document();
    std::erase_if(document.children, [](const ElementPtr& child) { return child->kind == kinds::takes; });
    return Scene(document.share());
}

Scene sceneAroundRoot(ElementPtr root) {
    return Scene(Element{.kind = kinds::document, .children = {std::move(root)}}.share());
}

Scene openedAtTake(const Scene& scene, std::string_view name) {
    const Result<std::size_t> take = name.empty() ? currentTakeOf(scene) : findTake(scene, name);
    if (!take) {
        throw FileError(take.error());
    }
    const Result<Scene> opened = openTake(scene, *take);
    if (!opened) {
        throw FileError(opened.error(), takesOf(scene)[*take].line);
    }
    return *opened;
}

Scene updateEveryTake(const Scene& scene, const Scene::Filter& filter, const Scene::Change& change) {
    const std::function<ElementPtr(const ElementPtr&)> updated = [&](const ElementPtr& element) {
        if (element->kind != kinds::scene) {
            return withChildrenChanged(element, updated);
        }
        return sceneHeldBy(sceneAroundRoot(element).updateWhere(filter, change).document());
    };
    Element document = scene.document();
    std::ranges::transform(document.children, document.children.begin(), updated);
    return document.children == scene.document().children ? scene : Scene(document.share());
}

std::vector<FilePath> filesOfKeptTakes(const Scene& scene, const FilePath& folder) {
    std::set<std::string> written;
    for (const Element* list : scene.document().all(kinds::takes)) {
        visitBelow(*list, [&](const Element& element) {
            for (const PropertyInfo* property : element.kind->properties()) {
                if (property->type == ValueType::File && element.has(*property)) {
                    written.emplace(trim(*element.text(property->name)));
                }
            }
        });
    }
    std::vector<FilePath> files;
    for (const std::string& name : written) {
        if (std::optional<FilePath> file = findFile(folder, name)) {
            files.push_back(std::move(*file));
        }
    }
    return files;
}

Scene sceneFromWritten(Element document) {
    const auto isList = [](const ElementPtr& child) { return child->kind == kinds::takes; };
    // A take's scene leaves its entry when it is opened, and comes back to the end. So it starts there too.
    const auto withSceneLast = [](const ElementPtr& entry) {
        Element sorted = *entry;
        std::ranges::stable_partition(sorted.children,
                                      [](const ElementPtr& child) { return child->kind != kinds::scene; });
        for (ElementPtr& child : sorted.children) {
            child = child->kind == kinds::scene ? respaced(child, Element::Spacing::NewLine) : child;
        }
        return sorted.share();
    };
    if (const ElementPtr root = sceneHeldBy(document); root->first(kinds::takes)) {
        Element body = *root;
        std::erase_if(body.children, isList);
        *placeOfKind(document.children, kinds::scene) = body.share();
        for (const ElementPtr& child : root->children) {
            if (isList(child)) {
                document.children.push_back(withChildrenChanged(child, withSceneLast));
            }
        }
    }
    return Scene(document.share());
}

Element writtenFormOf(const Scene& scene) {
    Element document = withoutTakes(scene).document();
    Element root = scene.root();
    for (const ElementPtr& child : scene.document().children) {
        if (child->kind == kinds::takes) {
            root.children.push_back(respaced(child, Element::Spacing::BlankLine));
        }
    }
    *placeOfKind(document.children, kinds::scene) = root.share();
    return document;
}

Diagnostics validateTakes(const Element& list, std::span<const Kind> format) {
    const auto withoutScene = [](const ElementPtr& entry) {
        Element bare = *entry;
        std::erase_if(bare.children, [](const ElementPtr& child) { return child->kind == kinds::scene; });
        return bare.share();
    };
    Diagnostics found = validateBelow(*withChildrenChanged(list.share(), withoutScene), format);
    if (!list.first(kinds::currentTake)) {
        found.push_back(errorAt(list, "bad-take", R"(<takes> needs a <current name="…"/>, for the scene's own body)"));
    }
    std::map<std::string, int> lines;
    for (const ElementPtr& entry : list.children) {
        if (!isTakeEntry(entry) || found.size() > limits::problems) {
            continue;
        }
        if (entry->kind == kinds::keptTake) {
            checkKeptTake(*entry, found);
        }
        const std::string name = nameOfEntry(*entry);
        if (const auto [earlier, isNew] = lines.emplace(name, entry->line); !isNew && !name.empty()) {
            found.push_back(errorAt(
                *entry, "bad-take",
                fmt::format("the name '{:.60}' is already used by the take on line {}", name, earlier->second)));
        } else if (name.empty() && entry->has(prop::takeName)) {
            found.push_back(errorAt(*entry, "bad-take", "this take's name is empty"));
        }
    }
    return found;
}

} // namespace hitmark
