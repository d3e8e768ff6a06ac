/// The steps by which a drag goes, and how it says what it has done.
#pragma once

#include "editor/editor.h"
#include "geometry/camera.h"

namespace hitmark {

/// Snapping goes by coarse steps, and Ctrl turns it the other way. Without it, a drag goes by round steps too fine to
/// see, so that the file holds what the readout says.
class DragSteps {
public:
    /// Lengths are for what is at `place`.
    DragSteps(const Editor& editor, const Camera& camera, const Pointer& pointer, const Vec3& place);

    double length(double metres) const;
    double angle(double radians) const;
    double factor(double ratio) const;
    double speed(double metresPerSecond) const;
    /// `point`, at whole steps across the ground from `start`.
    Vec3 levelFrom(const Vec3& start, const Vec3& point) const;

private:
    bool m_snaps;
    double m_fineLength;
};

/// The distance, and its parts along the axes.
Readout moveReadout(const Vec3& from, const Vec3& to);
/// With no needless zeros, and a true minus.
QString readoutNumber(double value, int decimals, bool withPlus = false);

} // namespace hitmark
