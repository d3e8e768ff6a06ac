#include "output/storyboard.h"

#include "base/text.h"
#include "base/unicode.h"
#include "output/board_arrows.h"
#include "output/caption.h"
#include "output/floor_plan.h"
#include "output/happenings.h"
#include "output/lettering.h"
#include "output/panel_story.h"
#include "output/projector.h"
#include "stage/vehicle.h"

#include <QBuffer>
#include <QPdfWriter>
#include <fmt/format.h>

namespace hitmark {

namespace {

constexpr QColor boardInk{20, 20, 24};
constexpr QColor boardGrey{100, 103, 112};

constexpr QColor boardRule{205, 207, 213};

/// A panel in its place among its shot's.
struct NumberedPanel : ShotPanel {
    QString number; ///< 5, or 5A and 5B.
    bool isFirst = true;
    bool isLast = true;
    PanelStory story;
};

std::vector<NumberedPanel> numberedPanelsOf(const Stage& stage, const ListedShot& shot) {
    const std::vector<ShotPanel> panels = panelsOf(stage, shot);
    const std::vector<PanelStory> stories = storiesOf(stage, shot, panels);
    std::vector<NumberedPanel> numbered;
    for (std::size_t i = 0; i < panels.size(); ++i) {
        const QString letter = panels.size() > 1 ? QString(QChar('A' + static_cast<int>(i))) : "";
        numbered.push_back(
            {panels[i], QString::number(shot.number) + letter, i == 0, i + 1 == panels.size(), stories[i]});
    }
    return numbered;
}

/// Paper loses what a screen shows in the shadows, so a dark picture has its middle tones raised.
QImage liftedForPaper(QImage picture) {
    constexpr double darkest = 0.33;
    constexpr double strongest = 0.62;
    const QRgb mean = picture.scaled(1, 1, Qt::IgnoreAspectRatio, Qt::SmoothTransformation).pixel(0, 0);
    const double level = std::max(qGray(mean), 1) / 255.0;
    if (level >= darkest) {
        return picture;
    }
    const double gamma = std::max(std::log(darkest) / std::log(level), strongest);
    std::array<uchar, 256> curve{};
    for (std::size_t i = 0; i < curve.size(); ++i) {
        curve[i] = static_cast<uchar>(std::lround(255 * std::pow(static_cast<double>(i) / 255, gamma)));
    }
    for (uchar& channel : std::span(picture.bits(), static_cast<std::size_t>(picture.sizeInBytes()))) {
        channel = curve[channel];
    }
    return picture;
}

/// The page is measured in points.
class StoryboardPainter {
public:
    StoryboardPainter(QPdfWriter& pdf, const Stage& stage, const QString& title, const BoardLayout& layout)
        : m_pdf(pdf), m_painter(&pdf), m_stage(stage), m_title(lettered(title.toStdString())), m_layout(layout),
          m_type(layout.typeSize), m_names(stage), m_narrator(stage) {
        m_painter.scale(pdf.resolution() / 72.0, pdf.resolution() / 72.0);
        m_painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    }

    /// Returns what is left under the heading.
    QRectF startPage(const QString& heading) {
        if (m_pages++ > 0) {
            m_pdf.newPage();
        }
        m_painter.setClipping(false);
        const QRectF page(QPointF(0, 0), m_pdf.pageLayout().paintRect(QPageLayout::Point).size());
        const QRectF band(page.topLeft(), QSizeF(page.width(), 17));
        const QString folio =
            QString("%1  ·  %2 fps  ·  page %3").arg(heading).arg(m_stage.fps, 0, 'g', 5).arg(m_pages);
        const double room = band.width() - widthOfLabel(folio, 8.5) - 20;
        paintLabel(m_painter, band, Qt::AlignLeft | Qt::AlignBottom, m_title,
                   14 * std::min(1.0, room / std::max(widthOfLabel(m_title, 14, true), 1.0)), boardInk, true);
        paintLabel(m_painter, band, Qt::AlignRight | Qt::AlignBottom, folio, 8.5, boardGrey);
        m_painter.setPen(QPen(boardInk, 0.8));
        m_painter.drawLine(QPointF(page.left(), 21), QPointF(page.right(), 21));
        return page.adjusted(0.5, 32, -0.5, 0);
    }

    void paintPanel(const ListedShot& shot, const NumberedPanel& panel) {
        const QRectF cell = nextCell();
        const bool wordsAreBeside = m_layout.isStrip || m_stage.aspect < 0.9;
        const QSizeF most = wordsAreBeside ? QSizeF(cell.width() * (m_layout.isStrip ? 0.6 : 0.5), cell.height())
                                           : QSizeF(cell.width(), cell.height() * m_layout.pictureShare);
        QRectF picture(cell.topLeft(), QSizeF(m_stage.aspect, 1).scaled(most, Qt::KeepAspectRatio));
        QRectF box = cell;
        if (wordsAreBeside) {
            box.setHeight(std::max(picture.height(), 0.75 * cell.height()));
        } else {
            // The words of a square picture need more than its width.
            box.setWidth(picture.width() > 0.7 * cell.width() ? picture.width() : cell.width());
            box.moveCenter(cell.center());
            picture.moveLeft(cell.center().x() - picture.width() / 2);
        }
        paintBox(box);
        paintPicture(cell, picture, shot, panel);
        const QRectF words =
            padded(wordsAreBeside ? box.adjusted(picture.width(), 0, 0, 0) : box.adjusted(0, picture.height(), 0, 0));
        const Caption facts = startCaption(words, shot, panel);
        // Smaller type is better than a few words in a cell of their own.
        for (const double scale : {1.0, 0.9, 0.8}) {
            if (Caption caption = withWords(facts, shot, panel, scale * m_type); caption.fitsIn(words.height())) {
                caption.paint(m_painter, words.topLeft(), words.height());
                return;
            }
        }
        flow(withWords(facts, shot, panel, m_type), words, panel.number);
    }

    QPainter& painter() { return m_painter; }
    Names warnings() const { return m_glyphs.warnings("the boards"); }

private:
    double gutter() const { return 2 * m_type; }

    QRectF padded(const QRectF& box) const { return box.marginsRemoved(QMarginsF(0.7, 0.7, 0.7, 0.5) * m_type); }

    void paintBox(const QRectF& box) {
        m_painter.setPen(QPen(boardRule, 0.6));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRect(box);
    }

    QString lettered(std::string_view text) {
        m_glyphs.add(text);
        return QString::fromStdString(onOneLine(text));
    }

    QRectF nextCell() {
        const int column = m_cells % m_layout.across;
        const int row = m_cells++ / m_layout.across % m_layout.down;
        if (row == 0 && column == 0) {
            m_page = startPage("Storyboard");
        }
        const QSizeF gap(gutter(), gutter() * (m_layout.isStrip ? 1 : 0.75));
        const QSizeF pitch((m_page.width() + gap.width()) / m_layout.across,
                           (m_page.height() + gap.height()) / m_layout.down);
        return {m_page.topLeft() + QPointF(column * pitch.width(), row * pitch.height()), pitch - gap};
    }

    void paintPicture(const QRectF& cell, const QRectF& picture, const ListedShot& shot, const NumberedPanel& panel) {
        const double time = static_cast<double>(panel.frame) / m_stage.fps;
        const double pixelsInPoint = std::min(3.5, 1920 / picture.width());
        const Vec2 size = glm::max(glm::round(Vec2(picture.width(), picture.height()) * pixelsInPoint), 1.0);
        const Camera camera = Projector::viewAt(m_stage, time, size, shot.cut.camera);
        m_painter.drawImage(picture, liftedForPaper(m_projector.draw(m_stage, time, camera)));
        m_painter.save();
        m_painter.setClipRect(picture);
        for (const Travel& travel : panel.travels) {
            m_glyphs.add(m_names.of(travel.actor));
        }
        std::vector<QRectF> covered = paintCameraArrows(m_painter, picture, panel.moves);
        if (panel.follows) {
            covered.push_back(paintTrackingTag(m_painter, picture));
        }
        paintTravelArrows(m_painter, picture, m_stage, time, camera, panel.travels, covered);
        m_painter.restore();
        m_painter.setPen(QPen(boardInk, 1, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRect(picture);
        // Between two panels of one shot there is no cut.
        const bool nextIsBeside = m_cells % m_layout.across != 0;
        const bool nextIsBelow = m_layout.isStrip && m_cells % m_layout.down != 0;
        if (!panel.isLast && (nextIsBeside || nextIsBelow)) {
            const QPointF way = (nextIsBeside ? QPointF(1, 0) : QPointF(0, 1)) * gutter();
            const QPointF edge = nextIsBeside ? QPointF(cell.right(), picture.center().y())
                                              : QPointF(picture.center().x(), picture.bottom());
            const QPointF side = way.transposed() * 0.3;
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(boardInk);
            m_painter.drawPolygon(QPolygonF{edge + way * 0.3 + side, edge + way * 0.72, edge + way * 0.3 - side});
        }
    }

    /// Returns its width. It is solid where a shot starts.
    double paintNumber(const QPointF& topLeft, const QString& number, bool isSolid) {
        const double size = 1.1 * m_type;
        const QRectF badge(topLeft,
                           QSizeF(std::max(widthOfLabel(number, size, true) + 0.8 * size, 1.8 * size), 1.45 * size));
        m_painter.setPen(QPen(boardInk, 0.6));
        m_painter.setBrush(isSolid ? QBrush(boardInk) : QBrush());
        m_painter.drawRoundedRect(badge, 1.5, 1.5);
        paintLabel(m_painter, badge, Qt::AlignCenter, number, size, isSolid ? Qt::white : boardInk, true);
        return badge.width();
    }

    std::string cameraWorkIn(const ListedShot& shot, const ShotPanel& panel) const {
        const std::string moves = describeMoves(panel.moves);
        return panel.follows
                   ? "track with " + m_narrator.nameOf(*shot.subjectActor) + (moves.empty() ? "" : ", " + moves)
                   : moves;
    }

    /// Paints the number and the length, and gives a caption that opens with the rest of the shot's facts.
    Caption startCaption(const QRectF& area, const ListedShot& shot, const NumberedPanel& panel) {
        const double indent = paintNumber(area.topLeft(), panel.number, panel.isFirst) + 0.6 * m_type;
        const double into = static_cast<double>(panel.frame - shot.cut.first) / m_stage.fps;
        const QString length =
            QString::asprintf(panel.isFirst ? "%.1f s" : "+%.1f s", panel.isFirst ? shot.length : into);
        paintLabel(m_painter, {area.topLeft(), QSizeF(area.width(), 1.6 * m_type)}, Qt::AlignRight | Qt::AlignVCenter,
                   length, m_type, panel.isFirst ? boardInk : boardGrey, panel.isFirst);
        Caption caption(area.width());
        const Caption::Style heading{1.05 * m_type, boardInk, 0.12 * m_type, indent,
                                     widthOfLabel(length, m_type, true) + m_type};
        Names facts;
        if (panel.isFirst) {
            const bool isOfThing = shot.subjectActor && isVehicle(m_stage.actors[*shot.subjectActor]);
            const std::string subject = isOfThing ? "the " + nounFor(m_stage.actors[*shot.subjectActor]) : shot.subject;
            const std::string framing = asSentence(shot.size) + (subject.empty() ? "" : " on " + subject);
            const bool leadsWithFraming = shot.cut.name == shot.camera && !framing.empty();
            caption.add(lettered(leadsWithFraming ? framing : shot.cut.name), {}, heading);
            facts = {leadsWithFraming ? "" : framing, shot.lens.empty() ? "" : shot.lens + " mm",
                     asSentence(panel.follows ? cameraWorkIn(shot, panel) : shot.move),
                     fmt::format("Frames {} to {}", shot.cut.first, shot.cut.last),
                     shot.camera.empty() ? "" : "Camera " + shot.camera};
        } else {
            const std::string& happening = panel.story.happening;
            const std::string cameraWork = cameraWorkIn(shot, panel);
            // With nothing to say, the row is still kept for the number.
            caption.add({}, happening.empty() ? " " : lettered(asSentence(happening)), heading);
            facts = {cameraWork == happening ? "" : asSentence(cameraWork), fmt::format("Frame {}", panel.frame)};
        }
        Caption::Style small{0.82 * m_type, boardGrey, 0.45 * m_type};
        for (const QString& row : rowsOfFacts(facts, small.size, area.width())) {
            caption.add({}, row, small);
            small.spaceBefore = 0;
        }
        return caption;
    }

    /// As many to a row as fit whole.
    QStringList rowsOfFacts(Names facts, double size, double width) {
        std::erase(facts, "");
        QStringList rows;
        for (const std::string& fact : facts) {
            if (rows.isEmpty() || widthOfLabel(rows.back() + " · " + lettered(fact), size) >= width - 1) {
                rows << lettered(fact);
            } else {
                rows.back() += " · " + lettered(fact);
            }
        }
        return rows;
    }

    Caption withWords(Caption caption, const ListedShot& shot, const NumberedPanel& panel, double size) {
        const Caption::Style style{size, boardInk, 0.45 * size};
        for (const std::string_view paragraph : split(panel.isFirst ? std::string_view(shot.note) : "", "\r\n")) {
            caption.add({}, lettered(paragraph), style);
        }
        // The heading of a shot's first panel is its framing. A note tells the whole shot, and so may tell this too.
        const bool isInNote = !shot.note.empty() && (panel.beats.empty() || panel.isLast);
        std::vector<Remark> remarks = panel.story.besides;
        if (panel.isFirst && !isInNote && !panel.story.happening.empty()) {
            remarks.insert(remarks.begin(), {panel.story.happening, panel.story.time});
        }
        for (const auto& paragraph : inStoryOrder(m_stage, remarks, panel.dialogue)) {
            if (const auto* line = std::get_if<Utterance>(&paragraph)) {
                const QString speaker = lettered(line->speaker).toUpper() + (line->continues ? " (cont’d)" : "");
                caption.add(speaker, lettered(line->text), style);
            } else {
                caption.add({}, lettered(asSentence(std::get<Remark>(paragraph).words) + "."), style);
            }
        }
        return caption;
    }

    /// What does not fit goes on in the cells that follow, which have no picture.
    void flow(Caption caption, QRectF area, const QString& number) {
        const double width = area.width();
        const double noticeHeight = 1.2 * m_type;
        for (;;) {
            const bool fits = caption.fitsIn(area.height());
            caption.paint(m_painter, area.topLeft(), area.height() - (fits ? 0 : noticeHeight));
            if (caption.isEmpty()) {
                return;
            }
            paintLabel(m_painter, area, Qt::AlignRight | Qt::AlignBottom, "continues →", 0.85 * m_type, boardGrey);
            const QRectF cell = nextCell();
            paintBox(cell);
            area = padded(cell);
            area.setLeft(m_layout.isStrip ? area.right() - width : area.left());
            const double indent = paintNumber(area.topLeft(), number, false) + 0.6 * m_type;
            paintLabel(m_painter, {area.left() + indent, area.top(), width, 1.6 * m_type}, Qt::AlignVCenter,
                       "continued", m_type, boardGrey);
            area.setTop(area.top() + 2.2 * m_type);
        }
    }

    QPdfWriter& m_pdf;
    QPainter m_painter;
    const Stage& m_stage;
    GlyphCheck m_glyphs;
    QString m_title;
    const BoardLayout& m_layout;
    double m_type; ///< The size of ordinary text.
    CastNames m_names;
    Narrator m_narrator;
    Projector m_projector;
    QRectF m_page;
    int m_pages = 0;
    int m_cells = 0;
};

} // namespace

Storyboard storyboardOf(const Stage& stage, const QString& title, const FrameRange& frames, const BoardOptions& options,
                        const Progress& progress) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&bytes);
    pdf.setTitle(title);
    pdf.setCreator("Hitmark " HITMARK_VERSION);
    pdf.setPageLayout({QPageSize(options.isOnLetter ? QPageSize::Letter : QPageSize::A4),
                       options.layout.isStrip ? QPageLayout::Portrait : QPageLayout::Landscape,
                       QMarginsF(36, 30, 36, 28)});
    const std::vector<ListedShot> shots = listShots(stage, frames, [&](double /*done*/) { progress(0); });
    StoryboardPainter board(pdf, stage, title, options.layout);
    for (std::size_t i = 0; i < shots.size(); ++i) {
        for (const NumberedPanel& panel : numberedPanelsOf(stage, shots[i])) {
            progress(static_cast<double>(i) / static_cast<double>(shots.size()));
            board.paintPanel(shots[i], panel);
        }
    }
    const std::vector<Storey> storeys = storeysOf(stage);
    for (std::size_t i = 0; i < storeys.size(); ++i) {
        const QString heading = storeys.size() == 1 ? "Floor plan" : QString("Floor plan, level %1").arg(i + 1);
        paintFloorPlan(board.painter(), board.startPage(heading), stage, shots, storeys[i]);
    }
    board.painter().end();
    progress(1);
    return {bytes.data(), board.warnings()};
}

} // namespace hitmark
