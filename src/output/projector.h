/// One frame's picture, for a file.
#pragma once

#include "render/offscreen.h"

#include <QImage>

namespace hitmark {

/// Draws a stage as its cameras see it, with no display. It belongs to the thread that made it.
class Projector {
public:
    /// The cut's camera, or `camera` if that is given; with neither, a view of the whole scene.
    static Camera viewAt(const Stage& stage, double time, const Vec2& size,
                         std::optional<std::size_t> camera = std::nullopt);

    QImage draw(const Stage& stage, double time, const Camera& camera);

private:
    OffscreenRenderer m_renderer;
};

/// In the format that Qt paints most quickly.
QImage toQImage(const Image& image);

/// Makes sure that there is a Qt application, which text and other programs need, even with no display.
void ensureQtApplication();

/// Writes the shot's name, the frame and the lens along the foot of the picture.
void burnIn(QImage& image, const Stage& stage, long frame, std::optional<std::size_t> camera);

} // namespace hitmark
