/// The pictures on the timeline's shots.
#pragma once

#include "editor/editor.h"

#include <QImage>
#include <QTimer>

namespace hitmark {

class Projector;
template <class Value>
class LatestJob;

/// A small picture of each shot, drawn in the background.
class Thumbnails : public QObject {
    Q_OBJECT

public:
    static constexpr int height = 72;

    explicit Thumbnails(Editor& editor);
    ~Thumbnails() override;

    /// Null until there is one.
    QImage of(Uid shot) const {
        const auto found = m_images.find(shot);
        return found == m_images.end() ? QImage() : found->second;
    }

signals:
    void changed();

private:
    struct Thumbnail {
        Uid shot = 0;
        QImage image;
    };

    void redraw();
    void take(const Thumbnail& drawn);

    Editor& m_editor;
    std::map<Uid, QImage> m_images;
    QTimer m_delay;
    /// Slow to make, so it is kept from job to job. It is made, used and destroyed on the jobs' thread.
    std::shared_ptr<std::optional<Projector>> m_projector;
    std::unique_ptr<LatestJob<Thumbnail>> m_job;
};

} // namespace hitmark
