#pragma once

#include "ui/actions.h"
#include "ui/panels/property_field.h"

#include <QScrollArea>

namespace hitmark::ui {

class Inspector : public QScrollArea {
    Q_OBJECT

public:
    Inspector(Editor& editor, const Actions& actions);

    QSize sizeHint() const override { return {310, 400}; }

private:
    void rebuild();
    void refresh();

    Editor& m_editor;
    const Actions& m_actions;
    std::vector<PropertyField*> m_fields;
    /// What the rows were built for.
    std::tuple<UidSet, std::vector<std::tuple<QString, Uid, std::size_t>>, bool> m_builtFor;
};

} // namespace hitmark::ui
