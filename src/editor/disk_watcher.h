/// Changes that other programs make to the open files.
#pragma once

#include "editor/document.h"

#include <QDateTime>
#include <QTimer>

namespace hitmark {

/// Notices when another program changes the scene's file or one of its models.
/// It polls, because notifications are lost when a file is replaced, and on network drives.
class DiskWatcher : public QObject {
    Q_OBJECT

public:
    explicit DiskWatcher(Document& document);

    void poll();

signals:
    void sceneChanged();
    void modelChanged(const QString& name);

private:
    using Stamp = std::pair<QDateTime, qint64>;
    static Stamp stampOf(const FilePath& file);
    void remember();

    Document& m_document;
    std::map<FilePath, Stamp> m_stamps;
    QTimer m_timer;
};

} // namespace hitmark
