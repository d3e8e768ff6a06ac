#include "output/shot_panels.h"

#include "output/wall_screen.h"
#include "stage/features/camera/camera.h"
#include "stage/features/crowd/schema.h"

#include <numeric>

namespace hitmark {

namespace {

/// An actor at one sample of a shot.
struct Sighting {
    Vec3 middle{0};
    bool isShown = true;
    bool isCarried = false;
    /// How far it goes for a change of 1: across the picture, though a walk across a room tells in a wide one too.
    double stride = 4;
};

/// In a close shot an actor's middle is well below the picture.
Sighting sightingOf(const Vec3& middle, const Camera& camera, const WallScreen& walls) {
    const std::optional<Vec2> pixel = camera.project(middle);
    if (!pixel) {
        return {middle, false};
    }
    const double metresInPixel = std::max(camera.metresPerPixelAt(middle), 1e-9);
    const Vec2 margin = Vec2(0.2, 0.9) / metresInPixel;
    const double width = metresInPixel * camera.size.x;
    return {.middle = middle,
            .isShown = *pixel == glm::clamp(*pixel, -margin, camera.size + margin) && !walls.hides(middle),
            .stride = std::max({2.5, std::min(width, 4.0), width / 3})};
}

class PanelPlanner {
public:
    PanelPlanner(const Stage& stage, const ListedShot& shot)
        : m_stage(stage), m_cut(shot.cut), m_subject(shot.subjectActor), m_trace(stage, shot.cut, shot.subjectActor),
          m_samples(m_trace.samples()) {
        // No picture could show more arrows, and a volley may be thousands.
        constexpr std::size_t mostMovers = 200;
        constexpr std::size_t mostOfVolley = 3;
        for (std::size_t i = 0; i < stage.actors.size() && m_tracks.size() < mostMovers; ++i) {
            const StageActor& actor = stage.actors[i];
            if ((actor.model || actor.kind == kinds::crowd) && !lensOf(actor) && actor.member < mostOfVolley &&
                !actor.isFixed()) {
                m_tracks[i];
            }
        }
        for (const CameraTrace::Sample& sample : m_tracks.empty() ? m_samples.first(0) : m_samples) {
            watch(sample);
        }
        m_beats = beats();
    }

    std::vector<ShotPanel> panels() const {
        const std::vector<std::size_t> chosen = tellingSamples();
        std::vector<ShotPanel> panels;
        for (std::size_t i = 0; i < chosen.size(); ++i) {
            ShotPanel& panel = panels.emplace_back(ShotPanel{m_samples[chosen[i]].frame});
            if (i + 1 < chosen.size()) {
                panel.moves = m_trace.movesBetween(panel.frame, m_samples[chosen[i + 1]].frame);
                panel.travels = travelsBetween(chosen[i], chosen[i + 1]);
                // A tracking camera may cut across while its subject goes round something.
                const bool subjectGoes = std::ranges::count(panel.travels, m_subject, &Travel::actor) > 0;
                panel.follows = followsBetween(chosen[i], chosen[i + 1]) ||
                                (subjectGoes && followsBetween(0, m_samples.size() - 1));
                std::erase_if(panel.moves, [&](const ShotMove& move) {
                    return panel.follows && onlyKeepsUp(move, chosen[i], chosen[i + 1]);
                });
            }
            // A sample is only near its beat.
            if (const auto beat = m_beats.find(chosen[i]); beat != m_beats.end()) {
                panel.beat = beat->second;
                panel.frame = beat->second.frame;
            }
        }
        const bool isStill = chosen.front() == chosen.back() && m_beats.empty();
        panels.front().frame = isStill ? std::midpoint(m_cut.first, m_cut.last) : panels.front().frame;
        for (std::size_t i = 0; i < panels.size(); ++i) {
            panels[i].nextFrame = panels[std::min(i + 1, panels.size() - 1)].frame;
        }
        return panels;
    }

private:
    void watch(const CameraTrace::Sample& sample) {
        Evaluator evaluator(m_stage, static_cast<double>(sample.frame) / m_stage.fps);
        std::optional<WallScreen> walls;
        if (sample.camera) {
            walls.emplace(m_stage, evaluator.time(), *sample.camera);
        }
        for (auto& [actor, track] : m_tracks) {
            const Vec3 middle = evaluator.middleOf({actor});
            Sighting seen = walls ? sightingOf(middle, *sample.camera, *walls) : Sighting{middle};
            seen.isCarried = m_stage.actors[actor].carrierAt(evaluator.time()).has_value();
            seen.isShown = seen.isShown && !seen.isCarried && evaluator.actor(actor).opacity > 0;
            track.push_back(seen);
        }
    }

    /// Null unless the shot has a camera, and a subject who can move.
    const std::vector<Sighting>* subjectTrack() const {
        const auto found = m_subject && m_cut.camera ? m_tracks.find(*m_subject) : m_tracks.end();
        return found == m_tracks.end() ? nullptr : &found->second;
    }

    const Vec3& lensAt(std::size_t sample) const { return m_samples[sample].camera->pose.position; }

    /// Whether the subject goes somewhere, and the camera a good part of the same way.
    bool followsBetween(std::size_t first, std::size_t last) const {
        const std::vector<Sighting>* track = subjectTrack();
        double walked = 0;
        double along = 0;
        for (std::size_t sample = first; track && sample < last; ++sample) {
            const Vec3 step = (*track)[sample + 1].middle - (*track)[sample].middle;
            walked += glm::length(step);
            along += glm::dot(lensAt(sample + 1) - lensAt(sample), unitOr(step, Vec3(0)));
        }
        return walked > 0.8 && along > 0.4 * walked;
    }

    /// Of a camera that follows. A push counts only if the subject grows by it.
    bool onlyKeepsUp(const ShotMove& move, std::size_t first, std::size_t last) const {
        constexpr double telling = 1.5;
        const auto rangeAt = [&](std::size_t sample) {
            return std::max(glm::distance(lensAt(sample), (*subjectTrack())[sample].middle), 1e-3);
        };
        const double growth = rangeAt(first) / rangeAt(last);
        return move.kind == ShotMove::Kind::Push ? (move.isForward ? growth : 1 / growth) < telling
                                                 : move.kind != ShotMove::Kind::Zoom;
    }

    /// The picture of a tracking shot changes all the while, so it goes by the subject: a little way up or down any
    /// stairs, or else half way.
    std::size_t middleOfTracking(const std::vector<std::size_t>& changes) const {
        const auto heightAt = [&](std::size_t sample) {
            return Evaluator(m_stage, static_cast<double>(m_samples[sample].frame) / m_stage.fps)
                .worldOf(*m_subject)
                .position.y;
        };
        const double start = heightAt(0);
        const double rise = heightAt(m_samples.size() - 1) - start;
        for (std::size_t sample = 0; std::abs(rise) > 0.5 && sample < m_samples.size(); ++sample) {
            if ((heightAt(sample) - start) / rise > 0.25) {
                return sample;
            }
        }
        return changes[changes.size() / 2];
    }

    std::vector<Travel> travelsBetween(std::size_t first, std::size_t last) const {
        std::multimap<double, Travel, std::greater<>> byLength;
        for (const auto& [actor, track] : m_tracks) {
            Travel travel{actor};
            double farthest = 0;
            for (const Sighting& seen : std::span(track).subspan(first, last - first + 1)) {
                if (!seen.isCarried && (seen.isShown || !travel.points.empty())) {
                    travel.points.push_back(seen.middle);
                    const double gone = glm::distance(seen.middle, travel.points.front()) / seen.stride;
                    farthest = seen.isShown ? std::max(farthest, gone) : farthest;
                }
            }
            if (farthest >= leastShotMove) {
                byLength.emplace(farthest, std::move(travel));
            }
        }
        std::vector<Travel> travels;
        travels.reserve(byLength.size());
        for (auto& entry : byLength) {
            travels.push_back(std::move(entry.second));
        }
        return travels;
    }

    double changeBetween(std::size_t from, std::size_t to) const {
        double change = 0;
        for (std::size_t kind = 0; kind < m_samples[to].amounts.size(); ++kind) {
            change = std::max(change, std::abs(m_samples[to].amounts[kind] - m_samples[from].amounts[kind]));
        }
        for (const auto& [actor, track] : m_tracks) {
            if (track[to].isShown) {
                const double gone = glm::distance(track[from].middle, track[to].middle) / track[to].stride;
                change = std::max(change, track[from].isShown ? gone : std::min(gone, leastShotMove));
            }
        }
        return change;
    }

    /// The samples at each of which the picture has changed by a little more. A whip or a leap is there several times.
    std::vector<std::size_t> steps() const {
        constexpr double mostAtOnce = 4;
        std::vector<std::size_t> found;
        for (std::size_t sample = 1; sample < m_samples.size(); ++sample) {
            const double change = changeBetween(found.empty() ? 0 : found.back(), sample);
            found.insert(found.end(), static_cast<std::size_t>(std::min(change / leastShotMove, mostAtOnce)), sample);
        }
        return found;
    }

    /// Those that are seen, by their nearest samples.
    std::map<std::size_t, PanelBeat> beats() const {
        std::map<std::size_t, PanelBeat> found;
        for (const auto& [actor, track] : m_tracks) {
            const ActorPath* path = m_stage.actors[actor].path.get();
            for (const auto& action : path ? path->actions : decltype(path->actions)()) {
                const double beat = required(path->timeAt(action.first, MarkMoment::Beat)) * m_stage.fps;
                const long frame = std::lround(beat);
                const auto nearest = std::ranges::min_element(
                    m_samples, {}, [&](const CameraTrace::Sample& sample) { return std::abs(sample.frame - frame); });
                const auto sample = static_cast<std::size_t>(nearest - m_samples.begin());
                // A beat that is cut on belongs to the next shot.
                if (frame > m_cut.first && beat < static_cast<double>(m_cut.last) + 1e-6 && track[sample].isShown) {
                    found.emplace(sample, PanelBeat{frame, actor, action.first});
                }
            }
        }
        return found;
    }

    std::vector<std::size_t> tellingSamples() const {
        constexpr std::size_t stepsInPanel = 5;
        constexpr std::size_t mostSpans = 5;
        const std::vector<std::size_t> changes = steps();
        std::vector<std::size_t> wanted;
        // The moment of contact tells more than one beside it, and so does an entrance.
        for (auto beat = m_beats.begin(); beat != m_beats.end() && wanted.size() <= mostSpans; ++beat) {
            wanted.push_back(beat->first);
        }
        if (changes.empty() && m_trace.movesBetween(m_cut.first, m_cut.last).empty()) {
            return wanted.empty() ? std::vector<std::size_t>{0} : wanted;
        }
        const auto secondsBetween = [&](std::size_t a, std::size_t b) {
            return static_cast<double>(std::abs(m_samples[a].frame - m_samples[b].frame)) / m_stage.fps;
        };
        const std::size_t last = m_samples.size() - 1;
        const std::size_t spans = std::min(
            {1 + changes.size() / stepsInPanel, 1 + static_cast<std::size_t>(secondsBetween(0, last)), mostSpans});
        const bool isTracking = spans > 1 && followsBetween(0, last);
        for (const auto& [actor, track] : m_tracks) {
            const auto enters =
                static_cast<std::size_t>(std::ranges::find_if(track, &Sighting::isShown) - track.begin());
            if (!isTracking && m_stage.actors[actor].skeleton().size() > 0 && enters > 0 && enters + 2 < last) {
                wanted.push_back(enters + 2);
            }
        }
        if (isTracking) {
            wanted.push_back(middleOfTracking(changes));
        }
        for (std::size_t span = 1; !isTracking && span < spans; ++span) {
            wanted.push_back(changes[changes.size() * span / spans]);
        }
        std::vector<std::size_t> chosen{0, last};
        for (const std::size_t sample : wanted) {
            const auto isAlike = [&](std::size_t other) {
                const auto from = std::ranges::upper_bound(changes, std::min(sample, other));
                const auto to = std::ranges::upper_bound(changes, std::max(sample, other));
                return m_beats.contains(sample) ? sample == other
                                                : secondsBetween(sample, other) < 0.5 || to - from < 2;
            };
            if (chosen.size() <= mostSpans && std::ranges::none_of(chosen, isAlike)) {
                chosen.push_back(sample);
            }
        }
        std::ranges::sort(chosen);
        // A shot that comes to rest on a beat would end with the same picture twice.
        if (const std::size_t before = chosen[chosen.size() - 2];
            m_beats.contains(before) && !m_beats.contains(last) && changeBetween(before, last) < leastShotMove &&
            m_trace.movesBetween(m_samples[before].frame, m_cut.last).empty()) {
            chosen.pop_back();
        }
        return chosen;
    }

    const Stage& m_stage;
    const Cut& m_cut;
    std::optional<std::size_t> m_subject;
    CameraTrace m_trace;
    std::span<const CameraTrace::Sample> m_samples;
    std::map<std::size_t, std::vector<Sighting>> m_tracks; ///< By actor, and then beside the samples.
    std::map<std::size_t, PanelBeat> m_beats;
};

} // namespace

std::vector<ShotPanel> panelsOf(const Stage& stage, const ListedShot& shot) {
    std::vector<ShotPanel> panels = PanelPlanner(stage, shot).panels();
    for (const Utterance& utterance : shot.dialogue) {
        std::ranges::min_element(panels, {}, [&](const ShotPanel& panel) {
            return std::abs(static_cast<double>(panel.frame) - utterance.time * stage.fps);
        })->dialogue.push_back(utterance);
    }
    return panels;
}

} // namespace hitmark
