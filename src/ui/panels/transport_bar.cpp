#include "ui/panels/transport_bar.h"

#include "edit/playhead_ties.h"
#include "editor/qt_text.h"
#include "editor/timeline/time_axis.h"
#include "ui/panels/whole_text_field.h"
#include "ui/theme.h"

#include <QComboBox>
#include <QLineEdit>
#include <QToolButton>

namespace hitmark::ui {

namespace {

QLineEdit* makeTimeField(Editor& editor) {
    QLineEdit* field = new WholeTextField;
    field->setObjectName("time");
    field->setFixedWidth(104);
    field->setAlignment(Qt::AlignCenter);
    field->setFocusPolicy(Qt::ClickFocus);
    field->setToolTip("The playhead. Type a time, a frame such as 60f, or a mark such as actor1.m2");
    const auto show = [field, &editor] {
        // Setting the same text again would drop what the user has selected in it.
        if (const QString text = formatTime(editor.time(), editor.modes().units, editor.stage().fps);
            !field->isModified() && field->text() != text) {
            field->setText(text);
        }
    };
    QObject::connect(&editor, &Editor::redraw, field, show);
    QObject::connect(field, &QLineEdit::editingFinished, field, [field, &editor, show] {
        if (field->isModified()) {
            if (const std::optional<double> time =
                    parseShownTime(field->text(), editor.modes().units, editor.stage())) {
                editor.playback().seek(*time);
                editor.setTypedTie(editor.playback().rate() == 0 ? parseShownTie(field->text()) : std::nullopt);
                if (const std::optional<TimeRef> tie = typedTie(editor.snapshot())) {
                    emit editor.notice("Until the playhead moves, what you add is tied to " + toQt(tie->text()));
                }
            } else {
                emit editor.notice("“" + field->text() +
                                   "” is not a time in this scene; try 2.5, 60f, a mark such as ada.m2, or line1.end");
            }
        }
        field->setModified(false);
        field->clearFocus();
        show();
    });
    show();
    return field;
}

QComboBox* makeUnitsBox(Editor& editor) {
    auto* box = new QComboBox;
    box->addItems({"Frames", "Seconds", "Timecode"});
    box->setFocusPolicy(Qt::NoFocus);
    const auto show = [box, &editor] { box->setCurrentIndex(static_cast<int>(editor.modes().units)); };
    QObject::connect(&editor, &Editor::modesChanged, box, show);
    QObject::connect(box, &QComboBox::activated, box, [&editor](int index) {
        editor.setModes([&](Modes& modes) { modes.units = static_cast<TimeUnits>(index); });
    });
    show();
    return box;
}

QLabel* makeRateLabel(Editor& editor) {
    QLabel* label = plainLabel("", "quiet");
    label->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    label->setIndent(10);
    const auto show = [label, &editor] {
        const Playback& playback = editor.playback();
        QString text = QString::number(editor.stage().fps, 'g', 5) + " fps";
        if (playback.shownRate() > 0) {
            text = QString("showing %1 of %2").arg(playback.shownRate(), 0, 'f', 0).arg(text);
        }
        label->setText(
            playback.rate() == 0 || playback.rate() == 1 ? text : QString("%1×  ·  %2").arg(playback.rate()).arg(text));
    };
    QObject::connect(&editor.playback(), &Playback::stateChanged, label, show);
    QObject::connect(&editor.document(), &Document::committed, label, show);
    show();
    return label;
}

} // namespace

QToolBar* makeTransportBar(Editor& editor, const Actions& actions) {
    auto* bar = new QToolBar;
    bar->setIconSize({18, 18});
    actions.fill(*bar, "toStart previousKey play nextKey toEnd |");
    bar->addWidget(makeTimeField(editor));
    bar->addWidget(makeUnitsBox(editor));
    bar->addWidget(makeRateLabel(editor));
    actions.fill(*bar, "loopRange snapFrames | addCue setKey autoKey");
    auto* autoKey = qobject_cast<QToolButton*>(bar->widgetForAction(actions["autoKey"]));
    autoKey->setObjectName("autoKey");
    autoKey->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return bar;
}

} // namespace hitmark::ui
