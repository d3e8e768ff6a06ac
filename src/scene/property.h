/// How an attribute is described, and how its text is read and written.
#pragma once

#include "base/math.h"
#include "base/quantity.h"
#include "scene/time_ref.h"

#include <vector>

namespace hitmark {

enum class ValueType {
    Text,
    Id,
    File,
    Folder,
    Flag,
    Choice,
    Number,
    Ratio, ///< A number, or one over another: `16/9` or `16:9`.
    Numbers,
    Vector,
    Scale, ///< One number or three.
    Quaternion,
    Color,
    Time,
    ClipTime, ///< Seconds or frames of a clip's own timeline.
    ModelName,
    ClipName,
    ClipNames,
    BoneName,
    BoneNames,
    NodeNames, ///< Of a model's meshes and nodes.
    Target,
    Place, ///< A target, or a point.
    Focus, ///< A target, or metres.
    ActorNames,
    CurveNames,
    Points,  ///< Of a cubic Bézier spline.
    Outline, ///< Any number of points, such as the corners of a wall.
    ActorName,
    Spot, ///< An actor, or one of its marks.
};

/// Describes one attribute, for the file, the checks, the inspector and the manual alike.
struct PropertyInfo {
    std::string_view name;
    ValueType type = ValueType::Text;
    std::string_view label;
    std::string_view help;
    std::string_view unit;
    std::string_view fallback; ///< The default, as it would be written; empty where there is none.
    double min = -1e9;
    double max = 1e9;
    std::string_view choices;  ///< Separated by spaces.
    std::string_view examples; ///< Values to offer, separated by spaces, where others may be typed too.
    std::string_view refersTo; ///< The tag of what it may name, where that is narrower than its type says.
    bool required = false;
    bool whole = false;
    bool keyable = false;
    bool cosmetic = false; ///< It moves nothing, so a simulation is kept when it changes.
};

/// `T` is what the attribute is read as.
template <class T>
struct Property : PropertyInfo {};

/// `actor` or `actor:bone`; for a place, perhaps a point instead, and for a focus a distance.
struct Target {
    std::string actor;
    std::string bone;
    std::optional<Vec3> point;
    std::optional<double> distance;

    std::string text() const;
};

/// `actor` or `actor.mark`.
struct Spot {
    std::string actor;
    std::string mark;

    std::string text() const { return mark.empty() ? actor : actor + "." + mark; }
};

using Names = std::vector<std::string>;

template <class T>
Result<T> parseValue(const PropertyInfo& property, std::string_view text);

template <>
Result<bool> parseValue(const PropertyInfo& property, std::string_view text);
template <>
Result<double> parseValue(const PropertyInfo& property, std::string_view text);
/// Of a `Number` in seconds, which may also be written in frames.
template <>
Result<Duration> parseValue(const PropertyInfo& property, std::string_view text);
template <>
Result<Vec3> parseValue(const PropertyInfo& property, std::string_view text);
template <>
Result<Quat> parseValue(const PropertyInfo& property, std::string_view text);
template <>
Result<std::vector<double>> parseValue(const PropertyInfo& property, std::string_view text);
template <>
Result<std::vector<Vec3>> parseValue(const PropertyInfo& property, std::string_view text);
template <>
Result<std::string> parseValue(const PropertyInfo& property, std::string_view text);
template <>
Result<Names> parseValue(const PropertyInfo& property, std::string_view text);
template <>
Result<TimeRef> parseValue(const PropertyInfo& property, std::string_view text);
template <>
Result<Target> parseValue(const PropertyInfo& property, std::string_view text);
template <>
Result<Spot> parseValue(const PropertyInfo& property, std::string_view text);

/// Why `text` will not do for `property`; empty if it will.
std::string problemWith(const PropertyInfo& property, std::string_view text);

std::string formatValue(double value);
std::string formatValue(bool value);
std::string formatValue(const Duration& value);
std::string formatValue(const Vec3& value);
std::string formatValue(const Quat& value);
std::string formatValue(const std::vector<Vec3>& value);
std::string formatValue(const std::string& value);
std::string formatValue(const TimeRef& value);
std::string formatValue(const Target& value);
std::string formatValue(const Spot& value);
/// Separated by spaces, or by commas if a name has a space in it.
std::string formatValue(const Names& value);

} // namespace hitmark
