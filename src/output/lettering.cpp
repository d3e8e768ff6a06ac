#include "output/lettering.h"

#include "base/unicode.h"

#include <QFontMetrics>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark {

namespace {

bool needsNoGlyph(char32_t letter) {
    const bool isVariationSelector = (letter >= 0xfe00 && letter <= 0xfe0f) || (letter >= 0xe0100 && letter <= 0xe01ef);
    return QChar::isSpace(letter) || QChar::category(letter) == QChar::Other_Format || isVariationSelector;
}

} // namespace

QFont letteringFont(int pixels, bool isBold) {
    QFont font("DejaVu Sans");
    font.setPixelSize(std::max(pixels, 1));
    font.setBold(isBold);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

void GlyphCheck::add(std::string_view text) {
    const QString shown = QString::fromStdString(onOneLine(text));
    for (const char32_t letter : shown.toStdU32String()) {
        const auto place = std::ranges::lower_bound(m_seen, letter);
        if (place != m_seen.end() && *place == letter) {
            continue;
        }
        m_seen.insert(place, letter);
        // Qt looks through every installed font.
        if (!needsNoGlyph(letter) && !QFontMetrics(letteringFont(20)).inFontUcs4(letter)) {
            m_firstText = m_absent.empty() ? shown : m_firstText;
            m_absent += letter;
        }
    }
}

Names GlyphCheck::warnings(std::string_view where) const {
    if (m_absent.empty()) {
        return {};
    }
    constexpr std::size_t mostNamed = 4;
    constexpr qsizetype mostQuoted = 40;
    Names letters;
    for (const char32_t letter : m_absent.substr(0, mostNamed)) {
        letters.push_back(fmt::format("{} (U+{:04X})", QString::fromUcs4(&letter, 1).toStdString(),
                                      static_cast<std::uint32_t>(letter)));
    }
    const std::u32string quoted = m_firstText.toStdU32String();
    return {fmt::format("no installed font can draw {}{}, first met in '{}{}', so there are boxes in {}; install "
                        "a font that can, such as one of the Noto family",
                        fmt::join(letters, ", "),
                        m_absent.size() > mostNamed ? fmt::format(" and {} more", m_absent.size() - mostNamed) : "",
                        QString::fromStdU32String(quoted.substr(0, mostQuoted)).toStdString(),
                        std::ssize(quoted) > mostQuoted ? "…" : "", where)};
}

} // namespace hitmark
