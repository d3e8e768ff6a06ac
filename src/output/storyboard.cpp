#include "output/storyboard.h"

#include "output/floor_plan.h"
#include "output/projector.h"
#include "stage/features/camera/camera.h"

#include <QBuffer>
#include <QPdfWriter>

#include <numeric>

namespace hitmark {

namespace {

constexpr int panelsAcross = 3;
constexpr int panelsDown = 2;
constexpr double gutter = 16;

/// The page is measured in points.
class StoryboardPainter {
public:
    StoryboardPainter(QPdfWriter& pdf, const Stage& stage, QString title)
        : m_pdf(pdf), m_painter(&pdf), m_stage(stage), m_title(std::move(title)) {
        m_painter.scale(pdf.resolution() / 72.0, pdf.resolution() / 72.0);
        m_painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    }

    /// Returns what is left under the heading.
    QRectF startPage(const QString& heading) {
        if (m_pages++ > 0) {
            m_pdf.newPage();
        }
        const QRectF page(QPointF(0, 0), m_pdf.pageLayout().paintRect(QPageLayout::Point).size());
        write(page, Qt::AlignLeft, m_title + "  ·  " + heading, 15, true);
        write(page, Qt::AlignRight, QString("%1 fps  ·  page %2").arg(m_stage.fps, 0, 'g', 5).arg(m_pages), 9, false);
        return page.adjusted(0, 32, 0, 0);
    }

    void paintPanel(const QRectF& cell, std::size_t number, const Cut& cut) {
        const double time = static_cast<double>(std::midpoint(cut.first, cut.last)) / m_stage.fps;
        const QSizeF size = QSizeF(m_stage.aspect, 1).scaled(cell.size() - QSizeF(0, 56), Qt::KeepAspectRatio);
        const QRectF frame(cell.topLeft(), size);
        m_painter.drawImage(
            frame,
            m_projector.draw(
                m_stage, time,
                Projector::viewAt(m_stage, time, glm::round(Vec2(size.width(), size.height()) * 3.5), cut.camera)));
        m_painter.setPen(QPen(Qt::black, 0.7));
        m_painter.drawRect(frame);
        const QRectF caption(frame.bottomLeft() + QPointF(0, 5), QSizeF(cell.width(), 50));
        write(caption, Qt::AlignLeft, QString::number(number) + ".  " + QString::fromStdString(cut.name).simplified(),
              11, true);
        const double start = static_cast<double>(cut.first) / m_stage.fps;
        const double end = static_cast<double>(cut.last) / m_stage.fps;
        write(caption.translated(0, 16), Qt::AlignLeft,
              QString::asprintf("Frames %ld to %ld  ·  at %.2f s  ·  %.2f s long", cut.first, cut.last, start,
                                end - start + 1 / m_stage.fps),
              8, false);
        if (const Lens* lens = cut.camera ? lensOf(m_stage.actors[*cut.camera]) : nullptr) {
            const long from = std::lround(lens->focalLength.at(start).x);
            const long to = std::lround(lens->focalLength.at(end).x);
            write(caption.translated(0, 28), Qt::AlignLeft,
                  "Camera " + QString::fromStdString(m_stage.actors[cut.camera.value_or(0)].id) +
                      (from == to ? QString("  ·  %1 mm").arg(from) : QString("  ·  %1 to %2 mm").arg(from).arg(to)),
                  8, false);
        }
    }

    QPainter& painter() { return m_painter; }

private:
    void write(const QRectF& area, Qt::Alignment alignment, const QString& text, int size, bool bold) {
        QFont font("DejaVu Sans");
        font.setPixelSize(size);
        font.setBold(bold);
        m_painter.setFont(font);
        m_painter.setPen(bold ? QColor(20, 20, 24) : QColor(90, 92, 100));
        m_painter.drawText(area, static_cast<int>(alignment),
                           m_painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(area.width())));
    }

    QPdfWriter& m_pdf;
    QPainter m_painter;
    const Stage& m_stage;
    QString m_title;
    Projector m_projector;
    int m_pages = 0;
};

} // namespace

QByteArray storyboardOf(const Stage& stage, const QString& title, const FrameRange& frames, const Progress& progress) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&bytes);
    pdf.setTitle(title);
    pdf.setCreator("Hitmark " HITMARK_VERSION);
    pdf.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Landscape, QMarginsF(36, 32, 36, 32)});
    const std::vector<Cut> cuts = cutsOf(stage, frames.first, frames.last);
    StoryboardPainter board(pdf, stage, title);
    QRectF page;
    for (std::size_t i = 0; i < cuts.size(); ++i) {
        progress(static_cast<double>(i) / static_cast<double>(cuts.size()));
        const int column = static_cast<int>(i) % panelsAcross;
        const int row = static_cast<int>(i) / panelsAcross % panelsDown;
        if (row == 0 && column == 0) {
            page = board.startPage("Storyboard");
        }
        const QSizeF pitch((page.width() + gutter) / panelsAcross, (page.height() + gutter) / panelsDown);
        board.paintPanel(
            {page.topLeft() + QPointF(column * pitch.width(), row * pitch.height()), pitch - QSizeF(gutter, gutter)},
            i + 1, cuts[i]);
    }
    const std::vector<Storey> storeys = storeysOf(stage);
    for (std::size_t i = 0; i < storeys.size(); ++i) {
        const QString heading = storeys.size() == 1 ? "Floor plan" : QString("Floor plan, level %1").arg(i + 1);
        board.painter().setClipping(false);
        paintFloorPlan(board.painter(), board.startPage(heading), stage, cuts, storeys[i]);
    }
    board.painter().end();
    progress(1);
    return bytes.data();
}

} // namespace hitmark
