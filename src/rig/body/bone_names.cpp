#include "rig/body/bone_names.h"

#include "base/text.h"

#include <array>
#include <map>

namespace hitmark {

namespace {

using Joint = NameHint::Joint;

/// The first row that fits wins, so `LeftHandThumb1` is a thumb.
constexpr auto jointWords = std::to_array<std::pair<Joint, std::string_view>>({
    {Joint::Other, "hair tail skirt wing cape cloak coat ear breast bust eye jaw tongue weapon prop"},
    {Joint::Thumb, "thumb"},
    {Joint::Toe, "toe toes ball"},
    {Joint::Finger, "finger fingers index middle ring pinky little"},
    {Joint::Foot, "foot ankle"},
    {Joint::Hand, "hand wrist"},
    {Joint::Forearm, "forearm lowerarm lowarm armlower elbow elbo radius"},
    {Joint::UpperArm, "upperarm uparm armupper humerus bicep"},
    {Joint::Clavicle, "clavicle collar"},
    {Joint::Shoulder, "shoulder shldr sholda"},
    {Joint::Thigh, "thigh upleg upperleg legupper femur"},
    {Joint::Shin, "shin calf lowerleg lowleg leglower knee tibia"},
    {Joint::Arm, "arm"},
    {Joint::Leg, "leg"},
    {Joint::Head, "head"},
    {Joint::Neck, "neck"},
    {Joint::Hips, "hips pelvis hip"},
    {Joint::Spine, "spine chest abdomen torso thorax back waist"},
});

/// Its row in `jointWords`, or one past the last.
std::size_t rowOfWord(std::string_view word) {
    static const auto rows = [] {
        std::map<std::string_view, std::size_t> byWord;
        for (std::size_t row = 0; row < jointWords.size(); ++row) {
            for (const std::string_view each : split(jointWords[row].second, " ")) {
                byWord[each] = row;
            }
        }
        return byWord;
    }();
    const auto found = rows.find(word);
    return found == rows.end() ? jointWords.size() : found->second;
}

bool isCapital(char c) {
    return c >= 'A' && c <= 'Z';
}

/// Parts `lfemur` and `leftarm` from their sides.
void addWord(std::vector<std::string>& words, const std::string& word) {
    for (const std::string_view side : {"left", "right", "l", "r"}) {
        const bool isGlued = word.size() > side.size() && rowOfWord(word) == jointWords.size();
        const std::size_t rest = word.size() - side.size();
        if (isGlued && word.starts_with(side) &&
            (side.size() > 1 || rowOfWord(word.substr(side.size())) < jointWords.size())) {
            words.insert(words.end(), {std::string(side), word.substr(side.size())});
            return;
        }
        if (isGlued && word.ends_with(side) && rowOfWord(word.substr(0, rest)) < jointWords.size()) {
            words.insert(words.end(), {word.substr(0, rest), std::string(side)});
            return;
        }
    }
    words.push_back(word);
}

/// In lower case. A word ends at anything but a letter, and where a capital starts another.
std::vector<std::string> wordsOf(std::string_view name) {
    std::vector<std::string> words;
    std::size_t start = 0;
    for (std::size_t i = 0; i <= name.size(); ++i) {
        const bool isBreak = i == name.size() || !isLetter(name[i]);
        const bool lowerFollows = i + 1 < name.size() && isLetter(name[i + 1]) && !isCapital(name[i + 1]);
        const bool startsWord =
            !isBreak && i > start && isCapital(name[i]) && (!isCapital(name[i - 1]) || lowerFollows);
        if ((isBreak || startsWord) && i > start) {
            addWord(words, lowerCase(name.substr(start, i - start)));
        }
        if (isBreak || startsWord) {
            start = isBreak ? i + 1 : i;
        }
    }
    return words;
}

std::string_view withoutNamespace(std::string_view name) {
    return name.substr(name.find_last_of(":|") + 1);
}

} // namespace

NameHint NameHint::of(std::string_view name) {
    static const std::vector<std::string_view> helperWords = split(
        "ik fk pole target ctrl control mch twist roll end nub tip site effector slot socket bind null standin", " ");
    const std::vector<std::string> words = wordsOf(withoutNamespace(name));
    NameHint hint;
    std::size_t row = jointWords.size();
    for (std::size_t i = 0; i < words.size(); ++i) {
        row = std::min({row, rowOfWord(words[i]), rowOfWord(i > 0 ? words[i - 1] + words[i] : "")});
        hint.isHelper = hint.isHelper || std::ranges::count(helperWords, words[i]) > 0;
        if (words[i] == "l" || words[i] == "left") {
            hint.side = 1;
        } else if (words[i] == "r" || words[i] == "right") {
            hint.side = -1;
        }
    }
    if (row < jointWords.size()) {
        hint.joint = jointWords[row].first;
    }
    if (hint.joint == Joint::Hips && hint.side != 0) {
        hint.joint = Joint::Leg;
    }
    return hint;
}

std::string bareBoneName(std::string_view name) {
    std::string bare = lowerCase(withoutNamespace(name));
    std::erase_if(bare, [](char c) { return static_cast<unsigned char>(c) < 128 && !isLetter(c) && !isDigit(c); });
    // Where a format allows no colon, Mixamo's namespace is run into the name.
    if (constexpr std::string_view mixamo = "mixamorig"; bare.starts_with(mixamo)) {
        bare.erase(0, bare.find_first_not_of("0123456789", mixamo.size()));
    }
    return bare;
}

} // namespace hitmark
