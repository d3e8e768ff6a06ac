#include "ui/views/viewport_overlay.h"

#include "editor/kind_table.h"
#include "editor/pace_keys.h"
#include "editor/qt_text.h"
#include "editor/shown_moment.h"
#include "editor/viewport/stage_picture.h"
#include "stage/features/action/schema.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/camera/camera.h"
#include "stage/features/environment/schema.h"
#include "stage/features/light/light.h"

#include "edit/mark_edits.h"
#include "editor/viewport/sketch.h"
#include "ui/theme.h"
#include "ui/views/pointer_overlay.h"
#include "ui/views/stage_labels.h"

#include <QPixmapCache>

namespace hitmark::ui {

namespace {

QString hintFor(const Editor& editor, const ViewController& view) {
    if (!editor.readout().text.isEmpty() && !view.marquee()) {
        return QString(editor.modes().snapInSpace ? "Ctrl lets go of the steps" : "Ctrl goes by steps") +
               "  ·  Esc cancels";
    }
    const Element* primary = editor.scene().find(editor.selection().primary());
    if (editor.modes().tool == Tool::Path && !(primary && primary->kind == kinds::environment)) {
        const Element* active = editor.activeActor();
        const StageActor* actor = active ? editor.stage().actor(active->uid) : nullptr;
        if (!actor) {
            return "Click the floor to place a character, or click an actor to give it marks";
        }
        if (const std::vector<Uid> steps = actor->path ? actor->path->markElements : std::vector<Uid>();
            primary && std::ranges::count(steps, primary->uid) > 0 && primary->uid != steps.back()) {
            return "Click the floor to add a mark after the selected one  ·  " + paceKeysHint(editor) + "  ·  Esc ends";
        }
        return QString(!isOnShownMoment(editor) && setsOffAtPlayhead(editor.snapshot(), actor->element)
                           ? "Click where to go, setting off at the playhead"
                           : "Click the floor to add marks") +
               "  ·  " + paceKeysHint(editor) + "  ·  Shift-drag lifts  ·  Space plays  ·  Esc ends";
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
    if (editor.selection().elements().size() > 1) {
        return "Drag one to move them all  ·  W, E and R move, turn and scale  ·  Shift-click adds or drops one";
    }
    const KindStyle& style = styleOf(primary ? primary->kind : kinds::scene);
    if (*style.hint != '\0' && (!style.hintNeedsSelectTool || editor.modes().tool == Tool::Select)) {
        return QString(style.hint).replace("{paces}", paceKeysHint(editor));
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

/// How a mark is drawn.
struct MarkLook {
    enum class Shape { Passing, Stop, Action };
    Shape shape = Shape::Passing;
    QColor fill;
    bool isSelected = false;
    bool isSmall = false;
};

/// A scene may have thousands of marks but has few looks, and a kept picture is far quicker than a smooth outline.
QPixmap pictureOfMark(const MarkLook& look, qreal density) {
    constexpr int side = 22;
    const QString key = QString::asprintf("mark %d %x %d %d %g", static_cast<int>(look.shape), look.fill.rgb(),
                                          static_cast<int>(look.isSelected), static_cast<int>(look.isSmall), density);
    QPixmap picture;
    if (QPixmapCache::find(key, &picture)) {
        return picture;
    }
    picture = QPixmap(QSize(side, side) * density);
    picture.setDevicePixelRatio(density);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(side / 2.0, side / 2.0);
    painter.setPen(look.isSelected ? QPen(colors::selected, 2.5) : QPen(colors::rule, 1.5));
    painter.setBrush(look.fill);
    const double radius = look.isSmall ? 4 : 5.5;
    const QRectF area(-radius, -radius, 2 * radius, 2 * radius);
    switch (look.shape) {
    case MarkLook::Shape::Action: paintDiamond(painter, {}, radius + 2.5); break;
    case MarkLook::Shape::Stop: painter.drawRoundedRect(area, 2, 2); break;
    case MarkLook::Shape::Passing: painter.drawEllipse(area); break;
    }
    painter.end();
    QPixmapCache::insert(key, picture);
    return picture;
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
        }
    }

    /// The share of each push that reaches each parent.
    void paintShares() {
        for (const ShownPush& push : shownPushes(m_editor)) {
            for (std::size_t i = 1; i < push.tips.size() && push.tips[i].second >= 0.01; ++i) {
                const auto& [tip, share] = push.tips[i];
                m_painter.setPen(QPen(colors::danger.lighter(120), 2.4));
                line(tip, tip + push.force * (share * forceArrowScale));
            }
        }
    }

    void paintMarks(const std::vector<MarkRef>& marks) {
        const Element* active = m_editor.activeActor();
        const auto isActive = [&](const MarkRef& mark) { return active && active->uid == mark.actor->element; };
        for (const MarkRef& mark : marks) {
            paintTie(mark, isActive(mark) || m_editor.selection().contains(mark.element()));
        }
        // The selected ones on top.
        for (const int layer : {0, 1, 2}) {
            for (const MarkRef& mark : marks) {
                if ((m_editor.selection().contains(mark.element()) ? 2 : static_cast<int>(isActive(mark))) == layer) {
                    paintMark(mark, layer == 2, layer == 0 && active);
                }
            }
        }
    }

    /// The outline that is being drawn.
    void paintSketch() {
        const std::vector<Vec3> points = sketchedOutline(m_editor);
        m_painter.setPen(QPen(colors::selected, 2));
        m_painter.setBrush(colors::selected);
        for (std::size_t i = 0; i < points.size(); ++i) {
            line(points[i], points[std::max<std::size_t>(i, 1) - 1]);
            if (const std::optional<Vec2> pixel = m_camera.project(points[i])) {
                m_painter.drawEllipse(toPoint(*pixel), 2.5, 2.5);
            }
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
        constexpr std::array limits{"", "  ·  Box selects things", "  ·  Box selects marks"};
        m_painter.drawText(area.adjusted(10, 8, 0, 0), Qt::AlignLeft | Qt::AlignTop,
                           view.name() + limits[static_cast<std::size_t>(m_editor.modes().boxPicks)]);
        if (m_editor.modes().autoKey) {
            m_painter.setPen(QPen(colors::danger, 4));
            m_painter.setBrush(Qt::NoBrush);
            m_painter.drawRect(area);
            pill(QRectF(area.center().x() - 46, 8, 92, 20), "AUTO-KEY", colors::danger.darker(130), Qt::white);
        }
        if (QString fitted = hintFor(m_editor, view); !view.staysOverhead && !m_editor.targetPick()) {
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

    void line(const Vec3& from, const Vec3& to) {
        const std::optional<Vec2> a = m_camera.project(from);
        const std::optional<Vec2> b = m_camera.project(to);
        if (a && b) {
            m_painter.drawLine(toPoint(*a), toPoint(*b));
        }
    }

    void pill(const QRectF& area, const QString& text, const QColor& fill, const QColor& ink) {
        paintPill(m_painter, area, text, {fill, ink});
    }

    void paintMark(const MarkRef& mark, bool isSelected, bool isSmall) {
        const std::optional<Vec2> pixel = mark.pixelIn(m_camera);
        if (!pixel || *pixel != glm::clamp(*pixel, Vec2(-10), m_camera.size + 10.0)) {
            return;
        }
        const double speed = glm::length(mark.velocity());
        MarkLook look{speed == 0 ? MarkLook::Shape::Stop : MarkLook::Shape::Passing,
                      mark.timing().solved ? toColor(speedColor(std::round(speed * 10) / 10)) : colors::danger,
                      isSelected, isSmall};
        if (mark.isAction()) {
            look.shape = MarkLook::Shape::Action;
            look.fill = styleOf(kinds::sit).color.lighter(135);
        }
        const QPixmap picture = pictureOfMark(look, m_painter.device()->devicePixelRatio());
        m_painter.drawPixmap(toPoint(*pixel - picture.deviceIndependentSize().width() / 2).toPoint(), picture);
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

    QPainter& m_painter;
    const Editor& m_editor;
    const Camera& m_camera;
};

} // namespace

std::vector<Label> paintOverlay(QPainter& painter, const Editor& editor, const ViewController& view,
                                const std::optional<Handle>& hovered) {
    QFont font = painter.font();
    font.setPixelSize(11);
    painter.setFont(font);
    painter.setRenderHint(QPainter::Antialiasing);
    const Camera camera = view.camera();
    OverlayPainter overlay(painter, editor, camera);
    overlay.paintActors();
    overlay.paintShares();
    // A click is for the target while one is being picked.
    const std::vector<Handle> handles = editor.targetPick() ? std::vector<Handle>() : handlesOf(editor, camera);
    const std::vector<MarkRef> marks = visibleMarks(editor);
    overlay.paintSketch();
    std::vector<Label> labels = labelsOf(painter, editor, camera, marks, handles, readoutArea(editor, view));
    for (const Label& label : labels) {
        paintPill(painter, label.area, label.text, label.style);
    }
    overlay.paintMarks(marks);
    for (const Handle& handle : handles) {
        overlay.paintHandle(handle, hovered && handle.isSameAs(*hovered));
    }
    paintMarquee(painter, view.marquee());
    overlay.paintCorners(view);
    paintPointerOverlay(painter, editor, view);
    return labels;
}

} // namespace hitmark::ui
