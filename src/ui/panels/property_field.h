/// One row of the inspector.
#pragma once

#include "edit/bindings.h"
#include "editor/editor.h"

#include <QHBoxLayout>
#include <QLineEdit>
#include <QWidget>

namespace hitmark::ui {

/// The widgets that edit one property, chosen by its type.
class PropertyField : public QWidget {
    Q_OBJECT

public:
    PropertyField(Editor& editor, Binding binding);

    void refresh();
    /// Only what can be keyed changes with the playhead.
    void followPlayhead();
    /// To the same property, of what may be other elements.
    void rebind(Binding binding);

private:
    using Display = std::function<void(const Binding::Shown&)>;

    /// A quantity or a sum, for one of `count` components.
    void commitNumber(const std::string& typed, int index, int count);
    void refuse(const std::string& reason);
    void addNumbers(int count);
    void addFlag();
    void addChoice();
    void addColor();
    void addText();
    void addPicker(QLineEdit* field);

    void pickInViewport();
    void chooseColor();
    void showValues();
    void browse();
    void addKeyOrReset();
    void onTyped(QLineEdit* field, std::function<void()> action);
    void commit(const std::optional<std::string>& text);
    void apply(const Result<Scene>& edited);

    Editor& m_editor;
    Binding m_binding;
    std::bitset<3> m_mixed; ///< The components that differ among the selection.
    QHBoxLayout m_layout{this};
    std::vector<Display> m_displays;
};

} // namespace hitmark::ui
