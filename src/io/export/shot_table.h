/// The shot list, from which the CSV, the Shots panel and the boards' captions are all made.
#pragma once

#include "base/progress.h"
#include "io/export/frame_range.h"
#include "stage/features/shot/cuts.h"

#include <span>

namespace hitmark {

/// What the list calls each actor: by the name of one who speaks, and else by the id with a capital.
/// It keeps a reference to the
/// stage.
class CastNames {
public:
    explicit CastNames(const Stage& stage);

    std::string of(std::size_t actor) const;

private:
    const Stage& m_stage;
    std::map<std::size_t, std::string> m_speakers;
};

/// As much of a line as one subtitle holds.
struct Utterance {
    Uid line = 0;
    std::string speaker;
    std::string text;
    double time = 0;        ///< Its middle, or a second into its line if that is sooner.
    bool continues = false; ///< Its line began before it.
};

struct ListedShot {
    std::size_t number = 0; ///< From 1, in the whole cut.
    Uid element = 0;        ///< 0 in a scene with no shots.
    bool isWritten = true;  ///< Not a reaction that the element cuts away to, nor the return from one.
    Cut cut;
    double start = 0;
    double length = 0;
    std::string camera;
    std::optional<std::size_t> subjectActor;
    std::string size;    ///< `wide`, `full`, `medium` or `close`; empty if it shows nobody.
    std::string subject; ///< "Jon over Mara"
    std::string lens;    ///< In millimetres: "35", or "35 to 50".
    std::string move;    ///< "pan left, push in"; empty if the camera is still.
    std::string note;
    /// Each word of the scene is in one shot: that in which the middle of its subtitle falls.
    std::vector<Utterance> dialogue;
};

/// The shots that have a frame in the range, cut down to it.
std::vector<ListedShot> listShots(const Stage& stage, const FrameRange& frames,
                                  const Progress& progress = ignoreProgress);

/// With those of each line made one.
std::vector<Utterance> joinedByLine(std::span<const Utterance> utterances);
/// "Jon: Where were you?" for each line.
std::string dialogueTextOf(const ListedShot& shot, std::string_view separator);

} // namespace hitmark
