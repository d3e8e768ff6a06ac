#include "builtin/stride.h"

#include "base/contract.h"
#include "builtin/control_rig.h"

namespace hitmark {

namespace {

/// How far the toe moves when a flat foot is pitched about its heel.
Vec3 rockedOnHeel(double pitch) {
    const Vec3 heelToToe(0, ControlRig::standingToe.y, 0.192);
    return fromEulerDegrees({pitch, 0, 0}) * heelToToe - heelToToe;
}

/// The foot flicks on past its push-off in the first fifth of the swing, and then comes round for the heel strike.
double pitchInSwing(const Stride& stride, double swing) {
    constexpr double flick = 0.2;
    if (swing < flick) {
        const double slope = 1.5 * (stride.swingPitch - stride.pushPitch);
        return hermite(stride.pushPitch, slope, stride.swingPitch, 0.0, swing / flick);
    }
    return glm::mix(stride.swingPitch, stride.strikePitch, easeInOut((swing - flick) / (1 - flick)));
}

} // namespace

FootInStride Stride::footAt(double phase) const {
    HITMARK_ASSERT(0 < footFlat && footFlat <= heelOff && heelOff < toeOff && toeOff < 1);
    FootInStride foot{.toe = {width, ControlRig::standingToe.y, reach - length * phase}};
    if (phase < footFlat) {
        // The sole comes down about the heel.
        foot.pitch = strikePitch * (1 - easeInOut(phase / footFlat));
        foot.toe += rockedOnHeel(foot.pitch);
    } else if (phase < toeOff) {
        // The heel rises ever faster, while the toe lies flat.
        const double push = saturate((phase - heelOff) / (toeOff - heelOff));
        foot.pitch = pushPitch * push * push;
        foot.toeBend = foot.pitch;
    } else {
        // The toe straightens at the start of the swing, and rises for the heel strike at its end.
        const double swing = (phase - toeOff) / (1 - toeOff);
        constexpr double easing = 0.45;
        foot.pitch = pitchInSwing(*this, swing);
        foot.toeBend = pushPitch * (1 - easeInOut(swing / easing));
        foot.toe += unitZ * length * easeInOut(swing);
        foot.toe += rockedOnHeel(strikePitch) * easeInOut((swing - (1 - easing)) / easing);
        // The power brings the top of the arc before the middle of the swing.
        foot.toe.y += lift * std::sin(pi * std::pow(swing, 0.8));
    }
    return foot;
}

} // namespace hitmark
