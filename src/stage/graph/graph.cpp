#include "stage/graph/graph.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <utility>

namespace hitmark {

namespace {

/// A chain of ties may be as long as the file, so past this depth the calls are unwound and the waiters taken in turn.
constexpr std::size_t deepestNesting = 256;

/// Abandons rules, for an outer call of `settle` to start them again.
struct Unwinding {
    bool isTooDeep = false;
};

} // namespace

std::size_t Graph::newTableIndex() {
    static std::atomic<std::size_t> count = 0;
    return count++;
}

void Graph::beginRevision() {
    HITMARK_ASSERT(m_stack.empty());
    ++m_revision;
    m_settledCount = 0;
    m_computed.clear();
    for (const std::unique_ptr<Table>& table : m_tables) {
        if (table) {
            table->forgetYields();
        }
    }
}

Diagnostics Graph::endRevision() {
    HITMARK_ASSERT(m_stack.empty());
    std::size_t nodeCount = 0;
    for (const std::unique_ptr<Table>& table : m_tables) {
        nodeCount += table ? table->size() : 0;
    }
    for (const std::unique_ptr<Table>& table : m_tables) {
        if (table && nodeCount > m_settledCount) {
            table->keepOnly(m_revision);
        }
    }
    return std::exchange(m_problems, {});
}

Diagnostics& Graph::problems() {
    return m_stack.empty() ? m_problems : m_stack.back().node->problems;
}

void Graph::alwaysCompute() {
    HITMARK_ASSERT(!m_stack.empty());
    m_stack.back().alwaysCompute = true;
}

bool Graph::mayAsk(CircleRole role) {
    HITMARK_ASSERT(!m_stack.empty());
    Node& node = *m_stack.back().node;
    HITMARK_ASSERT(!node.hasRole);
    if (node.role && node.role->excusedIn == m_revision) {
        // Only asking again can tell whether the circle is still there.
        alwaysCompute();
        if (node.role->error) {
            report(*node.role->error);
        }
        return false;
    }
    node.role = std::make_unique<Role>(Role{std::move(role), node.requests.size()});
    node.hasRole = true;
    return true;
}

bool Graph::leadsTo(const Node& from, const Node& to) {
    std::set<const Node*> seen{&from};
    std::vector<const Node*> open{&from};
    while (!open.empty() && !seen.contains(&to)) {
        const Node* node = open.back();
        open.pop_back();
        for (const Node* asked : node->requests) {
            if (seen.insert(asked).second) {
                open.push_back(asked);
            }
        }
    }
    return seen.contains(&to);
}

void Graph::request(Node& node) {
    if (node.settledIn != m_revision) {
        settle(node);
    }
    if (m_stack.empty()) {
        return;
    }
    std::vector<Node*>& requests = m_stack.back().node->requests;
    if (requests.empty() || requests.back() != &node) {
        requests.push_back(&node);
        ++m_stack.back().requestsMade;
    }
}

void Graph::settle(Node& node) {
    if (node.isWaiting) {
        breakCircle(node);
    }
    const std::size_t level = m_stack.size();
    const std::size_t nesting = m_nesting;
    node.isWaiting = true;
    m_stack.push_back({&node});
    if (nesting == deepestNesting) {
        throw Unwinding{.isTooDeep = true};
    }
    while (m_stack.size() > level) {
        m_nesting = nesting + 1;
        try {
            settleTop();
        } catch (const Unwinding& unwinding) {
            // Unwinding only half way spares the outermost rules, which ask for the most, from starting again.
            if (m_stack.size() <= level || (unwinding.isTooDeep && nesting > deepestNesting / 2)) {
                throw;
            }
        }
    }
    m_nesting = nesting;
}

void Graph::settleTop() {
    Node& node = *m_stack.back().node;
    if (node.mustCompute || !stillHolds(node)) {
        m_stack.back() = {&node};
        node.mustCompute = true;
        node.hasRole = false;
        node.requests.clear();
        node.problems.clear();
        if (node.compute(*this)) {
            node.changedIn = m_revision;
        }
        node.mustCompute = m_stack.back().alwaysCompute;
    }
    node.settledIn = m_revision;
    node.isWaiting = false;
    m_stack.pop_back();
    ++m_settledCount;
    m_problems.insert(m_problems.end(), node.problems.begin(), node.problems.end());
}

// The requests are checked in the order in which they were made, and no further than the first that has changed. So
// nodes are visited just as a compile from nothing would visit them, and circles are broken in the same places.
bool Graph::stillHolds(Node& node) {
    const std::size_t level = m_stack.size() - 1;
    for (; m_stack[level].requestsMade < node.requests.size(); ++m_stack[level].requestsMade) {
        Node& needed = *node.requests[m_stack[level].requestsMade];
        if (needed.settledIn != m_revision) {
            settle(needed);
        }
        if (needed.changedIn > node.settledIn) {
            return false;
        }
    }
    return true;
}

void Graph::breakCircle(const Node& head) {
    std::size_t first = m_stack.size() - 1;
    while (m_stack[first].node != &head) {
        --first;
    }
    std::vector<std::size_t> yielding;
    std::vector<std::size_t> cuttable;
    std::vector<std::string> names;
    for (std::size_t level = first; level < m_stack.size(); ++level) {
        const Node& node = *m_stack[level].node;
        if (!node.hasRole || m_stack[level].requestsMade < node.role->fromRequest) {
            continue;
        }
        const CircleRole& role = node.role->role;
        if (role.response == CircleRole::Response::Yield) {
            yielding.push_back(level);
        } else if (role.response == CircleRole::Response::Cut) {
            cuttable.push_back(level);
        }
        // A mark and its pinned time go by one name.
        if (!role.name.empty() && (names.empty() || names.back() != role.name)) {
            names.push_back(role.name);
        }
    }
    if (!yielding.empty()) {
        for (const std::size_t level : yielding) {
            excuse(*m_stack[level].node);
            m_stack[level].node->noteYield(*this);
        }
        restartFrom(yielding.front());
    }
    HITMARK_ASSERT(!cuttable.empty());
    if (names.size() > 1 && names.back() == names.front()) {
        names.pop_back();
    }
    const CircleRole& named = m_stack[cuttable.front()].node->role->role;
    Node& cut = *m_stack[cuttable.back()].node;
    cut.role->error = {Severity::Error, fmt::format("circular-{}", named.what),
                       fmt::format("circular {}: {}", named.what, nameCircle(names)), named.line, named.element};
    excuse(cut);
    restartFrom(cuttable.back());
}

void Graph::excuse(Node& node) {
    node.role->excusedIn = m_revision;
    node.mustCompute = true;
}

void Graph::restartFrom(std::size_t level) {
    for (; m_stack.size() > level + 1; m_stack.pop_back()) {
        m_stack.back().node->isWaiting = false;
    }
    throw Unwinding();
}

} // namespace hitmark
