/// The Inspector panel: a field for each property of the selection, or of the scene.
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
    /// All that the widgets depend on. They are kept while it stays the same, so that typing is not interrupted.
    struct Layout {
        struct Section {
            QString title;
            Uid element = 0;
            std::vector<std::pair<const PropertyInfo*, QString>> rows; ///< With their labels.
            QString buttons;

            bool operator==(const Section&) const = default;
        };
        UidSet selection;
        bool isLocked = false;
        std::vector<Section> sections;

        bool operator==(const Layout&) const = default;
    };

    void rebuild();
    void refresh();

    Editor& m_editor;
    const Actions& m_actions;
    std::vector<PropertyField*> m_fields;
    Layout m_builtFor;
};

} // namespace hitmark::ui
