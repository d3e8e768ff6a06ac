#include "builtin/mannequin.h"
#include "builtin/puppet.h"
#include "motion/key_track.h"

#include <functional>

namespace hitmark {

namespace {

Vec3 through(double time, std::initializer_list<std::pair<double, Vec3>> keys) {
    std::vector<VectorKey> smooth;
    for (const auto& [keyTime, value] : keys) {
        smooth.push_back({keyTime, value, Ease::Smooth});
    }
    return VectorTrack(std::move(smooth)).at(time);
}

/// Rises from 0 to 1 between the first two times, and falls again between the last two.
double envelope(double time, double start, double full, double release, double end) {
    return easeInOut((time - start) / (full - start)) - easeInOut((time - release) / (end - release));
}

double turnSine(double turns) {
    return std::sin(2 * pi * turns);
}

double turnCosine(double turns) {
    return std::cos(2 * pi * turns);
}

/// The numbers that tell a walk from a run. Phases are of one foot's cycle, from its heel strike.
struct StrideStyle {
    double length;
    double width;
    double reach; ///< How far ahead of the hips the toe is planted.
    double flat;
    double heelOff;
    double toeOff;
    double strikePitch;
    double pushPitch;
    double swingPitch;
    double lift;
};

Puppet::Foot footInStride(const StrideStyle& style, double phase) {
    const Puppet::Foot standing;
    const auto onHeel = [&](double pitch) {
        const Vec3 heelToToe(0, standing.toe.y, 0.192);
        return fromEulerDegrees({pitch, 0, 0}) * heelToToe - heelToToe;
    };
    Puppet::Foot foot{{style.width, standing.toe.y, style.reach - style.length * phase}};
    if (phase < style.flat) {
        foot.pitch = style.strikePitch * (1 - easeInOut(phase / style.flat));
        foot.toe += onHeel(foot.pitch);
    } else if (phase < style.toeOff) {
        foot.pitch = style.pushPitch * std::pow(saturate((phase - style.heelOff) / (style.toeOff - style.heelOff)), 2);
        foot.toeBend = foot.pitch;
    } else {
        const double u = (phase - style.toeOff) / (1 - style.toeOff);
        const double pushRate = 3 * (style.swingPitch - style.pushPitch);
        foot.pitch = u < 0.2 ? hermite(style.pushPitch, pushRate / 2, style.swingPitch, 0.0, u / 0.2)
                             : glm::mix(style.swingPitch, style.strikePitch, easeInOut((u - 0.2) / 0.8));
        foot.toeBend = style.pushPitch * (1 - easeInOut(u / 0.45));
        foot.toe += unitZ * style.length * easeInOut(u) + onHeel(style.strikePitch) * easeInOut((u - 0.55) / 0.45);
        foot.toe.y += style.lift * std::sin(pi * std::pow(u, 0.8));
    }
    return foot;
}

Puppet idle(double time) {
    const double cycle = time / 4;
    Puppet puppet;
    puppet.hipsOffset.x = 0.008 * turnSine(cycle);
    puppet.hips.z = 0.6 * turnSine(cycle);
    puppet.trunk = {1 + 0.9 * turnSine(2 * cycle), 0, -1.0 * turnSine(cycle)};
    puppet.head = {0.6 * turnSine(2 * cycle), 0, 0};
    for (Puppet::Arm& arm : puppet.arms) {
        arm.elbow += 1.5 * turnSine(2 * cycle);
    }
    return puppet;
}

Puppet walk(double phase) {
    constexpr StrideStyle style{1.4, 0.075, 0.46, 0.1, 0.3, 0.6, -17, 48, 58, 0.035};
    Puppet puppet;
    puppet.hipsOffset = {0.02 * turnSine(phase - 0.03), -0.031 - 0.019 * turnCosine(2 * (phase - 0.02)), 0};
    puppet.hips = {2, -6 * turnCosine(phase), 3 * turnSine(phase + 0.07)};
    puppet.trunk = {1.5, 11 * turnCosine(phase), -4 * turnSine(phase + 0.07)};
    puppet.head.x = 2;
    for (const auto side : {Puppet::Left, Puppet::Right}) {
        const double own = fraction(phase + (side == Puppet::Left ? 0 : 0.5));
        puppet.feet[side] = footInStride(style, own);
        puppet.arms[side].upper.x = 3 + 19 * turnCosine(own - 0.02);
        puppet.arms[side].elbow = 24 - 12 * turnCosine(own - 0.08);
    }
    return puppet;
}

Puppet run(double phase) {
    constexpr StrideStyle style{2.45, 0.06, 0.38, 0.04, 0.13, 0.33, -7, 55, 88, 0.2};
    Puppet puppet;
    puppet.hipsOffset = {0.01 * turnSine(phase + 0.08), -0.052 - 0.034 * turnCosine(2 * (phase - 0.15)), 0};
    puppet.hips = {7, -8 * turnCosine(phase + 0.1), 3 * turnSine(phase + 0.1)};
    puppet.trunk = {4, 21 * turnCosine(phase + 0.1), -4 * turnSine(phase + 0.1)};
    puppet.head.x = 4;
    for (const auto side : {Puppet::Left, Puppet::Right}) {
        const double own = fraction(phase + (side == Puppet::Left ? 0 : 0.5));
        puppet.feet[side] = footInStride(style, own);
        puppet.arms[side].upper = {10 + 33 * turnCosine(own + 0.1), -14, 5};
        puppet.arms[side].elbow = 88 - 14 * turnCosine(own + 0.06);
    }
    return puppet;
}

Puppet wave(double time) {
    Puppet puppet;
    Puppet::Arm& arm = puppet.arms[Puppet::Right];
    const double swing = envelope(time, 0.3, 0.55, 1.45, 1.7) * turnSine(2.3 * time);
    arm.toTarget = envelope(time, 0, 0.45, 1.55, 2);
    arm.target = {0.4 + 0.1 * swing, 1.58 - 0.025 * swing, 0.2 + 0.9 * arm.toTarget * (1 - arm.toTarget)};
    arm.pole = {0.5, -1, 0};
    arm.wrist = Vec3(16 * swing, 70, 0) * arm.toTarget;
    return puppet;
}

Puppet punch(double time) {
    Puppet puppet;
    const double guard = envelope(time, 0, 0.22, 0.7, 1);
    puppet.trunk = through(time, {{0, {0, 0, 0}},
                                  {0.26, {3, -24, 0}},
                                  {0.4, {13, 36, 0}},
                                  {0.48, {13, 36, 0}},
                                  {0.72, {4, 0, 0}},
                                  {1, {0, 0, 0}}});
    puppet.head.x = 6 * guard;
    Puppet::Arm& fist = puppet.arms[Puppet::Right];
    fist.toTarget = guard;
    fist.target = through(time, {{0.1, {0.22, 1.25, 0.26}},
                                 {0.27, {0.22, 1.36, 0.1}},
                                 {0.4, {0.03, 1.45, 0.72}},
                                 {0.48, {0.03, 1.45, 0.71}},
                                 {0.7, {0.17, 1.33, 0.28}}});
    fist.wrist.y = -70 * envelope(time, 0.28, 0.4, 0.5, 0.7);
    fist.pole = {0.5, -1, -0.2};
    Puppet::Arm& cover = puppet.arms[Puppet::Left];
    cover.toTarget = guard;
    cover.target = through(time, {{0.26, {0.08, 1.38, 0.32}}, {0.42, {0.17, 1.38, 0.2}}, {0.72, {0.13, 1.33, 0.28}}});
    cover.pole = {0.3, -1, -0.2};
    return puppet;
}

Puppet kick(double time) {
    Puppet puppet;
    const double balance = envelope(time, 0, 0.3, 0.9, 1.25);
    const double strike = envelope(time, 0.25, 0.52, 0.6, 0.95);
    puppet.hipsOffset += Vec3(0.075, -0.025, 0) * balance + Vec3(0, 0, 0.04) * strike;
    puppet.hips = Vec3(-16, 14, -5) * strike;
    puppet.trunk = Vec3(8, -22, 3) * strike;
    Puppet::Foot& foot = puppet.feet[Puppet::Right];
    const Vec3 planted = foot.toe;
    foot.toe = through(time, {{0.15, planted},
                              {0.23, planted + Vec3(0, 0.1, 0)},
                              {0.38, {0.04, 0.5, 0.34}},
                              {0.52, {0, 1.04, 1.02}},
                              {0.59, {0, 1.02, 1.01}},
                              {0.78, {0.05, 0.48, 0.36}},
                              {0.96, planted + Vec3(0, 0.06, 0)},
                              {1.05, planted}});
    foot.pitch = through(time, {{0.15, {0, 0, 0}},
                                {0.34, {32, 0, 0}},
                                {0.52, {-62, 0, 0}},
                                {0.59, {-62, 0, 0}},
                                {0.82, {24, 0, 0}},
                                {1.05, {0, 0, 0}}})
                     .x;
    puppet.arms[Puppet::Left].upper += Vec3(-22, 0, 10) * balance;
    puppet.arms[Puppet::Left].elbow += 85 * balance;
    puppet.arms[Puppet::Right].upper += Vec3(-10, 0, 12) * balance + Vec3(55, 0, 8) * strike;
    puppet.arms[Puppet::Right].elbow += 75 * balance - 45 * strike;
    return puppet;
}

Puppet overarmThrow(double time) {
    Puppet puppet;
    puppet.trunk = through(
        time, {{0, {0, 0, 0}}, {0.5, {-9, -46, -4}}, {0.72, {12, 22, -6}}, {0.9, {22, 38, 0}}, {1.4, {0, 0, 0}}});
    Puppet::Arm& arm = puppet.arms[Puppet::Right];
    arm.toTarget = envelope(time, 0, 0.35, 1, 1.4);
    arm.target = through(time, {{0.1, {0.45, 1.25, 0.2}},
                                {0.33, {0.46, 1.55, -0.12}},
                                {0.5, {0.34, 1.66, -0.38}},
                                {0.62, {0.33, 1.8, 0.02}},
                                {0.72, {0.17, 1.68, 0.54}},
                                {0.92, {-0.1, 1.05, 0.5}}});
    arm.pole = {1, -0.5, 0};
    Puppet::Arm& lead = puppet.arms[Puppet::Left];
    const double pointing = envelope(time, 0.05, 0.45, 0.52, 0.85);
    lead.upper += Vec3(-70, 35, 0) * pointing + Vec3(25, 0, 8) * envelope(time, 0.55, 0.85, 0.95, 1.4);
    lead.elbow += 55 * envelope(time, 0.45, 0.8, 0.95, 1.4);
    return puppet;
}

Puppet swordCut(double time) {
    Puppet puppet;
    puppet.feet[Puppet::Left].toe += Vec3(0.04, 0, 0.2);
    puppet.feet[Puppet::Right].toe += Vec3(0.06, 0, -0.2);
    puppet.hipsOffset =
        through(time, {{0, {0, -0.07, 0}}, {0.4, {0, -0.06, -0.06}}, {0.6, {0, -0.11, 0.1}}, {1.2, {0, -0.07, 0}}});
    puppet.trunk = through(
        time, {{0, {6, -8, 0}}, {0.4, {-6, -34, 0}}, {0.6, {20, 26, 0}}, {0.75, {20, 28, 0}}, {1.2, {6, -8, 0}}});
    Puppet::Arm& sword = puppet.arms[Puppet::Right];
    sword.toTarget = 1;
    sword.target = through(time, {{0, {0.3, 1.1, 0.26}},
                                  {0.25, {0.36, 1.5, 0.2}},
                                  {0.42, {0.32, 1.72, 0}},
                                  {0.52, {0.24, 1.55, 0.45}},
                                  {0.62, {0.05, 1.1, 0.58}},
                                  {0.78, {0.02, 1, 0.5}},
                                  {1.2, {0.3, 1.1, 0.26}}});
    sword.pole = {0.7, -0.7, -0.1};
    sword.wrist.x = 25 + 35 * envelope(time, 0.45, 0.6, 0.8, 1.15);
    Puppet::Arm& shield = puppet.arms[Puppet::Left];
    shield.toTarget = 1;
    shield.target = through(
        time, {{0, {0.03, 1.2, 0.34}}, {0.4, {0, 1.3, 0.36}}, {0.62, {0.22, 1.12, 0.36}}, {1.2, {0.03, 1.2, 0.34}}});
    shield.pole = {1, -0.5, 0.2};
    return puppet;
}

Animation perform(const Skeleton& skeleton, std::string name, double duration, double frameRate,
                  const std::function<Puppet(double)>& puppetAt, std::vector<std::string> mask = {}) {
    Animation animation{.name = std::move(name), .frameRate = frameRate, .defaultMask = std::move(mask)};
    const int frames = static_cast<int>(std::lround(duration * frameRate));
    for (int frame = 0; frame <= frames; ++frame) {
        const double time = duration * frame / frames;
        animation.record(time, puppetAt(time).pose(skeleton));
    }
    animation.dropStillChannels(skeleton);
    return animation;
}

} // namespace

std::vector<Animation> mannequinAnimations(const Skeleton& skeleton) {
    constexpr double runCycle = 0.7;
    return {perform(skeleton, "idle", 4, 10, idle),
            perform(skeleton, "walk", 1, 60, walk),
            perform(skeleton, "run", runCycle, 60, [](double time) { return run(time / runCycle); }),
            perform(skeleton, "wave", 2, 30, wave, {"shoulder_r"}),
            perform(skeleton, "punch", 1, 60, punch, {"spine"}),
            perform(skeleton, "kick", 1.25, 60, kick),
            perform(skeleton, "throw", 1.4, 60, overarmThrow, {"spine"})};
}

Animation swordAttack(const Skeleton& skeleton) {
    return perform(skeleton, "attack", 1.2, 30, swordCut);
}

} // namespace hitmark
