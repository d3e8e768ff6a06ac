#include "output/projector.h"

#include "stage/extent.h"
#include "stage/features/camera/camera.h"
#include "stage/features/shot/cuts.h"

#include <QGuiApplication>
#include <QLoggingCategory>
#include <QPainter>

namespace hitmark {

Camera Projector::viewAt(const Stage& stage, double time, const Vec2& size, std::optional<std::size_t> camera) {
    if (const std::optional<std::size_t> actor = camera ? camera : stage.cameraAt(time)) {
        return cameraOf(stage, *actor, time, size);
    }
    // From the animation alone, or it would depend on how much has been simulated, and chunks would not join.
    Stage authored = stage;
    authored.recording.reset();
    Orbit overview;
    overview.frame(extentOf(authored), size);
    return overview.camera(size);
}

QImage Projector::draw(const Stage& stage, double time, const Camera& camera) {
    return toQImage(m_renderer.render(Picture::shotOf(stage, evaluate(stage, time), camera), camera));
}

QImage toQImage(const Image& image) {
    return QImage(image.rgba.data(), image.width, image.height, QImage::Format_RGBX8888)
        .convertToFormat(QImage::Format_RGB32);
}

void ensureQtApplication() {
    if (!QCoreApplication::instance()) {
        static int count = 1;
        static std::string name = "hitmark";
        static std::array<char*, 2> arguments{name.data(), nullptr};
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // Qt would complain of a desktop that is not there.
        QLoggingCategory::setFilterRules("*.warning=false");
        // It lasts as long as the program, since Qt cannot be shut down after `main`.
        new QGuiApplication(count, arguments.data());
    }
}

void burnIn(QImage& image, const Stage& stage, long frame, std::optional<std::size_t> camera) {
    const double time = static_cast<double>(frame) / stage.fps;
    const Shot* shot = camera ? nullptr : stage.shotAt(time);
    const std::optional<std::size_t> actor = camera ? camera : stage.cameraAt(time);
    QPainter painter(&image);
    QFont font("DejaVu Sans");
    font.setPixelSize(std::max(image.height() / 36, 9));
    painter.setFont(font);
    const int margin = font.pixelSize();
    const QRect band(0, image.height() - 2 * margin, image.width(), 2 * margin);
    const QRect text = band.adjusted(margin, 0, -margin, 0);
    painter.fillRect(band, QColor(0, 0, 0, 150));
    painter.setPen(Qt::white);
    const std::string cameraId = actor ? stage.actors[*actor].id : "";
    const QString name = QString::fromStdString(shot ? shot->name : cameraId).simplified();
    painter.drawText(text, Qt::AlignVCenter | Qt::AlignLeft,
                     painter.fontMetrics().elidedText(name, Qt::ElideRight, text.width() * 2 / 5));
    painter.drawText(text, Qt::AlignCenter, QString::asprintf("%04ld", frame));
    if (const Lens* lens = actor ? lensOf(stage.actors[*actor]) : nullptr) {
        painter.drawText(text, Qt::AlignVCenter | Qt::AlignRight,
                         QString::number(lens->focalLength.at(time).x, 'f', 0) + " mm");
    }
}

} // namespace hitmark
