#include "base/limits.h"
#include "base/lines.h"
#include "base/result.h"
#include "base/text.h"
#include "io/scene/scene_file.h"
#include "io/scene/scene_text.h"
#include "io/scene/scene_xml.h"
#include "scene/size_limits.h"
#include "scene/takes.h"
#include "stage/features/path/schema.h"
#include "stage/features/registry.h"

#include <fmt/format.h>
#include <tinyxml2.h>

namespace hitmark {

namespace {

/// Of a node that is not an element.
Kind kindOfOther(const tinyxml2::XMLNode& node) {
    if (node.ToComment()) {
        return kinds::comment;
    }
    return node.ToText() ? kinds::text : kinds::verbatim;
}

class SceneReader {
public:
    explicit SceneReader(std::string_view text) {
        while (!text.empty()) {
            m_isBlank.push_back(trim(takeLine(text)).empty());
        }
    }

    Element document(const tinyxml2::XMLDocument& xml) {
        Element document = Element::make(kinds::document);
        const tinyxml2::XMLElement* root = xml.RootElement();
        if (!root) {
            throw FileError("this is not a scene: it has no <scene> element", 1);
        }
        if (isMark(*root)) {
            Element path = Element::make(kinds::path);
            readChildren(xml, path);
            return document.add(sceneAround(std::move(path), root->GetLineNum()));
        }
        if (const tinyxml2::XMLElement* second = root->NextSiblingElement()) {
            throw FileError(
                fmt::format("<{}> comes after the end of <{}>; a scene has one root", second->Name(), root->Name()),
                second->GetLineNum());
        }
        for (const tinyxml2::XMLNode* node = xml.FirstChild(); node; node = node->NextSibling()) {
            if (node == root) {
                document.add(scene(*root));
            } else if (node->ToText() && document.first(kinds::scene)) {
                throw FileError("malformed XML: there is text after the end of the scene", node->GetLineNum());
            } else {
                addOther(document, node);
            }
        }
        return document;
    }

private:
    static bool isMark(const tinyxml2::XMLElement& xml) { return equalsIgnoringCase(xml.Name(), "AP"); }

    static Element sceneAround(Element path, int line) {
        Element scene = Element::make(kinds::scene).set(prop::version, formatVersion);
        Element actor = Element::make(kinds::actor).set(prop::id, "actor");
        if (!path.has(prop::solver)) {
            path.set(prop::solver, "strict");
        }
        scene.line = actor.line = path.line = line;
        std::erase_if(path.children, [](const ElementPtr& child) { return child->kind == kinds::verbatim; });
        return scene.add(actor.add(std::move(path)));
    }

    Element scene(const tinyxml2::XMLElement& root) {
        const bool namedScene = equalsIgnoringCase(root.Name(), "scene");
        bool hasMarks = false;
        bool hasSceneParts = false;
        for (const tinyxml2::XMLElement* child = root.FirstChildElement(); child; child = child->NextSiblingElement()) {
            hasMarks = hasMarks || isMark(*child);
            hasSceneParts = hasSceneParts || childKind(kinds::scene, child->Name()) != kinds::unknown;
        }
        if (hasMarks && !hasSceneParts) {
            Element path = element(root, kinds::path);
            const std::vector<Attribute> ofScene =
                namedScene ? element(root, kinds::scene).attributes : std::vector<Attribute>();
            path.attributes.resize(namedScene ? 0 : path.attributes.size());
            Element wrapped = sceneAround(std::move(path), root.GetLineNum());
            for (const Attribute& attribute : ofScene) {
                wrapped.setText(attribute.name, attribute.text);
            }
            return wrapped;
        }
        if (!namedScene) {
            throw FileError(fmt::format("this is not a scene: its root is <{}>, not <scene>", root.Name()),
                            root.GetLineNum());
        }
        return element(root, kinds::scene);
    }

    Element element(const tinyxml2::XMLElement& xml, Kind kind) {
        Element read = placed(kind, xml);
        read.content = kind == kinds::unknown ? xml.Name() : "";
        for (const tinyxml2::XMLAttribute* attribute = xml.FirstAttribute(); attribute; attribute = attribute->Next()) {
            const PropertyInfo* known = kind->property(attribute->Name());
            const bool takesKnownName =
                known && !read.has(*known) &&
                (known->name == attribute->Name() || !xml.Attribute(std::string(known->name).c_str()));
            read.attributes.push_back(
                {takesKnownName ? std::string(known->name) : attribute->Name(), attribute->Value()});
        }
        readChildren(xml, read);
        return read;
    }

    void readChildren(const tinyxml2::XMLNode& xml, Element& parent) {
        for (const tinyxml2::XMLNode* node = xml.FirstChild(); node; node = node->NextSibling()) {
            if (const tinyxml2::XMLElement* child = node->ToElement()) {
                parent.add(element(*child, childKind(parent.kind, child->Name())));
            } else {
                addOther(parent, node);
            }
        }
    }

    /// Text and CDATA sections that follow each other are one text, so `last` moves on to the last of them.
    void addOther(Element& parent, const tinyxml2::XMLNode*& last) {
        const tinyxml2::XMLNode& node = *last;
        std::string value = node.Value();
        while (node.ToText() && last->NextSibling() && last->NextSibling()->ToText()) {
            last = last->NextSibling();
            value += last->Value();
        }
        Element read = placed(kindOfOther(node), node);
        if (node.ToDeclaration()) {
            // Whatever the file was read as, it is saved as UTF-8.
            read.content =
                value.starts_with("xml ") ? R"(<?xml version="1.0" encoding="UTF-8"?>)" : "<?" + value + "?>";
        } else if (node.ToUnknown()) {
            read.content = "<!" + value + ">";
        } else {
            read.content = node.ToText() ? trim(value) : value;
        }
        if (read.kind != kinds::text || !read.content.empty()) {
            parent.add(std::move(read));
        }
    }

    Element placed(Kind kind, const tinyxml2::XMLNode& node) const {
        Element read = Element::make(kind);
        read.line = node.GetLineNum();
        const auto index = static_cast<std::size_t>(read.line - 1);
        const tinyxml2::XMLNode* before = node.PreviousSibling();
        if (index >= m_isBlank.size() || !before) {
            return read;
        }
        const bool sharesLine = before->GetLineNum() == read.line;
        if (kind == kinds::comment && sharesLine && before->NoChildren() && !before->ToText()) {
            read.spacing = Element::Spacing::SameLine;
        } else if (index > 0 && !sharesLine && m_isBlank[index - 1]) {
            read.spacing = Element::Spacing::BlankLine;
        }
        return read;
    }

    std::vector<bool> m_isBlank; ///< By line.
};

void requireReadable(const Scene& scene) {
    if (const double version = scene.root().value(prop::version); version > formatVersion) {
        throw FileError(
            fmt::format("the scene is of format version {}, and this Hitmark reads up to {}; use a newer Hitmark",
                        version, formatVersion),
            scene.root().line);
    }
    if (const std::optional<Diagnostic> problem = sizeProblem(scene)) {
        throw FileError(problem->message, problem->line);
    }
}

} // namespace

Scene parseScene(std::string_view bytes) {
    const std::string text = sceneTextFrom(bytes);
    tinyxml2::XMLDocument xml;
    parseXml(text, xml);
    Scene scene = sceneFromWritten(SceneReader(text).document(xml));
    for (const SceneTake& take : takesOf(scene)) {
        if (take.root) {
            requireReadable(sceneAroundRoot(take.root));
        }
    }
    return scene;
}

Scene loadScene(const FilePath& file) {
    return parseScene(readFile(file, limits::sceneMegabytes));
}

} // namespace hitmark
