/// What the dialogs with a form have in common.
#pragma once

#include <QDialog>
#include <QDialogButtonBox>
#include <QPushButton>

namespace hitmark::ui {

/// Cancel, and a default button that says what the dialog does.
inline QDialogButtonBox* dialogButtons(QDialog& dialog, const QString& verb) {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(verb, QDialogButtonBox::AcceptRole)->setDefault(true);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    return buttons;
}

} // namespace hitmark::ui
