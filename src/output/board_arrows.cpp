#include "output/board_arrows.h"

#include "base/unicode.h"
#include "output/caption.h"
#include "output/travel_projector.h"

#include <QPainterPath>

namespace hitmark {

namespace {

constexpr QColor arrowInk{20, 20, 24};

/// Its shaft widens from `tailWidth` to `width`, along a path that is longer than the head.
QPolygonF arrowAlong(const QPainterPath& path, double tailWidth, double width) {
    constexpr int pieces = 32;
    const double length = path.length();
    const double shaft = length - std::min(1.25 * width + 0.03 * length, 0.6 * length);
    const auto at = [&](double along) {
        return path.pointAtPercent(path.percentAtLength(std::clamp(along, 0.0, length)));
    };
    const auto sideOf = [](const QPointF& from, const QPointF& to) {
        const double angle = std::atan2(to.y() - from.y(), to.x() - from.x());
        return QPointF(-std::sin(angle), std::cos(angle));
    };
    const QPointF headSide = sideOf(at(shaft), at(length));
    QPolygonF outline{at(shaft) + headSide * width, at(length), at(shaft) - headSide * width};
    for (int i = pieces; i >= 0; --i) {
        const double share = static_cast<double>(i) / pieces;
        const double along = shaft * share;
        const QPointF side = i == pieces ? headSide : sideOf(at(along - width), at(along + width));
        const QPointF half = side * glm::mix(tailWidth, width, share) / 2;
        outline.prepend(at(along) + half);
        outline.append(at(along) - half);
    }
    return outline;
}

QRectF tagFor(const QString& words, double unit) {
    return {0, 0, widthOfLabel(words, 4.6 * unit, true) + 5 * unit, 7.5 * unit};
}

void paintTag(QPainter& painter, const QRectF& tag, const QString& words, double unit) {
    painter.setPen(QPen(arrowInk, 0.55 * unit));
    painter.setBrush(Qt::white);
    painter.drawRect(tag);
    paintLabel(painter, tag, Qt::AlignCenter, words, 4.6 * unit, arrowInk, true);
}

class CameraArrowPainter {
public:
    CameraArrowPainter(QPainter& painter, const QRectF& picture)
        : m_painter(painter), m_unit(arrowUnitOf(picture)),
          m_area(picture.adjusted(3 * m_unit, 3 * m_unit, -3 * m_unit, -3 * m_unit)) {}

    void paint(const ShotMove& move, bool isAlone) {
        using enum ShotMove::Kind;
        const QString label = QString::fromStdString(std::string(move.verb())).toUpper();
        if (move.kind == Push || move.kind == Zoom) {
            paintInOrOut(move, label, isAlone);
            return;
        }
        // Each lies along an edge, and points out of the picture the way that the camera goes.
        const bool isUpright = move.kind == Tilt || move.kind == Crane;
        const double length = 40 * m_unit;
        const double inset = (8 + 16 * (isUpright ? m_upright++ : m_level++)) * m_unit;
        const QPointF way = (isUpright ? QPointF(0, -1) : QPointF(1, 0)) * (move.isForward ? 1 : -1);
        QPointF middle(m_area.center().x() + way.x() * (m_area.width() / 2 - length / 2 - 18 * m_unit),
                       m_area.bottom() - inset);
        if (isUpright) {
            middle = {m_area.right() - inset, m_area.center().y()};
        }
        const bool isTurn = move.kind == Pan || move.kind == Tilt;
        QPainterPath path(middle - way * length / 2);
        path.lineTo(middle + way * length / 2);
        paintArrow(path, (isTurn ? 5.5 : 8) * m_unit, 8 * m_unit);
        m_painter.save();
        m_painter.translate(middle - way * 4 * m_unit);
        m_painter.rotate(isUpright ? -90 : 0);
        paintLabel(m_painter, {-length, -length, 2 * length, 2 * length}, Qt::AlignCenter, label, 4.6 * m_unit,
                   arrowInk, true);
        m_painter.restore();
    }

    const std::vector<QRectF>& covered() const { return m_covered; }

private:
    void paintArrow(const QPainterPath& path, double tailWidth, double width) {
        m_painter.setPen(QPen(arrowInk, 0.55 * m_unit, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        m_painter.setBrush(Qt::white);
        const QPolygonF arrow = arrowAlong(path, tailWidth, width);
        m_painter.drawPolygon(arrow);
        m_covered.push_back(arrow.boundingRect());
    }

    /// An arrow at each corner, and if there is room, a box for the tighter of the two framings.
    void paintInOrOut(const ShotMove& move, const QString& label, bool isAlone) {
        const bool isFirst = m_inOrOut++ == 0;
        const double share = isAlone ? std::clamp(std::exp(-move.amount), 0.6, 0.78) : 0.82;
        QRectF inner(QPointF(), m_area.size() * share);
        inner.moveCenter(m_area.center());
        for (const auto corner : {&QRectF::topLeft, &QRectF::topRight, &QRectF::bottomLeft, &QRectF::bottomRight}) {
            QPainterPath path(((move.isForward ? m_area : inner).*corner)());
            path.lineTo(((move.isForward ? inner : m_area).*corner)());
            if (isFirst) {
                paintArrow(path, (move.isForward ? 4.5 : 1.5) * m_unit, 3.5 * m_unit);
            }
        }
        if (isAlone) {
            m_painter.setBrush(Qt::NoBrush);
            m_painter.setPen(QPen(QColor(0, 0, 0, 110), 1.1 * m_unit));
            m_painter.drawRect(inner);
            m_painter.setPen(
                QPen(Qt::white, 0.5 * m_unit, move.kind == ShotMove::Kind::Zoom ? Qt::DashLine : Qt::SolidLine));
            m_painter.drawRect(inner);
        }
        const QString words = label + (move.isForward ? " IN" : " OUT");
        QRectF tag = tagFor(words, m_unit);
        tag.moveCenter({inner.center().x(), m_area.top() + (8.5 * m_inOrOut - 5) * m_unit});
        paintTag(m_painter, tag, words, m_unit);
        m_covered.push_back(tag);
    }

    QPainter& m_painter;
    double m_unit;
    QRectF m_area;
    std::vector<QRectF> m_covered;
    // How many of each there are already.
    int m_level = 0;
    int m_upright = 0;
    int m_inOrOut = 0;
};

} // namespace

std::vector<QRectF> paintCameraArrows(QPainter& painter, const QRectF& picture, std::span<const ShotMove> moves) {
    // The caption names them all.
    constexpr std::size_t most = 2;
    CameraArrowPainter arrows(painter, picture);
    for (const ShotMove& move : moves.first(std::min(moves.size(), most))) {
        arrows.paint(move, moves.size() == 1);
    }
    return arrows.covered();
}

QRectF paintTrackingTag(QPainter& painter, const QRectF& picture) {
    const QString words = "CAMERA FOLLOWS";
    const double unit = arrowUnitOf(picture);
    QRectF tag = tagFor(words, unit);
    tag.moveCenter({picture.center().x(), picture.bottom() - 7 * unit});
    paintTag(painter, tag, words, unit);
    return tag;
}

void paintTravelArrows(QPainter& painter, const QRectF& picture, const Stage& stage, double time, const Camera& camera,
                       std::span<const Travel> travels, std::span<const QRectF> covered) {
    if (travels.empty()) {
        return;
    }
    constexpr std::size_t most = 6;
    const double unit = arrowUnitOf(picture);
    const CastNames names(stage);
    const TravelProjector projector(picture, stage, time, camera, covered);
    for (const Travel& travel : travels.first(std::min(travels.size(), most))) {
        const QPolygonF stroke = projector.strokeOf(travel);
        if (stroke.isEmpty()) {
            continue;
        }
        QPainterPath path;
        path.addPolygon(stroke);
        const glm::vec3 rgb = stage.actors[travel.actor].color.value_or(Vec3(0.95, 0.6, 0.1));
        const QPolygonF arrow = arrowAlong(path, 1.2 * unit, std::min(3.8 * unit, 0.18 * path.length()));
        painter.setPen(QPen(Qt::white, 1.5 * unit, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.setBrush(Qt::NoBrush);
        painter.drawPolygon(arrow);
        painter.setPen(QPen(arrowInk, 0.3 * unit, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.setBrush(QColor::fromRgbF(rgb.r, rgb.g, rgb.b));
        painter.drawPolygon(arrow, Qt::WindingFill);
        // Nothing else would say whose an entrance is.
        if (!projector.shows(travel.actor)) {
            const QString name = QString::fromStdString(onOneLine(names.of(travel.actor))).toUpper();
            QRectF tag = tagFor(name, 0.85 * unit);
            tag.moveBottomLeft(stroke.front() - QPointF(2, 5) * unit);
            tag.moveLeft(std::max(std::min(tag.left(), picture.right() - tag.width() - unit), picture.left() + unit));
            tag.moveTop(std::max(tag.top(), picture.top() + unit));
            paintTag(painter, tag, name, 0.85 * unit);
        }
    }
}

} // namespace hitmark
