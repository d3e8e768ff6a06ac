/// Sound files, read whole and mixed down to stereo.
#pragma once

#include "base/files.h"
#include "stage/features/audio/audio.h"

namespace hitmark {

/// WAV, FLAC, Ogg, MP3, AIFF and whatever else libsndfile reads. A bad file gives an error and no samples.
SoundFile readSound(const FilePath& file);

} // namespace hitmark
