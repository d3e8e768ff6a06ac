#include "edit/screenplay/conversation.h"

#include "base/text.h"
#include "edit/screenplay/casting.h"
#include "edit/screenplay/script_words.h"

namespace hitmark {

namespace {

enum class Presence { OnScreen, OffScreen, Elsewhere };

Presence presenceOf(const Passage& speech) {
    const Names words = plainWordsOf(replaceAll(replaceAll(speech.extension, ". ", "."), ".", ""));
    const bool comesThrough =
        Vocabulary{"over through via"}.hasAny(words) && Vocabulary{"phone radio intercom speaker tv"}.hasAny(words);
    if (comesThrough || Vocabulary{"vo voiceover voice filtered"}.hasAny(words) ||
        Vocabulary{"voice narrator intercom radio machine voicemail loudspeaker"}.hasAny(
            plainWordsOf(speech.character))) {
        return Presence::Elsewhere;
    }
    return Vocabulary{"os oc off offscreen"}.hasAny(words) ? Presence::OffScreen : Presence::OnScreen;
}

class ConversationReader {
public:
    ConversationReader(const Screenplay& play, const ScriptScene& scene) : m_scene(scene) {
        for (const ScriptScene& each : play.scenes) {
            for (const Passage& passage : each.passages) {
                if (passage.isSpeech()) {
                    m_written.emplace(characterKeyOf(passage.character), passage.character);
                }
            }
        }
        for (const auto& entry : m_written) {
            m_names.add(entry.first);
        }
    }

    Conversation read() {
        findRoles();
        for (const Passage& passage : m_scene.passages) {
            if (passage.isSpeech()) {
                addTurns(passage);
            } else {
                m_talk.lastAction.append(m_talk.lastAction.empty() ? "" : " ").append(passage.text);
            }
        }
        findListeners();
        return std::move(m_talk);
    }

private:
    std::size_t roleOf(const std::string& key) {
        const auto [entry, isNew] = m_roles.emplace(key, m_talk.roles.size());
        if (isNew) {
            m_talk.roles.push_back({m_written.at(key)});
        }
        return entry->second;
    }

    std::size_t seenCount() const {
        return static_cast<std::size_t>(std::ranges::count_if(m_talk.roles, &Conversation::Role::isSeen));
    }

    static bool isChorus(const Passage& speech) {
        return Vocabulary{"all both everyone everybody together"}.has(characterKeyOf(speech.character));
    }

    /// One, unless the cue joins the names of characters who also speak alone.
    Names keysOf(const Passage& speech) const {
        const std::string cue = replaceAll(speech.character, " AND ", "&");
        Names keys;
        for (const std::string_view name : split(cue, "&/,+")) {
            keys.push_back(characterKeyOf(name));
        }
        const bool areKnown =
            std::ranges::all_of(keys, [&](const std::string& key) { return m_written.contains(key); });
        return keys.size() > 1 && areKnown ? keys : Names{characterKeyOf(speech.character)};
    }

    void findRoles() {
        Names named;
        for (const Passage& passage : m_scene.passages) {
            if (!passage.isSpeech()) {
                std::ranges::move(m_names.in(passage.text), std::back_inserter(named));
            }
        }
        const std::set<std::string> inAction(named.begin(), named.end());
        for (const Passage& passage : m_scene.passages) {
            const Presence presence = presenceOf(passage);
            for (const std::string& key : passage.isSpeech() && !isChorus(passage) ? keysOf(passage) : Names()) {
                Conversation::Role& role = m_talk.roles[roleOf(key)];
                role.isSeen = role.isSeen || presence == Presence::OnScreen ||
                              (presence == Presence::OffScreen && inAction.contains(key));
            }
        }
        const bool nobodyIsSeen = seenCount() == 0;
        for (Conversation::Role& role : m_talk.roles) {
            role.isSeen = role.isSeen || nobodyIsSeen;
        }
        const auto silent = std::ranges::find_if(named, [&](const std::string& key) { return !m_roles.contains(key); });
        if (seenCount() == 1 && silent != named.end()) {
            m_talk.roles[roleOf(*silent)].isSeen = true;
        }
    }

    std::vector<std::size_t> speakersOf(const Passage& speech) {
        // More voices than this are only noise.
        constexpr std::size_t mostInChorus = 4;
        std::vector<std::size_t> speakers;
        if (!isChorus(speech) || m_talk.roles.empty()) {
            for (const std::string& key : keysOf(speech)) {
                speakers.push_back(roleOf(key));
                m_talk.roles.back().isSeen |= m_talk.roles.size() == 1;
            }
            return speakers;
        }
        for (std::size_t role = 0; role < m_talk.roles.size() && speakers.size() < mostInChorus; ++role) {
            if (m_talk.roles[role].isSeen) {
                speakers.push_back(role);
            }
        }
        return speakers;
    }

    /// Whoever `(to Ben)` names, or else whoever the words call by name.
    std::optional<std::size_t> addresseeOf(const Passage& speech, std::size_t speaker) const {
        const std::size_t to = lowerCase(speech.directions).find("to ");
        Names keys = m_names.in(to == std::string::npos ? "" : std::string_view(speech.directions).substr(to));
        for (const std::string_view clause : split(speech.text, ",.!?")) {
            keys.push_back(characterKeyOf(clause));
        }
        for (const std::string& key : keys) {
            if (const auto role = m_roles.find(key); role != m_roles.end() && mayListen(role->second, speaker)) {
                return role->second;
            }
        }
        return std::nullopt;
    }

    bool mayListen(std::size_t role, std::size_t speaker) const {
        return role != speaker && m_talk.roles[role].isSeen && m_talk.roles[speaker].isSeen;
    }

    void addTurns(const Passage& speech) {
        std::set<std::size_t> done;
        for (const std::size_t speaker : speakersOf(speech)) {
            if (done.insert(speaker).second) {
                const bool isDual = done.size() > 1 || (speech.isDual && m_talk.turns.back().speaker != speaker);
                m_talk.turns.push_back(
                    {speaker, addresseeOf(speech, speaker), speech.text, isDual, std::exchange(m_talk.lastAction, {})});
                ++m_talk.roles[speaker].lines;
            }
        }
    }

    /// A line answers the last other to speak, and failing that, is for the first other in the scene.
    void findListeners() {
        std::optional<std::size_t> last;
        std::optional<std::size_t> beforeLast;
        for (Conversation::Turn& turn : m_talk.turns) {
            if (!m_talk.roles[turn.speaker].isSeen) {
                continue;
            }
            if (last != turn.speaker) {
                beforeLast = std::exchange(last, turn.speaker);
            }
            turn.listener = turn.listener ? turn.listener : beforeLast;
            for (std::size_t role = 0; !turn.listener && role < m_talk.roles.size(); ++role) {
                turn.listener = mayListen(role, turn.speaker) ? std::optional(role) : std::nullopt;
            }
        }
    }

    const ScriptScene& m_scene;
    std::map<std::string, std::string> m_written; ///< Every character of the script, by key.
    NameFinder m_names;
    std::map<std::string, std::size_t> m_roles;
    Conversation m_talk;
};

} // namespace

Conversation conversationOf(const Screenplay& play, const ScriptScene& scene) {
    return ConversationReader(play, scene).read();
}

} // namespace hitmark
