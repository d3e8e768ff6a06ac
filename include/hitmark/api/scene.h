/// Scenes: loading, editing, checking, sampling and exporting them. The Python module is built on this, and
/// docs/python.md describes both. Tags, attributes and their units are the scene file's, so angles are in degrees.
#pragma once

#include <hitmark/base/vectors.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace hitmark::api {

struct Diagnostic {
    bool isError = true; ///< Otherwise it is a warning.
    std::string code;
    std::string message;
    std::string file; ///< Empty for a scene that was not loaded from one.
    int line = 0;     ///< 0 where there is none.
    std::optional<double> time;
    std::vector<std::string> actors;
    std::string fix; ///< What `Scene::fix` would do; empty if it offers nothing.

    /// `file:line: severity: message`
    std::string text() const;
    /// As in `hitmark check --json`.
    std::string json() const;
};

using Diagnostics = std::vector<Diagnostic>;

/// What everything here throws when it is refused. An edit that throws leaves the scene as it was.
class Error : public std::runtime_error {
public:
    explicit Error(Diagnostic diagnostic);
    const Diagnostic& diagnostic() const { return m_diagnostic; }

private:
    Diagnostic m_diagnostic;
};

/// Of an attribute. Any may be given as the text that a file would have. `Value()` is none.
struct Value : std::variant<std::monostate, bool, double, std::string, Vec3, std::vector<double>, std::vector<Vec3>,
                            std::vector<std::string>> {
    using variant::variant;
    Value(int number) : variant(static_cast<double>(number)) {}
};

using Attributes = std::vector<std::pair<std::string, Value>>;

/// Seconds, or a time as a file would have it: `60f`, `jon.beside+0.5`.
using Time = std::variant<double, std::string>;

/// Told how much of a long job is done, from 0 to 1. It may throw to stop the job, and that exception comes back.
using Progress = std::function<void(double)>;

struct SampleOptions {
    std::vector<std::string> actors;
    bool bones = false;
    bool vertices = false;
};

/// The options of `hitmark bake` and `hitmark render`.
struct ExportOptions {
    std::optional<std::pair<int, int>> frames; ///< The first and the last.

    std::optional<double> rate;
    std::vector<std::string> actors;
    double tolerance = 0;
    bool bones = false;
    bool shots = false;
    bool perActor = false;
    int handles = 0;
    bool listOnly = false;

    std::optional<std::pair<int, int>> size;
    std::string camera;
    bool burnIn = false;
    bool subtitles = false;
    bool skipExisting = false;
    std::string layout;
    std::string paper;
};

class Session;

/// A handle on one element. It follows the element through edits, and keeps its scene alive.
/// Once the element is removed, all but `exists` throw an error with the code `removed`.
class Element {
public:
    bool exists() const;
    std::string tag() const;
    /// Nothing for the root.
    std::optional<Element> parent() const;
    std::vector<Element> children() const;
    /// All that it holds at any depth with that tag, in file order.
    std::vector<Element> all(const std::string& tag) const;
    /// What it holds with that id. From the root, `jon.beside` is a mark of an actor. Throws `not-found`.
    Element operator[](const std::string& id) const;

    /// Those that are written.
    Attributes attributes() const;
    /// Its default where it is not written, or none if it has no default.
    Value get(const std::string& name) const;
    /// As in the inspector: what it contradicts goes, and a new `id` or `parent` breaks nothing. No value removes it.
    void set(const std::string& name, const Value& value) const;
    /// After its other children with that tag. One that needs an id and is given none gets a free one.
    Element add(const std::string& tag, const Attributes& attributes = {}) const;
    /// What was tied to it keeps its time and place, and what aimed at it goes too.
    void remove() const;

    /// Of an actor, with what is under it, a metre to the side.
    Element duplicate() const;
    /// At the end of an actor's path, and in the world. A new path starts where the actor stands.
    Element addMark(const Vec3& position) const;
    /// Adds a key, or changes the one on that frame. `part` is a bone, or for `weight` a morph target.
    Element setKey(const std::string& name, const Value& value, const Time& time, const std::string& part = {}) const;
    /// Adds a camera on an actor and cuts to it. `framing` is wide, full, medium, close, over, two or track.
    Element frame(const std::string& framing, const Time& time = 0.0) const;

    bool operator==(const Element&) const = default;

private:
    friend class Scene;
    friend struct std::hash<Element>;
    Element(std::shared_ptr<Session> session, std::uint64_t uid) : m_session(std::move(session)), m_uid(uid) {}

    std::shared_ptr<Session> m_session;
    std::uint64_t m_uid;
};

/// Any number of threads may use one scene. A long job works on the scene as it was when the job began.
class Scene {
public:
    /// An empty one, whose file paths are relative to the present working folder.
    Scene();
    /// Throws only where the file cannot be read as a scene; `check` finds other faults.
    static Scene load(const std::filesystem::path& file);
    /// A copy is edited apart from its original, and has handles of its own.
    Scene(const Scene& other);
    Scene(Scene&&) = default;
    Scene& operator=(Scene other);
    ~Scene() = default;

    /// Rewrites the paths in the file that it saves, so that they hold from there. The scene itself is unchanged.
    void save(const std::filesystem::path& file) const;

    /// The `scene` element.
    Element root() const;
    Element operator[](const std::string& id) const { return root()[id]; }
    /// In seconds, whether it is written or not.
    double duration() const;

    /// The names of its takes, in order. A scene that has kept none has one, "Take 1".
    std::vector<std::string> takes() const;
    /// The name of the current one, which is the one that all else here reads and edits.
    std::string take() const;
    /// Keeps a copy of the current take under a new name.
    void keepTake(const std::string& name);
    /// Makes it current. A handle follows to the element with the same id there. These three throw `not-found`.
    void openTake(const std::string& name);
    void renameTake(const std::string& name, const std::string& newName);
    /// In place of the current take, the one before it is opened, or else the next.
    void removeTake(const std::string& name);

    /// Adds cameras for those who speak, and cuts among them on the lines.
    void coverConversation();
    /// Stages a scene of a Fountain script, as `hitmark import` does, after any lines here. Returns warnings.
    Diagnostics importScreenplay(const std::filesystem::path& file, const std::string& number = {});
    /// Opens a gap across the whole scene, or with negative `seconds` cuts out what follows `at`.
    void insertTime(const Time& at, double seconds);
    /// Makes the change that one of `check`'s diagnostics offers, if the scene still has that problem.
    void fix(const Diagnostic& diagnostic, const Progress& progress = {});

    Diagnostics check(const Progress& progress = {}) const;

    // The rest throw the scene's first error, if it has one.

    /// The JSON of `hitmark solve --json`.
    std::string solve() const;
    /// One line of `hitmark sample`, which is JSON.
    std::string sample(const Time& time, const SampleOptions& options = {}, const Progress& progress = {}) const;
    /// These return the warnings that the commands print: the scene's, and what the format could not carry.
    Diagnostics bake(const std::filesystem::path& file, const ExportOptions& options = {},
                     const Progress& progress = {}) const;
    Diagnostics render(const std::filesystem::path& file, const ExportOptions& options = {},
                       const Progress& progress = {}) const;

private:
    explicit Scene(std::shared_ptr<Session> session) : m_session(std::move(session)) {}

    std::shared_ptr<Session> m_session;
};

} // namespace hitmark::api

template <>
struct std::hash<hitmark::api::Element> {
    std::size_t operator()(const hitmark::api::Element& element) const { return element.m_uid; }
};
