#include "ui/theme.h"

#include "stage/features/attach/schema.h"
#include "stage/features/audio/schema.h"
#include "stage/features/camera/schema.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/cue/schema.h"
#include "stage/features/environment/schema.h"
#include "stage/features/force/schema.h"
#include "stage/features/look/schema.h"
#include "stage/features/model/schema.h"
#include "stage/features/play/schema.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/reach/schema.h"
#include "stage/features/shot/schema.h"
#include "stage/features/surface/schema.h"
#include "stage/features/tentacle/schema.h"

#include <QApplication>
#include <QFile>
#include <QPainter>

namespace hitmark::ui {

void applyTheme() {
    QApplication::setStyle("Fusion");
    QPalette palette(colors::raised, colors::panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colors::text);
        palette.setColor(QPalette::Disabled, role, QColor(0x6d, 0x74, 0x80));
    }
    palette.setColor(QPalette::Base, colors::well);
    palette.setColor(QPalette::AlternateBase, colors::raised);
    palette.setColor(QPalette::Highlight, QColor(0x35, 0x59, 0x8f));
    palette.setColor(QPalette::PlaceholderText, colors::quiet);
    palette.setColor(QPalette::Link, colors::accent);
    QApplication::setPalette(palette);
    QApplication::setWindowIcon(icon("hitmark"));
    if (QFile sheet(":/resources/style.qss"); sheet.open(QIODevice::ReadOnly)) {
        qApp->setStyleSheet(sheet.readAll());
    }
}

QIcon icon(const QString& name) {
    return name.isEmpty() ? QIcon() : QIcon(":/resources/icons/" + name + ".svg");
}

QIcon iconOf(Kind kind) {
    static const std::map<Kind, const char*> names{{kinds::scene, "scene"},
                                                   {kinds::model, "box"},
                                                   {kinds::clip, "clip"},
                                                   {kinds::map, "bone"},
                                                   {kinds::actor, "character"},
                                                   {kinds::path, "path"},
                                                   {kinds::mark, "mark"},
                                                   {kinds::key, "key"},
                                                   {kinds::play, "clip"},
                                                   {kinds::gait, "gait"},
                                                   {kinds::look, "look"},
                                                   {kinds::reach, "reach"},
                                                   {kinds::attach, "link"},
                                                   {kinds::cue, "cue"},
                                                   {kinds::tentacle, "tentacle"},
                                                   {kinds::force, "force"},
                                                   {kinds::joint, "bone"},
                                                   {kinds::curve, "ease-bezier"},
                                                   {kinds::surface, "surface"},
                                                   {kinds::include, "open"},
                                                   {kinds::camera, "camera"},
                                                   {kinds::shot, "shot"},
                                                   {kinds::audio, "sound"},
                                                   {kinds::crowd, "crowd"},
                                                   {kinds::projectile, "projectile"},
                                                   {kinds::ragdoll, "ragdoll"},
                                                   {kinds::collider, "collider"},
                                                   {kinds::environment, "sun"}};
    const auto found = names.find(kind);
    return icon(found == names.end() ? "" : found->second);
}

QLabel* plainLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setObjectName(role);
    return label;
}

QString plainTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

void paintEmptyNote(QWidget& widget, const QString& text) {
    QPainter painter(&widget);
    painter.setPen(colors::quiet);
    painter.drawText(widget.rect().adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap, text);
}

void paintMarquee(QPainter& painter, const std::optional<Marquee>& marquee) {
    if (marquee) {
        painter.setPen(colors::accent);
        painter.setBrush(faded(colors::accent, 0.15));
        painter.drawRect(QRectF(toPoint(marquee->low()), toPoint(marquee->high())));
    }
}

void paintDiamond(QPainter& painter, const QPointF& center, double radius) {
    const std::array corners{center + QPointF(0, -radius), center + QPointF(radius, 0), center + QPointF(0, radius),
                             center + QPointF(-radius, 0)};
    painter.drawConvexPolygon(corners.data(), corners.size());
}

} // namespace hitmark::ui
