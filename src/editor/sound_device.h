/// Something that plays samples.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

namespace hitmark {

/// Counts are of samples on each side, at `mixRate`.
class SoundDevice {
public:
    virtual ~SoundDevice() = default;

    /// Once it has, nothing else may be called.
    virtual bool hasFailed() const = 0;
    virtual long queued() const = 0;
    virtual long room() const = 0;
    /// Takes left and right in turn, and says how many it took.
    virtual long write(std::span<const std::int16_t> samples) = 0;
};

/// The system's default; null if there is none, or it will not start.
std::unique_ptr<SoundDevice> openSoundDevice();

} // namespace hitmark
