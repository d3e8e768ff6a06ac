/// The surface of a head, in a space in which the chin is at the height 0 and the crown at 1.
#pragma once

#include "builtin/people/frame.h"
#include "motion/key_track.h"

#include <functional>

namespace hitmark {

class Skull {
public:
    /// Where it is widest.
    static constexpr double equator = 0.6;

    explicit Skull(const PersonFrame& frame);

    /// `azimuth` is from the front toward the left.
    Vec3 pointAt(double azimuth, double height) const;
    /// The point of the face that is seen there from in front.
    Vec3 front(const Vec2& place) const;
    static Vec3 normalAt(const Vec3& point);

    /// Heights that are evenly spaced over the surface have evenly spaced arcs, from 0 at the crown.
    static double heightOfArc(double arc);
    static double arcOfHeight(double height);

private:
    /// The half width, and the z of the front and of the back.
    Vec3 sectionAt(double height) const;

    VectorTrack m_sections;
};

/// Rows of points, joined as a sheet or as a tube. Seen from outside, a row runs to the right and the rows go down.
void appendGrid(Mesh& mesh, int rows, int columns, bool isTube,
                const std::function<Vertex(int row, int column)>& vertexAt);

} // namespace hitmark
