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
    void browse();
    void addKeyOrReset();
    void onTyped(QLineEdit* field, std::function<void()> action);
    void commit(const std::optional<std::string>& text);
    std::string withComponent(const Snapshot& from, int index, int count, const std::string& number) const;

    Editor& m_editor;
    Binding m_binding;
    QHBoxLayout m_layout{this};
    std::vector<Display> m_displays;
};

} // namespace hitmark::ui
