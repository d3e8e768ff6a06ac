#include "editor/screen/kept_frames.h"

#include "stage/features/camera/camera.h"

#include <QBuffer>

namespace hitmark {

Camera Reel::cameraAt(double time) const {
    return cameraOf(*stage, required(stage->cameraAt(time)), time, frameSize).widenedTo(viewSize);
}

Picture Reel::pictureOf(const Frame& frame, const Camera& camera) const {
    return Picture::shotOf(*stage, frame, camera, [&](Uid actor) { return !hidden.contains(actor); });
}

void KeptFrames::load(const Reel& reel) {
    if (reel != m_reel) {
        *this = KeptFrames();
        m_reel = reel;
    }
}

QImage KeptFrames::find(long frame) const {
    if (const auto full = m_full.find(frame); full != m_full.end()) {
        return QImage::fromData(full->second, "JPEG");
    }
    const auto draft = m_drafts.find(frame);
    return draft != m_drafts.end() ? draft->second : QImage();
}

std::optional<Fingerprint> KeptFrames::fingerprintAt(long frame) const {
    const auto found = m_fingerprints.find(frame);
    return found != m_fingerprints.end() ? std::optional(found->second) : std::nullopt;
}

void KeptFrames::keepDraft(long frame, Fingerprint fingerprint, const QImage& draft) {
    if (m_draftBytes + draft.sizeInBytes() <= mostBytesOfEach && m_drafts.try_emplace(frame, draft).second) {
        m_draftBytes += draft.sizeInBytes();
        m_fingerprints[frame] = fingerprint;
    }
}

void KeptFrames::keepFull(long frame, Fingerprint fingerprint, const QByteArray& jpeg) {
    if (m_fullBytes >= mostBytesOfEach || !m_full.try_emplace(frame, jpeg).second) {
        return;
    }
    m_fullBytes += jpeg.size();
    m_fingerprints[frame] = fingerprint;
    if (const auto draft = m_drafts.extract(frame)) {
        m_draftBytes -= draft.mapped().sizeInBytes();
    }
}

QByteArray KeptFrames::jpegOf(const QImage& picture) {
    // Above 90, Qt keeps the colour of every pixel.
    constexpr int quality = 92;
    QByteArray bytes;
    QBuffer buffer(&bytes);
    picture.save(&buffer, "JPEG", quality);
    bytes.squeeze();
    return bytes;
}

void KeptFrames::notePlayed(long frame) {
    const auto [first, last] = m_played.value_or(std::pair(frame, frame));
    m_played = {std::min(first, frame), std::max(last, frame)};
}

std::vector<long> KeptFrames::wanted() const {
    std::vector<long> frames;
    if (m_played && m_fullBytes < mostBytesOfEach) {
        for (long frame = m_played->first; frame <= m_played->second; ++frame) {
            if (!hasFull(frame)) {
                frames.push_back(frame);
            }
        }
    }
    return frames;
}

} // namespace hitmark
