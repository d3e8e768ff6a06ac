#include "ui/views/curve_view.h"

#include "base/numbers.h"
#include "editor/qt_text.h"
#include "stage/features/actor/schema.h"
#include "ui/theme.h"

namespace hitmark::ui {

namespace {

constexpr double curveRowHeight = 21;

std::size_t curveCount(const CurveGraph& graph) {
    return static_cast<std::size_t>(graph.curveCount());
}

QColor curveColor(const CurveGraph& graph, std::size_t component) {
    constexpr std::array ofPath{QColor(0x4d, 0xd9, 0xad), QColor(0xe8, 0x8a, 0x5a)};
    return graph.curveCount() == 3 ? colors::axes[component] : ofPath[component];
}

QString curveName(const CurveGraph& graph, std::size_t component, double value) {
    const QString number = QString::number(roundTo(value, 2) + 0.0, 'f', 2);
    if (graph.keyable) {
        return QString("%1   %2 %3")
            .arg(graph.curveCount() == 1 ? QString("Value") : QString(QChar('X' + static_cast<int>(component))), number,
                 toQt((*graph.keyable)->unit));
    }
    return QString(component == 0 ? "Speed   %1 m/s" : "Acceleration   %1 m/s²").arg(number);
}

} // namespace

CurveView::CurveView(Editor& editor, const Actions& actions) : TimeView(editor, actions), m_controller(editor, axis()) {
    connect(&editor.selection(), &Selection::changed, &m_upkeep, &Upkeep::request);
    auto* eases = new QToolBar(this);
    eases->setIconSize({14, 14});
    eases->setStyleSheet("QToolBar { background: none; padding: 0; } QToolButton { padding: 2px 8px; }");
    eases->setGeometry(2, 0, headerWidth - 4, rulerHeight);
    actions.fill(*eases, "easeLinear easeSmooth easeStep easeBezier");
}

std::vector<CurveView::Row> CurveView::rows() const {
    std::vector<Row> all;
    const auto add = [&](const CurveGraph& graph, std::optional<std::size_t> component) {
        all.push_back({graph, component,
                       QRectF(0, rulerHeight + curveRowHeight * static_cast<double>(all.size()) - m_scroll, headerWidth,
                              curveRowHeight)});
    };
    const std::optional<CurveGraph> chosen = m_controller.graph();
    for (const CurveGraph& graph : m_controller.graphs()) {
        add(graph, std::nullopt);
        for (std::size_t component = 0; graph == chosen && component < curveCount(graph); ++component) {
            add(graph, component);
        }
    }
    return all;
}

void CurveView::scrollRows(double pixels) {
    m_scroll = std::clamp(m_scroll + pixels, 0.0,
                          std::max(0.0, static_cast<double>(rows().size()) * curveRowHeight - header().height()));
}

void CurveView::paintHeader(QPainter& painter) {
    scrollRows(0);
    m_readout = {};
    const std::optional<CurveGraph> chosen = m_controller.graph();
    for (const Row& row : rows()) {
        if (!row.component) {
            painter.fillRect(row.area.adjusted(0, 0, 0, -1),
                             row.graph == chosen ? palette().highlight().color() : colors::raised);
            painter.setPen(colors::text);
            painter.drawText(row.area.adjusted(10, 0, -4, 0), Qt::AlignVCenter,
                             painter.fontMetrics().elidedText(row.graph.label, Qt::ElideMiddle, headerWidth - 14));
            continue;
        }
        m_readout |= row.area.toAlignedRect() & header();
        const std::size_t component = *row.component;
        const bool shown = m_controller.shown[component];
        painter.setPen(curveColor(row.graph, component));
        painter.setBrush(shown ? QBrush(curveColor(row.graph, component)) : Qt::NoBrush);
        painter.drawEllipse(QPointF(20, row.area.center().y()), 4, 4);
        painter.setPen(shown ? colors::text : colors::quiet);
        painter.drawText(row.area.adjusted(32, 0, -4, 0), Qt::AlignVCenter,
                         curveName(row.graph, component,
                                   m_controller.valueAt(row.graph, editor().time())[static_cast<int>(component)]));
    }
}

void CurveView::pressHeader(const Pointer& pointer) {
    for (const Row& row : rows()) {
        if (!row.area.contains(toPoint(pointer.pixel))) {
            continue;
        }
        if (row.component) {
            m_controller.shown[*row.component] = !m_controller.shown[*row.component];
        } else {
            m_controller.choose(row.graph);
            m_controller.shown = {true, true, true};
        }
    }
}

void CurveView::selectAt(const Vec2& pixel) {
    if (const std::optional<CurveController::Point> point = m_controller.pointAt(pixel)) {
        editor().selection().click(point->element, false);
    }
}

void CurveView::paintBody(QPainter& painter) {
    const std::optional<CurveGraph> graph = m_controller.graph();
    if (!graph) {
        painter.setPen(colors::quiet);
        painter.drawText(body(), Qt::AlignCenter, "Select an actor that has a path or keys. S sets a key.");
        return;
    }
    m_controller.fitValues(body().top(), body().bottom());
    paintValueGrid(painter, *graph);
    std::array<QPolygonF, 3> curves;
    for (int x = body().left(); x <= body().right() + 2; x += 2) {
        const Vec3 value = m_controller.valueAt(*graph, axis().timeAt(x));
        for (std::size_t c = 0; c < curves.size(); ++c) {
            curves[c] << QPointF(x, std::clamp(m_controller.yOf(value[static_cast<int>(c)]), -1e4, 1e4));
        }
    }
    for (std::size_t c = curveCount(*graph); c-- > 0;) {
        if (m_controller.shown[c]) {
            painter.setPen(QPen(curveColor(*graph, c), !graph->keyable && c == 1 ? 1 : 1.8));
            painter.drawPolyline(curves[c]);
        }
    }
    paintPoints(painter, *graph);
    paintMarquee(painter, m_controller.marquee());
}

void CurveView::paintValueGrid(QPainter& painter, const CurveGraph& graph) {
    const double low = m_controller.valueAtY(body().bottom());
    const double high = m_controller.valueAtY(body().top());
    const double step = graph.keyable == prop::euler && high - low > 120
                            ? 45 * roundStep((high - low) * 26 / body().height() / 45)
                            : roundStep((high - low) * 26 / body().height());
    for (auto tick = static_cast<long>(std::ceil(low / step)); static_cast<double>(tick) * step <= high; ++tick) {
        const double value = static_cast<double>(tick) * step;
        const double y = std::floor(m_controller.yOf(value));
        painter.fillRect(QRectF(body().left(), y, body().width(), 1), faded(Qt::white, tick == 0 ? 0.16 : 0.05));
        if (y - 15 >= body().top()) {
            painter.setPen(colors::quiet);
            painter.drawText(QRectF(body().right() - 86, y - 15, 80, 15), Qt::AlignRight, QString::number(value));
        }
    }
}

void CurveView::paintPoints(QPainter& painter, const CurveGraph& graph) {
    using Type = CurveController::Point::Type;
    for (const CurveController::Point& point : m_controller.points()) {
        const QColor color = curveColor(graph, static_cast<std::size_t>(point.component));
        if (point.type == Type::HandleIn || point.type == Type::HandleOut) {
            painter.setPen(QPen(faded(colors::text, 0.55), 1));
            painter.drawLine(toPoint(point.keyPixel), toPoint(point.pixel));
            painter.setPen(QPen(color, 1.5));
            painter.setBrush(colors::panel);
            painter.drawEllipse(toPoint(point.pixel), 3.5, 3.5);
            continue;
        }
        painter.setPen(QPen(colors::rule, 1));
        painter.setBrush(editor().selection().contains(point.element) ? colors::selected : color);
        if (point.type == Type::Mark) {
            painter.drawEllipse(toPoint(point.pixel), 5.5, 5.5);
        } else {
            paintDiamond(painter, toPoint(point.pixel), 5.5);
        }
    }
}

} // namespace hitmark::ui
