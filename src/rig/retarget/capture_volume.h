/// Where a file's motion takes place: its floor, the spot on which it starts, and the way that it faces there.
#pragma once

#include "rig/retarget/sole.h"

namespace hitmark {

class CaptureVolume {
public:
    /// Keeps references to its arguments. With `keepsOrigin`, motion that starts near the file's own origin and floor
    /// is taken to be placed on purpose.
    CaptureVolume(const Model& model, const Anatomy& anatomy, const Soles& soles, bool keepsOrigin);

    /// The frame, in the file's space, whose origin is on the floor under the hips at the time `from`, with +Y up
    /// and +Z forward. The clips of a library share one, so that each still starts where another ends.
    Transform startOf(const Animation& animation, double from) const;

private:
    /// Its directions and places are in the file's space, turned so that +Y is up.
    struct Start {
        Vec3 hips{0};
        double floor = 0;
        double heading = 0;
        bool walksOff = false; ///< It travels the way that it faces, and `heading` is that way.
    };

    Start measure(const Animation& animation, std::size_t samples, double from) const;
    double floorUnder(const std::vector<Posture>& motion) const;
    double headingOf(const Posture& posture) const;
    Vec3 centerOf(const Posture& posture) const { return m_toUpright * m_anatomy.body.center(posture); }

    const Model& m_model;
    const Anatomy& m_anatomy;
    const Soles& m_soles;
    bool m_keepsOrigin;
    Quat m_toUpright;
    /// The rest pose's, if that stands upright in the motion's axes.
    std::optional<Start> m_rest;
    std::optional<Start> m_library;
};

} // namespace hitmark
