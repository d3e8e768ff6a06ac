#include "output/set_plan.h"

#include "output/top_view.h"
#include "stage/evaluate.h"
#include "stage/features/architecture/architecture.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/frame/subject.h"
#include "stage/features/set/set.h"

#include <QPainterPath>

namespace hitmark {

namespace {

const QColor setInk(70, 72, 80);

class SetPainter {
public:
    SetPainter(QPainter& painter, const QTransform& toPage) : m_painter(painter), m_toPage(toPage) {}

    void paintWall(const WallShape& wall, const Transform& world) {
        m_painter.setPen(QPen(setInk, 0.3));
        m_painter.setBrush(setInk);
        for (std::size_t panel = 0; panel < wall.panelCount(); ++panel) {
            m_painter.drawPolygon(
                m_walls.emplace_back(polygonOf(wall.footprintOf(panel, 0, wall.lengthOf(panel)), world)));
        }
    }

    void paintOpening(const OpeningShape& shape, const Transform& world) {
        const double x = shape.width / 2;
        const double z = shape.depth / 2;
        m_painter.setPen(shape.sill > 0 ? QPen(setInk, 0.4) : QPen(Qt::white, 0.5));
        m_painter.setBrush(Qt::white);
        m_painter.drawPolygon(polygonOf({{-x, 0, -z}, {x, 0, -z}, {x, 0, z}, {-x, 0, z}}, world));
        m_painter.setPen(QPen(setInk, 0.4));
        std::vector<Vec3> line;
        if (shape.sill > 0) {
            line = {{-x, 0, 0}, {x, 0, 0}};
        } else if (shape.hasLeaf) {
            for (int step = 0; step <= 12; ++step) {
                line.push_back(shape.leafAt(step * pi / 24).apply(unitX * (-shape.hingeSide * shape.width)));
            }
            line.push_back(shape.leafAt(0).position);
        }
        m_painter.drawPolyline(polygonOf(line, world));
    }

    /// Its level faces from the lowest up, each with its outline.
    void paintFaces(const SetPiece& piece, const QColor& fill) {
        std::map<double, QPainterPath> levels;
        piece.visitWithin(piece.bounds, [&](const Triangle& triangle) {
            if (unitOr(glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]), Vec3(0)).y > 0.5) {
                QPainterPath& level =
                    levels[std::round(std::max({triangle[0].y, triangle[1].y, triangle[2].y}) / 0.02)];
                level.setFillRule(Qt::WindingFill);
                level.addPolygon(polygonOf({triangle[0], triangle[1], triangle[2], triangle[0]}, {}));
            }
        });
        // The outlines go under the fill, which hides those between neighbouring triangles.
        for (const auto& [height, level] : levels) {
            m_painter.strokePath(level, QPen(setInk, 0.9, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            m_painter.strokePath(level, QPen(fill, 0.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
            m_painter.fillPath(level, fill);
        }
    }

    /// Returns the box round what of it stands up.
    QRectF paintFromAbove(const StageActor& actor, const ActorFrame& frame, double ground) {
        const std::vector<Vec3> vertices = verticesOf(actor, frame);
        Bounds bounds;
        for (const Vec3& vertex : vertices) {
            bounds.add(vertex);
        }
        TopView view(bounds, m_toPage);
        std::span<const Vec3> rest = vertices;
        for (const Mesh& mesh : actor.model->meshes) {
            for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
                view.add({rest[mesh.indices[i]], rest[mesh.indices[i + 1]], rest[mesh.indices[i + 2]]});
            }
            rest = rest.subspan(mesh.vertices.size());
        }
        const TopView::Drawing drawing = view.draw(std::max(bounds.min.y, ground));
        m_painter.drawImage(drawing.area, drawing.image);
        return drawing.body;
    }

    const std::vector<QPolygonF>& walls() const { return m_walls; }

private:
    QPolygonF polygonOf(const std::vector<Vec3>& points, const Transform& world) const {
        QPolygonF polygon;
        for (const Vec3& point : points) {
            polygon << m_toPage.map(QPointF(world.apply(point).x, world.apply(point).z));
        }
        return polygon;
    }

    QPainter& m_painter;
    QTransform m_toPage;
    std::vector<QPolygonF> m_walls;
};

/// One model to draw, where it is as the scene starts.
struct PlanItem {
    std::size_t actor = 0;
    Bounds bounds;
    const SetPiece* piece = nullptr; ///< Null unless it is of the set.
    bool isLandmark = false;
};

/// The set and the large imported models, from the lowest up.
std::vector<PlanItem> planItemsOf(const Stage& stage, Evaluator& start) {
    constexpr double large = 1;
    constexpr double largeInSet = 0.4;
    std::map<Uid, const SetPiece*> pieces;
    for (const SetPiece& piece : stage.ground.pieces()) {
        pieces[piece.owner] = &piece;
    }
    std::vector<PlanItem> items;
    for (std::size_t index = 0; index < stage.actors.size(); ++index) {
        const StageActor& actor = stage.actors[index];
        PlanItem item{.actor = index, .piece = pieces.contains(actor.element) ? pieces[actor.element] : nullptr};
        if (item.piece) {
            item.bounds = item.piece->bounds;
        }
        if (actor.kind == kinds::actor && isImported(actor.asset) && !isPerson(actor) &&
            actor.model->triangleCount() > 0) {
            item.bounds.add(actor.model->bounds, start.worldOf(index).matrix());
            item.isLandmark =
                std::max(item.bounds.size().x, item.bounds.size().z) >= (item.piece ? largeInSet : large) &&
                (item.piece || start.actor(index).opacity > 0);
        }
        if (item.piece || item.isLandmark) {
            items.push_back(item);
        }
    }
    std::ranges::stable_sort(items, {},
                             [](const PlanItem& item) { return item.bounds.min.y + item.bounds.max.y / 100; });
    return items;
}

} // namespace

std::vector<Storey> storeysOf(const Stage& stage) {
    constexpr double headroom = 1.9;
    constexpr double slab = 0.3;
    std::set<double> levels;
    for (const SetPiece& piece : stage.ground.pieces()) {
        if (required(stage.actor(piece.owner)).kind == kinds::floor) {
            levels.insert(piece.bounds.max.y);
        }
    }
    std::vector<Storey> storeys(1);
    double below = std::min(stage.ground.level(), levels.empty() ? infinity : *levels.begin());
    for (const double level : levels) {
        if (level > below + headroom) {
            storeys.back().to = level - slab;
            storeys.push_back({level - slab});
            below = level;
        }
    }
    return storeys;
}

SetPlan paintSetPlan(QPainter& painter, const QTransform& toPage, const Stage& stage, const Storey& storey) {
    constexpr std::size_t mostFacesDrawn = 300;
    SetPainter plan(painter, toPage);
    Evaluator start(stage, 0);
    std::map<std::size_t, QRectF> landmarks;
    for (const auto& [index, bounds, piece, isLandmark] : planItemsOf(stage, start)) {
        const StageActor& actor = stage.actors[index];
        const bool spans = bounds.max.y >= storey.from && bounds.min.y < storey.to;
        const bool isShown = actor.kind == kinds::floor ? storey.holds(bounds.max.y) : spans;
        if (wallOf(actor) || openingOf(actor) || !isShown) {
            continue;
        }
        if (isLandmark) {
            landmarks[index] = plan.paintFromAbove(actor, start.actor(index), stage.ground.level());
        } else if (!isImported(actor.asset) || actor.model->triangleCount() <= mostFacesDrawn) {
            plan.paintFaces(*piece, furnishingOf(actor.asset.get()) ? QColor(232, 226, 214) : QColor(248, 246, 241));
        } else {
            plan.paintFromAbove(actor, start.actor(index), stage.ground.level());
        }
    }
    for (std::size_t index = 0; index < stage.actors.size(); ++index) {
        if (const Wall* wall = wallOf(stage.actors[index])) {
            const double foot = start.worldOf(index).apply(wall->shape.points.front()).y;
            // One that goes on up through the next floor is on that plan too.
            if (foot < storey.to && foot + wall->shape.height > storey.from + 0.8) {
                plan.paintWall(wall->shape, start.worldOf(index));
            }
        } else if (const Opening* opening = openingOf(stage.actors[index]);
                   opening && storey.holds(start.worldOf(index).position.y + opening->shape.sill)) {
            plan.paintOpening(opening->shape, start.worldOf(index));
        }
    }
    return {plan.walls(), landmarks};
}

} // namespace hitmark
