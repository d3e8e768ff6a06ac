#pragma once

#include "stage/stage.h"

namespace hitmark {

/// A stage as its author set it, without what a simulation adds. It is copied only if it has a recording to drop.
class Unsimulated {
public:
    explicit Unsimulated(const Stage& stage) : m_stage(&stage) {
        if (stage.recording) {
            m_copy = std::make_unique<Stage>(stage);
            m_copy->recording.reset();
            m_stage = m_copy.get();
        }
    }

    const Stage& stage() const { return *m_stage; }

private:
    const Stage* m_stage;
    std::unique_ptr<Stage> m_copy;
};

} // namespace hitmark
