#include "api/reports.h"
#include "api/session.h"
#include "edit/element_edits.h"
#include "edit/screenplay/script_import.h"
#include "edit/staged_coverage.h"
#include "edit/time_edits.h"
#include "io/import/fountain/fountain.h"
#include "io/scene/scene_file.h"
#include "scene/references.h"
#include "scene/size_limits.h"
#include "stage/features/say/schema.h"
#include "stage/review/review.h"

#include <fmt/format.h>

namespace hitmark::api {

namespace {

Diagnostics publicListFrom(const hitmark::Diagnostics& diagnostics, const std::string& file) {
    Diagnostics list;
    for (const hitmark::Diagnostic& diagnostic : diagnostics) {
        list.push_back(publicFrom(diagnostic, file));
    }
    return list;
}

hitmark::Diagnostics allDiagnosticsOf(const Snapshot& of, const Progress& progress) {
    hitmark::Diagnostics found = of.stage->diagnostics;
    std::ranges::move(review(of.scene, *of.stage, progress ? progress : ignoreProgress), std::back_inserter(found));
    return found;
}

} // namespace

Scene::Scene() : m_session(std::make_shared<Session>(hitmark::Scene(), FilePath())) {}

Scene::Scene(const Scene& other) : m_session(other.m_session->copy()) {}

Scene& Scene::operator=(Scene other) {
    m_session = std::move(other.m_session);
    return *this;
}

Scene Scene::load(const FilePath& file) {
    try {
        return Scene(std::make_shared<Session>(loadScene(file), file));
    } catch (const FileError& error) {
        throw errorFrom(error, file);
    }
}

void Scene::save(const FilePath& file) const {
    if (extensionOf(file) != ".xml") {
        throw badArgument(fmt::format("cannot save to '{}': a scene's name must end in .xml", file.string()));
    }
    const hitmark::Scene scene = m_session->scene();
    // It could not be opened again.
    if (const std::optional<hitmark::Diagnostic> problem = sizeProblem(scene)) {
        throw Error(publicFrom(*problem, m_session->name()));
    }
    try {
        saveScene(rebasePaths(scene, m_session->folder(), std::filesystem::absolute(file).parent_path()), file);
    } catch (const FileError& error) {
        throw errorFrom(error, file);
    }
}

Element Scene::root() const {
    return {m_session, m_session->scene().root().uid};
}

double Scene::duration() const {
    return m_session->snapshot().stage->duration;
}

void Scene::coverConversation() {
    const auto held = m_session->lock();
    const hitmark::Scene scene = m_session->scene();
    if (!scene.first(kinds::say)) {
        throw m_session->errorAt(scene.root(), "refused", "there is no conversation to cover, as nobody has a <say>");
    }
    const Result<Edit> covered = coverAsStaged(m_session->snapshot());
    if (!covered) {
        throw m_session->errorAt(scene.root(), "refused", covered.error());
    }
    m_session->commitCuts(covered->scene);
}

Diagnostics Scene::importScreenplay(const FilePath& file, const std::string& number) {
    try {
        const Screenplay play = loadFountain(file);
        const Result<std::size_t> index = findScriptScene(play, number);
        if (!index) {
            throw FileError(index.error());
        }
        const int line = play.scenes[*index].line;
        const auto held = m_session->lock();
        const Result<ImportedScript> imported = importScriptScene(m_session->scene(), play, *index, duration());
        if (!imported) {
            throw FileError(imported.error(), line);
        }
        hitmark::Diagnostics warnings = play.warnings;
        for (const std::string& warning : imported->warnings) {
            warnings.push_back({Severity::Warning, "silent-line", warning, line});
        }
        m_session->commitCuts(imported->edit.scene);
        return publicListFrom(warnings, file.string());
    } catch (const FileError& error) {
        throw errorFrom(error, file);
    }
}

void Scene::insertTime(const Time& at, double seconds) {
    constexpr double most = 1e5;
    if (!(std::abs(seconds) <= most)) {
        throw badArgument(fmt::format("up to {} seconds can be inserted or cut, not {}", most, seconds));
    }
    const auto held = m_session->lock();
    const Snapshot from = m_session->snapshot();
    m_session->commit(hitmark::insertTime(from, secondsOf(at, *from.stage), seconds));
}

void Scene::fix(const Diagnostic& diagnostic, const Progress& progress) {
    if (diagnostic.fix.empty()) {
        throw badArgument("this diagnostic offers no fix: " + diagnostic.message);
    }
    const auto held = m_session->lock();
    const Snapshot from = m_session->snapshot();
    // Looked for again, since the change that was offered before another edit may now be the wrong one.
    for (const hitmark::Diagnostic& found : allDiagnosticsOf(from, progress)) {
        if (found.fix && found.fix->label == diagnostic.fix && found.code == diagnostic.code &&
            found.line == diagnostic.line && found.message == diagnostic.message) {
            m_session->commit(applyFix(from.scene, *found.fix));
            return;
        }
    }
    throw Error({.code = "stale",
                 .message = "the scene no longer has this problem, so check it again: " + diagnostic.message,
                 .file = m_session->name(),
                 .line = diagnostic.line});
}

Diagnostics Scene::check(const Progress& progress) const {
    return publicListFrom(allDiagnosticsOf(m_session->snapshot(), progress), m_session->name());
}

std::string Scene::solve() const {
    return reports::textOf(reports::solvedJson(m_session->playableStage()));
}

std::string Scene::sample(const Time& time, const SampleOptions& options, const Progress& progress) const {
    const Stage stage = m_session->playableStage();
    const double seconds = secondsOf(time, stage);
    const Result<Cast> cast = castOf(stage, options.actors);
    if (!cast) {
        throw badArgument("actors: " + cast.error());
    }
    try {
        const Stage played = m_session->simulatedUntil(stage, seconds, progress ? progress : ignoreProgress);
        return reports::textOf(
            reports::frameJson(played, *cast, linesOf(stage), seconds, {options.bones, options.vertices}));
    } catch (const FileError& error) {
        throw errorFrom(error, m_session->name());
    }
}

} // namespace hitmark::api
