#include "api/session.h"

#include "api/reports.h"
#include "api/values.h"
#include "edit/order_edits.h"
#include "io/scene/scene_sources.h"
#include "sim/simulation.h"
#include "stage/features/shot/schema.h"

#include <fmt/format.h>

namespace hitmark::api {

namespace {

hitmark::Diagnostic innerFrom(const Diagnostic& diagnostic) {
    return {.severity = diagnostic.isError ? Severity::Error : Severity::Warning,
            .code = diagnostic.code,
            .message = diagnostic.message,
            .line = diagnostic.line,
            .time = diagnostic.time,
            .actors = diagnostic.actors,
            .fix = diagnostic.fix.empty() ? std::nullopt : std::optional(Fix{.label = diagnostic.fix})};
}

} // namespace

std::string Diagnostic::text() const {
    return file.empty() ? message : describe(innerFrom(*this), file);
}

std::string Diagnostic::json() const {
    return reports::textOf(reports::diagnosticJson(innerFrom(*this)));
}

Error::Error(Diagnostic diagnostic) : std::runtime_error(diagnostic.text()), m_diagnostic(std::move(diagnostic)) {}

Diagnostic publicFrom(const hitmark::Diagnostic& diagnostic, const std::string& file) {
    return {.isError = diagnostic.severity == Severity::Error,
            .code = diagnostic.code,
            .message = diagnostic.message,
            .file = file,
            .line = diagnostic.line,
            .time = diagnostic.time,
            .actors = diagnostic.actors,
            .fix = diagnostic.fix ? diagnostic.fix->label : ""};
}

Error errorFrom(const FileError& error, const FilePath& file) {
    return Error({.code = "bad-file", .message = error.what(), .file = file.string(), .line = error.line()});
}

Error badArgument(std::string message) {
    return Error({.code = "bad-argument", .message = std::move(message)});
}

double secondsOf(const Time& time, const Stage& stage) {
    const std::string text = std::visit([](const auto& given) { return textOf(Value(given)); }, time);
    const Result<TimeRef> parsed = parseValue<TimeRef>(prop::time, text);
    if (!parsed) {
        throw badArgument("time: " + parsed.error());
    }
    const std::optional<double> seconds = stage.resolve(*parsed);
    if (!seconds) {
        throw badArgument(fmt::format("the scene has no mark or cue '{}'", parsed->anchor()));
    }
    return *seconds;
}

Session::Session(hitmark::Scene scene, const FilePath& file)
    : m_name(file.string()), m_file(file.empty() ? file : std::filesystem::absolute(file)),
      m_folder(file.empty() ? std::filesystem::current_path() : m_file.parent_path()),
      m_library(std::make_shared<ModelLibrary>(m_folder)), m_scene(std::move(scene)) {}

std::shared_ptr<Session> Session::copy() {
    const auto held = lock();
    auto made = std::make_shared<Session>(scene(), m_file);
    made->m_name = m_name;
    made->m_folder = m_folder;
    made->m_library = m_library;
    made->m_stage = m_stage;
    made->m_recording = m_recording;
    return made;
}

std::vector<FilePath> Session::sources() {
    return sourcesOf(scene(), m_file, *m_library);
}

hitmark::Scene Session::scene() {
    const auto held = lock();
    settleAdditions();
    return m_scene;
}

Snapshot Session::snapshot() {
    const auto held = lock();
    settleAdditions();
    if (!m_stage) {
        if (!m_cache) {
            m_cache = std::make_unique<StageCache>(*m_library);
        }
        m_stage = std::make_shared<const Stage>(compile(m_scene, *m_cache));
    }
    return {.scene = m_scene, .stage = m_stage, .compileAside = [this](const hitmark::Scene& tried) {
                const auto heldAgain = lock();
                StageCache cache(*m_library);
                return compile(tried, cache);
            }};
}

void Session::commit(hitmark::Scene edited) {
    const auto held = lock();
    if (!edited.isSameAs(m_scene)) {
        m_scene = std::move(edited);
        m_stage.reset();
    }
}

void Session::commitCuts(const hitmark::Scene& edited) {
    const auto held = lock();
    const UidSet shots = shotsRetimed(m_scene, edited);
    if (!shots.empty() && !m_timingCache) {
        m_timingCache = std::make_unique<StageCache>(*m_library);
    }
    commit(shots.empty() ? edited : withShotsInPlace(edited, shots, startsOfShots(edited, *m_timingCache)));
}

hitmark::Scene Session::sceneToAddTo(Uid holder) {
    return holder == m_additions.holder ? m_scene : scene();
}

bool Session::isIdUsed(Uid scope, const std::string& id) {
    if (!m_additions.ids) {
        std::set<std::string>& ids = m_additions.ids.emplace();
        for (const std::vector<ElementPtr>& elements : {element(m_scene, scope).scope(), m_additions.children}) {
            std::ranges::transform(elements, std::inserter(ids, ids.end()), &hitmark::Element::id);
        }
    }
    return m_additions.ids->contains(id);
}

void Session::add(Uid holder, const hitmark::Element& child) {
    if (!m_additions.children.empty() && m_additions.children.front()->kind != child.kind) {
        settleAdditions();
    }
    m_additions.holder = holder;
    m_additions.children.push_back(child.share());
    if (m_additions.ids) {
        m_additions.ids->insert(child.id());
    }
}

void Session::settleAdditions() {
    const Additions run = std::exchange(m_additions, {});
    if (run.children.empty()) {
        return;
    }
    const hitmark::Element& first = *run.children.front();
    const hitmark::Scene added = m_scene.add(run.holder, first).update(run.holder, [&](hitmark::Element& holder) {
        const auto place = std::ranges::find(holder.children, first.uid, &hitmark::Element::uid);
        holder.children.insert(place + 1, run.children.begin() + 1, run.children.end());
    });
    if (first.kind == kinds::shot) {
        commitCuts(added);
    } else {
        commit(added);
    }
}

Stage Session::playableStage() {
    const auto held = lock();
    Stage stage = *snapshot().stage;
    const auto error = std::ranges::find(stage.diagnostics, Severity::Error, &hitmark::Diagnostic::severity);
    if (error != stage.diagnostics.end()) {
        throw Error(publicFrom(*error, m_name));
    }
    if (m_recording && m_recording->signature == stage.signature) {
        stage.recording = m_recording;
    }
    return stage;
}

Stage Session::simulatedUntil(Stage stage, double time, const Progress& progress) {
    // Each simulation starts again from 0, so a loop over the frames would cost the square of their number.
    if (stage.recording && time + 1e-3 >= stage.recording->end()) {
        const double further = std::min(2 * stage.recording->end(), stage.duration);
        time = Recording::problemWith(stage.agentCount(), further).empty() ? std::max(time, further) : time;
    }
    stage = simulated(std::move(stage), time, progress);
    const auto held = lock();
    m_recording = stage.recording;
    return stage;
}

const hitmark::Element& Session::element(const hitmark::Scene& scene, Uid uid) const {
    const hitmark::Element* found = scene.find(uid);
    if (!found) {
        throw Error({.code = "removed", .message = "this element has been removed from its scene", .file = m_name});
    }
    return *found;
}

Error Session::errorAt(const hitmark::Element& element, std::string code, std::string message) const {
    return Error(publicFrom(hitmark::errorAt(element, std::move(code), std::move(message)), m_name));
}

} // namespace hitmark::api
