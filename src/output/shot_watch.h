/// Who is seen to go where in one shot, and how much its picture changes.
#pragma once

#include "io/export/camera_trace.h"
#include "io/export/shot_table.h"

namespace hitmark {

/// The way that an actor goes, in the world.
struct Travel {
    std::size_t actor = 0;
    std::vector<Vec3> points; ///< Of its middle; two or more.
};

/// An actor at one sample of a shot.
struct Sighting {
    Vec3 middle{0};
    bool isShown = true;
    bool isCarried = false;
    /// How far it goes for a change of 1: across the picture, though a walk across a room tells in a wide one too.
    double stride = 4;
};

/// Moments are given as indices of the samples. It keeps references to those and to the stage.
class ShotWatch {
public:
    ShotWatch(const Stage& stage, const ListedShot& shot, std::span<const CameraTrace::Sample> samples);

    /// Of those who can move: by actor, and then beside the samples.
    const std::map<std::size_t, std::vector<Sighting>>& tracks() const { return m_tracks; }
    /// Whether the subject goes somewhere, and the camera a good part of the same way.
    bool followsBetween(std::size_t first, std::size_t last) const;
    /// Of a camera that follows. A push counts only if the subject grows by it.
    bool onlyKeepsUp(const ShotMove& move, std::size_t first, std::size_t last) const;
    /// The farthest first.
    std::vector<Travel> travelsBetween(std::size_t first, std::size_t last) const;
    /// In pictures, by the camera or by whoever is shown at `to`.
    double changeBetween(std::size_t from, std::size_t to) const;
    /// The samples at each of which the picture has changed by a little more. A whip or a leap is there several times.
    std::vector<std::size_t> steps() const;

private:
    void watch(const CameraTrace::Sample& sample);
    /// Null unless the shot has a camera, and a subject who can move.
    const std::vector<Sighting>* subjectTrack() const;
    const Vec3& lensAt(std::size_t sample) const;

    const Stage& m_stage;
    std::optional<std::size_t> m_subject;
    std::span<const CameraTrace::Sample> m_samples;
    std::map<std::size_t, std::vector<Sighting>> m_tracks;
};

} // namespace hitmark
