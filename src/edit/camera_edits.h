/// Making the film: cameras and how they are moved, cuts, the environment and sound.
#pragma once

#include "edit/edit.h"
#include "geometry/camera.h"

namespace hitmark {

struct SolvedFraming;

struct SensorPreset {
    const char* name;
    double width;
};
inline constexpr std::array<SensorPreset, 6> sensorPresets{{{"Full Frame", 36},
                                                            {"Super 35", 24.89},
                                                            {"APS-C", 23.6},
                                                            {"Micro Four Thirds", 17.3},
                                                            {"Super 16", 12.52},
                                                            {"Phone", 6.17}}};

/// A user who puts the playhead this near to a cut, or to something to cut on, means that one.
inline constexpr double framesNearCut = 2.5;

/// It stands where `view` does, and sees as much from side to side.
Edit addCameraFrom(const Snapshot& from, const Camera& view);
/// Cuts at the playhead. A shot that already starts there changes its camera, and keeps its tie unless one was
/// typed. For a user, two frames away is near enough, and a new cut is tied to what happens then, or to what is just
/// about to, or else to what happened last.
Edit cutTo(const Snapshot& from, const std::string& camera);
/// Selects it, adding one if there is none.
Edit editEnvironment(const Scene& scene);
Edit addSound(const Snapshot& from, const std::string& file);

/// Moves a camera by its own position and rotation, whatever path or carrier it rides on. One that has a
/// `frame` keeps it, and is moved by that frame's angle, elevation, distance, pan and tilt.
class CameraRig {
public:
    CameraRig(Snapshot from, Uid camera, bool autoKey);

    /// Where it is now, less its shake.
    const Transform& pose() const { return m_pose; }
    /// Whether it looks at something, and so cannot be turned.
    bool isAimed() const { return m_isAimed; }
    Scene placed(const Transform& pose) const;

private:
    Scene reframed(const SolvedFraming& solved, const Transform& pose) const;

    Snapshot m_from;
    Uid m_camera;
    bool m_autoKey;
    bool m_isAimed = false;
    Transform m_pose;
    Transform m_parent;
};

} // namespace hitmark
