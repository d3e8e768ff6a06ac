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

inline constexpr Property<double> shape{{"shape", Number, "Shape", "0 is a surface's first curve, 1 its second, and so on; likewise a model's morph targets", "", "0", 0}};
inline constexpr Property<std::string> morph{{"morph", Text, "Morph", "The morph target whose weight this keys"}};
inline constexpr Property<double> weight{{"weight", Number, "Weight", "How much of the morph target is added", "", "0", -10, 10}};
inline constexpr Property<double> numberIn{{"in", Number, "", "Bézier handle of a single number: the slope on arrival", "/s"}};
inline constexpr Property<double> numberOut{{"out", Number, "", "Bézier handle of a single number: the slope on leaving", "/s"}};

inline constexpr Property<double> frequency{{"frequency", Number, "Frequency", "Waves a second, or a stride", "Hz", "1", -1000, 1000}};
inline constexpr Property<double> phase{{"phase", Number, "Phase", "Where in its wave the first bone starts", "°", "0"}};
inline constexpr Property<double> phaseOffset{{"offset", Number, "Offset", "How far the tip leads the base; below 0 it lags", "°", "0"}};
inline constexpr Property<double> base{{"base", Number, "Base", "The first bone's swing", "°", "0"}};
inline constexpr Property<double> tip{{"tip", Number, "Tip", "The last bone's swing", "°", "0"}};
inline constexpr Property<Vec3> axis{{"axis", Vector, "Axis", "What each bone turns about, in its own frame", "", "1 0 0"}};
inline constexpr Property<std::string> waveSync{{.name = "sync", .type = Choice, .label = "Sync", .help = "Wave by time, or in step with the gait", .fallback = "time", .choices = "time stride"}};
inline constexpr Property<double> follow{{"follow", Number, "Follow-through", "How far the chain trails when its actor accelerates or turns", "×", "0", 0, 100}};
inline constexpr Property<double> count{{.name = "count", .type = Number, .label = "Bones", .help = "How many to generate", .fallback = "8", .min = 1, .max = 1000, .whole = true}};
inline constexpr Property<double> length{{"length", Number, "Length", "Of all the generated bones together", "m", "1", 1e-6, 1e6}};
inline constexpr Property<double> radius{{"radius", Number, "Radius", "Of the generated skin at its base; 0 gives bones alone", "m", "0.05", 0, 1e6}};
inline constexpr Property<std::string> parent{{"parent", BoneName, "Parent", "The bone that the generated chain grows from; without one, the actor"}};
inline constexpr Property<Vec3> rootPosition{{"position", Vector, "Position", "Of the generated chain, in its parent's frame", "m", "0 0 0"}};
inline constexpr Property<Vec3> rootEuler{{"euler", Vector, "Rotation", "Turns the generated chain from its parent's +Y", "°", "0 0 0"}};
inline constexpr Property<std::string> root{{"root", BoneName, "Root", "The first of the model's own bones to drive, instead of generating any"}};
inline constexpr Property<std::string> lastBone{{"end", BoneName, "End", "The last of the model's own bones to drive"}};
inline constexpr Property<Names> guide{{"guide", ActorNames, "Guides", "The actors that a spline from the root passes through"}};
inline constexpr Property<double> mix{{"mix", Number, "Mix", "How far the chain follows its guides", "", "1", 0, 1}};
inline constexpr Property<std::string> mode{{.name = "mode", .type = Choice, .label = "Mode", .help = "The spline replaces the wave, or carries it", .fallback = "blend", .choices = "blend add"}};

inline constexpr Property<std::string> pushedBone{{.name = "bone", .type = BoneName, .label = "Bone", .help = "The bone whose tip is pushed", .required = true}};
inline constexpr Property<Vec3> vector{{.name = "vector", .type = Vector, .label = "Push", .help = "In world axes; the part across the bone is the spin that it gains", .unit = "rad/s", .required = true}};
inline constexpr Property<double> stiffness{{"stiffness", Number, "Stiffness", "The share that each bone passes to its parent", "", "0.5", 0, 1}};
inline constexpr Property<double> angleWeight{{"angle-weight", Number, "Angle weight", "How much less a straight joint passes on", "", "0.5", 0, 1}};
inline constexpr Property<double> spring{{"spring", Number, "Spring", "How hard a bone is pulled back", "/s²", "120", 0}};
inline constexpr Property<double> damping{{"damping", Number, "Damping", "How fast the swing dies away", "/s", "12", 0}};
inline constexpr Property<double> jointStiffness{{"stiffness", Number, "Stiffness", "The share that this bone passes to its parent, whatever the force says", "", "", 0, 1}};
inline constexpr Property<Vec3> least{{"min", Vector, "Least", "The lowest angles from rest that a push can turn it to", "°"}};
inline constexpr Property<Vec3> most{{"max", Vector, "Most", "The highest angles from rest that a push can turn it to", "°"}};

inline constexpr Property<std::vector<Vec3>> points{{.name = "points", .type = Points, .help = "3k + 1 points x y z, separated by semicolons", .unit = "m", .required = true}};
inline constexpr Property<bool> closedCurve{{"closed", Flag, "Closed", "Joins the last point to the first", "", "false"}};
inline constexpr Property<Names> revolve{{"revolve", CurveNames, "Revolve", "A group of profiles to turn about +Y"}};
inline constexpr Property<Names> sweep{{"sweep", CurveNames, "Sweep", "A group of profiles, in their XY plane, to carry along a rail"}};
inline constexpr Property<Names> along{{"along", CurveNames, "Along", "The rail, or one for each profile"}};
inline constexpr Property<double> angle{{"angle", Number, "Angle", "How far round a revolution goes", "°", "360", 0.01, 360}};
inline constexpr Property<double> segments{{.name = "segments", .type = Number, .label = "Segments", .help = "Round or along the surface; each span of the profile gets a quarter as many", .fallback = "64", .min = 3, .max = 2048, .whole = true}};
inline constexpr Property<std::string> caps{{.name = "caps", .type = Choice, .label = "Caps", .help = "Close the cut ends, or also a revolved profile's open top and bottom", .fallback = "cuts", .choices = "none cuts all"}};
inline constexpr Property<std::string> libraryFile{{.name = "file", .type = File, .label = "File", .help = "A scene or library, relative to this file", .required = true}};

inline constexpr Property<std::string> colliderShape{{.name = "shape", .type = Choice, .label = "Shape", .help = "Auto takes whichever leaves less empty space; none lets everything pass through", .fallback = "auto", .choices = "auto sphere box none"}};
inline constexpr Property<double> sphereRadius{{"radius", Number, "Radius", "Of a sphere; fitted to the model if not given", "m", "", 1e-4, 1e6}};
inline constexpr Property<Vec3> boxSize{{"size", Scale, "Size", "A box's full extents; fitted to the model if not given", "m", "", 1e-4, 1e6}};
inline constexpr Property<Vec3> center{{"center", Vector, "Centre", "In the frame of the actor or the bone; fitted to the model if not given", "m"}};
inline constexpr Property<TimeRef> limpTime{{"time", Time, "Time", "When the actor goes limp; without it, when it is struck"}};
inline constexpr Property<double> mass{{"mass", Number, "Mass", "Worked out from the size if not given", "kg", "", 1e-4, 1e7}};
inline constexpr Property<double> toughness{{"toughness", Number, "Toughness", "A hit with less energy than this gives only a flinch", "J", "20", 0}};

inline constexpr Property<std::string> crowdModel{{"model", ModelName, "Model", "Of every agent", "", "mannequin"}};
inline constexpr Property<double> agentCount{{.name = "count", .type = Number, .label = "Count", .help = "How many agents", .fallback = "100", .min = 0, .whole = true}};
inline constexpr Property<double> columns{{.name = "columns", .type = Number, .label = "Columns", .help = "How many stand abreast in a rank", .fallback = "10", .min = 1, .whole = true}};
inline constexpr Property<double> spacing{{"spacing", Number, "Spacing", "Between neighbours in rank and in file", "m", "1.5", 0.01, 1000}};
inline constexpr Property<double> agentRadius{{"radius", Number, "Radius", "Of each agent's personal space", "m", "0.4", 0.005, 100}};
inline constexpr Property<double> seed{{.name = "seed", .type = Number, .label = "Seed", .help = "Another number gives another variation", .fallback = "0", .min = 0, .max = 4294967295.0, .whole = true}};
inline constexpr Property<double> variety{{"variety", Number, "Variety", "How much agents differ in size, step and colour", "×", "1", 0, 4}};
inline constexpr Property<Names> enemy{{"enemy", ActorNames, "Enemy", "The crowds that this one attacks"}};
inline constexpr Property<double> engage{{"engage", Number, "Engage", "It breaks ranks this near to the enemy", "m", "10", 0, 1e6}};
inline constexpr Property<std::string> attack{{"attack", ClipName, "Attack clip", "Played over and over in a fight; by default the model's attack or punch"}};
inline constexpr Property<double> lethality{{"lethality", Number, "Lethality", "The chance that a second of attack fells the opponent", "", "0", 0, 1}};
inline constexpr Property<std::vector<double>> without{{.name = "without", .type = Numbers, .label = "Without", .help = "The numbers of agents whose places are left empty", .min = 0, .whole = true}};

inline constexpr Property<std::string> missileShape{{.name = "shape", .type = Choice, .label = "Shape", .help = "Boxes and tridents fly point first", .fallback = "sphere", .choices = "sphere box trident"}};
inline constexpr Property<std::string> missileModel{{"model", ModelName, "Model", "Without one, it looks like its shape"}};
inline constexpr Property<hitmark::Target> origin{{"from", Place, "From", "A point, an actor or actor:bone", "", "0 0 0"}};
inline constexpr Property<TimeRef> launchTime{{"time", Time, "Launch", "Seconds, frames (60f), a mark (actor.mark) or a cue", "", "0"}};
inline constexpr Property<Vec3> velocity{{"velocity", Vector, "Velocity", "At the launch, where there is no target", "m/s", "0 0 0", -1e5, 1e5}};
inline constexpr Property<hitmark::Target> aim{{"target", Place, "Target", "A point, an actor or actor:bone; the launch is solved to reach it"}};
inline constexpr Property<TimeRef> hit{{"hit", Time, "Hit", "When it reaches the target; without it, by the slowest throw that gets there"}};
inline constexpr Property<double> bounce{{"bounce", Number, "Bounce", "The share of its speed that it keeps off a surface", "", "0.3", 0, 1}};
inline constexpr Property<bool> sticks{{"sticks", Flag, "Sticks", "Whether it stays in what it hits; by default only a trident does"}};
inline constexpr Property<bool> hidden{{"hidden", Flag, "Hidden at first", "Not seen until its launch", "", "false"}};
inline constexpr Property<double> volley{{.name = "count", .type = Number, .label = "Count", .help = "More than one makes a volley", .fallback = "1", .min = 1, .max = 2000, .whole = true}};
inline constexpr Property<double> spread{{"spread", Number, "Spread", "How far each of a volley may stray from the aim", "°", "3", 0, 90}};
inline constexpr Property<double> frontage{{"width", Number, "Width", "Of the line from which a volley is thrown", "m", "0", 0, 1e6}};
inline constexpr Property<double> stagger{{"stagger", Number, "Stagger", "How long after the launch each of a volley may leave", "s", "0", 0, 1e6}};

inline constexpr Property<double> aspect{{"aspect", Ratio, "Aspect", "The picture's width over its height, such as 16/9 or 2.39", "", "16/9", 0.1, 10}};
inline constexpr Property<double> lens{{"lens", Number, "Lens", "The focal length", "mm", "35", 1, 10000}};
inline constexpr Property<double> sensor{{"sensor", Number, "Sensor", "Its width", "mm", "36", 1, 1000}};
inline constexpr Property<double> shake{{"shake", Number, "Shake", "How far a hand-held camera wanders", "°", "0", 0, 45}};
inline constexpr Property<double> shakeRate{{"shake-rate", Number, "Shake rate", "How fast it wanders", "Hz", "1", 0, 100}};
inline constexpr Property<double> lag{{"lag", Number, "Lag", "How far behind a moving target the aim trails, smoothing it", "s", "0", 0, 60}};
inline constexpr Property<hitmark::Target> shotCamera{{.name = "camera", .type = ValueType::Target, .label = "Camera", .help = "The camera to cut to", .required = true}};
inline constexpr Property<std::string> shotName{{"name", Text, "Name", "Free text, for burn-ins and the storyboard"}};
inline constexpr Property<Names> subject{{"subject", ActorNames, "Subject", "Who must stay in frame; by default whoever the camera looks at"}};
inline constexpr Property<std::string> soundFile{{.name = "file", .type = File, .label = "File", .help = "WAV, FLAC, Ogg, MP3 or AIFF, relative to the scene file", .required = true}};
inline constexpr Property<double> gain{{"gain", Number, "Gain", "1 leaves the sound as loud as it is", "×", "1", 0, 100}};

inline constexpr Property<double> azimuth{{"azimuth", Number, "Sun azimuth", "Where the sun stands, about +Y from +Z", "°", "40"}};
inline constexpr Property<double> elevation{{"elevation", Number, "Sun elevation", "Above the horizon", "°", "50", 1, 90}};
inline constexpr Property<Vec3> sun{{"sun", Color, "Sun", "The colour of its light", "", "#fff6e8", 0, 1}};
inline constexpr Property<double> strength{{"strength", Number, "Sun strength", "0 leaves only the ambient light", "×", "1", 0, 100}};
inline constexpr Property<Vec3> ambient{{"ambient", Color, "Ambient", "The light in the shadows", "", "#9ea4af", 0, 1}};
inline constexpr Property<Vec3> sky{{"sky", Color, "Sky", "At the horizon; it deepens above", "", "#c3d6e8", 0, 1}};
inline constexpr Property<Vec3> ground{{"ground", Color, "Ground", "In the sun", "", "#9a9a92", 0, 1}};
inline constexpr Property<bool> grid{{"grid", Flag, "Grid", "Metre lines on the ground, in shots too", "", "true"}};
inline constexpr Property<bool> toon{{"toon", Flag, "Toon", "Flat colours with outlines", "", "false"}};
// clang-format on

} // namespace hitmark::prop
