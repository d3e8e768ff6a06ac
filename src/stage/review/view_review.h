/// Finds when a shot's subject is hidden.
#pragma once

#include "geometry/camera.h"
#include "stage/features/frame/sightlines.h"

namespace hitmark {

bool isInPicture(const Camera& camera, const Vec3& point);
/// Whether the actor's middle or any bone is in that camera's picture. Of a framed subject, only the eyes will do.
bool isSeenBy(const Stage& stage, std::size_t viewer, std::size_t actor, double time);

struct BlockedView {
    double time = 0;
    std::optional<std::size_t> blocker; ///< None for the ground.
};

/// It keeps a reference to the stage.
class ViewReview {
public:
    explicit ViewReview(const Stage& stage);

    /// The first time that the subject's eyes are in the picture but hidden, for longer than it takes someone to pass,
    /// or by someone whom a framed camera tracks behind.
    std::optional<BlockedView> findBlockedView(std::size_t camera, std::size_t subject, const TimeSpan& shot) const;
    /// What hides a person's face or a thing's middle just then, if that is in the picture.
    std::optional<Sightlines::Block> blockAt(std::size_t camera, std::size_t subject, double time) const;

private:
    const Stage& m_stage;
    Occluders m_occluders;
};

} // namespace hitmark
