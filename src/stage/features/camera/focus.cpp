#include "stage/features/camera/focus.h"

#include "stage/compiler/thing_compiler.h"
#include "stage/features/camera/schema.h"
#include "stage/features/frame/subject.h"
#include "stage/features/keys/keys.h"

namespace hitmark {

FocusPull::FocusPull(ThingCompiler& camera) : m_metres(numberTrack(camera, camera.element(), prop::focus)) {
    const auto add = [&](const Element& element, double time, Ease ease) {
        const std::optional<Target> focus = element.get(prop::focus);
        const std::optional<Anchor> target = camera.anchorOf(element, prop::focus);
        if (focus && (target || focus->distance)) {
            m_stops.push_back({time, ease, target, focus->distance.value_or(0)});
        }
    };
    for (const ElementPtr& key : camera.children(kinds::key)) {
        if (const auto time = key->has(prop::focus) ? resolveTime(camera.graph(), *key, prop::time) : std::nullopt) {
            add(*key, *time, easeOf(*key));
        }
    }
    if (m_stops.empty()) {
        add(camera.element(), 0, Ease::Step);
    }
    std::ranges::stable_sort(m_stops, {}, &Stop::time);
}

std::optional<double> FocusPull::depthFrom(const Transform& camera, Evaluator& evaluator) const {
    if (m_stops.empty()) {
        return std::nullopt;
    }
    const double time = evaluator.time();
    const auto depthAt = [&](const Stop& stop) {
        return stop.target ? depthOf(*stop.target, camera, evaluator) : stop.metres;
    };
    const auto next = std::ranges::upper_bound(m_stops, time, {}, &Stop::time);
    if (next == m_stops.begin()) {
        return depthAt(*next);
    }
    const Stop& last = *std::prev(next);
    if (next == m_stops.end() || last.ease == Ease::Step) {
        return depthAt(last);
    }
    if (std::ranges::none_of(m_stops, [](const Stop& stop) { return stop.target.has_value(); })) {
        return m_metres.at(time).x;
    }
    // A focus ring is marked in the inverse of distance, which is also what blur goes by.
    const double share = (time - last.time) / (next->time - last.time);
    return 1 / glm::mix(1 / depthAt(last), 1 / depthAt(*next), last.ease == Ease::Linear ? share : easeInOut(share));
}

double depthOf(const Anchor& target, const Transform& camera, Evaluator& evaluator) {
    const Vec3 sight = pointOfInterest(evaluator, target) - camera.position;
    // What has gone beside or behind the camera keeps a focus near its distance.
    return std::max({glm::dot(sight, camera.rotation * -unitZ), glm::length(sight) / 2, prop::focus.min});
}

} // namespace hitmark
