/// Slow work behind a progress dialog, and the small dialogs that go with it.
#pragma once

#include "editor/editor.h"

#include <QWidget>

namespace hitmark::ui {

/// Runs `work` on another thread, with a progress dialog if it takes a while. Rethrows what it throws.
/// False if the user cancels: the work then stops at its next report, so it must own all that it uses.
bool runWithProgress(QWidget& parent, const QString& label, std::function<void(const Progress&)> work);

/// The same, for work with a result.
template <class Work>
auto computeWithProgress(QWidget& parent, const QString& label, const Work& work) {
    using Value = decltype(work(Progress()));
    const auto result = std::make_shared<std::optional<Value>>();
    const bool finished =
        runWithProgress(parent, label, [result, work](const Progress& progress) { *result = work(progress); });
    return finished ? std::move(*result) : std::nullopt;
}

/// Applies an edit that names new files, once they have been read.
void applyAfterLoading(Editor& editor, QWidget& parent, const QString& label, const Edit& edit);

/// Empty if the user cancels. `name` is the suggestion, whose extension is added if they type none.
QString askWhereToSave(QWidget& parent, const QString& folder, const QString& name, const QString& filter);

/// Says what could not be done and why. The text is never taken as markup.
void showFailure(QWidget& parent, const QString& what, const QString& why);

} // namespace hitmark::ui
