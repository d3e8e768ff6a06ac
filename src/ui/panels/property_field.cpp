#include "ui/panels/property_field.h"

#include "base/arithmetic.h"
#include "base/numbers.h"
#include "base/text.h"
#include "editor/qt_text.h"
#include "editor/timeline/rows.h"
#include "stage/features/path/schema.h"
#include "ui/dialogs/busy.h"
#include "ui/dialogs/choice_menu.h"
#include "ui/panels/number_field.h"
#include "ui/panels/whole_text_field.h"
#include "ui/theme.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QFileDialog>
#include <QPushButton>
#include <QScreen>
#include <QToolButton>
#include <QToolTip>

namespace hitmark::ui {

namespace {

QToolButton* smallButton(const QString& iconName, const QString& tip) {
    auto* button = new QToolButton;
    button->setObjectName("small");
    button->setIcon(icon(iconName));
    button->setToolTip(tip);
    button->setFixedSize(18, 20);
    button->setFocusPolicy(Qt::NoFocus);
    QSizePolicy policy = button->sizePolicy();
    policy.setRetainSizeWhenHidden(true);
    button->setSizePolicy(policy);
    return button;
}

/// The one choice that has `true` and `false` among others is a strip's `loop`.
QString choiceLabel(const std::string& choice) {
    if (choice == "true") {
        return "repeat";
    }
    return choice == "false" ? "once" : toQt(choice);
}

bool namesSeveral(const PropertyInfo& property) {
    constexpr std::array types{ValueType::ClipNames, ValueType::BoneNames, ValueType::ActorNames, ValueType::CurveNames,
                               ValueType::NodeNames};
    return std::ranges::count(types, property.type) > 0;
}

bool namesThings(const PropertyInfo& property) {
    constexpr std::array types{ValueType::Target,    ValueType::Place,      ValueType::Focus,
                               ValueType::ActorName, ValueType::ActorNames, ValueType::Spot};
    return std::ranges::count(types, property.type) > 0;
}

/// Not valid if the row has no colour.
QColor colorIn(const PropertyInfo& property, const Binding::Shown& shown) {
    const Result<Vec3> rgb = parseValue<Vec3>(property, shown.text);
    return rgb ? toColor(*rgb) : QColor();
}

/// The text with the choice in it. A list loses a name that it already has.
std::string withChoice(const PropertyInfo& property, const Binding::Shown& shown, const std::string& choice) {
    if (!namesSeveral(property)) {
        return choice;
    }
    Names names = shown.isWritten ? parseValue<Names>(property, shown.text).value_or(Names()) : Names();
    if (std::erase(names, choice) == 0) {
        names.push_back(choice);
    }
    return formatValue(names);
}

} // namespace

PropertyField::PropertyField(Editor& editor, Binding binding) : m_editor(editor), m_binding(std::move(binding)) {
    setObjectName(toQt(m_binding.info->name));
    setToolTip(plainTip(toQt(m_binding.info->help)));
    m_layout.setContentsMargins(0, 0, 0, 0);
    m_layout.setSpacing(2);
    switch (m_binding.info->type) {
    case ValueType::Number: addNumbers(1); break;
    case ValueType::Vector:
    case ValueType::Scale: addNumbers(3); break;
    case ValueType::Flag: addFlag(); break;
    case ValueType::Choice: addChoice(); break;
    case ValueType::Color:
        addColor();
        addText();
        break;
    default: addText(); break;
    }
    addKeyOrReset();
    refresh();
}

void PropertyField::refresh() {
    m_mixed = m_binding.differences(m_editor.snapshot());
    showValues();
}

void PropertyField::followPlayhead() {
    // Comparing a large selection is too slow for every frame of a play.
    if (m_binding.key && m_editor.playback().rate() == 0) {
        refresh();
    } else if (m_binding.key) {
        showValues();
    }
}

void PropertyField::rebind(Binding binding) {
    m_binding = std::move(binding);
    refresh();
}

void PropertyField::showValues() {
    const Binding::Shown shown = m_binding.read(m_editor.snapshot());
    for (const Display& display : m_displays) {
        display(shown);
    }
}

void PropertyField::refuse(const std::string& reason) {
    const QString problem = toQt(m_binding.info->label) + ": " + toQt(reason);
    QToolTip::showText(mapToGlobal(rect().bottomLeft()), plainTip(problem), this);
    emit m_editor.notice(problem);
}

void PropertyField::commit(const std::optional<std::string>& text) {
    apply(m_binding.write(m_editor.snapshot(), text, m_editor.modes().autoKey));
}

void PropertyField::apply(const Result<Scene>& edited) {
    const QString label = toQt(m_binding.info->label);
    if (!edited) {
        refuse(edited.error());
    } else if (m_binding.info->type == ValueType::File || m_binding.info->type == ValueType::Folder) {
        applyAfterLoading(m_editor, *window(), "Set " + label, *edited);
    } else {
        m_editor.apply("Set " + label, *edited);
    }
    refresh();
}

void PropertyField::onTyped(QLineEdit* field, std::function<void()> action) {
    connect(field, &QLineEdit::editingFinished, this, [this, field, action = std::move(action)] {
        if (field->isModified()) {
            field->setModified(false);
            action();
        }
        refresh();
    });
    // Enter hands the keys back to the editor, so that Space plays.
    connect(field, &QLineEdit::returnPressed, field, &QWidget::clearFocus, Qt::QueuedConnection);
}

void PropertyField::commitNumber(const std::string& typed, int index, int count) {
    const PropertyInfo& property = *m_binding.info;
    if (typed.empty()) {
        commit(std::nullopt);
        return;
    }
    if (const auto whole = parseQuantities(typed, property.unit); count == 3 && whole && whole->size() == 3) {
        // All three were pasted into one field.
        commit(formatVector({(*whole)[0], (*whole)[1], (*whole)[2]}));
        return;
    }
    // One number has no separators, so a comma in it can only be a decimal one.
    const std::string sum = replaceAll(typed, ",", ".");
    if (const Result<Duration> time = parseDuration(sum); property.unit == "s" && time && time->frames != 0) {
        commit(formatValue(*time));
    } else if (const Result<double> value = evaluateSum(sum, property.unit, m_editor.stage().fps)) {
        // A sum is rounded, so that 0.1+0.2 is 0.3.
        const double number = parseNumber(sum) ? *value : roundTo(*value, 9);
        apply(m_binding.writeComponent(
            m_editor.snapshot(), index, [number](double /*own*/) { return number; }, m_editor.modes().autoKey));
    } else {
        refuse(value.error());
    }
}

void PropertyField::addNumbers(int count) {
    for (int i = 0; i < count; ++i) {
        auto* field = new NumberField(
            m_editor, *m_binding.info, [this, i](const Snapshot& from, const std::function<double(double)>& change) {
                if (const Result<Scene> edited = m_binding.writeComponent(from, i, change, m_editor.modes().autoKey)) {
                    m_editor.document().preview(*edited);
                }
            });
        field->setStripe(count == 3 ? colors::axes[static_cast<std::size_t>(i)] : QColor());
        onTyped(field, [this, field, i, count] { commitNumber(field->text().trimmed().toStdString(), i, count); });
        m_displays.emplace_back([this, field, i](const Binding::Shown& shown) {
            const std::vector<double> numbers = numbersOf(*m_binding.info, shown.text, m_editor.stage().fps);
            field->showValue(numbers.empty() ? std::nullopt : std::optional(numbers[static_cast<std::size_t>(i)]),
                             shown.isWritten, m_mixed[static_cast<std::size_t>(i)]);
        });
        m_layout.addWidget(field, 1);
    }
}

void PropertyField::addFlag() {
    auto* box = new QCheckBox;
    box->setFocusPolicy(Qt::TabFocus);
    connect(box, &QCheckBox::clicked, this, [this](bool on) { commit(formatValue(on)); });
    m_displays.emplace_back([this, box](const Binding::Shown& shown) {
        const Qt::CheckState own =
            parseValue<bool>(*m_binding.info, shown.text).value_or(false) ? Qt::Checked : Qt::Unchecked;
        box->setCheckState(m_mixed.any() ? Qt::PartiallyChecked : own);
        box->setTristate(m_mixed.any());
    });
    m_layout.addWidget(box, 1);
}

void PropertyField::addChoice() {
    auto* box = new QComboBox;
    box->setFocusPolicy(Qt::TabFocus);
    for (const std::string& choice : m_binding.choices(m_editor.snapshot())) {
        box->addItem(choiceLabel(choice), toQt(choice));
    }
    connect(box, &QComboBox::activated, this, [this, box] { commit(box->currentData().toString().toStdString()); });
    m_displays.emplace_back([this, box](const Binding::Shown& shown) {
        box->setPlaceholderText(m_mixed.any() ? "mixed" : "");
        if (const QString style = m_mixed.any() ? "QComboBox:!on { color: " + colors::quiet.name() + " }" : "";
            style != box->styleSheet()) {
            box->setStyleSheet(style);
        }
        box->setCurrentIndex(m_mixed.any() ? -1 : box->findData(toQt(shown.text).toLower()));
    });
    m_layout.addWidget(box, 1);
}

void PropertyField::addColor() {
    auto* swatch = new QPushButton;
    swatch->setFixedHeight(22);
    swatch->setFocusPolicy(Qt::TabFocus);
    connect(swatch, &QPushButton::clicked, this, &PropertyField::chooseColor);
    m_displays.emplace_back([this, swatch](const Binding::Shown& shown) {
        const QColor color = colorIn(*m_binding.info, shown);
        const QString style = color.isValid() ? "QPushButton { background: " + color.name() + " }" : "";
        swatch->setText(style.isEmpty() ? "Its own" : "");
        if (style != swatch->styleSheet()) {
            swatch->setStyleSheet(style);
        }
    });
    m_layout.addWidget(swatch, 1);
}

void PropertyField::chooseColor() {
    const Snapshot from = m_editor.snapshot();
    // A colour only tints an imported model, which white leaves as it is.
    const QColor present = colorIn(*m_binding.info, m_binding.read(from));
    QColorDialog dialog(present.isValid() ? present : Qt::white, window());
    dialog.setWindowTitle(toQt(m_binding.label));
    // Under its row rather than over the stage, where the colour is being tried.
    dialog.adjustSize();
    const QRect room = screen()->availableGeometry();
    const QPoint corner = mapToGlobal(rect().bottomRight());
    dialog.move(std::max(room.left(), corner.x() - dialog.width()),
                std::max(room.top(), std::min(corner.y() + 4, room.bottom() - dialog.height() - 40)));
    connect(&dialog, &QColorDialog::currentColorChanged, this, [&](const QColor& color) {
        if (const Result<Scene> edited = m_binding.write(from, color.name().toStdString(), m_editor.modes().autoKey)) {
            m_editor.document().preview(*edited);
        }
    });
    const bool isAccepted = dialog.exec() == QDialog::Accepted;
    m_editor.document().cancelPreview();
    if (isAccepted) {
        commit(dialog.selectedColor().name().toStdString());
    }
}

void PropertyField::addText() {
    QLineEdit* field = new WholeTextField;
    field->setFocusPolicy(Qt::StrongFocus);
    onTyped(field, [this, field] {
        const bool emptyIsAValue = m_binding.info->type == ValueType::ClipNames;
        commit(field->text().trimmed().isEmpty() && !emptyIsAValue ? std::nullopt
                                                                   : std::optional(field->text().toStdString()));
    });
    m_displays.emplace_back([this, field](const Binding::Shown& shown) {
        const bool isColor = m_binding.info->type == ValueType::Color;
        const std::optional<Vec3> rgb =
            isColor ? toOptional(parseValue<Vec3>(*m_binding.info, shown.text)) : std::nullopt;
        const QString usual = rgb ? toColor(*rgb).name() : toQt(shown.text);
        const QString dimmed = shown.isWritten ? "" : usual;
        field->setPlaceholderText(m_mixed.any() ? "mixed" : dimmed);
        if (const QString text = shown.isWritten && m_mixed.none() ? toQt(shown.text) : "";
            !field->isModified() && field->text() != text) {
            field->setText(text);
            field->setCursorPosition(0);
        }
    });
    m_layout.addWidget(field, 1);
    const ValueType type = m_binding.info->type;
    if (type == ValueType::File || type == ValueType::Folder) {
        connect(field->addAction(icon("open"), QLineEdit::TrailingPosition), &QAction::triggered, this,
                &PropertyField::browse);
    } else if (type != ValueType::Text && type != ValueType::Id && type != ValueType::ClipTime &&
               type != ValueType::Numbers && type != ValueType::Outline && type != ValueType::Points &&
               type != ValueType::Color) {
        addPicker(field);
    }
}

void PropertyField::addPicker(QLineEdit* field) {
    connect(field->addAction(icon("down"), QLineEdit::TrailingPosition), &QAction::triggered, this, [this, field] {
        std::optional<Names> listed;
        if (namesSeveral(*m_binding.info)) {
            listed = parseValue<Names>(*m_binding.info, field->text().toStdString()).value_or(Names());
        }
        if (const std::optional<std::string> chosen =
                chooseFromMenu(m_editor.snapshot(), *m_binding.info, m_binding.choices(m_editor.snapshot()),
                               field->mapToGlobal(field->rect().bottomLeft()), listed)) {
            field->setModified(false);
            field->clearFocus();
            commit(withChoice(*m_binding.info, m_binding.read(m_editor.snapshot()), *chosen));
        }
    });
    if (namesThings(*m_binding.info)) {
        QToolButton* pick = smallButton("pick", "Pick it in the viewport");
        pick->setAccessibleName("Pick");
        connect(pick, &QToolButton::clicked, this, &PropertyField::pickInViewport);
        m_layout.addWidget(pick);
    }
}

void PropertyField::pickInViewport() {
    const Names names = m_binding.choices(m_editor.snapshot());
    const std::set<std::string> allowed(names.begin(), names.end());
    // It outlives this field, if the target is picked by selecting it.
    const auto write = std::make_shared<const std::function<void(const std::string&)>>(
        [&editor = m_editor, binding = m_binding, selected = m_editor.selection().elements(),
         primary = m_editor.selection().primary()](const std::string& name) {
            editor.selection().set(selected, primary);
            const Snapshot from = editor.snapshot();
            const QString label = toQt(binding.info->label);
            if (const Result<Scene> edited =
                    binding.write(from, withChoice(*binding.info, binding.read(from), name), editor.modes().autoKey)) {
                editor.apply("Set " + label, *edited);
            } else {
                emit editor.notice(label + ": " + toQt(edited.error()));
            }
        });
    const Element* own = m_editor.activeActor();
    TargetPick pick{toQt(m_binding.label)};
    m_editor.scene().visit([&](const Element& element, const Element& top) {
        const bool isMark = isKindOf(element.kind, kinds::mark);
        if (&top == own || (!isMark && !isKindOf(element.kind, kinds::actor))) {
            return;
        }
        if (const std::string name = isMark ? top.id() + "." + element.id() : element.id(); allowed.contains(name)) {
            pick.choices.push_back({element.uid, isMark ? labelOf(top) + " · " + labelOf(element) : labelOf(element),
                                    [write, name] { (*write)(name); }});
        }
    });
    if (pick.choices.empty()) {
        refuse("there is nothing on the stage that it could name");
    } else {
        m_editor.beginPick(std::move(pick));
    }
}

void PropertyField::browse() {
    const FilePath folder = m_editor.document().folder();
    const QString title = toQt(m_binding.info->label);
    const QString chosen = m_binding.info->type == ValueType::Folder
                               ? QFileDialog::getExistingDirectory(window(), title, pathToQt(folder))
                               : QFileDialog::getOpenFileName(window(), title, pathToQt(folder));
    if (!chosen.isEmpty()) {
        commit(relativePath(pathFromQt(chosen), folder));
    }
}

void PropertyField::addKeyOrReset() {
    if (!m_binding.key) {
        QToolButton* reset = smallButton("clear", "Go back to the default");
        connect(reset, &QToolButton::clicked, this, [this] { commit(std::nullopt); });
        m_displays.emplace_back([this, reset](const Binding::Shown& shown) {
            reset->setVisible((shown.isWritten || m_mixed.any()) && !m_binding.info->required &&
                              m_binding.info->type != ValueType::Id);
        });
        m_layout.addWidget(reset);
        return;
    }
    QToolButton* button = smallButton("key", "Add or remove a key at the playhead");
    connect(button, &QToolButton::clicked, this,
            [this] { m_editor.apply("Set Key", m_binding.toggleKeys(m_editor.snapshot())); });
    m_displays.emplace_back(
        [this, button, key = *m_binding.key, shownIcon = QString("key")](const Binding::Shown& shown) mutable {
            const bool keyed = shown.isWritten && trackOf(m_editor.stage(), key.first, key.second);
            QString wanted = "key";
            if (keyed) {
                wanted = keyAtPlayhead(m_editor.snapshot(), key.first, key.second) ? "key-on" : "key-between";
            }
            if (std::exchange(shownIcon, wanted) != wanted) {
                button->setIcon(icon(wanted));
            }
        });
    m_layout.addWidget(button);
}

} // namespace hitmark::ui
