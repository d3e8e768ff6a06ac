#include "editor/sound_device.h"

#include "stage/features/audio/audio.h"

#include <QAudioSink>
#include <QMediaDevices>
#include <QPointer>

namespace hitmark {

namespace {

class SystemSoundDevice final : public SoundDevice {
public:
    SystemSoundDevice(const QAudioDevice& output, const QAudioFormat& format) : m_sink(output, format) {
        // Long enough to last through a slow picture.
        m_sink.setBufferSize(format.bytesForDuration(250'000));
        m_stream = m_sink.start();
        QObject::connect(&m_devices, &QMediaDevices::audioOutputsChanged, &m_sink,
                         [this, id = output.id()] { m_isReplaced = QMediaDevices::defaultAudioOutput().id() != id; });
    }

    bool hasFailed() const override { return !m_stream || m_isReplaced || m_sink.state() == QAudio::StoppedState; }
    long queued() const override { return m_sink.bufferSize() / pairBytes - room(); }
    long room() const override { return m_sink.bytesFree() / pairBytes; }
    long write(std::span<const std::int16_t> samples) override {
        const qint64 taken =
            m_stream->write(reinterpret_cast<const char*>(samples.data()), static_cast<qint64>(samples.size_bytes()));
        return std::max<qint64>(taken, 0) / pairBytes;
    }

private:
    static constexpr qsizetype pairBytes = 4;

    QMediaDevices m_devices;
    QAudioSink m_sink;
    QPointer<QIODevice> m_stream; ///< The sink deletes it when it fails.
    bool m_isReplaced = false;
};

} // namespace

std::unique_ptr<SoundDevice> openSoundDevice() {
    const QAudioDevice output = QMediaDevices::defaultAudioOutput();
    if (output.isNull()) {
        return nullptr;
    }
    QAudioFormat format;
    format.setSampleRate(mixRate);
    format.setChannelCount(2);
    format.setSampleFormat(QAudioFormat::Int16);
    auto device = std::make_unique<SystemSoundDevice>(output, format);
    return device->hasFailed() ? nullptr : std::move(device);
}

} // namespace hitmark
