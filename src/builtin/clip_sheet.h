/// A built-in clip as data: keys on the controls of `control_rig.h`. The sheets are in `sheets.h`.
#pragma once

#include "builtin/control_rig.h"
#include "builtin/stride.h"
#include "rig/clips/animation.h"

namespace hitmark {

struct ControlKey {
    /// Numbers that are left out are zero.
    struct Value {
        double x = 0;
        double y = 0;
        double z = 0;
    };

    double time = 0; ///< In seconds.
    Value value;
};

/// A sine wave over the clip, between -1 and 1.
struct Sine {
    double cycles = 1; ///< In the whole clip.
    double phase = 0;  ///< In cycles, at the clip's start: 0 rises from nothing, and 0.25 starts at the top.
};

/// One layer of one control. The curves of a control add up.
struct ControlCurve {
    RigPart part = RigPart::Body;
    Control control = Control::Hips;
    /// At least one. The curve is smooth, never overshoots a key, and holds the first and the last.
    std::vector<ControlKey> keys;
    std::optional<Sine> timesSine; ///< With it, the keys are the amplitude of this wave.
};

struct ClipSheet {
    std::string name;
    double duration = 2;
    double frameRate = 30;
    bool isStill = false;          ///< A pose, which is held for its duration.
    bool staysDown = false;        ///< See `Animation::staysDown`.
    std::vector<std::string> mask; ///< See `Animation::defaultMask`.
    /// With it, the clip is one cycle of this stride on each foot, starting as the left heel strikes.
    std::optional<Stride> stride;
    std::vector<ControlCurve> curves;
};

/// Plays a sheet on a skeleton that a `ControlRig` can pose, and keys the bones at every frame.
Animation animationOf(const ClipSheet& sheet, const Skeleton& skeleton);

} // namespace hitmark
