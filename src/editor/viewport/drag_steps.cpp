#include "editor/viewport/drag_steps.h"

#include "base/numbers.h"
#include "editor/qt_text.h"

#include <QStringList>

namespace hitmark {

namespace {

double inSteps(double value, double step) {
    return std::round(value / step) * step;
}

} // namespace

DragSteps::DragSteps(const Editor& editor, const Camera& camera, const Pointer& pointer, const Vec3& place)
    : m_snaps(editor.modes().snapInSpace != pointer.control()),
      m_fineLength(std::pow(10.0, std::floor(std::log10(std::clamp(camera.metresPerPixelAt(place), 1e-3, 0.05))))) {}

double DragSteps::length(double metres) const {
    return inSteps(metres, m_snaps ? 0.25 : m_fineLength);
}

double DragSteps::angle(double radians) const {
    return inSteps(radians, glm::radians(m_snaps ? 15 : 0.5));
}

double DragSteps::factor(double ratio) const {
    return inSteps(ratio, m_snaps ? 0.1 : 0.01);
}

double DragSteps::speed(double metresPerSecond) const {
    return roundTo(inSteps(metresPerSecond, m_snaps ? 0.5 : 0.1), 1);
}

Vec3 DragSteps::levelFrom(const Vec3& start, const Vec3& point) const {
    return {start.x + length(point.x - start.x), point.y, start.z + length(point.z - start.z)};
}

QString readoutNumber(double value, int decimals, bool withPlus) {
    const double rounded = roundTo(value, decimals);
    return (withPlus && rounded > 0 ? "+" : "") + toQt(formatNumber(rounded)).replace("-", "−");
}

Readout moveReadout(const Vec3& from, const Vec3& to) {
    const Vec3 by = roundTo(to - from, 3);
    QStringList parts;
    for (int axis = 0; axis < 3; ++axis) {
        if (by[axis] != 0) {
            parts << QChar('X' + axis) + (" " + readoutNumber(by[axis], 3, true));
        }
    }
    const QString distance = readoutNumber(glm::length(by), glm::length(by) < 0.1 ? 3 : 2) + " m";
    if (parts.size() > 1) {
        return {distance + "  ·  " + parts.join("  "), std::pair(from, to)};
    }
    return {parts.empty() ? distance : parts.front() + " m", std::pair(from, to)};
}

} // namespace hitmark
