#include "ui/views/pointer_overlay.h"

#include "edit/mark_edits.h"
#include "stage/extent.h"
#include "stage/recording/agents.h"
#include "ui/theme.h"
#include "ui/views/label_layer.h"

namespace hitmark::ui {

namespace {

constexpr double promptHeight = 26;
constexpr double listButtonWidth = 92;
constexpr QColor candidateColor{0x7f, 0xd4, 0xff};

QFont pointerFont() {
    QFont font;
    font.setPixelSize(13);
    return font;
}

QString promptText(const TargetPick& pick, const ViewController& view) {
    const QString whole = pick.prompt + ": click the target  ·  Esc cancels";
    return QFontMetrics(pointerFont()).horizontalAdvance(whole) + listButtonWidth + 140 < view.size.x ? whole
                                                                                                      : pick.prompt;
}

/// Without its button.
QRectF promptArea(const TargetPick& pick, const ViewController& view) {
    const double width = QFontMetrics(pointerFont()).horizontalAdvance(promptText(pick, view)) + 24;
    return {std::round((view.size.x - width - listButtonWidth - 4) / 2), 34, width, promptHeight};
}

/// Below it and to the right, as a tooltip is, unless the view ends there.
QRectF areaBesidePointer(const ViewController& view, const QString& text) {
    const Vec2 size(QFontMetrics(pointerFont()).horizontalAdvance(text) + 16, 23);
    Vec2 corner = *view.pointerAt + Vec2(16, 18);
    if (corner.y + size.y > view.size.y) {
        corner.y -= 28 + size.y;
    }
    corner = glm::max(glm::min(corner, view.size - size - 2.0), Vec2(2));
    return {toPoint(corner), QSizeF(size.x, size.y)};
}

void paintBesidePointer(QPainter& painter, const ViewController& view, const QString& text, const LabelStyle& style) {
    paintPill(painter, areaBesidePointer(view, text), text, style);
}

void paintReadout(QPainter& painter, const Readout& readout, const ViewController& view) {
    const Camera camera = view.camera();
    const std::optional<Vec2> from = readout.way ? camera.project(readout.way->first) : std::nullopt;
    if (const std::optional<Vec2> to = from ? camera.project(readout.way->second) : std::nullopt) {
        painter.setBrush(Qt::NoBrush);
        // Dark under light, so that it shows on any floor.
        for (const QPen& pen : {QPen(faded(colors::rule, 0.6), 3), QPen(Qt::white, 1.2, Qt::DashLine)}) {
            painter.setPen(pen);
            painter.drawLine(toPoint(*from), toPoint(*to));
            painter.drawEllipse(toPoint(*from), 3, 3);
        }
    }
    paintBesidePointer(painter, view, readout.text, {faded(colors::rule, 0.9), Qt::white});
}

Bounds boundsOfTarget(const Editor& editor, Uid target) {
    const Stage& stage = editor.stage();
    if (const Crowd* crowd = stage.crowd(target)) {
        return Agents(stage, *crowd, editor.time()).extent();
    }
    if (const std::optional<std::size_t> actor = stage.indexOf(target)) {
        return extentOf(stage.actors[*actor], editor.frame().actors[*actor]);
    }
    const std::optional<PlacedMark> mark = placedMark(editor.snapshot(), target);
    return mark ? Bounds{mark->position, mark->position} : Bounds();
}

/// The corners of a frame round it, as in a viewfinder.
void paintCandidate(QPainter& painter, const Camera& camera, const Bounds& bounds) {
    if (bounds.empty()) {
        return;
    }
    Vec2 low(infinity);
    Vec2 high(-infinity);
    for (const Vec3& corner : bounds.corners()) {
        if (const std::optional<Vec2> pixel = camera.project(corner)) {
            low = glm::min(low, *pixel);
            high = glm::max(high, *pixel);
        }
    }
    const Vec2 room = glm::max(Vec2(3), (Vec2(24) - (high - low)) / 2.0);
    low = glm::max(low - room, Vec2(2));
    high = glm::min(high + room, camera.size - 2.0);
    if (!(low.x < high.x && low.y < high.y)) {
        return;
    }
    const Vec2 arm = glm::min((high - low) / 3.0, Vec2(14));
    for (const QPen& pen : {QPen(faded(colors::rule, 0.7), 4.5), QPen(candidateColor, 2.5)}) {
        painter.setPen(pen);
        for (const Vec2& side : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
            const Vec2 corner = glm::mix(low, high, side);
            const Vec2 inward = arm * (1.0 - 2.0 * side);
            painter.drawPolyline(
                QPolygonF({toPoint(corner + Vec2(inward.x, 0)), toPoint(corner), toPoint(corner + Vec2(0, inward.y))}));
        }
    }
}

void paintPick(QPainter& painter, const Editor& editor, const TargetPick& pick, const ViewController& view) {
    if (editor.pointedTarget() != 0) {
        paintCandidate(painter, view.camera(), boundsOfTarget(editor, editor.pointedTarget()));
    }
    const QRectF button = targetListButton(editor, view);
    const bool isOnButton = view.pointerAt && button.contains(toPoint(*view.pointerAt));
    if (view.showsPrompts) {
        paintPill(painter, promptArea(pick, view), promptText(pick, view), {colors::accent.darker(135), Qt::white});
        paintPill(painter, button, "List (Enter)", {colors::raised.lighter(isOnButton ? 170 : 115), Qt::white});
    }
    const auto isPointedAt = [&](const TargetPick::Choice& choice) { return choice.target == editor.pointedTarget(); };
    if (const auto choice = std::ranges::find_if(pick.choices, isPointedAt);
        choice != pick.choices.end() && view.pointerAt && !isOnButton) {
        const bool hasMore = std::ranges::count_if(pick.choices, isPointedAt) > 1;
        paintBesidePointer(painter, view, choice->label + (hasMore ? ", or…" : ""),
                           {faded(colors::rule, 0.9), candidateColor});
    }
}

} // namespace

void paintPointerOverlay(QPainter& painter, const Editor& editor, const ViewController& view) {
    const bool hasReadout = !readoutArea(editor, view).isEmpty();
    if (!hasReadout && !editor.targetPick()) {
        return;
    }
    painter.save();
    painter.setFont(pointerFont());
    painter.setRenderHint(QPainter::Antialiasing);
    if (hasReadout) {
        paintReadout(painter, editor.readout(), view);
    } else {
        paintPick(painter, editor, *editor.targetPick(), view);
    }
    painter.restore();
}

QRectF readoutArea(const Editor& editor, const ViewController& view) {
    return view.pointerAt && !editor.readout().text.isEmpty() ? areaBesidePointer(view, editor.readout().text)
                                                              : QRectF();
}

QRectF targetListButton(const Editor& editor, const ViewController& view) {
    if (!editor.targetPick() || !view.showsPrompts) {
        return {};
    }
    return {promptArea(*editor.targetPick(), view).topRight() + QPointF(4, 0), QSizeF(listButtonWidth, promptHeight)};
}

} // namespace hitmark::ui
