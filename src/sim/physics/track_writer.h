/// Turns a body's steps into the keys of a recording.
#pragma once

#include "stage/recording/recording.h"

namespace hitmark {

/// Writes down one body's motion, with no keys for the time that it lies still.
class TrackWriter {
public:
    explicit TrackWriter(BodyTrack::Start start)
        : m_track{std::make_shared<const BodyTrack::Start>(std::move(start))} {}

    void add(const BodyTrack::Key& key, const std::vector<glm::quat>& rotations) {
        const auto parts = static_cast<std::ptrdiff_t>(rotations.size());
        if (!m_track.keys.empty()) {
            BodyTrack::Key last = m_track.keys.back();
            const std::vector<glm::quat> lastRotations(m_track.rotations.end() - parts, m_track.rotations.end());
            if (key.time <= last.time || (key.position == last.position && rotations == lastRotations)) {
                m_stillUntil = key.time;
                return;
            }
            if (m_stillUntil > last.time) {
                last.time = m_stillUntil;
                append(last, lastRotations);
            }
        }
        append(key, rotations);
    }

    /// In place of `add`, for a body that has not moved.
    void hold(double time) { m_stillUntil = time; }

    /// What has been added since the last call, from the key before that. The same pointer, while there is nothing new.
    std::shared_ptr<const BodyTrack> take() {
        if (!m_taken || m_taken->keys.size() > 1 || m_track.keys.size() > 1) {
            m_taken = std::make_shared<const BodyTrack>(m_track);
            const auto parts = static_cast<std::ptrdiff_t>(m_track.rotations.size() / m_track.keys.size());
            m_track.keys.erase(m_track.keys.begin(), m_track.keys.end() - 1);
            m_track.rotations.erase(m_track.rotations.begin(), m_track.rotations.end() - parts);
        }
        return m_taken;
    }

private:
    void append(const BodyTrack::Key& key, const std::vector<glm::quat>& rotations) {
        m_track.keys.push_back(key);
        m_track.rotations.insert(m_track.rotations.end(), rotations.begin(), rotations.end());
    }

    BodyTrack m_track;
    std::shared_ptr<const BodyTrack> m_taken;
    double m_stillUntil = -infinity;
};

} // namespace hitmark
