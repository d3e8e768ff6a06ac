#include "output/shot_watch.h"

#include "output/wall_screen.h"
#include "stage/features/camera/camera.h"
#include "stage/features/crowd/schema.h"

namespace hitmark {

namespace {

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

} // namespace

ShotWatch::ShotWatch(const Stage& stage, const ListedShot& shot, std::span<const CameraTrace::Sample> samples)
    : m_stage(stage), m_subject(shot.cut.camera ? shot.subjectActor : std::nullopt), m_samples(samples) {
    // No picture could show more arrows, and a volley may be thousands.
    constexpr std::size_t mostMovers = 200;
    constexpr std::size_t mostOfVolley = 3;
    // What has no path or keys may still be knocked over.
    const Evaluator end(stage, static_cast<double>(shot.cut.last) / stage.fps);
    for (std::size_t i = 0; i < stage.actors.size() && m_tracks.size() < mostMovers; ++i) {
        const StageActor& actor = stage.actors[i];
        if ((actor.model || actor.kind == kinds::crowd) && !lensOf(actor) && actor.member < mostOfVolley &&
            (!actor.isFixed() || end.bodyOf(i))) {
            m_tracks[i];
        }
    }
    for (const CameraTrace::Sample& sample : m_tracks.empty() ? m_samples.first(0) : m_samples) {
        watch(sample);
    }
}

void ShotWatch::watch(const CameraTrace::Sample& sample) {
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

const std::vector<Sighting>* ShotWatch::subjectTrack() const {
    const auto found = m_subject ? m_tracks.find(*m_subject) : m_tracks.end();
    return found == m_tracks.end() ? nullptr : &found->second;
}

const Vec3& ShotWatch::lensAt(std::size_t sample) const {
    return m_samples[sample].camera->pose.position;
}

bool ShotWatch::followsBetween(std::size_t first, std::size_t last) const {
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

bool ShotWatch::onlyKeepsUp(const ShotMove& move, std::size_t first, std::size_t last) const {
    constexpr double telling = 1.5;
    const auto rangeAt = [&](std::size_t sample) {
        return std::max(glm::distance(lensAt(sample), (*subjectTrack())[sample].middle), 1e-3);
    };
    const double growth = rangeAt(first) / rangeAt(last);
    return move.kind == ShotMove::Kind::Push ? (move.isForward ? growth : 1 / growth) < telling
                                             : move.kind != ShotMove::Kind::Zoom;
}

std::vector<Travel> ShotWatch::travelsBetween(std::size_t first, std::size_t last) const {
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

double ShotWatch::changeBetween(std::size_t from, std::size_t to) const {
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

std::vector<std::size_t> ShotWatch::steps() const {
    constexpr double mostAtOnce = 4;
    std::vector<std::size_t> found;
    for (std::size_t sample = 1; sample < m_samples.size(); ++sample) {
        const double change = changeBetween(found.empty() ? 0 : found.back(), sample);
        found.insert(found.end(), static_cast<std::size_t>(std::min(change / leastShotMove, mostAtOnce)), sample);
    }
    return found;
}

} // namespace hitmark
