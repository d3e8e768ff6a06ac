/// What a public `Scene` and its handles share: the scene as it now is, and its stage, compiled when it is asked for.
#pragma once

#include "edit/edit.h"
#include "io/import/model_import.h"
#include "stage/compile.h"

#include <hitmark/api/scene.h>

#include <mutex>

namespace hitmark::api {

Diagnostic publicFrom(const hitmark::Diagnostic& diagnostic, const std::string& file);
Error errorFrom(const FileError& error, const FilePath& file);
/// For an argument that is wrong whatever the scene.
Error badArgument(std::string message);

/// Throws `Error` unless it is a time, and the stage has what it is tied to.
double secondsOf(const Time& time, const Stage& stage);

class Session {
public:
    /// With no `file`, the scene's paths are relative to the working folder.
    Session(hitmark::Scene scene, const FilePath& file);
    /// They share the models that have been read.
    std::shared_ptr<Session> copy();

    /// The file as the caller named it.
    const std::string& name() const { return m_name; }
    const FilePath& folder() const { return m_folder; }
    std::vector<FilePath> sources();

    /// Held from reading the scene until `commit`, so that no other thread's edit is lost.
    [[nodiscard]] std::unique_lock<std::recursive_mutex> lock() { return std::unique_lock(m_mutex); }
    hitmark::Scene scene();
    Snapshot snapshot();
    void commit(hitmark::Scene edited);
    /// The same, and the shots that the edit adds or re-times go to their places in the file.
    void commitCuts(const hitmark::Scene& edited);

    // An edit copies the list of its holder's children, so a loop that adds to one holder would take quadratic time.
    // Such a run of additions waits here until the scene is next read.

    /// The scene, but perhaps without the last additions to `holder`.
    hitmark::Scene sceneToAddTo(Uid holder);
    /// `scope` is that holder, or the root if it holds things.
    bool isIdUsed(Uid scope, const std::string& id);
    /// As `Scene::add`, after `sceneToAddTo` and under the same lock.
    void add(Uid holder, const hitmark::Element& child);

    /// With the last recording, if there is one. Throws the scene's first error.
    Stage playableStage();
    /// `stage` with a recording that reaches `time`, which is kept for the next call.
    Stage simulatedUntil(Stage stage, double time, const Progress& progress);

    /// Throws `removed` if `scene` lacks it.
    const hitmark::Element& element(const hitmark::Scene& scene, Uid uid) const;
    Error errorAt(const hitmark::Element& element, std::string code, std::string message) const;

private:
    struct Additions {
        Uid holder = 0;
        std::vector<ElementPtr> children;         ///< All of one kind.
        std::optional<std::set<std::string>> ids; ///< Of the whole scope, once they have been asked for.
    };

    void settleAdditions();

    std::string m_name;
    FilePath m_file;
    FilePath m_folder;
    std::shared_ptr<ModelLibrary> m_library;

    std::recursive_mutex m_mutex;
    hitmark::Scene m_scene;
    Additions m_additions;
    std::unique_ptr<StageCache> m_cache;
    std::unique_ptr<StageCache>
        m_timingCache;                    ///< For the starts of shots alone, so that a loop of cuts frames no camera.
    std::shared_ptr<const Stage> m_stage; ///< Null from an edit until it is next needed.
    std::shared_ptr<const Recording> m_recording;
};

} // namespace hitmark::api
