// A walker goes through its plan once beforehand, and smooths whatever would be sudden.

#include "rig/locomotion/walker.h"

namespace hitmark {

namespace {

constexpr std::ptrdiff_t smoothingReach = 4;

/// The first and last are held.
template <class Value>
const Value& valueNear(const std::vector<Value>& values, std::size_t key, std::ptrdiff_t offset) {
    return values[static_cast<std::size_t>(
        std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(key) + offset, 0, std::ssize(values) - 1))];
}

template <class Value>
std::vector<Value> smoothedKeys(const std::vector<Value>& values) {
    std::vector<Value> means(values.size(), Value(0));
    for (std::size_t key = 0; key < values.size(); ++key) {
        for (std::ptrdiff_t offset = -smoothingReach; offset <= smoothingReach; ++offset) {
            means[key] += valueNear(values, key, offset) * (static_cast<double>(smoothingReach + 1 - std::abs(offset)) /
                                                            ((smoothingReach + 1) * (smoothingReach + 1)));
        }
    }
    return means;
}

/// For each key, among the strains that are within `reach` half keys of it.
std::vector<double> greatestDrops(const std::vector<LegStrain>& strains, std::ptrdiff_t reach) {
    std::vector<double> greatest(strains.size() / 2);
    for (std::size_t key = 0; key < greatest.size(); ++key) {
        for (std::ptrdiff_t offset = -reach; offset <= reach + 1; ++offset) {
            greatest[key] = std::max(greatest[key], valueNear(strains, 2 * key, offset).drop);
        }
    }
    return greatest;
}

/// In the model's space, as the slowest moving clip has it.
double pelvisHeightAt(const Gait& gait, double phase, Pose& pose) {
    gait.paces.front().sample(phase, pose);
    Vec3 position = pose[gait.pelvis].position;
    for (BoneIndex bone = gait.skeleton()[gait.pelvis].parent; bone != noBone; bone = gait.skeleton()[bone].parent) {
        position = pose[bone].apply(position);
    }
    return position.y;
}

/// In cycles a second.
double cadenceAt(const StepPlan& plan, std::size_t key) {
    return (plan.keys[std::min(key + 1, plan.keys.size() - 1)].state.phase - plan.keys[key].state.phase) /
           plan.interval;
}

/// Whether a foot is crossing a riser, or has just done so.
bool isOnStairs(const StepPlan& plan, std::size_t key) {
    for (std::size_t foot = 0; foot < plan.holds.size(); ++foot) {
        const Foothold* holds = plan.stepAt({key, key, 0}, foot).holds;
        if (holds[0].risers > 0 || holds[1].risers > 0) {
            return true;
        }
    }
    return false;
}

} // namespace

const Walker::Easing& Walker::easingAt(std::size_t key) const {
    if (const std::size_t block = key / keysInBlock(); !m_isRehearsed[block]) {
        rehearseBlocks(block, block + 1);
    }
    return m_easings[key];
}

void Walker::rehearseWhole() const {
    plan();
    rehearseBlocks(0, m_isRehearsed.size());
}

[[gnu::noinline]] void Walker::rehearseBlocks(std::size_t first, std::size_t end) const {
    const std::scoped_lock lock(m_planning);
    const std::span<std::atomic<bool>> blocks = std::span(m_isRehearsed).subspan(first, end - first);
    if (std::ranges::all_of(blocks, [](const std::atomic<bool>& isDone) { return isDone.load(); })) {
        return;
    }
    const std::size_t firstKey = first * keysInBlock();
    const std::size_t endKey = std::min(end * keysInBlock(), m_easings.size());
    Passage passage{firstKey - std::min(firstKey, easingReach())};
    for (std::size_t key = passage.firstKey; key < std::min(endKey + easingReach(), m_easings.size()); ++key) {
        passage.isAwkward.push_back(isAwkward(m_plan.keys[key]));
    }
    passage.easings.resize(passage.isAwkward.size());
    rehearse(passage);
    for (std::size_t key = firstKey; key < endKey; ++key) {
        if (!m_isRehearsed[key / keysInBlock()]) {
            m_easings[key] = passage.at(key);
        }
    }
    for (std::atomic<bool>& isDone : blocks) {
        isDone = true;
    }
}

void Walker::rehearse(Passage& passage) const {
    if (m_plan.holds.empty()) {
        rehearseOnLevel(passage);
        return;
    }
    followFeet(passage);
    if (m_gait->legs.size() != 2) {
        // A foot that is leaving the ground asks for only a share of what it needs, so once leaves some over.
        planCrouches(passage, strainsIn(passage));
        planCrouches(passage, strainsIn(passage));
        return;
    }
    riseInShortSteps(passage);
    // Most of the drop is given just when it is needed. Given early for each step of a stair, it adds up to a squat.
    const std::vector<double> drops = smoothedKeys(greatestDrops(strainsIn(passage), 0));
    for (std::size_t key = 0; key < drops.size(); ++key) {
        passage.easings[key].shift.y -= drops[key];
    }
    planCrouches(passage, strainsIn(passage));
    planKnees(passage, strainsIn(passage));
    // A knee that bends early pulls the hips down with it, while its foot bears little weight.
    planCrouches(passage, strainsIn(passage), 1.5);
}

void Walker::rehearseOnLevel(Passage& passage) const {
    const std::vector<double> lifts = riseInShortSteps(passage);
    std::vector<LegStrain> strains = strainsIn(passage);
    planCrouches(passage, strains);
    if (m_gait->legs.size() != 2) {
        return;
    }
    // These crouches are slight, so each leg shortens by about as much, and need not be posed again.
    for (std::size_t half = 0; half < strains.size(); ++half) {
        const double lower = std::max(0.0, lifts[half / 2] - passage.easings[half / 2].shift.y - strains[half].drop);
        for (double& extension : strains[half].extensions) {
            extension -= extension < 1 ? lower / m_gait->legs.front().length : 0;
        }
    }
    planKnees(passage, strains);
}

bool Walker::isAwkward(const StepPlan::Key& key) const {
    const auto& [time, state] = key;
    const PathPlace place = m_path->placeAt(time);
    // A foot that was planted in a turn is still awkward when it lifts.
    const bool turns = std::abs(m_path->yawAt(time + 0.25) - m_path->yawAt(time - 1)) > 0.45;
    // Short legs are quick, so their knees are near the limit even on the straight.
    const bool isQuick = m_gait->paces.front().clip->duration() < 0.99;
    // A standing knee is nearly straight, and would snap as its foot left the ground.
    const bool setsOff = state.mix.weight < 0.3;
    bool awkward = m_gait->trunk && (turns || isQuick || setsOff || state.twist != 0 || state.mix.backward > 0.01);
    for (std::size_t foot = 0; !m_plan.holds.empty() && foot < m_gait->legs.size(); ++foot) {
        const FootStep step = m_plan.stepAt(m_plan.momentAt(time), foot);
        const double level = (place.transform * m_offset).apply(m_gait->standingFeet[foot].toe).y;
        awkward =
            awkward || std::max(std::abs(step.from.position.y - level), std::abs(step.to.position.y - level)) > 0.01;
    }
    return awkward;
}

std::vector<LegStrain> Walker::strainsIn(const Passage& passage) const {
    std::vector<LegStrain> strains(2 * passage.easings.size(), {0, {1, 1}});
    Pose pose;
    for (std::size_t half = 0; half < strains.size(); ++half) {
        if (passage.isAwkward[half / 2]) {
            const double time =
                m_plan.keys[passage.firstKey + half / 2].time + (half % 2 == 0 ? 0 : m_plan.interval / 2);
            strains[half] = poseOnPlan(time, m_path->placeAt(time), pose, &passage);
        }
    }
    return strains;
}

void Walker::followFeet(Passage& passage) const {
    std::vector<Vec3> shifts;
    for (const StepPlan::Key& key : std::span(m_plan.keys).subspan(passage.firstKey, passage.easings.size())) {
        Vec3 sum(0);
        double heights = 0;
        for (std::size_t foot = 0; foot < m_gait->legs.size(); ++foot) {
            const FootStep step = m_plan.stepAt(m_plan.momentAt(key.time), foot);
            sum += glm::mix(step.holds[0].shift, step.holds[1].shift, saturate(step.phase - 1));
            heights += glm::mix(step.from.position.y, step.to.position.y, saturate(step.phase - 1));
        }
        const Transform body = m_path->placeAt(key.time).transform * m_offset;
        if (m_gait->legs.size() == 2) {
            // The path rounds off each end of a flight, so the feet alone say how high the body is.
            sum.y = heights - body.apply(m_gait->standingFeet[0].toe).y - body.apply(m_gait->standingFeet[1].toe).y;
        }
        shifts.push_back(body.unapply(body.position + sum / static_cast<double>(m_gait->legs.size())));
    }
    shifts = smoothedKeys(smoothedKeys(shifts));
    for (std::size_t key = 0; key < shifts.size(); ++key) {
        passage.easings[key].shift = shifts[key];
    }
}

std::vector<double> Walker::riseInShortSteps(Passage& passage) const {
    const Gait& gait = *m_gait;
    std::vector<double> lifts(passage.easings.size());
    if (!gait.trunk) {
        return lifts;
    }
    // More than 1, since even at their highest a walker's hips are below those of one who stands.
    constexpr double gain = 2.8;
    Pose pose;
    const Pace& walk = gait.paces.front();
    const double highest = pelvisHeightAt(gait, walk.feet.front().midStance, pose);
    for (std::size_t i = 0; i < lifts.size() && passage.firstKey + i + 1 < m_plan.keys.size(); ++i) {
        const auto& [time, state] = m_plan.keys[passage.firstKey + i];
        const double cycles = m_plan.keys[passage.firstKey + i + 1].state.phase - state.phase;
        const double share = state.mix.weight * (1 - saturate(2 * state.mix.level));
        if (share == 0 || cycles <= 0) {
            continue;
        }
        const double travel = glm::length(m_path->stateAt(time + m_plan.interval / 2).velocity) * m_plan.interval;
        const double stride = travel / (cycles * walk.stride * std::max(std::abs(m_offset.scale.z), 1e-6));
        // The hips of a stiff walker fall by the square of its stride. The blend has shrunk that only by its weight.
        const double excess = share - stride * stride - 0.04;
        if (excess > 0 && time >= m_path->start()) {
            lifts[i] = gain * excess * std::max(highest - pelvisHeightAt(gait, state.phase, pose), 0.0);
            passage.isAwkward[i] = true;
        }
    }
    lifts = smoothedKeys(lifts);
    for (std::size_t key = 0; key < lifts.size(); ++key) {
        passage.easings[key].shift.y += lifts[key];
    }
    return lifts;
}

// The greatest of its neighbours', and then a mean of those, is smooth and never less than is needed.
void Walker::planCrouches(Passage& passage, const std::vector<LegStrain>& strains, double gain) const {
    // A long body on uneven ground sinks far more than in a turn, so it begins earlier.
    const bool isSlow = !m_plan.holds.empty() && m_gait->legs.size() != 2;
    const std::vector<double> greatest = greatestDrops(strains, (isSlow ? 3 : 2) * smoothingReach);
    const std::vector<double> crouches = smoothedKeys(isSlow ? smoothedKeys(greatest) : greatest);
    for (std::size_t key = 0; key < crouches.size(); ++key) {
        passage.easings[key].shift.y -= gain * crouches[key];
    }
}

void Walker::planKnees(Passage& passage, const std::vector<LegStrain>& strains) const {
    const double fastestWalking = glm::radians(440.0) * m_plan.interval / 2;
    for (std::size_t leg = 0; leg < 2; ++leg) {
        // It is near enough to take the thigh and the shin to be of one length.
        std::vector<double> wanted(strains.size());
        std::ranges::transform(strains, wanted.begin(), [&](const LegStrain& strain) {
            return 2 * std::acos(saturate(strain.extensions[leg]));
        });
        // A knee can always be more bent than is wanted, so it starts to bend early and straightens late.
        const auto stepAt = [&](std::size_t half) {
            const std::size_t key = passage.firstKey + half / 2;
            // On a stair it has far to bend, and would pull the hips down if it began while its foot bore them.
            const double onStairs = isOnStairs(m_plan, key) ? 1.35 * std::clamp(cadenceAt(m_plan, key), 1.0, 3.0) : 1;
            return fastestWalking * std::max(1 + 3 * saturate(2 * m_plan.keys[key].state.mix.level - 0.5), onStairs);
        };
        std::vector<double> bends = wanted;
        for (std::size_t half = 1; half < bends.size(); ++half) {
            bends[half] = std::max(bends[half], bends[half - 1] - stepAt(half));
        }
        for (std::size_t half = bends.size() - 1; half > 0; --half) {
            bends[half - 1] = std::max(bends[half - 1], bends[half] - stepAt(half));
        }
        for (std::size_t key = 0; key < passage.easings.size(); ++key) {
            // A little is given back, so that a knee that is not too fast is left alone.
            passage.easings[key].leastBends[static_cast<int>(leg)] = std::max(0.0, bends[2 * key] - 0.03);
        }
    }
}

} // namespace hitmark
