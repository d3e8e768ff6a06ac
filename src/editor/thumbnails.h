#pragma once

#include "editor/editor.h"
#include <QImage>
#include <QTimer>

namespace hitmark {

/// A small picture of each shot, drawn in the background.
class Thumbnails : public QObject {
    Q_OBJECT

public:
    static constexpr int height = 72;

    explicit Thumbnails(Editor& editor);

    /// Null until there is one.
    QImage of(Uid shot) const {
        const auto found = m_images.find(shot);
        return found == m_images.end() ? QImage() : found->second;
    }

signals:
    void changed();

private:
    void redraw();

    Editor& m_editor;
    std::map<Uid, QImage> m_images;
    QTimer m_delay;
    Worker m_worker;
};

} // namespace hitmark
