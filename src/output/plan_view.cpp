#include "output/plan_view.h"

#include "base/unicode.h"
#include "output/caption.h"
#include "output/happenings.h"
#include "output/label_layout.h"
#include "stage/features/camera/camera.h"
#include "stage/features/collider/collider.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/frame/frame.h"
#include "stage/features/frame/subject.h"
#include "stage/features/light/schema.h"
#include "stage/features/place/place.h"
#include "stage/features/projectile/flight.h"
#include "stage/features/set/set.h"
#include "stage/recording/agents.h"
#include "stage/vehicle.h"

#include <ranges>

namespace hitmark {

namespace {

/// The id of an import comes from a file's name, such as `tent_poles_01`.
QString nameOfThing(const StageActor& thing) {
    return QString::fromStdString(isImported(thing.asset) ? nounFor(thing) : thing.id);
}

class PlanPainter {
public:
    PlanPainter(QPainter& painter, const Stage& stage, const Storey& storey, const PlanView& view)
        : m_painter(painter), m_area(view.area), m_stage(stage), m_names(stage), m_storey(storey), m_layout(view.area),
          m_center(view.center), m_scale(view.scale) {}

    /// All but the labels.
    void paint(std::span<const CameraStand> stands) {
        m_painter.setClipRect(m_area.adjusted(-1, -1, 1, 1));
        m_painter.setBrush(Qt::NoBrush);
        paintGrid();
        paintSet();
        for (std::size_t actor = 0; actor < m_stage.actors.size(); ++actor) {
            paintActor(actor);
        }
        for (const CameraStand& stand : stands) {
            for (const ListedShot* shot : stand) {
                paintWayOfCamera(*shot);
            }
        }
        for (const CameraStand& stand : stands) {
            paintStand(stand);
        }
    }

    /// Marks what another plan shows larger, and leaves the times there to that.
    void paintWindow(const PlanView& detail) {
        const QSizeF size = detail.area.size() * (m_scale / detail.scale);
        const QRectF window(at(detail.center) - QPointF(size.width(), size.height()) / 2, size);
        m_painter.setPen(QPen(Qt::gray, 0.6, Qt::DashLine));
        m_painter.setBrush(Qt::NoBrush);
        m_painter.drawRect(window);
        std::erase_if(m_waiting, [&](const Label& each) { return !each.isBold && window.contains(each.point); });
    }

    /// Last, so that nothing is drawn over them. Names have the first choice of places.
    void paintLabels() {
        std::ranges::stable_partition(m_waiting, &Label::isBold);
        for (const Label& each : m_waiting) {
            if (m_area.contains(each.point)) {
                paintLabelNear(each);
            }
        }
    }

private:
    void paintGrid() {
        const double step = std::pow(10.0, std::ceil(std::log10(14 / m_scale)));
        m_painter.setPen(QPen(QColor(228, 229, 233), 0.4));
        const QPointF origin = at(glm::round(m_center / step) * step);
        const int lines = static_cast<int>(m_area.width() / (step * m_scale));
        for (int i = -lines; i <= lines; ++i) {
            const QPointF through = origin + QPointF(1, 1) * (i * step * m_scale);
            m_painter.drawLine(QPointF(through.x(), m_area.top()), QPointF(through.x(), m_area.bottom()));
            m_painter.drawLine(QPointF(m_area.left(), through.y()), QPointF(m_area.right(), through.y()));
        }
        m_painter.setPen(QPen(Qt::gray, 0.7));
        m_painter.drawRect(m_area);
        paintLabel(m_painter, m_area.adjusted(6, 0, 0, -5), Qt::AlignBottom,
                   QString("Grid %1 m  ·  +X to the right, +Z down the page").arg(step), 8, Qt::gray);
    }

    void paintSet() {
        const QPointF origin = at(Vec3(0));
        const QTransform toPage(m_scale, 0, 0, m_scale, origin.x(), origin.y());
        SetPlan plan = paintSetPlan(m_painter, toPage, m_stage, m_storey);
        for (const QPolygonF& wall : plan.walls) {
            m_layout.addLine(wall + QPolygonF{wall.front()});
        }
        m_landmarks = std::move(plan.landmarks);
        labelLandmarks();
    }

    void paintActor(std::size_t index) {
        const StageActor& actor = m_stage.actors[index];
        if (lensOf(actor)) {
            return;
        }
        const glm::vec3 rgb = actor.color.value_or(Vec3(0.45)) * 0.8;
        const QColor color = QColor::fromRgbF(rgb.r, rgb.g, rgb.b);
        m_painter.setPen(QPen(color, 0.4, Qt::DashLine));
        m_painter.setBrush(QColor(color.red(), color.green(), color.blue(), 60));
        Evaluator start(m_stage, 0);
        if (const Flight* flight = flightOf(actor)) {
            const QPointF end = at(flight->frameAt(flight->hit.value_or(flight->landing)).position);
            m_painter.drawLine(at(flight->from), end);
            m_painter.drawEllipse(end, 1.5, 1.5);
            return;
        }

        if (actor.kind == kinds::light) {
            paintLight(start.worldOf(index).position, isMadeUpId(actor.id) ? "light" : actor.id);
            return;
        }

        m_painter.setPen(QPen(color, 0.7));
        if (const Crowd* crowd = m_stage.crowd(actor.element)) {
            const Agents agents(m_stage, *crowd, 0);
            const double radius = std::max(crowd->radius * m_scale * 0.7, 0.5);
            for (std::size_t agent = 0; agent < crowd->size(); agent += crowd->size() / 5000 + 1) {
                if (crowd->present[agent]) {
                    m_painter.drawEllipse(at(agents.middleOf(agent)), radius, radius);
                }
            }
        }
        const bool startsHere = m_storey.holds(start.worldOf(index).position.y);
        for (const Collider& collider :
             collidersOf(actor).first(startsHere && !isPerson(actor) ? collidersOf(actor).size() : 0)) {
            // Its real outline is there already, unless this is a collider that the author wrote.
            if (collider.element != 0 || !m_landmarks.contains(index)) {
                paintFootprint(volumeOf(start, index, collider));
            }
        }
        if (actor.path) {
            m_painter.setPen(QPen(color, 1.3));
            paintPath(actor, pathFrameOf(start, index), color);
        }
        if (isPerson(actor)) {
            paintPerson(index, color);
            return;
        }
        if (actor.path && mayBeDriven(actor)) {
            paintParkings(index, color);
        }
        if (m_landmarks.contains(index) && actor.isFixed()) {
            return;
        }
        const bool isScenery =
            isFixture(actor) || (!actor.model && actor.kind == kinds::actor && m_stage.ground.hasSet());
        if (startsHere && !isScenery &&
            (actor.path || actor.skeleton().size() > 0 || actor.kind == kinds::crowd || m_stage.actors.size() < 30)) {
            keepClear(at(start.worldOf(index).position), 3);
            label(at(start.worldOf(index).position),
                  isMadeUpId(actor.id) ? QString::fromStdString(nounFor(actor)) : nameOfThing(actor), color, true);
        }
    }

    /// Dashed, with an arrowhead, if it goes anywhere.
    void paintWayOfCamera(const ListedShot& shot) {
        constexpr double head = 7;
        QPolygonF line;
        for (const Vec3& point : wayOfCamera(m_stage, shot)) {
            if (line.isEmpty() || QLineF(line.back(), at(point)).length() > head / 2) {
                line << at(point);
            }
        }
        if (line.size() < 4) {
            return;
        }
        m_painter.setPen(QPen(Qt::black, 0.8, Qt::DashLine));
        paintLine(line);
        const QLineF last = QLineF(line[line.size() - 2], line.back()).unitVector();
        const QPointF along = (last.p2() - last.p1()) * head;
        const QPointF side = QPointF(-along.y(), along.x()) * 0.4;
        m_painter.setPen(Qt::NoPen);
        m_painter.setBrush(Qt::black);
        m_painter.drawPolygon(QPolygonF{line.back() + along, line.back() + side, line.back() - side});
        keepClear(line.back() + along / 2, head / 2);
        label(line.back(), QString("end of %1").arg(shot.number), Qt::black, false);
    }

    void paintStand(const CameraStand& stand) {
        const ListedShot& first = *stand.front();
        QStringList numbers;
        for (const ListedShot* shot : stand) {
            numbers << QString::number(shot->number);
        }
        // A framed camera's id is seldom the author's own either.
        const bool isNamed = !framedCastOf(m_stage.actors[*first.cut.camera]) && !isMadeUpId(first.camera);
        const QString name = QString::fromStdString(isNamed ? first.camera : asSentence(first.size));
        paintCamera(*first.cut.camera, first.start, (numbers.join(", ") + ". " + name).trimmed());
    }

    void paintCamera(std::size_t actor, double time, const QString& caption) {
        const Camera camera = cameraOf(m_stage, actor, time, {m_stage.aspect * 100, 100});
        const QPointF eye = at(camera.pose.position);
        const double half = std::atan(std::tan(camera.fieldOfView / 2) * m_stage.aspect);
        const auto edge = [&](double turn) {
            const Vec3 way = yawRotation(turn) * unitOr(horizontal(camera.forward()), unitZ);
            return eye + QPointF(way.x, way.z) * 26;
        };
        m_painter.setPen(QPen(Qt::black, 0.7));
        m_painter.setBrush(QColor(255, 205, 80, 130));
        m_painter.drawPolygon(QPolygonF({eye, edge(half), edge(-half)}));
        for (const double share : {0.15, 0.4, 0.65, 0.85}) {
            const QLineF across(eye + (edge(half) - eye) * share, eye + (edge(-half) - eye) * share);
            for (const double along : {0.15, 0.5, 0.85}) {
                keepClear(across.pointAt(along), 2.5);
            }
        }
        label(eye, caption, Qt::black, true);
    }

    struct Label {
        QPointF point;
        QString text;
        QColor color;
        bool isBold = false;
    };

    QPointF at(const Vec3& point) const {
        return m_area.center() + QPointF(point.x - m_center.x, point.z - m_center.z) * m_scale;
    }

    /// The largest of those that stay where they are. The name goes on one that has room for it, and else beside it.
    void labelLandmarks() {
        constexpr std::size_t mostLabelled = 24;
        constexpr double roomy = 70;
        std::multimap<double, std::size_t, std::greater<>> bySize;
        for (const auto& [index, body] : m_landmarks) {
            if (std::max(body.width(), body.height()) < roomy) {
                m_layout.addSymbol(body);
            }
            if (m_stage.actors[index].isFixed()) {
                bySize.emplace(body.width() * body.height(), index);
            }
        }
        for (const auto& [size, index] : bySize | std::views::take(mostLabelled)) {
            label(m_landmarks.at(index).center(), nameOfThing(m_stage.actors[index]), QColor(70, 72, 80), true);
        }
    }

    /// The outline of a vehicle, wherever it stands after its start.
    void paintParkings(std::size_t index, const QColor& color) {
        const StageActor& actor = m_stage.actors[index];
        const Bounds& box = actor.model->bounds;
        const std::vector<MarkTiming>& timings = actor.path->trajectory->solved().marks;
        m_painter.setPen(QPen(color, 0.7));
        m_painter.setBrush(QColor(color.red(), color.green(), color.blue(), 25));
        for (std::size_t mark = 1; mark < timings.size(); ++mark) {
            if (mark + 1 < timings.size() && timings[mark].leave < timings[mark].arrive + 1) {
                continue;
            }
            const Transform world = Evaluator(m_stage, timings[mark].arrive).worldOf(index);
            const auto corner = [&](double x, double z) { return at(world.apply({x, 0, z})); };
            if (m_storey.holds(world.position.y)) {
                m_painter.drawPolygon(QPolygonF{corner(box.min.x, box.min.z), corner(box.max.x, box.min.z),
                                                corner(box.max.x, box.max.z), corner(box.min.x, box.max.z)});
            }
        }
    }

    /// Solid where they start, and in outline where they end up.
    void paintPerson(std::size_t index, const QColor& color) {
        Evaluator start(m_stage, 0);
        Evaluator end(m_stage, m_stage.duration);
        const SubjectPose first = subjectPoseOf(start, index);
        const SubjectPose last = subjectPoseOf(end, index);
        const bool startsHere = m_storey.holds(first.floor) && start.actor(index).opacity > 0;
        const bool endsHere = m_storey.holds(last.floor) && glm::distance(first.eyes, last.eyes) > 0.5;
        if (endsHere) {
            paintHeadAndShoulders(last, color, Qt::white);
        }
        if (startsHere) {
            paintHeadAndShoulders(first, color, color.lighter(150));
        }
        if (startsHere || endsHere) {
            label(at((startsHere ? first : last).eyes), QString::fromStdString(onOneLine(m_names.of(index))), color,
                  true);
        }
    }

    /// From above, with a nose to show the way that they face.
    void paintHeadAndShoulders(const SubjectPose& pose, const QColor& line, const QColor& fill) {
        const double half = std::max(0.135 * pose.height * m_scale, 4.0);
        const QPointF centre = at(pose.eyes - pose.front * (0.35 * pose.headHeight));
        m_painter.save();
        m_painter.translate(centre);
        m_painter.rotate(-glm::degrees(yawOf(pose.front)));
        m_painter.setPen(QPen(line, 0.9));
        m_painter.setBrush(fill);
        m_painter.drawEllipse(QPointF(0, 0), half, 0.42 * half);
        m_painter.drawPolygon(QPolygonF{QPointF(-0.2, 0.45) * half, QPointF(0, 0.8) * half, QPointF(0.2, 0.45) * half});
        m_painter.drawEllipse(QPointF(0, 0.1 * half), 0.46 * half, 0.46 * half);
        m_painter.restore();
        keepClear(centre, 0.8 * half);
    }

    void paintPath(const StageActor& actor, const Transform& frame, const QColor& color) {
        constexpr int pieces = 400;
        const ActorPath& path = *actor.path;
        const Trajectory& way = *path.trajectory;
        QPolygonF line;
        for (int i = 0; i <= pieces; ++i) {
            const Vec3 point =
                frame.apply(way.stateAt(glm::mix(way.start(), way.end(), static_cast<double>(i) / pieces)).position);
            if (m_storey.holds(point.y)) {
                line << at(point);
            } else {
                paintLine(std::exchange(line, {}));
            }
        }
        paintLine(line);
        for (std::size_t i = 0; i < std::min<std::size_t>(path.markIds.size(), 200); ++i) {
            if (!m_storey.holds(frame.apply(path.spec.marks[i].position).y)) {
                continue;
            }
            const QPointF place = at(frame.apply(path.spec.marks[i].position));
            m_painter.setPen(QPen(color, 1));
            m_painter.drawEllipse(place, 2.5, 2.5);
            keepClear(place, 2.5);
            const std::string verb = verbAtMark(actor, i);
            const std::string name = path.actions.contains(i) || isMadeUpId(path.markIds[i]) ? verb : path.markIds[i];
            const double time = path.timeAt(i, MarkMoment::Beat).value_or(way.solved().marks[i].arrive);
            if (time > 0) {
                label(place, QString::fromStdString(fmt::format("{}{:.1f} s", name.empty() ? "" : name + " at ", time)),
                      color, false);
            }
        }
    }

    void paintLight(const Vec3& place, const std::string& id) {
        if (!m_storey.holds(m_stage.ground.heightAt(place))) {
            return;
        }
        const QColor amber(190, 125, 0);
        m_painter.setPen(QPen(amber, 0.7));
        m_painter.drawEllipse(at(place), 2.2, 2.2);
        for (int ray = 0; ray < 8; ++ray) {
            const QPointF way(std::cos(ray * pi / 4), std::sin(ray * pi / 4));
            m_painter.drawLine(at(place) + way * 3.4, at(place) + way * 5.2);
        }
        keepClear(at(place), 5);
        label(at(place), QString::fromStdString(id), amber, false);
    }

    void paintFootprint(const Volume& volume) {
        if (volume.isSphere()) {
            m_painter.drawEllipse(at(volume.center), volume.half.x * m_scale, volume.half.x * m_scale);
            return;
        }
        const std::array<Vec3, 8> corners = volume.corners();
        m_painter.drawPolygon(QPolygonF({at(corners[0]), at(corners[1]), at(corners[5]), at(corners[4])}));
    }

    void label(const QPointF& point, const QString& text, const QColor& color, bool bold) {
        m_waiting.push_back({point, text, color, bold});
    }

    void keepClear(const QPointF& centre, double half) {
        m_layout.addSymbol({centre - QPointF(half, half), centre + QPointF(half, half)});
    }

    void paintLine(const QPolygonF& line) {
        m_painter.drawPolyline(line);
        m_layout.addLine(line);
    }

    /// With a leader, if it has had to go far.
    void paintLabelNear(const Label& each) {
        constexpr double size = 7;
        constexpr float palest = 0.62F;
        const QRectF place = m_layout.place(each.point, {widthOfLabel(each.text, size, each.isBold) + 2, 8});
        const QColor ink =
            QColor::fromHsvF(each.color.hsvHueF(), each.color.hsvSaturationF(),
                             std::min(each.color.valueF(), palest * (0.7F + each.color.hsvSaturationF())));
        const QLineF leader(each.point, {std::clamp(each.point.x(), place.left(), place.right()),
                                         std::clamp(each.point.y(), place.top(), place.bottom())});
        if (leader.length() > (each.isBold ? 17 : 9)) {
            m_painter.setPen(QPen(ink, 0.35));
            m_painter.drawLine(leader.pointAt(2.5 / leader.length()), leader.p2());
            m_layout.addLine({leader.p1(), leader.p2()});
        }
        m_painter.fillRect(place, QColor(255, 255, 255, 200));
        paintLabel(m_painter, place, Qt::AlignCenter, each.text, size, ink, each.isBold);
    }

    QPainter& m_painter;
    QRectF m_area;
    const Stage& m_stage;
    CastNames m_names;
    Storey m_storey;
    LabelLayout m_layout;
    Vec3 m_center;
    double m_scale;
    std::vector<Label> m_waiting;
    std::map<std::size_t, QRectF> m_landmarks;
};

} // namespace

void paintPlanView(QPainter& painter, const Stage& stage, const Storey& storey, const PlanView& view,
                   std::span<const CameraStand> stands, const PlanView* detail) {
    PlanPainter plan(painter, stage, storey, view);
    plan.paint(stands);
    if (detail) {
        plan.paintWindow(*detail);
    }
    plan.paintLabels();
}

} // namespace hitmark
