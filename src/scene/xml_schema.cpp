#include "scene/xml_schema.h"

#include "base/color_text.h"
#include "base/numbers.h"
#include "base/text.h"
#include "scene/schema.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark {

namespace {

/// Null for the types that are plain text, or whose form depends on the property.
const char* patternNameOf(ValueType type) {
    switch (type) {
    case ValueType::ActorName:
    case ValueType::Id: return "id";
    case ValueType::Spot: return "spot";
    case ValueType::Ratio: return "ratio";
    case ValueType::Numbers: return "numbers";
    case ValueType::Vector: return "vector";
    case ValueType::Scale: return "scale";
    case ValueType::Quaternion: return "quaternion";
    case ValueType::Color: return "color";
    case ValueType::Time: return "time";
    case ValueType::ClipTime: return "clip-time";
    case ValueType::Target: return "target";
    case ValueType::Place: return "place";
    case ValueType::Focus: return "focus";
    case ValueType::Outline:
    case ValueType::Points: return "points";
    default: return nullptr;
    }
}

const std::string unsignedPattern = R"((\d+(\.\d*)?|\.\d+)([eE][+\-]?\d+)?)";
const std::string signPattern = "[+\\-\u2212]";

/// Any unit of those sorts, which may be left off.
std::string unitPattern(std::initializer_list<std::string_view> sorts) {
    std::vector<std::string_view> spellings;
    for (const std::string_view sort : sorts) {
        std::ranges::copy(spellingsLike(sort), std::back_inserter(spellings));
    }
    return replaceAll(fmt::format(R"((\p{{Zs}}?({}))?)", fmt::join(spellings, "|")), "^", "\\^");
}

std::string patternTypes() {
    const std::string bare = signPattern + "?" + unsignedPattern;
    const std::string number = bare + unitPattern({"m", "°", "m/s", "m/s²", "°/s", "/s", "×"});
    const std::string next = R"([\p{Zs},]+)" + number;
    // Written out, since libxml2 miscounts a repeated group that has alternatives in it.
    const std::string vector = R"([(\[]? ?)" + number + next + next + R"( ?[)\]]?)";
    const std::string id = R"((_|[A-Za-z]|\P{IsBasicLatin})(_|[A-Za-z0-9]|\P{IsBasicLatin})*)";
    const std::string length = "(" + unsignedPattern + unitPattern({"s"}) + "|" + unsignedPattern + "F)";
    const std::string timecode = R"(\d+[:;]\d+[:;]\d+[:;]\d+)";
    const std::string offsets = "( ?" + signPattern + " ?(" + length + "|" + timecode + "))*";
    const std::vector<std::pair<ValueType, std::string>> patterns{
        {ValueType::Id, id},
        {ValueType::Ratio, number + "( ?[/:] ?" + number + ")?"},
        {ValueType::Numbers, "(" + number + "(" + next + ")*)?"},
        {ValueType::Vector, vector},
        {ValueType::Scale, number + "|" + vector},
        {ValueType::Quaternion, R"([(\[]? ?)" + number + next + next + next + R"( ?[)\]]?)"},
        {ValueType::Color, fmt::format("#([0-9A-Fa-f]{{3}}){{1,2}}|{}|{}", fmt::join(webColorNames(), "|"), vector)},
        {ValueType::Time, "(" + signPattern + "?" + length + "|" + timecode + "|" + id + R"((\.)" + id +
                              R"((\.leave|\.beat)?)?))" + offsets},
        {ValueType::ClipTime, signPattern + "?" + length + offsets},
        {ValueType::Spot, id + R"((\.)" + id + ")?"},
        {ValueType::Target, id + "(:.+)?"},
        {ValueType::Place, id + "(:.+)?|" + vector},
        {ValueType::Focus, id + "(:.+)?|" + number},
        {ValueType::Points, vector + "( ?; ?" + vector + ")*( ?;)?"},
    };
    std::string types;
    for (const auto& [type, pattern] : patterns) {
        types += fmt::format(R"(  <xs:simpleType name="{}">
    <xs:restriction base="xs:token"><xs:pattern value="{}"/></xs:restriction>
  </xs:simpleType>
)",
                             patternNameOf(type), pattern);
    }
    return types;
}

std::string annotation(const PropertyInfo& property) {
    std::string help;
    for (const char c : property.help) {
        help += c == '&' ? "&amp;" : (c == '<' ? "&lt;" : std::string(1, c));
    }
    return fmt::format("      <xs:annotation><xs:documentation>{}{}</xs:documentation></xs:annotation>\n", help,
                       property.unit.empty() ? "" : fmt::format(" ({})", property.unit));
}

/// For the types that a property narrows with its own range or choices; empty for the others.
std::string restrictionOf(const PropertyInfo& property) {
    if (property.type == ValueType::Number) {
        // A range can be checked only on a bare number.
        std::string withUnit = "f/?" + unsignedPattern;
        if (property.unit != "f/") {
            const std::string unit = unitPattern({property.unit});
            withUnit =
                fmt::format("{0}?{1}{2}|\u2212{1}", signPattern, unsignedPattern, unit.substr(0, unit.size() - 1));
        }
        return fmt::format(
            R"(<xs:union><xs:simpleType><xs:restriction base="xs:{}"><xs:minInclusive value="{}"/><xs:maxInclusive value="{}"/></xs:restriction></xs:simpleType>)"
            R"(<xs:simpleType><xs:restriction base="xs:token"><xs:pattern value="{}"/></xs:restriction></xs:simpleType></xs:union>)",
            property.whole ? "integer" : "double", formatNumber(property.min), formatNumber(property.max), withUnit);
    }
    if (property.type != ValueType::Choice) {
        return {};
    }
    std::string choices;
    for (const std::string_view choice : split(property.choices, " ")) {
        choices += fmt::format(R"(<xs:enumeration value="{}"/>)", choice);
    }
    return R"(<xs:restriction base="xs:token">)" + choices + "</xs:restriction>";
}

std::string attributeOf(const PropertyInfo& property) {
    const std::string restriction = restrictionOf(property);
    const char* pattern = patternNameOf(property.type);
    const char* type = pattern ? pattern : (property.type == ValueType::Flag ? "xs:boolean" : "xs:string");
    std::string xml = fmt::format(R"(    <xs:attribute name="{}")", property.name);
    xml += restriction.empty() ? fmt::format(R"( type="{}")", type) : "";
    if (property.required) {
        xml += R"( use="required")";
    } else if (!property.fallback.empty()) {
        xml += fmt::format(R"( default="{}")", property.fallback);
    }
    xml += ">\n" + annotation(property);
    xml += restriction.empty() ? "" : "      <xs:simpleType>" + restriction + "</xs:simpleType>\n";
    return xml + "    </xs:attribute>\n";
}

std::string typeOf(const ElementInfo& element, std::span<const Kind> format) {
    std::string xml = fmt::format("  <xs:complexType name=\"{}-element\">\n", element.tag);
    // Other programs may add elements and attributes in namespaces of their own.
    xml += "    <xs:choice minOccurs=\"0\" maxOccurs=\"unbounded\">\n";
    for (const Kind child : format) {
        if (element.holds(*child)) {
            xml += fmt::format("      <xs:element name=\"{0}\" type=\"{0}-element\"/>\n", child->tag);
        }
    }
    xml += "      <xs:any namespace=\"##other\" processContents=\"skip\"/>\n    </xs:choice>\n";
    for (const PropertyInfo* property : element.properties()) {
        xml += attributeOf(*property);
    }
    return xml + "    <xs:anyAttribute namespace=\"##other\" processContents=\"skip\"/>\n  </xs:complexType>\n";
}

} // namespace

std::string writeXmlSchema(std::span<const Kind> format) {
    std::string xml = fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- Hitmark's scene format, version {}. Do not edit: `hitmark schema` prints it. -->
<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
  <xs:element name="scene" type="scene-element"/>
)",
                                  formatVersion);
    for (const Kind kind : format) {
        xml += typeOf(*kind, format);
    }
    return xml + patternTypes() + "</xs:schema>\n";
}

} // namespace hitmark
