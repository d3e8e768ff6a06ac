#include "io/scene/scene_file.h"
#include "scene/takes.h"

namespace hitmark {

namespace {

void appendEscaped(std::string& out, std::string_view text, bool inAttribute) {
    for (const char c : text) {
        switch (c) {
        case '&': out += "&amp;"; break;
        case '<': out += "&lt;"; break;
        case '>': out += "&gt;"; break;
        case '"': out += inAttribute ? "&quot;" : "\""; break;
        case '\n': out += inAttribute ? "&#10;" : "\n"; break;
        case '\t': out += inAttribute ? "&#9;" : "\t"; break;
        case '\r': out += "&#13;"; break;
        // XML 1.0 has no way to write the other control characters.
        default: out += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
        }
    }
}

void appendNode(std::string& out, const Element& element, std::size_t depth);

void appendChildren(std::string& out, const Element& parent, std::size_t depth) {
    for (std::size_t i = 0; i < parent.children.size(); ++i) {
        const Element& child = *parent.children[i];
        const Element* before = i > 0 ? parent.children[i - 1].get() : nullptr;
        // Only after a one-line node, since that is all the reader can recognise.
        const bool trails = before && child.spacing == Element::Spacing::SameLine && before->children.empty() &&
                            before->kind != kinds::text && before->content.find('\n') == std::string::npos;
        if (trails) {
            out.back() = ' ';
        } else {
            out.append(before && child.spacing == Element::Spacing::BlankLine ? 1 : 0, '\n').append(2 * depth, ' ');
        }
        appendNode(out, child, depth);
        out += '\n';
    }
}

void appendNode(std::string& out, const Element& element, std::size_t depth) {
    if (element.kind == kinds::comment) {
        out += "<!--" + element.content + "-->";
        return;
    }
    if (element.kind == kinds::text) {
        appendEscaped(out, element.content, false);
        return;
    }
    if (element.kind == kinds::verbatim) {
        out += element.content;
        return;
    }

    out.append("<").append(element.tag());
    for (const Attribute& attribute : element.attributes) {
        out += " " + attribute.name + "=\"";
        appendEscaped(out, attribute.text, true);
        out += '"';
    }
    if (element.children.empty()) {
        out += "/>";
        return;
    }
    out += '>';
    if (element.children.size() == 1 && element.children.front()->kind == kinds::text) {
        appendNode(out, *element.children.front(), depth);
    } else {
        out += '\n';
        appendChildren(out, element, depth + 1);
        out.append(2 * depth, ' ');
    }
    out.append("</").append(element.tag()).append(">");
}

} // namespace

std::string writeScene(const Scene& scene) {
    std::string out;
    appendChildren(out, writtenFormOf(scene), 0);
    return out;
}

void saveScene(const Scene& scene, const FilePath& file) {
    writeFileAtomically(file, writeScene(scene));
}

} // namespace hitmark
