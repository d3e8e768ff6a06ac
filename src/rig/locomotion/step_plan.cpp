#include "rig/locomotion/step_plan.h"

namespace hitmark {

namespace {

/// Unlike `glm::mix`, this gives exactly `from` where the two are equal, so a planted foot is still to the last bit.
double interpolated(double from, double to, double share) {
    return from + (to - from) * share;
}

} // namespace

StepPlan::Moment StepPlan::momentAt(double time) const {
    const auto next = std::ranges::upper_bound(sequences.begin() + 1, sequences.end(), time, {}, &Sequence::start);
    const Sequence& sequence = *(next - 1);
    // Keys are evenly spaced within a sequence, so a division finds the one before without a search.
    const double intervals =
        std::min((time - sequence.start) / interval, static_cast<double>(sequence.lastKey - sequence.firstKey));
    const std::size_t before = sequence.firstKey + (intervals > 0 ? static_cast<std::size_t>(intervals) : 0);
    const std::size_t after = std::min(before + 1, keys.size() - 1);
    const double gap = keys[after].time - keys[before].time;
    return {before, after, gap > 0 ? saturate((time - keys[before].time) / gap) : 0};
}

GaitState StepPlan::stateAt(const Moment& moment) const {
    const GaitState& before = keys[moment.before].state;
    const GaitState& after = keys[moment.after].state;
    return {interpolated(before.phase, after.phase, moment.share),
            {interpolated(before.mix.weight, after.mix.weight, moment.share),
             interpolated(before.mix.level, after.mix.level, moment.share),
             interpolated(before.mix.backward, after.mix.backward, moment.share)},
            interpolated(before.cycles, after.cycles, moment.share),
            interpolated(before.twist, after.twist, moment.share),
            interpolated(before.grade, after.grade, moment.share)};
}

FootStep StepPlan::stepAt(const Moment& moment, std::size_t foot) const {
    const double before = progress[moment.before * plants.size() + foot];
    const double after = progress[moment.after * plants.size() + foot];
    // Rounding must not carry the foot past the last key, to a plant that does not exist.
    const double now = std::min(interpolated(before, after, moment.share), after);
    const auto plant = static_cast<std::size_t>(now / 2);
    return {plants[foot][plant], plants[foot][plant + 1], now - 2 * static_cast<double>(plant),
            holds.empty() ? nullptr : &holds[foot][plant]};
}

} // namespace hitmark
