/// The dependency graph, through which all of a scene is compiled.
///
/// A *rule* is a plain function `Value rule(Graph&, const Key&)`, and a *node* is one rule for one key. A rule asks for
/// what it needs with `get`, and the graph notes each request. A node is computed at most once in a revision, and in a
/// later one only if something that it asked for has changed. A value that comes out equal stops a change spreading.
///
/// A rule must depend on nothing but its key and what it gets from the graph, and must catch no exception but
/// `std::exception`s: to break a circle or a long chain, the graph may abandon a rule and start it again.
#pragma once

#include "base/contract.h"
#include "stage/graph/circle.h"

#include <any>
#include <map>
#include <memory>
#include <set>
#include <tuple>
#include <typeindex>
#include <unordered_map>

namespace hitmark {

class Graph;

template <auto rule>
struct RuleTraits;

template <class V, class K, V (*rule)(Graph&, const K&)>
struct RuleTraits<rule> {
    using Key = K;
    using Value = V;
};

/// The key of a rule that has only one node.
struct WholeScene {
    auto operator<=>(const WholeScene&) const = default;
};

/// For one thread at a time.
class Graph {
public:
    /// A node that was computed, rather than kept.
    struct Computed {
        const char* rule = nullptr; ///< A signature that names it.
        Uid element = 0;            ///< That its key is about; 0 if there is none.
    };

    /// Starts to answer for new inputs. References from the revision before are no longer safe.
    void beginRevision();
    /// Forgets the nodes that were not needed. Returns what the others reported, in the order in which they finished.
    Diagnostics endRevision();
    /// Forgets everything; needed after an exception has passed through.
    void clear() { *this = Graph(); }

    /// The one input of type `T`. It is set before anything is asked for, and changes when it compares unequal.
    template <class T>
    void setInput(T value) {
        m_inputs[typeid(T)] = std::move(value);
    }
    template <class T>
    const T& input() {
        return get<&readInput<T>>();
    }

    /// The reference lasts until the next revision.
    template <auto rule>
    const typename RuleTraits<rule>::Value& get(const typename RuleTraits<rule>::Key& key = {}) {
        auto& nodes = tableOf<rule>().nodes;
        const auto entry = nodes.try_emplace(key).first;
        entry->second.key = &entry->first;
        request(entry->second);
        return required(entry->second.value);
    }

    /// The problem belongs to the node that is being computed, and is kept for as long as its value is.
    void report(Diagnostic problem) { problems().push_back(std::move(problem)); }
    Diagnostics& problems();

    /// For a rule that reads what the graph cannot watch, such as a file: it is computed in every revision.
    void alwaysCompute();

    /// Gives the node a role in any circle through its later requests. If there is such a circle, the node is started
    /// again and this returns false: it must then finish without those requests. Every circle needs such a node.
    [[nodiscard]] bool mayAsk(CircleRole role);
    /// Names the node in any circle through it. A node takes one role at most.
    void nameInCircles(std::string name) { std::ignore = mayAsk({CircleRole::Response::Name, std::move(name)}); }

    /// The keys of `rule` whose nodes have yielded so far in this revision.
    template <auto rule>
    const std::set<typename RuleTraits<rule>::Key>& yielded() {
        alwaysCompute();
        return tableOf<rule>().yielded;
    }

    /// Whether the one node is the other, or has asked for it through any number of others. It computes both, but a
    /// rule that asked would not be told when the answer changed, so this is for what is not cached.
    template <auto rule, auto otherRule>
    bool waitsFor(const typename RuleTraits<rule>::Key& key, const typename RuleTraits<otherRule>::Key& otherKey) {
        get<rule>(key);
        get<otherRule>(otherKey);
        return leadsTo(tableOf<rule>().nodes.at(key), tableOf<otherRule>().nodes.at(otherKey));
    }

    /// In this revision.
    const std::vector<Computed>& computed() const { return m_computed; }

private:
    using Revision = std::uint64_t;

    struct Role {
        CircleRole role;
        std::size_t fromRequest = 0; ///< How many requests the node had made when it took the role.
        Revision excusedIn = 0;      ///< When a circle last made it go without.
        std::optional<Diagnostic> error;
    };

    struct Node {
        Node() = default;
        Node(const Node&) = delete;
        virtual ~Node() = default;

        /// Returns whether the value changed.
        virtual bool compute(Graph& graph) = 0;
        virtual void noteYield(Graph& graph) const = 0;

        Revision settledIn = 0;
        Revision changedIn = 0;
        bool mustCompute = true;
        bool isWaiting = false;
        bool hasRole = false;
        std::vector<Node*> requests;
        Diagnostics problems;
        std::unique_ptr<Role> role;
    };

    template <auto rule>
    struct RuleNode final : Node {
        using Key = typename RuleTraits<rule>::Key;
        using Value = typename RuleTraits<rule>::Value;

        bool compute(Graph& graph) override {
            graph.m_computed.push_back({std::source_location::current().function_name(), elementOf(*key)});
            Value fresh = rule(graph, *key);
            if constexpr (std::equality_comparable<Value>) {
                if (value && *value == fresh) {
                    return false;
                }
            }
            value.emplace(std::move(fresh));
            return true;
        }
        void noteYield(Graph& graph) const override { graph.tableOf<rule>().yielded.insert(*key); }

        const Key* key = nullptr;
        std::optional<Value> value;
    };

    struct Table {
        virtual ~Table() = default;
        virtual std::size_t size() const = 0;
        virtual void forgetYields() = 0;
        virtual void keepOnly(Revision settledIn) = 0;
    };

    struct HashOfBytes {
        template <class Key>
        std::size_t operator()(const Key& key) const {
            return std::hash<std::string_view>()({reinterpret_cast<const char*>(&key), sizeof(key)});
        }
    };

    /// A key needs only to be ordered, but one that is plain numbers is found sooner by its hash.
    template <class Key, class Value>
    using NodeMap = std::conditional_t<std::has_unique_object_representations_v<Key>,
                                       std::unordered_map<Key, Value, HashOfBytes>, std::map<Key, Value>>;

    template <auto rule>
    struct RuleTable final : Table {
        std::size_t size() const override { return nodes.size(); }
        void forgetYields() override { yielded.clear(); }
        void keepOnly(Revision settledIn) override {
            std::erase_if(nodes, [&](const auto& entry) { return entry.second.settledIn != settledIn; });
        }

        NodeMap<typename RuleTraits<rule>::Key, RuleNode<rule>> nodes;
        std::set<typename RuleTraits<rule>::Key> yielded;
    };

    /// A node that waits for the one after it on the stack.
    struct Waiter {
        Node* node = nullptr;
        std::size_t requestsMade = 0; ///< Or checked, while its old value may still hold.
        bool alwaysCompute = false;
    };

    template <class Key>
    static Uid elementOf(const Key& key) {
        if constexpr (std::same_as<Key, Uid>) {
            return key;
        } else if constexpr (requires { key.element; }) {
            return key.element;
        } else {
            return 0;
        }
    }

    template <class T>
    static T readInput(Graph& graph, const WholeScene& /*key*/) {
        graph.alwaysCompute();
        return std::any_cast<T>(graph.m_inputs.at(typeid(T)));
    }

    template <auto rule>
    RuleTable<rule>& tableOf() {
        static const std::size_t index = newTableIndex();
        if (index >= m_tables.size()) {
            m_tables.resize(index + 1);
        }
        if (!m_tables[index]) {
            m_tables[index] = std::make_unique<RuleTable<rule>>();
        }
        return static_cast<RuleTable<rule>&>(*m_tables[index]);
    }
    static std::size_t newTableIndex();

    static bool leadsTo(const Node& from, const Node& to);
    void request(Node& node);
    void settle(Node& node);
    void settleTop();
    bool stillHolds(Node& node);
    [[noreturn]] void breakCircle(const Node& head);
    void excuse(Node& node);
    [[noreturn]] void restartFrom(std::size_t level);

    Revision m_revision = 0;
    std::map<std::type_index, std::any> m_inputs;
    std::vector<std::unique_ptr<Table>> m_tables;
    std::vector<Waiter> m_stack;
    std::size_t m_nesting = 0; ///< How many of the waiters have a call of their own on the processor's stack.
    std::size_t m_settledCount = 0;
    Diagnostics m_problems;
    std::vector<Computed> m_computed;
};

} // namespace hitmark
