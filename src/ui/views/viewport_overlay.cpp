#include "ui/views/viewport_overlay.h"

#include "edit/set_edits.h"
#include "editor/kind_table.h"
#include "editor/qt_text.h"
#include "editor/timeline/rows.h"
#include "editor/timeline/time_axis.h"
#include "editor/viewport/stage_picture.h"
#include "stage/features/action/schema.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/camera/camera.h"
#include "stage/features/light/light.h"
#include "stage/features/projectile/flight.h"
#include "stage/features/set/set.h"
#include "ui/theme.h"

namespace hitmark::ui {

namespace {

QString hintFor(const Editor& editor) {
    const Element* primary = editor.scene().find(editor.selection().primary());
    if (editor.modes().tool == Tool::Path) {
        return editor.activeActor() ? "Click the floor to add marks  ·  1 2 3 4 stand, walk, jog, run  ·  Shift-drag "
                                      "lifts  ·  Space plays  ·  Esc ends"
                                    : "Click the floor to place a character, or click an actor to give it marks";
    }
    if (editor.modes().tool == Tool::Wall || editor.modes().tool == Tool::Floor) {
        if (editor.sketch().corners.empty() || editor.sketch().isRectangle) {
            return QString("Drag out a %1, or click corner by corner  ·  Ctrl turns snapping off  ·  Esc ends")
                .arg(editor.modes().tool == Tool::Wall ? "room" : "floor");
        }
        return "Click the next corner, or type a length and press Enter  ·  The first corner closes it  ·  Enter ends";
    }
    if (editor.modes().tool == Tool::Place) {
        return "Click to put the " + toQt(editor.modes().item) + " down  ·  Shift-click puts down several  ·  Esc ends";
    }
    if (editor.stage().actors.empty()) {
        return "Press C to add a character, D to draw a room, or drop a model file here";
    }
    if (editor.modes().tool == Tool::Push) {
        return "Drag from a bone to push it at the playhead  ·  Space plays the flinch";
    }
    if (editor.modes().posing) {
        return "Drag a diamond to move a hand, a foot or the hips  ·  Click a bone and drag a ring to turn it  ·  "
               "B ends posing";
    }
    const KindStyle& style = styleOf(primary ? primary->kind : kinds::scene);
    if (*style.hint != '\0' && (!style.hintNeedsSelectTool || editor.modes().tool == Tool::Select)) {
        return style.hint;
    }
    if (const StageActor* actor = primary ? editor.stage().actor(primary->uid) : nullptr;
        actor && actor->skeleton().isHumanoid) {
        return "Right-click a chair, a door, a prop or a person to act on it  ·  P draws a path  ·  F frames";
    }
    return "Middle-drag orbits  ·  Shift + middle-drag pans  ·  Wheel zooms  ·  F frames  ·  P draws a path";
}

QColor handleColor(const Handle& handle) {
    using Type = Handle::Type;
    if (handle.type == Type::MoveAxis || handle.type == Type::Turn || handle.type == Type::ScaleAxis) {
        return colors::axes[static_cast<std::size_t>(handle.axis)];
    }
    return handle.type == Type::Speed || handle.type == Type::Force || handle.type == Type::Posing || handle.moved
               ? colors::selected
               : colors::text;
}

QString paceAt(const MarkRef& mark) {
    if (const double speed = glm::length(mark.velocity()); speed > 0) {
        return QString::number(speed, 'f', 1) + " m/s";
    }
    const double wait = mark.timing().leave - mark.timing().arrive;
    return wait > 0.05 ? QString("waits %1 s").arg(wait, 0, 'f', 1) : "stands";
}

class OverlayPainter {
public:
    OverlayPainter(QPainter& painter, const Editor& editor, const Camera& camera)
        : m_painter(painter), m_editor(editor), m_camera(camera) {}

    void paintActors() {
        for (std::size_t i = 0; i < m_editor.stage().actors.size(); ++i) {
            const StageActor& actor = m_editor.stage().actors[i];
            const ActorFrame& frame = m_editor.frame().actors[i];
            if (!m_editor.isVisible(actor.element)) {
                continue;
            }
            if (!lensOf(actor) && !lightOf(actor) && (!actor.model || actor.model->meshes.empty())) {
                const double arm = 11 * m_camera.metresPerPixelAt(frame.world.position);
                m_painter.setPen(
                    QPen(m_editor.selection().contains(actor.element) ? colors::selected : colors::text, 1.5));
                for (const Vec3& axis : {unitX, unitY, unitZ}) {
                    line(frame.world.position - frame.world.rotation * axis * arm,
                         frame.world.position + frame.world.rotation * axis * arm);
                }
            }
            if (showsBones() || m_editor.modes().shading == Shading::Skeleton) {
                paintBones(actor, frame);
            }
            // From above, a character is little more than a pair of shoulders.
            if (const std::optional<Vec2> pixel = m_camera.project(frame.world.position);
                pixel && (lensOf(actor) ||
                          (m_camera.forward().y < -0.99 && !flightOf(actor) && !isOfSet(actor) &&
                           !furnishingOf(actor.asset.get()) &&
                           (actor.path || actor.skeleton().size() > 0 || m_editor.stage().actors.size() < 30)))) {
                const QString name = toQt(actor.id);
                const double width = m_painter.fontMetrics().horizontalAdvance(name) + 10;
                m_taken.emplace_back(pixel->x - width / 2, pixel->y - 29, width, 16);
                pill(m_taken.back(), name, toColor(actor.color.value_or(Vec3(0.5))).darker(140), Qt::white);
            }
        }
    }

    /// The share of each push that reaches each parent.
    void paintShares() {
        for (const ShownPush& push : shownPushes(m_editor)) {
            for (std::size_t i = 1; i < push.tips.size() && push.tips[i].second >= 0.01; ++i) {
                const auto& [tip, share] = push.tips[i];
                m_painter.setPen(QPen(colors::danger.lighter(120), 2.4));
                line(tip, tip + push.force * (share * forceArrowScale));
                if (const std::optional<Vec2> pixel = m_camera.project(tip)) {
                    const QRectF area(pixel->x - 46, pixel->y - 8, 34, 15);
                    if (isFree(area)) {
                        m_taken.push_back(area);
                        pill(area, QString::number(std::lround(100 * share)) + "%", faded(colors::well, 0.85),
                             colors::danger.lighter(130));
                    }
                }
            }
        }
    }

    void keepClear(const Vec2& pixel) { m_taken.emplace_back(pixel.x - 8, pixel.y - 8, 16, 16); }

    void paintMarks() {
        std::vector<MarkRef> marks = visibleMarks(m_editor);
        const Element* active = m_editor.activeActor();
        const auto importance = [&](const MarkRef& mark) {
            return m_editor.selection().contains(mark.element())
                       ? 2
                       : static_cast<int>(active && active->uid == mark.actor->element);
        };
        std::ranges::stable_sort(marks, std::greater(), importance);
        for (const MarkRef& mark : marks) {
            if (const std::optional<Vec2> pixel = m_camera.project(mark.position())) {
                keepClear(*pixel);
            }
            paintTie(mark, importance(mark) > 0);
        }
        for (const MarkRef& mark : marks) {
            if (const std::optional<Vec2> pixel = m_camera.project(mark.position());
                pixel && !showsBones() && (importance(mark) > 0 || !active)) {
                paintLabel(mark, toPoint(*pixel));
            }
        }
        for (auto mark = marks.rbegin(); mark != marks.rend(); ++mark) {
            if (const std::optional<Vec2> pixel = m_camera.project(mark->position())) {
                const double speed = glm::length(mark->velocity());
                const double radius = importance(*mark) > 0 || !active ? 5.5 : 4;
                m_painter.setPen(importance(*mark) == 2 ? QPen(colors::selected, 2.5) : QPen(colors::rule, 1.5));
                m_painter.setBrush(mark->timing().solved ? toColor(speedColor(speed)) : colors::danger);
                const QRectF shape(toPoint(*pixel - radius), toPoint(*pixel + radius));
                if (mark->isAction()) {
                    m_painter.setBrush(styleOf(kinds::sit).color.lighter(135));
                    paintDiamond(m_painter, toPoint(*pixel), radius + 2.5);
                } else if (speed == 0) {
                    m_painter.drawRoundedRect(shape, 2, 2);
                } else {
                    m_painter.drawEllipse(shape);
                }
            }
        }
    }

    /// The outline that is being drawn, or else the measures of the selected piece of the set.
    void paintMeasures() {
        const Sketch& sketch = m_editor.sketch();
        const StageActor* selected = m_editor.stage().actor(m_editor.selection().primary());
        if (m_editor.modes().tool == Tool::Wall || m_editor.modes().tool == Tool::Floor) {
            std::vector<Vec3> points = sketch.corners;
            if (sketch.isRectangle || sketch.next) {
                points.push_back(sketch.isRectangle ? points.front() : *sketch.next);
            }
            m_painter.setPen(QPen(colors::selected, 2));
            m_painter.setBrush(colors::selected);
            for (std::size_t i = 0; i < points.size(); ++i) {
                line(points[i], points[std::max<std::size_t>(i, 1) - 1]);
                if (const std::optional<Vec2> pixel = m_camera.project(points[i])) {
                    m_painter.drawEllipse(toPoint(*pixel), 2.5, 2.5);
                }
            }
            paintLengths(points, sketch.typed);
        } else if (selected && selected->model && (selected->kind == kinds::wall || selected->kind == kinds::floor) &&
                   m_editor.modes().tool == Tool::Select) {
            std::vector<Vec3> points = worldCornersOf(m_editor.snapshot(), selected->element);
            if (const Wall* wall = wallOf(*selected); !wall || wall->shape.isClosed) {
                points.push_back(points.front());
            }
            paintLengths(points, "");
        }
    }

    void paintHandle(const Handle& handle, bool hovered) {
        using Type = Handle::Type;
        const QColor color = hovered ? QColor(255, 244, 170) : handleColor(handle);
        const QPointF knob = toPoint(handle.knob());
        QPolygonF outline;
        for (const Vec2& point : handle.outline) {
            outline << toPoint(point);
        }
        m_painter.setPen(handle.type == Type::Direction ? QPen(faded(color, 0.6), 1, Qt::DotLine) : QPen(color, 2.4));
        m_painter.drawPolyline(outline);
        m_painter.setPen(QPen(color, 2));
        m_painter.setBrush(color);
        switch (handle.type) {
        case Type::MoveAxis:
        case Type::Force:
        case Type::Speed: paintArrowHead(handle.outline.front(), handle.knob()); break;
        case Type::Slide:
        case Type::ScaleAxis:
        case Type::ScaleAll: m_painter.drawRect(QRectF(knob - QPointF(4, 4), QSizeF(8, 8))); break;
        case Type::Place:
        case Type::MoveLevel:
        case Type::Direction:
            m_painter.setBrush(faded(color, 0.2));
            m_painter.drawEllipse(knob, 6, 6);
            break;
        case Type::Posing:
            m_painter.setBrush(faded(color, 0.35));
            m_painter.drawPolygon(
                QPolygonF({knob - QPointF(9, 0), knob - QPointF(0, 9), knob + QPointF(9, 0), knob + QPointF(0, 9)}));
            break;
        case Type::FixLeg:
            pill(QRectF(toPoint(handle.knob() - fixButtonSize / 2.0), toPoint(handle.knob() + fixButtonSize / 2.0)),
                 "Switch to natural", colors::danger.darker(hovered ? 110 : 150), Qt::white);
            break;
        case Type::Turn: break;
        }
    }

    void paintCorners(const ViewController& view) {
        const QRectF area(0, 0, view.size.x, view.size.y);
        m_painter.setPen(colors::quiet);
        m_painter.drawText(area.adjusted(10, 8, 0, 0), Qt::AlignLeft | Qt::AlignTop, view.name());
        if (m_editor.modes().autoKey) {
            m_painter.setPen(QPen(colors::danger, 4));
            m_painter.setBrush(Qt::NoBrush);
            m_painter.drawRect(area);
            pill(QRectF(area.center().x() - 46, 8, 92, 20), "AUTO-KEY", colors::danger.darker(130), Qt::white);
        }
        if (QString fitted = hintFor(m_editor); !view.staysOverhead) {
            while (fitted.contains("·") && m_painter.fontMetrics().horizontalAdvance(fitted) > area.width() - 40) {
                fitted = fitted.section("  ·  ", 0, -2);
            }
            const double width = m_painter.fontMetrics().horizontalAdvance(fitted) + 20;
            pill(QRectF(area.center().x() - width / 2, area.bottom() - 30, width, 22), fitted,
                 faded(colors::rule, 0.72), colors::text.darker(115));
        }
        const QPointF center = area.topRight() + QPointF(-38, 38);
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 seen = glm::conjugate(m_camera.pose.rotation) * Mat3(1)[axis];
            const QPointF direction(seen.x, -seen.y);
            m_painter.setPen(QPen(colors::axes[static_cast<std::size_t>(axis)], 1.6));
            m_painter.drawLine(center, center + direction * 18);
            m_painter.drawText(QRectF(center + direction * 26 - QPointF(8, 8), QSizeF(16, 16)), Qt::AlignCenter,
                               QChar('X' + axis));
        }
    }

private:
    bool showsBones() const { return m_editor.modes().posing || m_editor.modes().tool == Tool::Push; }
    bool isFree(const QRectF& area) const {
        return std::ranges::none_of(m_taken, [&](const QRectF& other) { return other.intersects(area); });
    }

    void line(const Vec3& from, const Vec3& to) {
        const std::optional<Vec2> a = m_camera.project(from);
        const std::optional<Vec2> b = m_camera.project(to);
        if (a && b) {
            m_painter.drawLine(toPoint(*a), toPoint(*b));
        }
    }

    void pill(const QRectF& area, const QString& text, const QColor& fill, const QColor& ink) {
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(fill);
        m_painter.drawRoundedRect(area, 4, 4);
        m_painter.setPen(ink);
        m_painter.drawText(area, Qt::AlignCenter, text);
    }

    /// `typed` stands for the last of them.
    void paintLengths(const std::vector<Vec3>& points, const QString& typed) {
        for (std::size_t i = points.size(); i-- > 1;) {
            const bool isTyped = i + 1 == points.size() && !typed.isEmpty();
            const double length = glm::distance(points[i], points[i - 1]);
            const std::optional<Vec2> pixel = m_camera.project((points[i] + points[i - 1]) / 2.0);
            const QString text = isTyped ? typed + "▏m" : QString("%1 m").arg(length, 0, 'f', 2);
            const double width = m_painter.fontMetrics().horizontalAdvance(text) + 10;
            if (const QRectF area = pixel ? QRectF(pixel->x - width / 2, pixel->y + 9, width, 17) : QRectF();
                pixel && (isTyped || (length > 0 && isFree(area)))) {
                m_taken.push_back(area);
                pill(area, text, faded(colors::well, 0.85), isTyped ? colors::selected : colors::text);
            }
        }
    }

    /// A dotted line to what the mark rides on.
    void paintTie(const MarkRef& mark, bool isActive) {
        const auto tie = mark.path->ties.find(mark.index);
        if (tie == mark.path->ties.end()) {
            return;
        }
        const std::size_t thing = required(m_editor.stage().indexOf(tie->second.thing));
        Vec3 anchor = mark.frame.apply(tie->second.frame.position);
        if (const StageActor& actor = m_editor.stage().actors[thing]; actor.kind == kinds::floor) {
            anchor = horizontal(m_editor.frame().actors[thing].world.apply(actor.middle)) + unitY * mark.position().y;
        }
        m_painter.setPen(QPen(faded(colors::tie, isActive ? 1 : 0.6), 1.5, Qt::DotLine));
        line(mark.position(), anchor);
        if (const std::optional<Vec2> pixel = m_camera.project(anchor)) {
            m_painter.setPen(Qt::NoPen);
            m_painter.setBrush(faded(colors::tie, isActive ? 1 : 0.6));
            paintDiamond(m_painter, toPoint(*pixel), 4);
        }
    }

    void paintArrowHead(const Vec2& from, const Vec2& tip) {
        const Vec2 along = tip == from ? Vec2(1, 0) : glm::normalize(tip - from);
        const Vec2 side(-along.y, along.x);
        m_painter.setPen(Qt::NoPen);
        m_painter.drawPolygon(QPolygonF({toPoint(tip + along * 8.0), toPoint(tip - along * 6.0 + side * 6.0),
                                         toPoint(tip - along * 6.0 - side * 6.0)}));
    }

    void paintBones(const StageActor& actor, const ActorFrame& frame) {
        const Skeleton& skeleton = actor.skeleton();
        const BoneIndex chosen =
            m_editor.selection().contains(actor.element) ? skeleton.find(m_editor.selection().bone()) : noBone;
        for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
            if (const BoneIndex parent = skeleton[bone].parent; parent != noBone) {
                m_painter.setPen(parent == chosen ? QPen(colors::selected, 3) : QPen(faded(colors::text, 0.8), 1.8));
                line(frame.bonePosition(parent), frame.bonePosition(bone));
            }
        }
        m_painter.setPen(QPen(colors::rule, 1));
        for (BoneIndex bone = 0; bone < skeleton.size(); ++bone) {
            if (const std::optional<Vec2> pixel = m_camera.project(frame.bonePosition(bone))) {
                m_painter.setBrush(bone == chosen ? colors::selected : colors::text);
                m_painter.drawEllipse(toPoint(*pixel), 3.2, 3.2);
            }
        }
    }

    /// Below its mark, or above; left out if both would cover a more important label.
    void paintLabel(const MarkRef& mark, const QPointF& at) {
        const double time = mark.path->timeAt(mark.index, MarkMoment::Beat).value_or(mark.timing().arrive);
        const QString text =
            formatTime(time, m_editor.modes().units, m_editor.stage().fps) + " · " +
            (mark.isAction() ? labelOf(required(m_editor.scene().find(mark.element()))) : paceAt(mark));
        const double width = m_painter.fontMetrics().horizontalAdvance(text) + 10;
        for (const double below : {11.0, -28.0}) {
            const QRectF area(std::max(2.0, std::min(at.x() - width / 2, m_camera.size.x - width - 2)), at.y() + below,
                              width, 17);
            if (QRectF(0, 0, m_camera.size.x, m_camera.size.y - 32).contains(at) && isFree(area)) {
                m_taken.push_back(area);
                const QColor ink = mark.mark().time ? colors::tie : colors::text;
                pill(area, text, faded(mark.isAction() ? styleOf(kinds::sit).color.darker(150) : colors::well, 0.85),
                     m_editor.selection().contains(mark.element()) ? colors::selected : ink);
                return;
            }
        }
    }

    QPainter& m_painter;
    const Editor& m_editor;
    const Camera& m_camera;
    std::vector<QRectF> m_taken; ///< By labels and handles.
};

} // namespace

void paintOverlay(QPainter& painter, const Editor& editor, const ViewController& view,
                  const std::optional<Handle>& hovered) {
    QFont font = painter.font();
    font.setPixelSize(11);
    painter.setFont(font);
    painter.setRenderHint(QPainter::Antialiasing);
    const Camera camera = view.camera();
    OverlayPainter overlay(painter, editor, camera);
    overlay.paintActors();
    overlay.paintShares();
    const std::vector<Handle> handles = handlesOf(editor, camera);
    for (const Handle& handle : handles) {
        overlay.keepClear(handle.knob());
    }
    overlay.paintMeasures();
    overlay.paintMarks();
    for (const Handle& handle : handles) {
        overlay.paintHandle(handle, hovered && handle.isSameAs(*hovered));
    }
    paintMarquee(painter, view.marquee());
    overlay.paintCorners(view);
}

} // namespace hitmark::ui
