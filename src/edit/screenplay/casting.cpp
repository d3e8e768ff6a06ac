#include "edit/screenplay/casting.h"

#include "base/numbers.h"
#include "base/seeded.h"
#include "base/text.h"
#include "base/unicode.h"
#include "edit/screenplay/script_words.h"
#include "stage/features/actor/schema.h"
#include "stage/features/person/schema.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

namespace hitmark {

namespace {

constexpr Vocabulary womanWords{
    "woman lady girl mother mom mum mommy mummy mama wife sister daughter aunt auntie niece grandma granny grandmother "
    "widow bride queen princess duchess mrs ms miss madam madame mme mlle frau senora signora nun maid waitress "
    "actress "
    "hostess stewardess policewoman businesswoman saleswoman witch girlfriend schoolgirl female gal mere madre mutter"};
constexpr Vocabulary manWords{
    "man gentleman guy boy father dad daddy papa husband brother son uncle nephew grandpa grandad grandfather widower "
    "groom king prince duke lord sir mr mister monsieur herr senor signor monk priest butler waiter policeman fireman "
    "mailman postman businessman salesman wizard boyfriend schoolboy male lad fellow pere padre vater"};
constexpr Vocabulary childWords{"child kid boy girl toddler baby schoolboy schoolgirl"};
constexpr Vocabulary oldWords{"old elderly aged grandma granny grandmother grandpa grandad grandfather"};
/// Those that end in one of `womanEndings`, need no place here.
constexpr Vocabulary womenNames{
    "abby abigail agnes alice alison allison amber amy ann anne annie april ashley audrey barb becky beth betty bonnie "
    "bridget carmen carol carrie cathy charlotte chloe cindy claire clare connie daisy dawn debbie deborah denise "
    "diane "
    "dolores doris dorothy edith eleanor elise elizabeth ellen ellie emily erin esther ethel eve evelyn faith frances "
    "gail grace gwen hannah harriet hazel heather heidi helen holly hope ines ingrid irene iris isabel ivy jackie jade "
    "jane janet janice jen jennifer jenny jess jill joan joanne josie joy joyce judith judy julie juliet june karen "
    "kate kathleen kathy katie keiko kelly kim kristen laurel lauren leah lily liz lois louise lucy lynn mabel madison "
    "maggie margaret margot marge marie marilyn marion mary maud may meg megan mei mildred miriam molly nancy naomi "
    "natalie nell nicole nurse olive pam peggy penny phoebe polly rachel rose rosie ruby ruth sally sarah scarlett "
    "sharon "
    "shirley sophie stephanie sue susan suzy tess tracy valerie vicky violet vivian wendy yoko yuki zoe"};
constexpr Vocabulary menNames{
    "aaron adam ahmed akira al alan albert ali andrew andy anthony arthur ben bill billy bob bobby brian bruce "
    "carl carlos charles charlie dan daniel danny dave david dennis don doug ed eddie edward elisha eric ezra frank "
    "fred "
    "gary george greg hank hans harry henry howard hugh ian ilya ira ivan jack jacob jake james jason jeff jerry jim "
    "jimmy joe john johnny jon jose joseph josh joshua juan karl ken kevin larry leo louis luca luis luke marco mark "
    "martin matt matthew michael mike mohammed mustafa nathan nick nikita noah oliver omar oscar patrick paul pete "
    "peter "
    "phil pierre ray richard rick rob robert roger ron roy ryan scott sean simon steve steven ted thomas tim toby tom "
    "tommy tony victor vincent walter will william ваня дима илья коля миша никита папа петя"};
constexpr Vocabulary womanEndings{"a ette elle ine lyn а я 子"};

/// What the script lets on about one character.
struct Evidence {
    double womanly = 0;             ///< Below 0 for a man.
    std::optional<double> age;      ///< The greatest, since a story may start in childhood.
    std::optional<double> ageThere; ///< As the scene that is being cast gives it.
    bool isChild = false;
    bool isOld = false;
    bool isIntroduced = false;

    void hear(std::string_view noun, double weight) {
        womanly += womanWords.has(noun) ? weight : 0;
        womanly -= manWords.has(noun) ? weight : 0;
        isChild = isChild || childWords.has(noun);
        isOld = isOld || oldWords.has(noun);
    }
};

Evidence evidenceOfName(std::string_view name) {
    Evidence evidence;
    Names words = plainWordsOf(name);
    // In BEN'S MOTHER it is the mother who speaks, but in WOMAN'S VOICE the woman.
    std::erase(words, "voice");
    if (const auto owner = std::ranges::find(words, "s"); owner != words.begin() && words.end() - owner > 1) {
        words.erase(words.begin(), owner + 1);
    }
    for (const std::string& word : words) {
        evidence.hear(word, 100);
    }
    const bool isLittle = Vocabulary{"little small young"}.hasAny(words);
    std::erase_if(words, [](const std::string& word) {
        return Vocabulary{"young old little dr the a s first second"}.has(word) || isDigit(word.front());
    });
    // A DELIVERY BOY is grown.
    evidence.isChild = evidence.isChild && (isLittle || words.size() == 1);
    if (!words.empty()) {
        const std::string& first = words.front();
        const bool endsSo = std::ranges::any_of(split(womanEndings.words, " "),
                                                [&](std::string_view ending) { return first.ends_with(ending); });
        if (womenNames.has(first) || menNames.has(first)) {
            evidence.womanly += womenNames.has(first) ? 3 : -3;
        } else {
            evidence.womanly += endsSo ? 1.5 : -0.5;
        }
    }
    return evidence;
}

/// Reads `(8)`, `, 40s,` or `, an old woman` just after the name, where a script first brings someone on.
void hearIntroduction(Evidence& evidence, std::string_view afterName, bool isThere) {
    const std::size_t opening = afterName.find_first_of("(,");
    // A surname may come first.
    if (opening == std::string_view::npos ||
        (!trim(afterName.substr(0, opening)).empty() && !isInCapitals(afterName.substr(0, opening)))) {
        return;
    }
    const std::string_view aside = afterName.substr(opening + 1);
    const Names words = plainWordsOf(aside.substr(0, aside.find_first_of(").;")));
    constexpr std::size_t mostWords = 6;
    for (std::size_t i = 0; i < std::min(words.size(), mostWords); ++i) {
        if (Vocabulary{"and with who to at in on of the"}.has(words[i]) && !(i == 0 && words[i] == "the")) {
            break;
        }
        const std::optional<double> age = ageIn(words[i]);
        const bool opensAside = i == 0 && age && (isDigit(words[i].front()) || afterName[opening] == '(');
        if (age && (opensAside || i + 1 == words.size() || words[i + 1].starts_with("year") ||
                    (i > 0 && Vocabulary{"age aged now"}.has(words[i - 1])))) {
            evidence.age = std::max(*age, evidence.age.value_or(0));
            evidence.ageThere = isThere ? age : evidence.ageThere;
        }
        // The word is no guide in "eight years old".
        evidence.hear(evidence.age && Vocabulary{"old aged"}.has(words[i]) ? "" : words[i], 10);
    }
}

/// Follows who the action last named, and counts the pronouns that come before it names another.
class ActionReader {
public:
    ActionReader(const Screenplay& play, std::map<std::string, Evidence>& cast) : m_cast(cast) {
        for (const ScriptScene& scene : play.scenes) {
            for (const Passage& passage : scene.passages) {
                if (passage.isSpeech()) {
                    m_names.add(characterKeyOf(passage.character));
                }
            }
        }
    }

    void read(std::string_view action, bool isThere) {
        Evidence* subject = nullptr;
        bool sentenceNamesAnother = false;
        const std::vector<std::string_view> words = wordsIn(action);
        const Names plain = plainWordsOf(words);
        for (std::size_t i = 0; i < words.size();) {
            const bool opensSentence =
                i == 0 ||
                std::string_view(words[i - 1].end(), words[i].begin()).find_first_of(".!?") != std::string_view::npos;
            sentenceNamesAnother = sentenceNamesAnother && !opensSentence;
            const auto [key, length] = m_names.at(plain, i);
            if (length == 0) {
                if (subject && !sentenceNamesAnother) {
                    subject->womanly += Vocabulary{"she herself"}.has(plain[i]) ? 1 : 0;
                    subject->womanly -= Vocabulary{"he himself"}.has(plain[i]) ? 1 : 0;
                    // These may as well be of someone else.
                    subject->womanly += plain[i] == "her" ? 0.6 : 0;
                    subject->womanly -= plain[i] == "his" ? 0.6 : 0;
                }
                ++i;
                continue;
            }
            i += length;
            const auto found = m_cast.find(key);
            Evidence* named = found == m_cast.end() ? nullptr : &found->second;
            if (named && (!std::exchange(named->isIntroduced, true) || isInCapitals(words[i - 1]))) {
                constexpr std::size_t reach = 80;
                hearIntroduction(*named, std::string_view(words[i - 1].end(), action.end()).substr(0, reach), isThere);
            }
            sentenceNamesAnother = !opensSentence;
            subject = opensSentence ? named : nullptr;
        }
    }

private:
    std::map<std::string, Evidence>& m_cast;
    NameFinder m_names;
};

std::string topColorAt(std::size_t index) {
    constexpr std::array palette{"#3d6fc8", "#c8553d", "#3f9b72", "#e0b040", "#8e62c0",
                                 "#d96a98", "#35a8ba", "#8fa040", "#e8e2d4", "#4a4f5c"};
    if (index < palette.size()) {
        return palette[index];
    }
    constexpr double goldenAngle = 2.39996;
    const Vec3 phases = static_cast<double>(index) * goldenAngle + Vec3(0, 2 * pi / 3, 4 * pi / 3);
    const glm::ivec3 rgb(130.0 + 70.0 * glm::cos(phases));
    return fmt::format("#{:02x}{:02x}{:02x}", rgb.r, rgb.g, rgb.b);
}

/// `order` is the character's place among all of the script's, so that those who meet early differ most.
Element personFor(std::string_view name, const Evidence& evidence, std::size_t order) {
    const auto among = [&](std::string_view choices) {
        const std::vector<std::string_view> all = split(choices, " ");
        return std::string(all[order % all.size()]);
    };
    const bool isWoman = evidence.womanly > 0;
    const std::optional<double> age = evidence.ageThere ? evidence.ageThere : evidence.age;
    const bool isChild = age ? *age < 13 : evidence.isChild;
    const bool isOld = age ? *age >= 60 : evidence.isOld;
    const char* const adult = isWoman ? "woman" : "man";
    // Such as R2D2.
    const bool isCode = name.find(' ') == std::string_view::npos && std::ranges::any_of(name, isDigit);
    Element person = Element::make(kinds::actor);
    person.set(prop::name, isInCapitals(name) && !isCode ? capitalised(name) : std::string(name));
    person.set(prop::model, isChild ? "child" : adult);
    double height = isWoman ? 1.66 : 1.78;
    if (isChild) {
        height = 0.8 + 0.06 * std::max(age.value_or(8), 2.0);
    }
    person.set(prop::stature, roundTo(height + 0.04 * seededSigned(order, 0, 0), 2));
    person.set(prop::build, roundTo(0.5 + 0.2 * seededSigned(order, 0, 1), 2));
    person.set(prop::hair, among(isWoman ? "long ponytail bob bun curly" : "short mop short curly"));
    person.setText(prop::skin.name, among("#e3b596 #c68e68 #f0c8ad #8d5a3c #d9a57e #6f4630 #e8bfa0"));
    person.setText(prop::hairColor.name,
                   isOld ? "#c9c7c4" : among("#5a3a26 #26201e #b88a4a #1e1a19 #3c2a20 #221d1b #93482a"));
    person.setText(prop::legsColor.name, among("#3a3f4a #2f3d5c #5a4a3c #4b4f45 #6b6f78 #33302e"));
    return person.setText(prop::color.name, topColorAt(order));
}

} // namespace

std::string characterKeyOf(std::string_view name) {
    const Names words = plainWordsOf(name);
    return words.empty() ? std::string(name) : fmt::format("{}", fmt::join(words, " "));
}

std::vector<Element> castCharacters(const Screenplay& play, const ScriptScene& there, const Names& characters) {
    std::map<std::string, Evidence> cast;
    for (const std::string& name : characters) {
        cast[characterKeyOf(name)] = evidenceOfName(name);
    }
    ActionReader reader(play, cast);
    std::map<std::string, std::size_t> order;
    for (const ScriptScene& scene : play.scenes) {
        for (const Passage& passage : scene.passages) {
            if (passage.isSpeech()) {
                order.emplace(characterKeyOf(passage.character), order.size());
            } else {
                reader.read(passage.text, &scene == &there);
            }
        }
    }
    std::vector<Element> people;
    std::set<std::string> colors;
    for (const std::string& name : characters) {
        const std::string key = characterKeyOf(name);
        const std::size_t place = order.emplace(key, order.size()).first->second;
        Element& person = people.emplace_back(personFor(name, cast.at(key), place));
        for (std::size_t next = 0; !colors.insert(*person.text(prop::color.name)).second; ++next) {
            person.setText(prop::color.name, topColorAt(next));
        }
    }
    return people;
}

} // namespace hitmark
