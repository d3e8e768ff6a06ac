/// How the camera moves within one shot, found by playing it.
#pragma once

#include "geometry/camera.h"
#include "stage/features/shot/cuts.h"

#include <span>

namespace hitmark {

/// One thing that the camera does.
struct ShotMove {
    /// An arc is a track with a pan that holds the subject.
    enum class Kind { Pan, Tilt, Track, Crane, Push, Zoom, Arc };

    Kind kind = Kind::Pan;
    bool isForward = true; ///< To the right, up or in.
    double amount = 0;     ///< In pictures: a pan of 1 changes all that is seen.

    /// "pan" or "pull"
    std::string_view verb() const;
};

/// "pan left, push in"
std::string describeMoves(std::span<const ShotMove> moves);

/// In pictures. Less than this is an operator's correction, or a shift of weight.
inline constexpr double leastShotMove = 0.12;

class CameraTrace {
public:
    struct Sample {
        long frame = 0;
        std::optional<Camera> camera; ///< Without its shake. None in a scene with no camera.
        /// Each kind of move but the arc, summed from the shot's start.
        std::array<double, 6> amounts{};
    };

    /// The subject's distance says how much a step of the camera changes the picture.
    CameraTrace(const Stage& stage, const Cut& cut, std::optional<std::size_t> subject);

    /// Several a second, from the shot's first frame to its last.
    std::span<const Sample> samples() const { return m_samples; }
    /// The largest first. Shake is no move, and nor is a small correction.
    std::vector<ShotMove> movesBetween(long first, long last) const;

private:
    std::vector<Sample> m_samples;
};

} // namespace hitmark
