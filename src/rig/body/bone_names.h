/// What a bone's name hints at, in any rigger's spelling.
#pragma once

#include <string>
#include <string_view>

namespace hitmark {

struct NameHint {
    enum class Joint {
        Unknown,
        Hips,
        Spine,
        Neck,
        Head,
        Clavicle,
        Shoulder, ///< To some a clavicle, and to others an upper arm.
        Arm,      ///< Any bone of one.
        UpperArm,
        Forearm,
        Hand,
        Thumb,
        Finger,
        Leg, ///< Any bone of one.
        Thigh,
        Shin,
        Foot,
        Toe,
        Other, ///< Hair, a tail, a skirt and the like.
    };

    Joint joint = Joint::Unknown;
    int side = 0;          ///< 1 for the left, and -1 for the right.
    bool isHelper = false; ///< An IK target, a twist bone, or the marker at the end of a chain.

    static NameHint of(std::string_view name);
};

/// Lower-case letters and digits, without the namespace that an exporter may have put before them.
std::string bareBoneName(std::string_view name);

} // namespace hitmark
