#include "stage/features/shot/reactions.h"

namespace hitmark {

namespace {

constexpr double reactionSeconds = 2;
constexpr double shortestLine = 5;
/// A longer line gets one for each stretch of about this.
constexpr double secondsPerReaction = 7;

/// The speaker has the start and the end, and equal turns between.
void addReactions(const Shot& shot, const TimeSpan& speech, std::vector<Shot>& cut) {
    const double seconds = std::max(speech.end - speech.start, 0.0);
    const int count = seconds < shortestLine ? 0 : std::max(1, static_cast<int>((seconds + 1) / secondsPerReaction));
    const double turn = (seconds - count * reactionSeconds) / (count + 1);
    for (int i = 0; i < count; ++i) {
        const double start = speech.start + turn + i * (turn + reactionSeconds);
        const Shot::Reaction& reaction = required(shot.reaction);
        cut.push_back({.element = shot.element,
                       .camera = reaction.camera,
                       .start = start,
                       .name = reaction.name,
                       .piece = Shot::Piece::Reaction});
        Shot& rest = cut.emplace_back(shot);
        rest.start = start + reactionSeconds;
        rest.note.clear();
        rest.piece = Shot::Piece::Return;
    }
}

} // namespace

std::vector<Shot> withReactions(const std::vector<Shot>& shots, const std::vector<TimeSpan>& lines) {
    std::vector<Shot> cut;
    auto first = lines.begin();
    for (std::size_t i = 0; i < shots.size(); ++i) {
        const Shot& shot = shots[i];
        cut.push_back(shot);
        if (!shot.reaction) {
            continue;
        }
        const double end = i + 1 < shots.size() ? shots[i + 1].start : infinity;
        double from = std::max(shot.start, 0.0);
        first = std::find_if(first, lines.end(), [&](const TimeSpan& line) { return line.end > from; });
        for (auto line = first; line != lines.end() && line->start < end; ++line) {
            addReactions(shot, {std::max(from, line->start), std::min(line->end, end)}, cut);
            from = std::max(from, line->end);
        }
    }
    return cut;
}

} // namespace hitmark
