/// The frames of the cut that have been drawn, for a second play.
#pragma once

#include "render/fingerprint.h"
#include "scene/scene.h"

#include <QImage>

namespace hitmark {

/// The cut as one view shows it. It owns all that it reads.
struct Reel {
    std::shared_ptr<const Stage> stage;
    UidSet hidden;
    Vec2 frameSize{1}; ///< Of the camera's own picture, in the middle of the view.
    Vec2 viewSize{1};
    double pixelRatio = 1;

    /// Over the whole view. The stage must have a camera.
    Camera cameraAt(double time) const;
    /// The same camera, over its own picture alone.
    Camera cropped(const Camera& camera) const { return camera.widenedTo(glm::round(frameSize)); }
    Picture pictureOf(const Frame& frame, const Camera& camera) const;
    bool operator==(const Reel&) const = default;
};

/// They are cropped. Drafts are kept as they are, and full pictures as JPEG, each kind up to a limit.
class KeptFrames {
public:
    static constexpr qsizetype mostBytesOfEach = qsizetype{192} << 20;

    /// Forgets every frame unless it is the reel that they are of.
    void load(const Reel& reel);
    const Reel& reel() const { return m_reel; }

    bool hasFull(long frame) const { return m_full.contains(frame); }
    /// The best that it has; null if it has none.
    QImage find(long frame) const;
    /// Of the picture that it was drawn from, over the whole view. Nothing if it has no such frame.
    std::optional<Fingerprint> fingerprintAt(long frame) const;
    void keepDraft(long frame, Fingerprint fingerprint, const QImage& draft);
    /// In place of its draft.
    void keepFull(long frame, Fingerprint fingerprint, const QByteArray& jpeg);
    static QByteArray jpegOf(const QImage& picture);

    void notePlayed(long frame);
    /// Those from the first that was played to the last, less the full ones. None once it has no more room.
    std::vector<long> wanted() const;

private:
    Reel m_reel;
    std::map<long, QImage> m_drafts;
    std::map<long, QByteArray> m_full;
    std::map<long, Fingerprint> m_fingerprints;
    qsizetype m_draftBytes = 0;
    qsizetype m_fullBytes = 0;
    std::optional<std::pair<long, long>> m_played;
};

} // namespace hitmark
