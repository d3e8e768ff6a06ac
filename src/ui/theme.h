/// The colours and icons of the editor, and small helpers for painting with them.
#pragma once

#include "editor/gesture.h"

#include <QColor>
#include <QIcon>
#include <QLabel>
#include <QMouseEvent>

namespace hitmark::ui {

namespace colors {
inline constexpr QColor panel{0x24, 0x27, 0x2e};
inline constexpr QColor well{0x1c, 0x1e, 0x23};
inline constexpr QColor raised{0x2d, 0x31, 0x3a};
inline constexpr QColor rule{0x15, 0x17, 0x1b};
inline constexpr QColor divider{0x45, 0x4b, 0x57};
inline constexpr QColor text{0xe4, 0xe7, 0xec};
inline constexpr QColor quiet{0x9a, 0xa2, 0xaf};
inline constexpr QColor disabled{0x6d, 0x74, 0x80};
inline constexpr QColor accent{0x4f, 0x8f, 0xe0};
inline constexpr QColor selected{0xff, 0xb0, 0x40};
inline constexpr QColor danger{0xf0, 0x52, 0x4f};
inline constexpr QColor tie{0xc9, 0x9b, 0xff};
inline constexpr std::array axes{QColor(0xf0, 0x62, 0x5f), QColor(0x7d, 0xd1, 0x5c), QColor(0x5a, 0x9c, 0xf5)};
} // namespace colors

void applyTheme();

/// One of `resources/icons`.
QIcon icon(const QString& name);

/// A label that shows its text as text, whatever is in it. `role` picks a style: heading, quiet or title.
QLabel* plainLabel(const QString& text, const char* role = "");
/// For a tooltip, which would otherwise guess whether its text is markup.
QString plainTip(const QString& text);

inline QColor faded(QColor color, double opacity) {
    color.setAlphaF(static_cast<float>(opacity));
    return color;
}

inline QColor toColor(const Vec3& rgb) {
    const glm::vec3 single(rgb);
    return QColor::fromRgbF(single.r, single.g, single.b);
}

inline QPointF toPoint(const Vec2& pixel) {
    return {pixel.x, pixel.y};
}

inline Pointer pointerOf(const QSinglePointEvent& event) {
    return {{event.position().x(), event.position().y()}, event.modifiers()};
}

/// Says why a list is empty. Call from its paint event.
void paintEmptyNote(QWidget& widget, const QString& text);
void paintMarquee(QPainter& painter, const std::optional<Marquee>& marquee);
void paintDiamond(QPainter& painter, const QPointF& center, double radius);

} // namespace hitmark::ui
