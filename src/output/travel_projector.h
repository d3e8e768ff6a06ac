/// Where on a picture an actor's arrow goes.
#pragma once

#include "output/shot_panels.h"
#include "output/wall_screen.h"

#include <QPolygonF>

namespace hitmark {

/// Arrows are measured in hundredths of a picture's shorter side.
double arrowUnitOf(const QRectF& picture);

/// It keeps references to the stage and the camera.
class TravelProjector {
public:
    /// `covered` is what other arrows have taken.
    TravelProjector(const QRectF& picture, const Stage& stage, double time, const Camera& camera,
                    std::span<const QRectF> covered);

    /// From the actor, or from where they come into the picture, and off every face. Empty if there is no room.
    QPolygonF strokeOf(const Travel& travel) const;
    /// Whether the actor is in the picture already.
    bool shows(std::size_t actor) const;

private:
    std::optional<QPointF> placeOf(const Vec3& point) const;
    /// On the picture.
    double lengthAt(const Vec3& point, double metres) const;
    /// The first stretch that shows, of the way moved by `offset`.
    QPolygonF wayOf(const Travel& travel, const Vec3& offset, bool mustStartAtActor) const;

    QRectF m_picture;
    const Stage& m_stage;
    double m_time;
    const Camera& m_camera;
    WallScreen m_walls;
    std::vector<QRectF> m_keepClear;
};

} // namespace hitmark
