/// Drafts of unsaved work, and finding them again after a crash.
#pragma once

#include "editor/document.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

namespace hitmark {

/// Unsaved work that an editor left behind when it was killed.
struct Orphan {
    QString draftFile;
    QString name;
    QString sceneFile; ///< Empty if it had never been saved.
    QDateTime written;
    std::string sceneText;
};

/// Keeps a copy of unsaved work in `folder`, a moment after each edit, for as long as it is unsaved.
class Autosave : public QObject {
    Q_OBJECT

public:
    Autosave(Document& document, const QString& folder);
    ~Autosave() override;

    void writeNow();

    /// Newest first. Drafts of editors that are still running are not among them.
    static std::vector<Orphan> orphansIn(const QString& folder);
    static void discard(const Orphan& orphan);

signals:
    void failed(const QString& cause);

private:
    Document& m_document;
    QString m_draftFile;
    QLockFile m_lock;
    QTimer m_delay;
};

} // namespace hitmark
