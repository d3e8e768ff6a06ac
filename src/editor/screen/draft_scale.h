/// How large a draft can be and still keep up.
#pragma once

#include <vector>

namespace hitmark {

/// It moves in steps, and only when several drafts agree, since one may have waited for a shader or another program.
class DraftScale {
public:
    /// Of the view's width and height.
    double share() const;
    /// What a draft has taken of late.
    double seconds() const { return m_seconds; }
    /// `allowed` is how long the next ones may take. `least` is the smallest share that is still of use.
    void note(double seconds, double allowed, double least);

private:
    int m_steps = 0; ///< Down from the full size.
    double m_seconds = 0;
    std::vector<double> m_recent;
};

} // namespace hitmark
