#include "ui/panels/property_field.h"

#include "base/arithmetic.h"
#include "base/numbers.h"
#include "base/text.h"
#include "editor/qt_text.h"
#include "ui/dialogs/busy.h"
#include "ui/dialogs/choice_menu.h"
#include "ui/panels/number_field.h"
#include "ui/theme.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QFileDialog>
#include <QPushButton>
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

std::vector<double> componentsOf(const PropertyInfo& property, const std::string& text, int count, double fps) {
    std::vector<double> numbers = parseQuantities(text, property.unit).value_or(std::vector<double>());
    if (const Result<Duration> time = parseDuration(text); time && property.unit == "s") {
        numbers = {time->at(fps)};
    }
    numbers.resize(numbers.empty() ? 0 : static_cast<std::size_t>(count), numbers.empty() ? 0 : numbers.front());
    return numbers;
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
    const QString label = toQt(m_binding.info->label);
    const Result<Scene> edited = m_binding.write(m_editor.snapshot(), text, m_editor.modes().autoKey);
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

std::string PropertyField::withComponent(const Snapshot& from, int index, int count, const std::string& number) const {
    const std::vector<double> present =
        componentsOf(*m_binding.info, m_binding.read(from).text, count, from.stage->fps);
    std::string text;
    for (int i = 0; i < count; ++i) {
        const double kept = present.empty() ? 0 : present[static_cast<std::size_t>(i)];
        text += i > 0 ? " " : "";
        text += i == index ? number : formatNumber(kept);
    }
    return text;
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
        commit(withComponent(m_editor.snapshot(), index, count,
                             formatNumber(parseNumber(sum) ? *value : roundTo(*value, 9))));
    } else {
        refuse(value.error());
    }
}

void PropertyField::addNumbers(int count) {
    for (int i = 0; i < count; ++i) {
        auto* field = new NumberField(m_editor, *m_binding.info, [this, i, count](const Snapshot& from, double value) {
            if (const Result<Scene> edited = m_binding.write(from, withComponent(from, i, count, formatNumber(value)),
                                                             m_editor.modes().autoKey)) {
                m_editor.document().preview(*edited);
            }
        });
        field->setStripe(count == 3 ? colors::axes[static_cast<std::size_t>(i)] : QColor());
        onTyped(field, [this, field, i, count] { commitNumber(field->text().trimmed().toStdString(), i, count); });
        m_displays.emplace_back([this, field, i, count](const Binding::Shown& shown) {
            const std::vector<double> numbers = componentsOf(*m_binding.info, shown.text, count, m_editor.stage().fps);
            field->showValue(numbers.empty() ? std::nullopt : std::optional(numbers[static_cast<std::size_t>(i)]),
                             shown.isWritten);
        });
        m_layout.addWidget(field, 1);
    }
}

void PropertyField::addFlag() {
    auto* box = new QCheckBox;
    box->setFocusPolicy(Qt::TabFocus);
    connect(box, &QCheckBox::clicked, this, [this](bool on) { commit(formatValue(on)); });
    m_displays.emplace_back([this, box](const Binding::Shown& shown) {
        box->setChecked(parseValue<bool>(*m_binding.info, shown.text).value_or(false));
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
    m_displays.emplace_back(
        [box](const Binding::Shown& shown) { box->setCurrentIndex(box->findData(toQt(shown.text).toLower())); });
    m_layout.addWidget(box, 1);
}

void PropertyField::addColor() {
    auto* swatch = new QPushButton;
    swatch->setFixedHeight(22);
    swatch->setFocusPolicy(Qt::TabFocus);
    const auto colorOf = [this](const Binding::Shown& shown) {
        const Result<Vec3> rgb = parseValue<Vec3>(*m_binding.info, shown.text);
        return rgb ? toColor(*rgb) : QColor();
    };
    connect(swatch, &QPushButton::clicked, this, [this, colorOf] {
        if (const QColor chosen = QColorDialog::getColor(colorOf(m_binding.read(m_editor.snapshot())), window());
            chosen.isValid()) {
            commit(chosen.name().toStdString());
        }
    });
    m_displays.emplace_back([swatch, colorOf](const Binding::Shown& shown) {
        const QString style =
            colorOf(shown).isValid() ? "QPushButton { background: " + colorOf(shown).name() + " }" : "";
        swatch->setText(style.isEmpty() ? "Its own" : "");
        if (style != swatch->styleSheet()) {
            swatch->setStyleSheet(style);
        }
    });
    m_layout.addWidget(swatch, 1);
}

void PropertyField::addText() {
    auto* field = new QLineEdit;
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
        field->setPlaceholderText(shown.isWritten ? "" : usual);
        if (const QString text = shown.isWritten ? toQt(shown.text) : "";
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
               type != ValueType::Numbers && type != ValueType::Color) {
        addPicker(field);
    }
}

void PropertyField::addPicker(QLineEdit* field) {
    connect(field->addAction(icon("down"), QLineEdit::TrailingPosition), &QAction::triggered, this, [this, field] {
        constexpr std::array listTypes{ValueType::ClipNames, ValueType::BoneNames, ValueType::ActorNames,
                                       ValueType::CurveNames, ValueType::NodeNames};
        const bool isList = std::ranges::count(listTypes, m_binding.info->type) > 0;
        std::optional<Names> listed;
        if (isList) {
            listed = parseValue<Names>(*m_binding.info, field->text().toStdString()).value_or(Names());
        }
        std::optional<std::string> chosen = chooseFromMenu(*m_binding.info, m_binding.choices(m_editor.snapshot()),
                                                           field->mapToGlobal(field->rect().bottomLeft()), listed);
        if (!chosen) {
            return;
        }
        if (listed) {
            if (std::erase(*listed, *chosen) == 0) {
                listed->push_back(*chosen);
            }
            chosen = formatValue(*listed);
        }
        field->setModified(false);
        field->clearFocus();
        commit(chosen);
    });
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
            reset->setVisible(shown.isWritten && !m_binding.info->required && m_binding.info->type != ValueType::Id);
        });
        m_layout.addWidget(reset);
        return;
    }
    QToolButton* button = smallButton("key", "Add or remove a key at the playhead");
    connect(button, &QToolButton::clicked, this, [this, key = *m_binding.key] {
        m_editor.apply("Set Key", toggleKey(m_editor.snapshot(), key.first, key.second));
    });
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
