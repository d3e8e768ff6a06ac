/// Making a `Recording`: all of it at once, or a second at a time.
#pragma once

#include "base/progress.h"
#include "stage/recording/recording.h"

namespace hitmark {

/// Steps a stage's crowds, projectiles and rag dolls from time 0, in a world of its own. The same stage gives the same
/// recording on every run and with any number of threads, however far it is taken.
class Simulation {
public:
    /// `stage` has something to simulate: its signature is not 0.
    explicit Simulation(Stage stage);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    ~Simulation();

    /// Whole seconds recorded so far.
    double end() const { return m_recording.end(); }
    /// Records one more second. `poll` is called often, and may throw to stop for good.
    /// Throws `FileError` once the recording would pass its limits.
    void advance(const std::function<void()>& poll);
    /// Needs a second. It shares its chunks with later ones.
    std::shared_ptr<const Recording> recording() const { return std::make_shared<const Recording>(m_recording); }

private:
    struct Worlds;

    Stage m_stage;
    std::unique_ptr<Worlds> m_worlds;
    Recording m_recording;
    double m_bytes = 0;
};

/// `stage` with a recording that reaches `until`, which is its own if that will do.
/// Throws `FileError` past the limits of a recording, or whatever `progress` throws.
Stage simulated(Stage stage, double until, const Progress& progress = ignoreProgress);

} // namespace hitmark
