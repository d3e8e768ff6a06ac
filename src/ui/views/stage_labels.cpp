#include "ui/views/stage_labels.h"

#include "edit/set_edits.h"
#include "editor/kind_table.h"
#include "editor/qt_text.h"
#include "editor/timeline/rows.h"
#include "editor/timeline/time_axis.h"
#include "editor/viewport/sketch.h"
#include "stage/features/action/schema.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/camera/camera.h"
#include "stage/features/projectile/flight.h"
#include "stage/features/set/set.h"
#include "ui/theme.h"

namespace hitmark::ui {

namespace {

/// More labels than this for marks that are not selected would hide the stage, even where they fit.
constexpr double pixelsForEachMarkLabel = 30'000;

QString paceAt(const MarkRef& mark) {
    if (const double speed = glm::length(mark.velocity()); speed > 0) {
        return QString::number(speed, 'f', 1) + " m/s";
    }
    const double wait = mark.timing().leave - mark.timing().arrive;
    return wait > 0.05 ? QString("waits %1 s").arg(wait, 0, 'f', 1) : "stands";
}

class StageLabeller {
public:
    StageLabeller(const QPainter& painter, const Editor& editor, const Camera& camera,
                  const std::vector<MarkRef>& marks)
        : m_editor(editor), m_camera(camera), m_marks(marks), m_layer(painter, {camera.size.x, camera.size.y}),
          m_marksLeft(static_cast<int>(camera.size.x * camera.size.y / pixelsForEachMarkLabel) + 4) {}

    std::vector<Label> placeAll(const std::vector<Handle>& handles, const QRectF& keptClear) {
        m_layer.keepClear(keptClear);
        // The view's name, its axes and its hint.
        m_layer.keepClear({0, 0, 110, 26});
        m_layer.keepClear({m_camera.size.x - 72, 0, 72, 72});
        m_layer.keepClear({0, m_camera.size.y - 32, m_camera.size.x, 32});
        for (const Handle& handle : handles) {
            keepClear(handle.knob(), handle.type == Handle::Type::FixLeg ? fixButtonSize / 2.0 : Vec2(8));
        }
        const Selection& selection = m_editor.selection();
        const Element* active = m_editor.activeActor();
        addLengths();
        addShares();
        addMarks([&](const MarkRef& mark) { return mark.element() == selection.primary(); });
        addNames([&](const StageActor& actor) { return selection.contains(actor.element); });
        for (const MarkRef& mark : m_marks) {
            if (const std::optional<Vec2> pixel = mark.pixelIn(m_camera)) {
                keepClear(*pixel, Vec2(6));
            }
        }
        addMarks([&](const MarkRef& mark) {
            return mark.element() != selection.primary() && selection.contains(mark.element());
        });
        const auto isOfInterest = [&](const MarkRef& mark) {
            const Uid actor = mark.actor->element;
            return !selection.contains(mark.element()) &&
                   (!active || active->uid == actor || selection.contains(actor));
        };
        // What is done at a mark says more than how fast it is passed.
        const auto addOtherMarks = [&] {
            addMarks([&](const MarkRef& mark) { return mark.isAction() && isOfInterest(mark); });
            addMarks([&](const MarkRef& mark) { return !mark.isAction() && isOfInterest(mark); });
        };
        m_layer.setSpacing(6);
        if (active) {
            addOtherMarks();
        }
        addNames([&](const StageActor& actor) { return !selection.contains(actor.element) && !lensOf(actor); });
        // What nobody has asked about is shown only where the stage still shows between.
        m_layer.setSpacing(30);
        if (!active) {
            addOtherMarks();
        }
        addNames([&](const StageActor& actor) { return !selection.contains(actor.element) && lensOf(actor); });
        return m_layer.labels();
    }

private:
    void keepClear(const Vec2& pixel, const Vec2& reach) {
        m_layer.keepClear({toPoint(pixel - reach), toPoint(pixel + reach)});
    }

    /// Nothing if no label could go there.
    std::optional<QPointF> roomAt(const Vec3& point) const {
        const std::optional<Vec2> pixel = m_camera.project(point);
        return pixel && m_layer.hasRoomBy(toPoint(*pixel)) ? std::optional(toPoint(*pixel)) : std::nullopt;
    }

    /// Of the outline that is being drawn, or else of the selected wall or floor.
    void addLengths() {
        std::vector<Vec3> points = sketchedOutline(m_editor);
        if (const StageActor* selected = m_editor.stage().actor(m_editor.selection().primary());
            selected && selected->model && (selected->kind == kinds::wall || selected->kind == kinds::floor) &&
            m_editor.modes().tool == Tool::Select && m_editor.selection().elements().size() == 1) {
            points = worldCornersOf(m_editor.snapshot(), selected->element);
            if (const Wall* wall = wallOf(*selected); !wall || wall->shape.isClosed) {
                points.push_back(points.front());
            }
        }
        const QString& typed = m_editor.sketch().typed;
        for (std::size_t i = points.size(); i-- > 1;) {
            const bool isTyped = i + 1 == points.size() && !typed.isEmpty();
            const double length = glm::distance(points[i], points[i - 1]);
            if (const std::optional<QPointF> at = roomAt((points[i] + points[i - 1]) / 2.0);
                at && (isTyped || length > 0)) {
                m_layer.place(*at, isTyped ? typed + "▏m" : QString("%1 m").arg(length, 0, 'f', 2),
                              {faded(colors::well, 0.85), isTyped ? colors::selected : colors::text});
            }
        }
    }

    /// The share of each push that reaches each parent.
    void addShares() {
        for (const ShownPush& push : shownPushes(m_editor)) {
            for (std::size_t i = 1; i < push.tips.size() && push.tips[i].second >= 0.01; ++i) {
                if (const std::optional<QPointF> at = roomAt(push.tips[i].first)) {
                    m_layer.place(*at, QString::number(std::lround(100 * push.tips[i].second)) + "%",
                                  {faded(colors::well, 0.85), colors::danger.lighter(130)});
                }
            }
        }
    }

    /// A camera always has one. From above, so has a character, who is then little more than a pair of shoulders.
    bool showsNameOf(const StageActor& actor) const {
        return lensOf(actor) || (m_camera.forward().y < -0.99 && !flightOf(actor) && !isOfSet(actor) &&
                                 !furnishingOf(actor.asset.get()) &&
                                 (actor.path || actor.skeleton().size() > 0 || m_editor.stage().actors.size() < 30));
    }

    void addNames(const std::function<bool(const StageActor&)>& wanted) {
        for (std::size_t i = 0; i < m_editor.stage().actors.size(); ++i) {
            const StageActor& actor = m_editor.stage().actors[i];
            if (!wanted(actor) || !m_editor.isVisible(actor.element) || !showsNameOf(actor)) {
                continue;
            }
            if (const std::optional<QPointF> at = roomAt(m_editor.frame().actors[i].world.position)) {
                const QColor ink =
                    m_editor.selection().contains(actor.element) ? colors::selected.lighter(130) : Qt::white;
                m_layer.place(*at, labelOf(required(m_editor.scene().find(actor.element))),
                              {toColor(actor.color.value_or(Vec3(0.5))).darker(140), ink}, true, actor.element);
            }
        }
    }

    void addMarks(const std::function<bool(const MarkRef&)>& wanted) {
        if (m_editor.modes().posing || m_editor.modes().tool == Tool::Push) {
            return;
        }
        for (auto mark = m_marks.begin(); mark != m_marks.end() && m_marksLeft > 0; ++mark) {
            const std::optional<QPointF> at = wanted(*mark) ? roomAt(mark->position()) : std::nullopt;
            if (!at) {
                continue;
            }
            const double time = mark->path->timeAt(mark->index, MarkMoment::Beat).value_or(mark->timing().arrive);
            const Scene& scene = m_editor.scene();
            const QString text =
                formatTime(time, m_editor.modes().units, m_editor.stage().fps) + " · " +
                (mark->isAction() ? labelOf(required(scene.find(mark->element())), names()) : paceAt(*mark));
            const QColor ink = mark->mark().time ? colors::tie : colors::text;
            const LabelStyle style{faded(mark->isAction() ? styleOf(kinds::sit).color.darker(150) : colors::well, 0.85),
                                   m_editor.selection().contains(mark->element()) ? colors::selected : ink};
            m_marksLeft -= m_layer.place(*at, text, style) ? 1 : 0;
        }
    }

    /// It takes a pass over all the actors, and only an action's label needs it.
    const ThingNames& names() {
        return m_names ? *m_names : m_names.emplace(namesOfThings(m_editor.scene(), m_editor.stage()));
    }

    const Editor& m_editor;
    const Camera& m_camera;
    const std::vector<MarkRef>& m_marks;
    std::optional<ThingNames> m_names;
    LabelLayer m_layer;
    int m_marksLeft;
};

} // namespace

std::vector<Label> labelsOf(const QPainter& painter, const Editor& editor, const Camera& camera,
                            const std::vector<MarkRef>& marks, const std::vector<Handle>& handles,
                            const QRectF& keptClear) { // While a target is being picked, only the candidate is named.
    return editor.targetPick() ? std::vector<Label>()
                               : StageLabeller(painter, editor, camera, marks).placeAll(handles, keptClear);
}

} // namespace hitmark::ui
