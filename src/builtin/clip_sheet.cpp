#include "builtin/clip_sheet.h"

#include "base/contract.h"
#include "builtin/sheets.h"
#include "motion/key_track.h"

namespace hitmark {

namespace {

VectorTrack smoothTrackOf(const ControlCurve& curve) {
    HITMARK_ASSERT(!curve.keys.empty());
    std::vector<VectorKey> keys;
    keys.reserve(curve.keys.size());
    for (const auto& [time, value] : curve.keys) {
        keys.push_back({time, {value.x, value.y, value.z}, Ease::Smooth});
    }
    return VectorTrack(std::move(keys));
}

void setFoot(ControlValues& values, RigPart side, const FootInStride& foot) {
    values(side, Control::FootShift) = foot.toe - ControlRig::standingToe;
    values(side, Control::FootPitch).x = foot.pitch;
    values(side, Control::ToeBend).x = foot.toeBend;
}

/// `tracks` has one for each of the sheet's curves.
ControlValues controlsAt(const ClipSheet& sheet, const std::vector<VectorTrack>& tracks, double time) {
    const double phase = time / sheet.duration;
    ControlValues values;
    if (sheet.stride) {
        setFoot(values, RigPart::Left, sheet.stride->footAt(fraction(phase)));
        setFoot(values, RigPart::Right, sheet.stride->footAt(fraction(phase + 0.5)));
    }
    for (std::size_t i = 0; i < tracks.size(); ++i) {
        const ControlCurve& curve = sheet.curves[i];
        Vec3 value = tracks[i].at(time);
        if (curve.timesSine) {
            value *= std::sin(2 * pi * (curve.timesSine->cycles * phase + curve.timesSine->phase));
        }
        if (curve.part == RigPart::Both) {
            values(RigPart::Left, curve.control) += value;
            values(RigPart::Right, curve.control) += value;
        } else {
            values(curve.part, curve.control) += value;
        }
    }
    return values;
}

} // namespace

Animation animationOf(const ClipSheet& sheet, const Skeleton& skeleton) {
    const int frames = sheet.isStill ? 1 : static_cast<int>(std::lround(sheet.duration * sheet.frameRate));
    HITMARK_ASSERT(frames > 0);
    std::vector<VectorTrack> tracks(sheet.curves.size());
    std::ranges::transform(sheet.curves, tracks.begin(), smoothTrackOf);

    const ControlRig rig(skeleton);
    // Short legs swing faster, as a pendulum does.
    const double duration = sheet.duration * (sheet.stride ? std::sqrt(rig.legScale()) : 1);
    const bool turnsHips =
        !sheet.mask.empty() && std::ranges::count(sheet.curves, Control::Hips, &ControlCurve::control) > 0;
    Animation animation{.name = sheet.name,
                        .frameRate = sheet.frameRate,
                        .defaultMask = sheet.mask,
                        .isInPlace = true,
                        .isStill = sheet.isStill,
                        .staysDown = sheet.staysDown};
    for (int frame = 0; frame <= frames; ++frame) {
        const ControlValues values = controlsAt(sheet, tracks, sheet.duration * frame / frames);
        animation.record(duration * frame / frames, rig.pose(values));
        if (turnsHips) {
            animation.hipTurn.add(animation.duration, glm::radians(values(RigPart::Body, Control::Hips)));
        }
    }
    animation.dropStillChannels(skeleton);
    return animation;
}

std::vector<Animation> builtinAnimations(const Skeleton& skeleton) {
    std::vector<Animation> animations;
    for (const auto sheets : {gaitSheets, actionSheets, gestureSheets, poseSheets}) {
        for (const ClipSheet& sheet : sheets()) {
            animations.push_back(animationOf(sheet, skeleton));
        }
    }
    return animations;
}

} // namespace hitmark
