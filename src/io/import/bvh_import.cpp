#include "io/import/bvh_import.h"

#include "base/limits.h"
#include "base/lines.h"
#include "base/numbers.h"
#include "base/text.h"
#include "geometry/shapes.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

struct BvhChannel {
    enum class Part { Position, Rotation, Scale };
    Part part = Part::Position;
    int axis = 0;
};

class BvhReader {
public:
    BvhReader(std::string_view text, std::vector<std::string>& warnings) : m_unread(text), m_warnings(warnings) {}

    Model read() {
        if (word() != "hierarchy") {
            throw FileError("a BVH file starts with HIERARCHY", m_lineNumber);
        }
        readHierarchy();
        readMotion();
        m_model.skeleton.bindAtRest();
        return std::move(m_model);
    }

private:
    /// Moves to the next line with anything on it, unless this one has more. False at the end of the file.
    bool hasMore() {
        for (m_line = trim(m_line); m_line.empty() && !m_unread.empty(); ++m_lineNumber) {
            // Old editors end a file with Ctrl-Z or a zero.
            m_line = trim(takeLine(m_unread), std::string_view(" \t\x1A\0", 4));
        }
        return !m_line.empty();
    }

    std::string_view token(std::string_view separators = " \t{}") {
        hasMore();
        const std::string_view found = m_line.substr(0, std::max<std::size_t>(m_line.find_first_of(separators), 1));
        m_line.remove_prefix(found.size());
        return found;
    }

    /// In lower case, and without a colon after it.
    std::string word() {
        const std::string_view found = token(" \t{}:");
        m_line = trim(m_line);
        m_line.remove_prefix(m_line.starts_with(':') ? 1 : 0);
        return lowerCase(found);
    }

    double number(std::string_view what) {
        const Result<double> value = parseNumber(token());
        if (!value) {
            throw FileError(fmt::format("in {}: {}", what, value.error()), m_lineNumber);
        }
        return *value;
    }

    void readHierarchy() {
        BoneIndex open = noBone;
        for (std::string keyword; (keyword = word()) != "motion" || open != noBone;) {
            if (keyword == "root" || (open != noBone && (keyword == "joint" || keyword.starts_with("end")))) {
                open = addJoint(open, keyword.starts_with("end"));
            } else if (open != noBone && keyword == "offset") {
                m_model.skeleton.bones[open].rest.position = Vec3{number("OFFSET"), number("OFFSET"), number("OFFSET")};
            } else if (open != noBone && keyword == "channels") {
                readChannels(open);
            } else if (open != noBone && keyword == "}") {
                open = m_model.skeleton[open].parent;
            } else if (keyword.empty()) {
                throw FileError("the file ends before its MOTION", m_lineNumber);
            } else {
                throw FileError(fmt::format("'{:.40}' has no place here in the hierarchy", keyword), m_lineNumber);
            }
        }
    }

    BoneIndex addJoint(BoneIndex parent, bool isEndSite) {
        // A name may have spaces, and runs to the brace or to the end of its line.
        const std::string_view written = m_line.substr(0, m_line.find('{'));
        m_line.remove_prefix(written.size());
        const std::string name =
            isEndSite ? std::string(endSitePrefix) + m_model.skeleton[parent].name : std::string(trim(written));
        if (word() != "{") {
            throw FileError(fmt::format("a '{{' should follow the joint '{}'", name), m_lineNumber);
        }
        return m_model.skeleton.add({name, parent});
    }

    void readChannels(BoneIndex bone) {
        std::vector<BvhChannel>& channels = m_joints.emplace_back(bone, std::vector<BvhChannel>()).second;
        for (const double count = number("CHANNELS"); static_cast<double>(channels.size()) < count; ++m_channelCount) {
            const std::string name = word();
            const std::size_t axis = name.empty() ? std::string_view::npos : std::string_view("xyz").find(name[0]);
            constexpr std::array parts{"position", "rotation", "scale"};
            const auto* part = std::ranges::find(parts, name.substr(std::min<std::size_t>(name.size(), 1)));
            if (axis == std::string_view::npos || part == parts.end()) {
                throw FileError(fmt::format("'{:.40}' is not a channel, such as Xrotation", name), m_lineNumber);
            }
            channels.push_back({static_cast<BvhChannel::Part>(part - parts.begin()), static_cast<int>(axis)});
        }
    }

    void readMotion() {
        if (word() != "frames") {
            throw FileError("'Frames:' should follow MOTION", m_lineNumber);
        }
        const double promised = number("Frames");
        if (word() != "frame" || word() != "time") {
            throw FileError("'Frame Time:' should follow the number of frames", m_lineNumber);
        }
        const double interval = number("Frame Time");
        if (interval < 1e-6) {
            throw FileError("the frame time must be more than 0", m_lineNumber);
        }
        Animation motion{.name = "Motion", .frameRate = 1 / interval};
        motion.tracks.resize(m_joints.size());
        std::size_t frames = 0;
        for (std::vector<double> values; readFrame(values); ++frames) {
            limits::require(frames * m_joints.size(), limits::modelKeys, "keys", m_lineNumber);
            if (static_cast<double>(frames) < promised || promised < 1) {
                motion.duration = static_cast<double>(frames) * interval;
                addKeys(motion, values);
            }
        }
        if (static_cast<double>(frames) != promised) {
            const bool isCut = promised >= 1 && static_cast<double>(frames) > promised;
            m_warnings.push_back(fmt::format("it says that it has {} frames, but it has {}{}", promised, frames,
                                             isCut ? "; raise 'Frames:' to play them all" : ""));
        }
        if (frames > 0) {
            countIdlePositionsFromRest(motion);
            m_model.animations.push_back(std::move(motion));
        }
    }

    /// A frame may run over several lines, but it starts on its own. False if there is no whole one left.
    bool readFrame(std::vector<double>& values) {
        values.clear();
        if (m_channelCount == 0 || !hasMore()) {
            return false;
        }
        const int firstLine = m_lineNumber;
        while (values.size() < m_channelCount && hasMore()) {
            const std::string_view written = token();
            const Result<double> value = parseNumber(written);
            // Where a marker was lost, capture software writes one of the many spellings of NaN.
            const bool isLost = !value && (lowerCase(written).find("nan") != std::string::npos ||
                                           written.find(".#") != std::string_view::npos);
            if (!value && !isLost && hasMore()) {
                throw FileError("in a frame: " + value.error(), firstLine);
            }
            values.push_back(value.value_or(std::numeric_limits<double>::quiet_NaN()));
        }
        if (!trim(m_line).empty()) {
            throw FileError(
                fmt::format("this frame does not have one number for each of the {} channels", m_channelCount),
                firstLine);
        }
        return values.size() == m_channelCount;
    }

    void addKeys(Animation& motion, const std::vector<double>& values) const {
        auto value = values.begin();
        for (std::size_t i = 0; i < m_joints.size(); ++i) {
            const auto& [bone, channels] = m_joints[i];
            Transform local = m_model.skeleton[bone].rest;
            std::array<bool, 3> isKeyed{};
            for (const auto& [part, axis] : channels) {
                isKeyed[static_cast<std::size_t>(part)] = true;
                if (part == BvhChannel::Part::Rotation) {
                    local.rotation *= glm::angleAxis(glm::radians(*value++), Mat3(1)[axis]);
                } else {
                    (part == BvhChannel::Part::Position ? local.position : local.scale)[axis] = *value++;
                }
            }
            BoneTrack& track = motion.tracks[i];
            track.bone = bone;
            if (isKeyed[0]) {
                track.position.add(motion.duration, local.position);
            }
            if (isKeyed[1]) {
                track.rotation.add(motion.duration, local.rotation);
            }
            if (isKeyed[2]) {
                track.scale.add(motion.duration, local.scale);
            }
        }
    }

    /// Positions replace a joint's offset. Some writers add them to it instead, which shows as nothing but zeros.
    void countIdlePositionsFromRest(Animation& motion) const {
        for (BoneTrack& track : motion.tracks) {
            if (std::ranges::all_of(track.position.values, [](const Vec3& value) { return value == Vec3(0); })) {
                track.position = {};
            }
        }
        std::erase_if(motion.tracks, [](const BoneTrack& track) {
            return track.position.empty() && track.rotation.empty() && track.scale.empty();
        });
    }

    std::string_view m_unread;
    std::string_view m_line; ///< What is left of it.
    int m_lineNumber = 0;
    std::vector<std::string>& m_warnings;
    Model m_model;
    std::vector<std::pair<BoneIndex, std::vector<BvhChannel>>> m_joints;
    std::size_t m_channelCount = 0;
};

/// Whether a joint roams from its parent, as hips do from a root on the floor, or a prop from anything.
bool roams(const Model& model, BoneIndex bone) {
    const Vec3& rest = model.skeleton[bone].rest.position;
    const auto isFar = [&](const Vec3& place) { return glm::distance(place, rest) > 0.05 * glm::length(rest); };
    return std::ranges::any_of(model.animations, [&](const Animation& animation) {
        const auto track = std::ranges::find(animation.tracks, bone, &BoneTrack::bone);
        return track != animation.tracks.end() && std::ranges::any_of(track->position.values, isFar);
    });
}

/// A spindle from each joint to each of its children that keeps its distance.
Mesh sticksOf(const Model& model) {
    const Skeleton& skeleton = model.skeleton;
    const Posture rest(skeleton, skeleton.restPose());
    Mesh sticks;
    for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
        const BoneIndex parent = skeleton[bone].parent;
        const Vec3 span = parent == noBone ? Vec3(0) : rest.position(bone) - rest.position(parent);
        if (const double length = glm::length(span); length > 1e-9 && !roams(model, bone)) {
            Influences skin;
            skin.add(parent, 1);
            const Vec3 from = rest.position(parent);
            const double radius = 0.1 * length;
            appendLoft(sticks,
                       {{from, 0, 0, skin}, {from + 0.15 * span, radius, radius, skin}, {from + span, 0, 0, skin}},
                       span / length, 4);
        }
    }
    return sticks;
}

} // namespace

Model importBvh(std::string_view text, std::vector<std::string>& warnings) {
    Model model = BvhReader(text, warnings).read();
    model.meshes = {sticksOf(model)};
    model.materials = {{.name = "SkeletonMaterial"}};
    model.isStickFigure = true;
    return model;
}

} // namespace hitmark
