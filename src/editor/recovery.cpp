#include "editor/recovery.h"

#include "editor/qt_text.h"
#include "io/scene/scene_file.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

namespace hitmark {

Autosave::Autosave(Document& document, const QString& folder)
    : m_document(document), m_draftFile(QDir(folder).filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      m_lock(m_draftFile + ".lock") {
    QDir().mkpath(folder);
    m_lock.tryLock();
    m_delay.setSingleShot(true);
    m_delay.setInterval(1000);
    connect(&m_delay, &QTimer::timeout, this, &Autosave::writeNow);
    connect(&document, &Document::saved, this, &Autosave::writeNow);
    connect(&document, &Document::committed, this, [this] {
        if (!m_delay.isActive()) {
            m_delay.start();
        }
    });
}

Autosave::~Autosave() {
    QFile::remove(m_draftFile);
}

void Autosave::writeNow() {
    if (!m_document.isModified()) {
        QFile::remove(m_draftFile);
        return;
    }
    const QJsonObject draft{{"name", m_document.name()},
                            {"file", pathToQt(m_document.file())},
                            {"scene", toQt(writeScene(m_document.committedScene()))}};
    try {
        writeFileAtomically(pathFromQt(m_draftFile), QJsonDocument(draft).toJson().toStdString());
    } catch (const FileError& error) {
        emit failed(error.what());
    }
}

std::vector<Orphan> Autosave::orphansIn(const QString& folder) {
    std::vector<Orphan> orphans;
    for (const QFileInfo& entry : QDir(folder).entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        QLockFile lock(entry.filePath() + ".lock");
        // A lock is stale only once its process has gone, however old it is.
        lock.setStaleLockTime(0);
        QFile file(entry.filePath());
        if (lock.tryLock() && file.open(QIODevice::ReadOnly)) {
            const QJsonObject draft = QJsonDocument::fromJson(file.readAll()).object();
            orphans.push_back({entry.filePath(), draft["name"].toString(), draft["file"].toString(),
                               entry.lastModified(), draft["scene"].toString().toStdString()});
        }
    }
    return orphans;
}

void Autosave::discard(const Orphan& orphan) {
    QFile::remove(orphan.draftFile);
}

} // namespace hitmark
