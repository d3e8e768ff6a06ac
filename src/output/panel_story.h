/// What the boards say under each panel of a shot.
#pragma once

#include "output/shot_panels.h"

#include <variant>

namespace hitmark {

/// Words about something that happens, and when it begins.
struct Remark {
    std::string words;
    double time = 0;
};

struct PanelStory {
    /// The beat, or who goes where and how, or else the camera's moves. It is empty if there is nothing to say, and
    /// under a shot's first panel unless someone who is seen does something.
    std::string happening;
    double time = 0; ///< At which that begins.
    /// Any other beats, and "Tom looks at the spider" of those who are seen to look at something about then.
    std::vector<Remark> besides;
};

/// One for each of the shot's panels.
std::vector<PanelStory> storiesOf(const Stage& stage, const ListedShot& shot, const std::vector<ShotPanel>& panels);

/// A panel's remarks and its lines, each of those made one, in the order in which they begin.
std::vector<std::variant<Remark, Utterance>> inStoryOrder(const Stage& stage, std::span<const Remark> remarks,
                                                          std::span<const Utterance> dialogue);

} // namespace hitmark
