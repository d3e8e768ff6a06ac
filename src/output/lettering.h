/// The type in which pictures and boards are lettered.
#pragma once

#include "scene/property.h"

#include <QFont>

namespace hitmark {

/// It is not hinted, so text keeps its proportions at any scale.
QFont letteringFont(int pixels, bool isBold = false);

/// Collects the text that goes on a picture, to say what of it no installed font can draw. Needs a Qt application.
class GlyphCheck {
public:
    void add(std::string_view text);
    /// Nothing, or one warning. `where` is such as "the subtitles".
    Names warnings(std::string_view where) const;

private:
    std::u32string m_seen;   ///< In order of their numbers.
    std::u32string m_absent; ///< In the order in which they came.
    QString m_firstText;     ///< That had one of those.
};

} // namespace hitmark
