#pragma once

#include "scene/property.h"

/// Every attribute of the scene format. The defaults are part of the format: changing one changes saved scenes.
namespace hitmark::prop {

using enum ValueType;

// clang-format off
inline constexpr Property<double> version{{"version", Number, "", "The format's version", "", "1", 1}};
inline constexpr Property<double> fps{{"fps", Ratio, "Frame rate", "Frames a second, such as 24 or 24000/1001", "fps", "24", 1, 1000}};
inline constexpr Property<TimeRef> duration{{"duration", Time, "Duration", "Without it, the scene ends with its last timed thing"}};

inline constexpr Property<std::string> id{{.name = "id", .type = Id, .label = "Id", .help = "What times and targets call it; renaming updates them", .required = true}};
inline constexpr Property<std::string> name{{"name", Text, "Name", "Free text, shown in place of the id"}};
inline constexpr Property<std::string> file{{"file", File, "File", "Relative to the scene file"}};
inline constexpr Property<TimeRef> time{{.name = "time", .type = Time, .label = "Time", .help = "Seconds, frames (60f), a mark (actor.mark) or a cue", .required = true}};
inline constexpr Property<TimeRef> start{{"start", Time, "Start", "Seconds, frames (60f), a mark (actor.mark) or a cue", "", "0"}};
inline constexpr Property<TimeRef> end{{"end", Time, "End", "Seconds, frames (60f), a mark (actor.mark) or a cue"}};

inline constexpr Property<double> modelScale{{"scale", Number, "Scale", "Metres in one of the file's units", "×", "1", 1e-9, 1e6}};
inline constexpr Property<std::string> texture{{"texture", File, "Texture", "An image for the materials that have none, or whose own is missing"}};
inline constexpr Property<std::string> textures{{"textures", Folder, "Texture folder", "A folder to look in for the textures, before the model's own"}};
inline constexpr Property<std::string> up{{.name = "up", .type = Choice, .label = "Up axis", .help = "The file's axis that points up", .fallback = "y", .choices = "x y z -x -y -z"}};
inline constexpr Property<std::string> forward{{.name = "forward", .type = Choice, .label = "Forward axis", .help = "The file's axis that the model faces", .choices = "x y z -x -y -z"}};

inline constexpr Property<TimeRef> from{{"from", ClipTime, "From", "Where the clip starts, in seconds or its own frames (2f)", "", "0"}};
inline constexpr Property<TimeRef> to{{"to", ClipTime, "To", "Where the clip ends, in seconds or its own frames (14f)"}};
inline constexpr Property<std::string> source{{"source", Text, "Source", "Which of the file's animations to use"}};
inline constexpr Property<std::string> mappedBone{{.name = "bone", .type = BoneName, .label = "Bone", .help = "A bone of this model", .required = true}};
inline constexpr Property<std::string> mappedSource{{"source", Text, "Driven by", "A bone of the clip's file; without it the bone is left at rest"}};

inline constexpr Property<std::string> model{{"model", ModelName, "Model", "Without one, the actor is an empty handle"}};
inline constexpr Property<Vec3> position{{"position", Vector, "Position", "On top of the path, if there is one", "m", "0 0 0"}};
inline constexpr Property<Quat> rotation{{"rotation", Quaternion, "", "A quaternion, w x y z"}};
inline constexpr Property<Vec3> euler{{"euler", Vector, "Rotation", "About X, then Y, then Z", "°", "0 0 0"}};
inline constexpr Property<Vec3> scale{{"scale", Scale, "Scale", "Along the actor's own axes", "×", "1", -1e6, 1e6}};
inline constexpr Property<Vec3> color{{"color", Color, "Colour", "Paints a built-in model, and tints an imported one", "", "", 0, 1}};
inline constexpr Property<bool> mute{{"mute", Flag, "", "Hidden in the editor", "", "false"}};
inline constexpr Property<bool> solo{{"solo", Flag, "", "While any actor is solo, the editor shows only those", "", "false"}};
inline constexpr Property<bool> lock{{"lock", Flag, "", "Safe from changes in the editor", "", "false"}};

inline constexpr Property<std::string> solver{{.name = "solver", .type = Choice, .label = "Solver", .help = "Natural always solves; strict uses one arc for each leg", .fallback = "natural", .choices = "natural strict"}};
inline constexpr Property<double> cruise{{"cruise", Number, "Cruise", "The speed at marks that have none of their own", "m/s", "1.4", 1e-4, 1e6}};
inline constexpr Property<double> accel{{"accel", Number, "Acceleration", "How fast the speed changes", "m/s²", "1.5", 1e-4, 1e6}};
inline constexpr Property<std::string> face{{.name = "face", .type = Choice, .label = "Face", .help = "Whether the actor turns to face its travel", .fallback = "travel", .choices = "travel none"}};
inline constexpr Property<bool> closed{{"loop", Flag, "Loop", "Go back to the first mark and round again, without end", "", "false"}};

inline constexpr Property<std::string> markId{{"id", Id, "Id", "What times call it; renaming updates them"}};
inline constexpr Property<Vec3> p0{{.name = "p0", .type = Vector, .label = "Position", .help = "Where the mark is", .unit = "m", .required = true}};
inline constexpr Property<double> speed{{"speed", Number, "Speed", "How fast the actor passes", "m/s", "", 0, 1e6}};
inline constexpr Property<Vec3> v0{{"v0", Vector, "Velocity", "Pins both speed and direction", "m/s", "", -1e6, 1e6}};
inline constexpr Property<TimeRef> arrival{{"time", Time, "Arrival", "Pins the arrival to a time, a mark or a cue"}};
inline constexpr Property<double> hold{{"hold", Number, "Hold", "How long the actor stands here", "s", "0", 0, 1e6}};
inline constexpr Property<double> heading{{"heading", Number, "Heading", "The facing while standing here, about +Y from +Z", "°"}};
inline constexpr Property<Vec3> a0{{"a0", Vector, "", "Always recomputed", "m/s²"}};

inline constexpr Property<std::string> ease{{.name = "ease", .type = Choice, .label = "Ease", .help = "How the value moves on to its next key", .fallback = "linear", .choices = "linear smooth step bezier"}};
inline constexpr Property<std::string> bone{{"bone", BoneName, "Bone", "Without one, the whole actor"}};
inline constexpr Property<Vec3> positionIn{{"position-in", Vector, "", "Bézier handle: the slope on arrival", "m/s"}};
inline constexpr Property<Vec3> positionOut{{"position-out", Vector, "", "Bézier handle: the slope on leaving", "m/s"}};
inline constexpr Property<Vec3> eulerIn{{"euler-in", Vector, "", "Bézier handle: the slope on arrival", "°/s"}};
inline constexpr Property<Vec3> eulerOut{{"euler-out", Vector, "", "Bézier handle: the slope on leaving", "°/s"}};
inline constexpr Property<Vec3> scaleIn{{"scale-in", Scale, "", "Bézier handle: the slope on arrival", "/s"}};
inline constexpr Property<Vec3> scaleOut{{"scale-out", Scale, "", "Bézier handle: the slope on leaving", "/s"}};

inline constexpr Property<std::string> clip{{.name = "clip", .type = ClipName, .label = "Clip", .help = "One of the model's clips", .required = true}};
inline constexpr Property<std::string> loop{{.name = "loop", .type = Choice, .label = "Loop", .help = "Repeat the clip, or play it to and fro", .fallback = "false", .choices = "false true pingpong"}};
inline constexpr Property<double> rate{{"rate", Number, "Rate", "2 plays twice as fast; below 0 plays backwards", "×", "1", -1000, 1000}};
inline constexpr Property<double> fade{{"blend", Number, "Blend", "The fade in after the start, and out after the end", "s", "0.2", 0, 1e6}};
inline constexpr Property<std::string> sync{{.name = "sync", .type = Choice, .label = "Sync", .help = "Advance by time, or by distance travelled", .fallback = "time", .choices = "time distance"}};
inline constexpr Property<double> stride{{"stride", Number, "Stride", "Distance for one play when synced to distance; measured if not given", "m", "", 1e-4}};
inline constexpr Property<Names> mask{{"mask", BoneNames, "Mask", "Move only these bones and those below them"}};

inline constexpr Property<Names> clips{{.name = "clips", .type = ClipNames, .label = "Clips", .help = "The standing clip, then moving clips from slow to fast; none turns the gait off", .required = true}};
inline constexpr Property<Names> feet{{"feet", BoneNames, "Feet", "The bones to pin to the ground; found if not given"}};
inline constexpr Property<std::vector<double>> strides{{"strides", Numbers, "Strides", "Distance for one cycle of each moving clip; 0 measures it", "m", "", 0}};
inline constexpr Property<double> lean{{"lean", Number, "Lean", "How far the body leans into acceleration", "×", "1", 0, 10}};

inline constexpr Property<hitmark::Target> target{{.name = "target", .type = ValueType::Target, .label = "Target", .help = "An actor, or actor:bone", .required = true}};
inline constexpr Property<std::string> reachingBone{{.name = "bone", .type = BoneName, .label = "Bone", .help = "The hand or foot to put on the target", .required = true}};
inline constexpr Property<Vec3> offset{{"offset", Vector, "Offset", "From the target, along its own axes", "m", "0 0 0"}};
inline constexpr Property<double> easing{{"blend", Number, "Blend", "The ease in before the start, and out after the end", "s", "0.4", 0, 1e6}};
inline constexpr Property<double> limit{{"limit", Number, "Limit", "The farthest that a bone turns from its animated pose", "°", "80", 0, 180}};
inline constexpr Property<hitmark::Target> carrier{{.name = "to", .type = ValueType::Target, .label = "To", .help = "An actor, or actor:bone", .required = true}};
// clang-format on

} // namespace hitmark::prop
