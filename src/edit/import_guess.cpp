#include "edit/import_guess.h"

#include "base/files.h"
#include "base/numbers.h"
#include "base/text.h"
#include "rig/retarget/up_axis.h"
#include "scene/references.h"
#include "stage/asset.h"
#include "stage/features/model/asset_builder.h"
#include "stage/features/model/schema.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <regex>

namespace hitmark {

namespace {

/// Toes lie ahead of their ankles. Zero where the feet do not say.
Vec3 directionOfToes(const Model& model, const Vec3& up) {
    const Skeleton& skeleton = model.skeleton;
    const Posture rest(skeleton, skeleton.restPose());
    const double height = glm::dot(model.bounds.size(), up);
    const auto isLow = [&](BoneIndex bone) {
        return bone != noBone && glm::dot(rest.position(bone) - model.bounds.min, up) < 0.15 * height;
    };
    Vec3 sum(0);
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        if (const BoneIndex ankle = skeleton[bone].parent;
            isLow(bone) && isLow(ankle) && skeleton[ankle].parent != noBone) {
            sum += across(rest.position(bone) - rest.position(ankle), up);
        }
    }
    return glm::length(sum) > 0.03 * height ? nearestAxis(sum) : Vec3(0);
}

constexpr std::size_t planCells = 7;
using Tops = std::array<std::array<double, planCells>, planCells>;

/// The model's height over each cell of its plan, from 0 to 1. The rows go along `way`.
Tops topsAlong(const Model& model, const Vec3& up, const Vec3& way) {
    const Mat3 toPlan = glm::transpose(Mat3(way, up, glm::cross(way, up)));
    Bounds box;
    box.add(model.bounds, Mat4(toPlan));
    Tops tops{};
    for (const Vec3& vertex : model.posedVertices(model.skeleton.modelMatrices(model.skeleton.restPose()))) {
        const Vec3 share = glm::clamp((toPlan * vertex - box.min) / glm::max(box.size(), 1e-12), 0.0, 0.999);
        double& top =
            tops[static_cast<std::size_t>(share.x * planCells)][static_cast<std::size_t>(share.z * planCells)];
        top = std::max(top, share.y);
    }
    return tops;
}

/// How unlike the two ends are in height, from 0 to 1.
double asymmetryOf(const Tops& tops) {
    constexpr std::size_t rowsInHalf = planCells / 2;
    double sum = 0;
    for (std::size_t row = 0; row < rowsInHalf; ++row) {
        for (std::size_t column = 0; column < planCells; ++column) {
            sum += std::abs(tops[row][column] - tops[planCells - 1 - row][column]);
        }
    }
    return sum / (rowsInHalf * planCells);
}

/// Whether it has a car's proportions, and its lower end, which is the bonnet, is at the start of `way`.
bool isCarInReverse(const Model& model, const Vec3& up, const Vec3& way) {
    const auto sizeAlong = [&](const Vec3& axis) { return std::abs(glm::dot(model.bounds.size(), axis)); };
    const double length = sizeAlong(way);
    const double width = sizeAlong(glm::cross(way, up));
    if (model.isSkinned() || length < 1.4 * width || length > 3 * width || sizeAlong(up) > 0.5 * length) {
        return false;
    }
    const Tops tops = topsAlong(model, up, way);
    return std::ranges::max(tops.back()) > std::ranges::max(tops.front()) + 0.08;
}

/// The two sides of a car, a chair or a beast are alike, and its ends are not. Zero where the shape says nothing.
Vec3 frontByShape(const Model& model, const Vec3& up) {
    if (up.x != 0) {
        return Vec3(0);
    }
    const Vec3 usual = glm::cross(unitX, up);
    const bool liesAlongX =
        asymmetryOf(topsAlong(model, up, unitX)) > 0.015 + 2 * asymmetryOf(topsAlong(model, up, usual));
    const Vec3 way = liesAlongX ? unitX : usual;
    return isCarInReverse(model, up, way) ? -way : way;
}

/// The other formats say how large a model is and which way it faces, or their exporters agree on it.
bool isOfNoConvention(const std::string& file) {
    const std::string extension = extensionOf(file);
    return extension == ".obj" || extension == ".ms3d" || extension == ".txt";
}

/// A thing that people know the size of, by the words for it. The sizes are in metres.
struct Familiar {
    std::string_view words;
    double least = 0;
    double usual = 0;
    double most = 0;
    bool isByHeight = false; ///< Or else by its longest side.
};

/// By the last word of the file's name that is one of theirs, unless the name says that it is a toy or a part.
const Familiar* familiarOf(const Model& model, const std::string& file) {
    static constexpr std::array<Familiar, 11> things{{{"house cottage cabin barn church", 3.5, 7, 30, true},
                                                      {"tree", 2, 6, 18, true},
                                                      {"car jeep taxi van", 2.5, 4.4, 7},
                                                      {"truck lorry bus", 4, 8, 20},
                                                      {"tent", 1.5, 2.8, 8},
                                                      {"postbox mailbox", 0.8, 1.4, 2, true},
                                                      {"bench", 1, 1.8, 3},
                                                      {"campfire barrel", 0.5, 0.9, 2},
                                                      {"teapot kettle jug vase bottle", 0.15, 0.28, 0.5},
                                                      {"gun pistol revolver uzi", 0.15, 0.3, 1.2},
                                                      {"mug cup", 0.06, 0.12, 0.2}}};
    const auto isAmong = [](std::string_view word, std::string_view words) {
        return std::ranges::count(split(words, " "), word) > 0;
    };
    static const std::regex hump("([a-z])([A-Z])");
    const std::string name = lowerCase(std::regex_replace(FilePath(file).stem().string(), hump, "$1 $2"));
    // A make or a number is often all that a car's file is called.
    const auto isWheel = [](const std::string& node) { return lowerCase(node).find("wheel") != std::string::npos; };
    const std::string called = (std::ranges::count_if(model.nodeNames(), isWheel) == 4 ? "car " : "") + name;
    const Familiar* named = nullptr;
    for (const std::string_view word : split(called, " _-.0123456789")) {
        if (isAmong(word, "toy mini key door wheel seat stump branch leaf")) {
            return nullptr;
        }
        const auto* found =
            std::ranges::find_if(things, [&](const Familiar& each) { return isAmong(word, each.words); });
        named = found == things.end() ? named : found;
    }
    return named;
}

double guessScale(const Model& model, double height, const Familiar* familiar) {
    const Vec3 size = model.bounds.size();
    const double longest = std::max({size.x, size.y, size.z});
    const bool standsTall = model.skeleton.isHumanoid || (model.isSkinned() && height > 0.75 * longest);
    const double known = std::max(familiar && familiar->isByHeight ? height : longest, 1e-9);
    const auto isPlausible = [&](double scale) {
        if (familiar) {
            return known * scale >= familiar->least && known * scale <= familiar->most;
        }
        return standsTall ? height * scale >= 1 && height * scale <= 2.6
                          : longest * scale >= 0.05 && longest * scale <= 8;
    };
    // Metres, centimetres, millimetres, and then whatever gives a person's height or a prop's length.
    for (const double unit : {1.0, 0.01, 0.001}) {
        if (isPlausible(unit) && (unit == 1 || longest * unit >= 0.4)) {
            return unit;
        }
    }
    const double exact = familiar ? familiar->usual / known : (standsTall ? 1.75 / height : 3 / known);
    return required(parseNumber(fmt::format("{:.2g}", std::clamp(exact, 1e-8, 1e5))));
}

std::string withSingleSpaces(std::string_view text) {
    return fmt::format("{}", fmt::join(split(text, whitespace), " "));
}

} // namespace

Element guessModelElement(const Model& model, const std::string& id, const std::string& file) {
    const Bounds& bounds = model.bounds;
    const Vec3 size = bounds.size();
    // A model stands on its own zero, so the up axis is the one that starts there.
    const bool standsOnZ = std::abs(bounds.min.z) < 0.06 * size.z && std::abs(bounds.min.y) > 0.15 * size.y;
    const std::optional<Quat> axes = model.skeleton.isHumanoid && hasFlesh(model)
                                         ? restAxesOf(model, Body(model.skeleton.bodyParts), {})
                                         : std::nullopt;
    const Vec3 up = axes ? nearestAxis(*axes * unitY) : Vec3(0, !standsOnZ, standsOnZ);
    Vec3 forward = axes ? nearestAxis(*axes * unitZ) : directionOfToes(model, up);
    if (forward == Vec3(0) && isOfNoConvention(file)) {
        forward = frontByShape(model, up);
    }
    Element element = Element::make(kinds::model).set(prop::id, id).set(prop::file, file);
    const Familiar* familiar = isOfNoConvention(file) && !model.skeleton.isHumanoid ? familiarOf(model, file) : nullptr;
    if (const double scale = guessScale(model, std::abs(glm::dot(size, up)), familiar); scale != 1) {
        element.set(prop::modelScale, scale);
    }
    if (up != unitY) {
        element.set(prop::up, axisName(up));
    }
    if (forward != Vec3(0) && forward != (up.z != 0 ? unitY * -up.z : unitZ)) {
        element.set(prop::forward, axisName(forward));
    }
    // A path would drag a centred model through the ground. A person's clips, though, keep to the file's own floor.
    const double lowest = std::min(glm::dot(bounds.min, up), glm::dot(bounds.max, up));
    const double negligible = (model.isSkinned() ? 0.1 : 0.02) * std::abs(glm::dot(size, up));
    if (!model.skeleton.isHumanoid && !model.isStickFigure && std::abs(lowest) > negligible) {
        element.set(prop::modelOrigin, "base");
    }
    return element;
}

bool awaitsTexture(const Model& model) {
    const auto isMapped = [](const Mesh& mesh) {
        return std::ranges::any_of(mesh.vertices, [](const Vertex& vertex) { return vertex.uv != glm::vec2(0); });
    };
    return model.materials.size() == 1 && !model.materials.front().texture.image &&
           std::ranges::any_of(model.meshes, isMapped);
}

bool isNamedAlike(const std::string& file, const std::string& other) {
    const auto lettersOf = [](const std::string& name) {
        return fmt::format("{}", fmt::join(split(lowerCase(FilePath(name).stem().string()), " _-"), ""));
    };
    return lettersOf(file) == lettersOf(other);
}

std::string guessId(const std::string& file) {
    constexpr std::array<std::string_view, 8> noise{"lowpoly", "low", "poly", "sample", "subdiv", "obj", "fbx", "ms3d"};
    const std::string name = lowerCase(FilePath(file).stem().string());
    auto words = split(name, " _-");
    const auto dropped =
        std::erase_if(words, [&](std::string_view word) { return std::ranges::count(noise, word) > 0; });
    return dropped == 0 || words.empty() ? name : fmt::format("{}", fmt::join(words, "_"));
}

bool seemsSolid(const Model& model) {
    // Anything smaller is for the hands, and what is animated would be solid only where it rests.
    constexpr double smallest = 0.7;
    const Vec3 size = model.bounds.size();
    // What is thin may be a sword, unless it is as tall as a signpost.
    const bool isBulky = std::min(size.x, size.z) > 0.2 || size.y > 1.5;
    return !model.skeleton.isHumanoid && !model.isStickFigure && model.animations.empty() &&
           std::max(size.x, size.z) + size.y / 2 > smallest && isBulky;
}

std::vector<Element> parseClipRanges(std::string_view text) {
    // Two whole numbers that are no part of a word or a decimal. Nothing in it repeats without limit, since the
    // library's matcher takes stack for each repeat.
    static const std::regex range(R"((^|[^\w.])(\d{1,6}) ?(?:-|–|—|\.\.|to|,|:| ) ?(\d{1,6})(?![\w.]))");
    Element model = Element::make(kinds::model);
    std::vector<Element> clips;
    for (const std::string_view written : splitLines(text)) {
        const std::string line = withSingleSpaces(written);
        std::smatch match;
        if (!std::regex_search(line, match, range)) {
            continue;
        }
        const std::string rest = withSingleSpaces(match.prefix().str() + match.str(1) + match.suffix().str());
        const std::string_view name = trim(rest, " :=-,;");
        clips.push_back(Element::make(kinds::clip)
                            .set(prop::id, freeId(model, name.empty() ? "clip" : name))
                            .set(prop::from, {.frames = required(parseNumber(match.str(2)))})
                            .set(prop::to, {.frames = required(parseNumber(match.str(3)))}));
        model.add(clips.back());
    }
    return clips;
}

} // namespace hitmark
