#include "stage/features/say/conversation.h"

#include "stage/compiler/figure.h"
#include "stage/features/say/script.h"

namespace hitmark {

namespace {

/// A look is held across a silence up to this long.
constexpr double longestHeldSilence = 2.5;
/// One who has been left out for longer is no longer in the conversation.
constexpr double longestLeftOut = 12;
constexpr double headTurnSeconds = 1;

class Conversations {
public:
    explicit Conversations(Graph& graph) : m_graph(graph) {}

    /// In the order in which the lines start.
    void add(const ScriptEntry& line, double start, double end) {
        std::erase_if(m_members, [&](const auto& entry) {
            return entry.second.involvedUntil < start - longestLeftOut ||
                   m_endOfGroup[entry.second.group] < start - longestHeldSilence;
        });
        // Two who were not yet talking begin a conversation of their own.
        const auto known =
            m_members.contains(line.speaker) ? m_members.find(line.speaker) : m_members.find(line.listener);
        const std::size_t group = known == m_members.end() ? m_endOfGroup.size() : known->second.group;
        m_endOfGroup.resize(std::max(m_endOfGroup.size(), group + 1), end);
        m_endOfGroup[group] = std::max(m_endOfGroup[group], end);
        m_members[line.speaker] = {group, end};
        m_all[line.speaker].spoken.push_back(line.element);
        m_speaksUntil[line.speaker] = end;
        if (line.listener == 0) {
            return;
        }
        m_members[line.listener] = {group, end};
        // A voice with no body, such as a narrator's, is looked at only by the author's wish.
        const auto isSeen = [&](Uid actor) { return line.isAddressed || likenessOf(m_graph, actor).model; };
        if (isSeen(line.listener)) {
            attend(line.speaker, line.listener, start - 0.9 * headTurnSeconds, end);
        }
        for (const auto& [actor, member] : m_members) {
            const bool isSpeaking = m_speaksUntil.contains(actor) && m_speaksUntil[actor] >= end;
            if (member.group == group && !isSpeaking && isSeen(line.speaker)) {
                m_all[actor].heard.push_back(line.element);
                attend(actor, line.speaker, start + (actor == line.listener ? -0.45 : -0.1), end);
            }
        }
    }

    std::map<Uid, Involvement> finish() {
        for (const auto& [actor, until] : m_attendsUntil) {
            letGo(actor, until);
        }
        return std::move(m_all);
    }

private:
    struct Member {
        std::size_t group = 0;
        double involvedUntil = 0;
    };

    void letGo(Uid actor, double lastEnd) {
        std::vector<Regard>& regards = m_all[actor].regards;
        const double start = std::max(lastEnd + 0.9, regards.back().end);
        regards.push_back({start, start + 1.3});
    }

    void attend(Uid actor, Uid target, double from, double until) {
        std::vector<Regard>& regards = m_all[actor].regards;
        double& attendsUntil = m_attendsUntil.try_emplace(actor, until).first->second;
        if (from > attendsUntil + longestHeldSilence) {
            letGo(actor, attendsUntil);
        }
        if (regards.empty() || regards.back().target != target) {
            from = regards.empty() ? from : std::max(from, regards.back().start + headTurnSeconds / 2);
            regards.push_back({from, from + headTurnSeconds, target});
        }
        attendsUntil = std::max(attendsUntil, until);
    }

    Graph& m_graph;
    std::map<Uid, Involvement> m_all;
    std::map<Uid, Member> m_members;
    std::vector<double> m_endOfGroup;
    std::map<Uid, double> m_speaksUntil;
    std::map<Uid, double> m_attendsUntil;
};

std::map<Uid, Involvement> followConversations(Graph& graph, const WholeScene& /*key*/) {
    std::multimap<double, const ScriptEntry*> byStart;
    for (const ScriptEntry& line : scriptOf(graph)) {
        if (line.speaker != 0) {
            byStart.emplace(startOfLine(graph, line.element), &line);
        }
    }
    Conversations conversations(graph);
    for (const auto& [start, line] : byStart) {
        conversations.add(*line, start, std::max(start, endOfLine(graph, line->element)));
    }
    return conversations.finish();
}

Involvement lookUpInvolvement(Graph& graph, const Uid& actor) {
    const std::map<Uid, Involvement>& all = graph.get<followConversations>();
    return all.contains(actor) ? all.at(actor) : Involvement();
}

std::set<Uid> listTalkers(Graph& graph, const WholeScene& /*key*/) {
    std::set<Uid> talkers;
    for (const ScriptEntry& line : scriptOf(graph)) {
        talkers.insert({line.speaker, line.listener});
    }
    return talkers;
}

bool lookUpTalker(Graph& graph, const Uid& actor) {
    return graph.get<listTalkers>().contains(actor);
}

} // namespace

bool isInDialogue(Graph& graph, Uid actor) {
    return graph.get<lookUpTalker>(actor);
}

const Involvement& involvementOf(Graph& graph, Uid actor) {
    return graph.get<lookUpInvolvement>(actor);
}

} // namespace hitmark
