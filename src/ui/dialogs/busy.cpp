#include "ui/dialogs/busy.h"

#include "ui/theme.h"

#include <QEventLoop>
#include <QFileDialog>
#include <QFutureWatcher>
#include <QMessageBox>
#include <QProgressDialog>
#include <QtConcurrentRun>

namespace hitmark::ui {

bool runWithProgress(QWidget& parent, const QString& label, std::function<void(const Progress&)> work) {
    constexpr int steps = 1000;
    const auto failure = std::make_shared<std::exception_ptr>();
    QFutureWatcher<void> watcher;
    QEventLoop loop;
    QObject::connect(&watcher, &QFutureWatcherBase::finished, &loop, &QEventLoop::quit);
    watcher.setFuture(QtConcurrent::run([failure, work = std::move(work)](QPromise<void>& promise) {
        promise.setProgressRange(0, steps);
        try {
            work([&](double done) {
                if (promise.isCanceled()) {
                    throw Cancelled();
                }
                promise.setProgressValue(static_cast<int>(done * steps));
            });
        } catch (...) {
            *failure = std::current_exception();
        }
    }));
    // Quick work shows no dialog; input waits until it is done.
    QTimer::singleShot(250, &loop, &QEventLoop::quit);
    loop.exec(QEventLoop::ExcludeUserInputEvents);
    if (!watcher.future().isFinished()) {
        QProgressDialog dialog("", "Cancel", 0, 0, &parent);
        dialog.setLabel(plainLabel(label));
        dialog.setAutoReset(false);
        dialog.setMinimumWidth(360);
        QObject::connect(&watcher, &QFutureWatcherBase::progressValueChanged, &dialog, [&dialog](int value) {
            dialog.setMaximum(value > 0 ? steps : 0);
            dialog.setValue(value);
        });
        QObject::connect(&watcher, &QFutureWatcherBase::finished, &dialog, &QDialog::accept);
        QObject::connect(&dialog, &QProgressDialog::canceled, &dialog, &QDialog::reject);
        if (dialog.exec() != QDialog::Accepted && !watcher.future().isFinished()) {
            watcher.cancel();
            return false;
        }
    }
    if (*failure) {
        std::rethrow_exception(*failure);
    }
    return true;
}

void applyAfterLoading(Editor& editor, QWidget& parent, const QString& label, const Edit& edit) {
    const auto load = [scene = edit.scene, library = editor.document().library()](const Progress& progress) {
        preloadModels(scene, *library, progress);
    };
    if (runWithProgress(parent, "Reading models…", load)) {
        editor.apply(label, edit);
    }
}

QString askWhereToSave(QWidget& parent, const QString& folder, const QString& name, const QString& filter) {
    QFileDialog dialog(&parent, "Save As", folder, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(name).suffix());
    dialog.selectFile(name);
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().front() : QString();
}

void showFailure(QWidget& parent, const QString& what, const QString& why) {
    QMessageBox box(QMessageBox::Warning, "Hitmark", what + "\n\n" + why, QMessageBox::Ok, &parent);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

} // namespace hitmark::ui
