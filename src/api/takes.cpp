#include "scene/takes.h"

#include "api/session.h"
#include "scene/counterparts.h"

namespace hitmark::api {

namespace {

std::size_t takeNamed(const Session& session, const hitmark::Scene& scene, const std::string& name) {
    const Result<std::size_t> take = findTake(scene, name);
    if (!take) {
        throw Error({.code = "not-found", .message = take.error(), .file = session.name()});
    }
    return *take;
}

void changeTakes(Session& session, const std::function<Result<hitmark::Scene>(const hitmark::Scene&)>& change) {
    const auto held = session.lock();
    const hitmark::Scene scene = session.scene();
    const Result<hitmark::Scene> changed = change(scene);
    if (!changed) {
        throw Error({.code = "refused", .message = changed.error(), .file = session.name()});
    }
    session.commit(withUidsOf(*changed, scene));
}

} // namespace

std::vector<std::string> Scene::takes() const {
    Names names;
    for (const SceneTake& each : takesOf(m_session->scene())) {
        names.push_back(each.name);
    }
    return names;
}

std::string Scene::take() const {
    const hitmark::Scene scene = m_session->scene();
    return takesOf(scene)[currentTakeOf(scene)].name;
}

void Scene::keepTake(const std::string& name) {
    changeTakes(*m_session, [&](const hitmark::Scene& scene) { return hitmark::keepTake(scene, name); });
}

void Scene::openTake(const std::string& name) {
    changeTakes(*m_session, [&](const hitmark::Scene& scene) {
        return hitmark::openTake(scene, takeNamed(*m_session, scene, name));
    });
}

void Scene::renameTake(const std::string& name, const std::string& newName) {
    changeTakes(*m_session, [&](const hitmark::Scene& scene) {
        return hitmark::renameTake(scene, takeNamed(*m_session, scene, name), newName);
    });
}

void Scene::removeTake(const std::string& name) {
    changeTakes(*m_session, [&](const hitmark::Scene& scene) {
        return hitmark::removeTake(scene, takeNamed(*m_session, scene, name));
    });
}

} // namespace hitmark::api
