#include "stage/route_solver.h"

#include "stage/features/path/schema.h"

namespace hitmark {

namespace {

Mark markFrom(const Element& element, const Vec3& position) {
    const std::optional<double> heading = element.get(prop::heading);
    return {position,
            element.get(prop::speed),
            element.get(prop::v0),
            element.get(prop::arrival) ? std::optional(0.0) : std::nullopt,
            element.value(prop::hold),
            heading ? std::optional(glm::radians(*heading)) : std::nullopt};
}

std::shared_ptr<const WrittenRoute> readRoute(const ElementPtr& element) {
    WrittenRoute route{element};
    const Solver solver = element->value(prop::solver) == "strict" ? Solver::Strict : Solver::Natural;
    route.path = {
        .element = element->uid,
        .spec = {{}, solver, element->value(prop::cruise), element->value(prop::accel), element->value(prop::closed)}};
    for (const Element* mark : element->all(kinds::mark)) {
        const std::optional<Vec3> position = mark->get(prop::p0);
        if (!position) {
            continue;
        }
        if (const std::string& id = route.path.markIds.emplace_back(mark->id()); !id.empty()) {
            route.markById.emplace(id, route.marks.size());
        }
        route.marks.push_back(mark);
        route.path.markElements.push_back(mark->uid);
        route.path.spec.marks.push_back(markFrom(*mark, *position));
    }
    return std::make_shared<const WrittenRoute>(std::move(route));
}

void carryOut(const SolvedRoute::Request& request, PathBuilder& builder) {
    switch (request.kind) {
    case SolvedRoute::Request::Kind::Start: builder.start(request.time.value_or(0)); break;
    case SolvedRoute::Request::Kind::Advance: builder.advanceTo(request.mark, request.time); break;
    case SolvedRoute::Request::Kind::FixDeparture: builder.fixDeparture(); break;
    }
}

} // namespace

RouteSolver::RouteSolver(const ElementPtr& path, const SolvedRoutes& earlier) {
    if (const auto found = earlier.find(path->uid); found != earlier.end() && found->second.written->element == path) {
        m_earlier = &found->second;
    }
    m_route.written = m_earlier ? m_earlier->written : readRoute(path);
}

void RouteSolver::ask(const Request& request) {
    const std::size_t next = m_route.steps.size();
    if (m_earlier && next < m_earlier->steps.size() && m_earlier->steps[next].request == request) {
        m_route.steps.push_back(m_earlier->steps[next]);
        return;
    }
    PathBuilder& solving = builder();
    carryOut(request, solving);
    m_route.steps.push_back({request, solving.reached(), solving.departureIsKnown(solving.reached() - 1)});
}

PathBuilder& RouteSolver::builder() {
    if (!m_builder) {
        m_earlier = nullptr;
        m_builder.emplace(written().path.spec);
        for (const SolvedRoute::Step& step : m_route.steps) {
            carryOut(step.request, *m_builder);
        }
    }
    return *m_builder;
}

void RouteSolver::finish() {
    if (m_earlier && m_earlier->steps.size() == m_route.steps.size()) {
        m_route.trajectory = m_earlier->trajectory;
        return;
    }
    const bool facesTravel = written().element->value(prop::face) == "travel";
    m_route.trajectory = std::make_shared<const Trajectory>(written().path.spec, builder().finish(), facesTravel);
}

bool RouteSolver::departureIsKnown(std::size_t mark) const {
    return mark + 1 < reached() || (mark + 1 == reached() && m_route.steps.back().departureIsKnown);
}

const MarkTiming& RouteSolver::timing(std::size_t mark) const {
    if (m_route.trajectory) {
        return m_route.trajectory->solved().marks[mark];
    }
    return m_earlier ? m_earlier->trajectory->solved().marks[mark] : m_builder->timing(mark);
}

} // namespace hitmark
