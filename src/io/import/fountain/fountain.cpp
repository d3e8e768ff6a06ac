#include "io/import/fountain/fountain.h"

#include "base/result.h"
#include "base/text.h"
#include "base/unicode.h"
#include "io/import/fountain/fountain_text.h"

namespace hitmark {

namespace {

std::string plainTextOf(std::string_view marked) {
    return onOneLine(withoutEmphasis(marked));
}

void appendWords(std::string& text, std::string_view more) {
    text.append(text.empty() || more.empty() ? "" : " ").append(more);
}

bool opensLikeHeading(std::string_view text) {
    if (text.starts_with("ИНТ.") || text.starts_with("НАТ.")) {
        return true;
    }
    const std::string start = lowerCase(text.substr(0, 10));
    return std::ranges::any_of(split("int ext est int/ext ext/int i/e i./e", " "), [&](std::string_view word) {
        return start.starts_with(word) && start.find_first_of(". ", word.size()) == word.size();
    });
}

/// Fountain takes most of these for action, but they are for the cutting room, and nothing that happens.
bool isUsualTransition(std::string_view text) {
    constexpr std::size_t longest = 32;
    return text.size() <= longest && isInCapitals(text) &&
           std::ranges::any_of(split("FADE IN|FADE OUT|FADE TO |FADE UP|CUT TO |DISSOLVE|SMASH CUT", "|"),
                               [&](std::string_view start) { return text.starts_with(start); });
}

/// Takes `#12A#` off the end of a heading, and returns what it held.
std::string takeSceneNumber(std::string& heading) {
    if (heading.size() < 3 || !heading.ends_with('#')) {
        return {};
    }
    const std::size_t open = heading.rfind('#', heading.size() - 2);
    std::string number = open == std::string::npos ? "" : heading.substr(open + 1, heading.size() - open - 2);
    if (number.empty() || number.find(' ') != std::string::npos) {
        return {};
    }
    heading = std::string(trim(std::string_view(heading).substr(0, open)));
    return number;
}

class FountainParser {
public:
    explicit FountainParser(std::string_view script) : m_lines(visibleLinesOf(script, m_play.warnings)) {}

    Screenplay parse() {
        while (m_at < m_lines.size() && isEmpty(m_at)) {
            ++m_at;
        }
        readTitlePage();
        m_play.scenes.push_back({.ordinal = 0, .line = m_at < m_lines.size() ? m_lines[m_at].number : 0});
        while (m_at < m_lines.size()) {
            readElement();
        }
        ScriptScene& opening = m_play.scenes.front();
        if (m_play.scenes.size() == 1 && !opening.passages.empty()) {
            opening.ordinal = 1;
        } else if (!opening.hasDialogue()) {
            m_play.scenes.erase(m_play.scenes.begin());
        }
        return std::move(m_play);
    }

private:
    std::string_view textAt(std::size_t at) const { return at < m_lines.size() ? trim(m_lines[at].text) : ""; }
    bool isEmpty(std::size_t at) const { return textAt(at).empty(); }
    bool isIndented(std::size_t at) const {
        return !isEmpty(at) && (m_lines[at].text.starts_with('\t') || m_lines[at].text.starts_with("   "));
    }
    std::vector<Passage>& passages() { return m_play.scenes.back().passages; }

    bool opensTitlePage() const {
        const std::string_view text = textAt(m_at);
        const std::size_t colon = text.find(':');
        if (colon == std::string_view::npos || !startsWithWord(text) || opensLikeHeading(text)) {
            return false;
        }
        const std::string_view key = text.substr(0, colon);
        const bool hasValue = colon + 1 < text.size() || isIndented(m_at + 1);
        return std::ranges::count(split("title,credit,author,authors,source,draft date,contact", ","), lowerCase(key)) >
                   0 ||
               (hasValue && !isInCapitals(key) && wordsIn(key).size() <= 3);
    }

    void readTitlePage() {
        if (!opensTitlePage()) {
            return;
        }
        bool isTitle = false;
        for (; !isEmpty(m_at) && !opensLikeHeading(textAt(m_at)); ++m_at) {
            std::string_view value = textAt(m_at);
            if (const std::size_t colon = value.find(':'); colon != std::string_view::npos && !isIndented(m_at)) {
                isTitle = equalsIgnoringCase(trim(value.substr(0, colon)), "title");
                value.remove_prefix(colon + 1);
            }
            appendWords(m_play.title, isTitle ? plainTextOf(value) : "");
        }
    }

    void readElement() {
        const FountainLine& line = m_lines[m_at];
        const std::string_view text = textAt(m_at);
        const std::string plain = plainTextOf(text);
        const bool followsGap = std::exchange(m_followsGap, true);
        const bool endsParagraph = isEmpty(++m_at);
        if (text.starts_with('!') || text.starts_with('~')) {
            addAction(plainTextOf(text.substr(1)), followsGap);
        } else if (text.starts_with('>') && text.ends_with('<')) {
            addAction(plainTextOf(text.substr(1, text.size() - 2)), followsGap);
        } else if (plain.empty() || text.find_first_of("#=>") == 0 ||
                   (followsGap && ((plain.ends_with("TO:") && isInCapitals(plain)) || isUsualTransition(plain)))) {
            // Sections, synopses, page breaks and transitions are not staged.
        } else if (text.starts_with('.') && startsWithWord(std::string_view(plain).substr(1))) {
            addScene(plain.substr(1), line.number);
        } else if ((followsGap || line.followsOmission) && opensLikeHeading(plain) &&
                   (endsParagraph || isInCapitals(plain))) {
            addScene(plain, line.number);
        } else if (std::optional<Passage> speech = endsParagraph ? std::nullopt : cueOf(line, plain, followsGap)) {
            readSpeech(std::move(*speech));
        } else {
            addAction(plain, followsGap);
        }
    }

    void addScene(std::string heading, int line) {
        std::string number = takeSceneNumber(heading);
        m_play.scenes.push_back({std::move(heading), std::move(number), m_play.scenes.size(), line});
    }

    void addAction(const std::string& text, bool startsParagraph) {
        m_followsGap = false;
        if (!startsParagraph && !passages().empty() && !passages().back().isSpeech()) {
            appendWords(passages().back().text, text);
        } else if (!text.empty()) {
            passages().push_back({.text = text});
        }
    }

    /// A speech with no words yet, if the line names a character.
    static std::optional<Passage> cueOf(const FountainLine& line, std::string_view cue, bool followsGap) {
        const bool isForced = trim(line.text).starts_with('@');
        const bool isDual = cue.ends_with('^');
        cue = trim(cue.substr(isForced ? 1 : 0), " ^");
        const std::size_t bracket = std::min(cue.find('('), cue.size());
        const std::string_view name = trim(cue.substr(0, bracket), " :");
        const std::string_view extension = cue.substr(bracket);
        const bool looksLikeCue =
            followsGap && isInCapitals(name) && (extension.empty() || extension.ends_with(')') || isInCapitals(cue));
        if (name.empty() || !(isForced || looksLikeCue)) {
            return std::nullopt;
        }
        return Passage{.character = std::string(name), .extension = std::string(extension), .isDual = isDual};
    }

    /// Two spaces keep an empty line within a speech, unless another speech or a scene plainly starts after them.
    bool speechGoesOn() const {
        if (!isEmpty(m_at)) {
            return true;
        }
        if (m_at >= m_lines.size() || m_lines[m_at].text != "  " || isEmpty(m_at + 1)) {
            return false;
        }
        const std::string next = plainTextOf(textAt(m_at + 1));
        return !opensLikeHeading(next) && (isEmpty(m_at + 2) || !cueOf(m_lines[m_at + 1], next, true));
    }

    /// How many lines the parenthetical takes that starts here; 0 if none does.
    std::size_t parentheticalLines() const {
        constexpr std::size_t most = 4;
        for (std::size_t count = 1; count <= most && !isEmpty(m_at + count - 1); ++count) {
            const std::string text = plainTextOf(textAt(m_at + count - 1));
            if (count == 1 && !text.starts_with('(')) {
                break;
            }
            if (text.find(')') != std::string::npos) {
                const bool isOne = std::ranges::count(text, '(') <= 1 || text.find(')') > text.rfind('(');
                return text.ends_with(')') && isOne ? count : 0;
            }
        }
        return 0;
    }

    void readSpeech(Passage speech) {
        while (speechGoesOn()) {
            if (const std::size_t count = parentheticalLines(); count > 0) {
                for (const std::size_t end = m_at + count; m_at < end; ++m_at) {
                    appendWords(speech.directions, plainTextOf(textAt(m_at)));
                }
            } else if (const std::string_view text = textAt(m_at++); !text.starts_with("= ")) {
                appendWords(speech.text, text.substr(text.starts_with('~') ? 1 : 0));
            }
        }
        // Fountain ends emphasis with its line, but writers put one pair of stars round a whole verse.
        speech.text = plainTextOf(speech.text);
        if (speech.text.empty()) {
            appendWords(speech.character, speech.directions);
            passages().push_back({.text = speech.character});
        } else {
            speech.isDual = speech.isDual && !passages().empty() && passages().back().isSpeech();
            passages().push_back(std::move(speech));
        }
    }

    Screenplay m_play;
    std::vector<FountainLine> m_lines;
    std::size_t m_at = 0;
    bool m_followsGap = true; ///< Anything but action came last.
};

} // namespace

Screenplay parseFountain(std::string_view bytes) {
    const std::string script = toUtf8(bytes);
    if (script.starts_with("%PDF") || script.find('\0') != std::string::npos) {
        throw FileError("this is not plain text; export the script as Fountain");
    }
    if (const std::string_view start = trim(script);
        start.starts_with("<?xml") || start.starts_with("<scene") || start.starts_with("{\\rtf")) {
        throw FileError("this is XML or rich text, not Fountain; export the script as Fountain", 1);
    }
    Screenplay play = FountainParser(script).parse();
    if (play.scenes.empty()) {
        throw FileError("the script is empty: it has no scene, action or dialogue");
    }
    return play;
}

Screenplay loadFountain(const FilePath& file) {
    constexpr std::size_t mostMegabytes = 16;
    return parseFountain(readFile(file, mostMegabytes));
}

} // namespace hitmark
