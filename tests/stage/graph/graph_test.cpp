#include "stage/graph/graph.h"
#include "stage/graph/growing_list.h"
#include "support/testing.h"

#include <utility>

namespace hitmark::test {

namespace {

/// A spreadsheet: each cell is its own number plus those of the cells that it lists, up to a ceiling.
struct Cell {
    int own = 0;
    std::vector<Uid> adds;
    CircleRole::Response response = CircleRole::Response::Cut;

    bool operator==(const Cell&) const = default;
};

using Sheet = std::vector<Cell>;
constexpr int ceiling = 1'000'000;

Cell readCell(Graph& graph, const Uid& index) {
    return graph.input<Sheet>().at(index);
}

int sumOfCell(Graph& graph, const Uid& index) {
    const Cell& cell = graph.get<readCell>(index);
    if (cell.own < 0) {
        graph.report({Severity::Warning, "negative", std::to_string(index)});
    }
    int sum = cell.own;
    if (graph.mayAsk({cell.response, "c" + std::to_string(index), "sum", index, static_cast<int>(index)})) {
        for (const Uid added : cell.adds) {
            sum = std::min(sum + graph.get<sumOfCell>(added), ceiling);
        }
    }
    return sum;
}

struct Outcome {
    std::vector<int> sums;
    std::vector<std::string> messages;

    bool operator==(const Outcome&) const = default;
};

Outcome recalculate(Graph& graph, const Sheet& sheet) {
    graph.beginRevision();
    graph.setInput(sheet);
    Outcome outcome;
    for (Uid index = 0; index < sheet.size(); ++index) {
        outcome.sums.push_back(graph.get<sumOfCell>(index));
    }
    for (const Diagnostic& problem : graph.endRevision()) {
        outcome.messages.push_back(problem.message);
    }
    return outcome;
}

Outcome calculate(const Sheet& sheet) {
    Graph graph;
    return recalculate(graph, sheet);
}

std::set<Uid> summedAgain(const Graph& graph) {
    std::set<Uid> cells;
    for (const Graph::Computed& computed : graph.computed()) {
        if (contains(computed.rule, "sumOfCell")) {
            REQUIRE(cells.insert(computed.element).second);
        }
    }
    return cells;
}

} // namespace

TEST_CASE("A node is computed again exactly when something that it asked for has changed", "[stage]") {
    Random random(70);
    Sheet sheet(40);
    const auto anyCell = [&](Uid index) {
        // Some reach the ceiling, so that a change below them comes to nothing.
        Cell cell{random.chance(0.1) ? ceiling : static_cast<int>(random.below(5))};
        for (int i = 0; i < 3 && index + 1 < sheet.size(); ++i) {
            cell.adds.push_back(index + 1 + random.below(sheet.size() - index - 1));
        }
        return cell;
    };
    for (Uid index = 0; index < sheet.size(); ++index) {
        sheet[index] = anyCell(index);
    }
    Graph graph;
    std::vector<int> before = recalculate(graph, sheet).sums;
    for (int step = 0; step < 300; ++step) {
        const Uid edited = random.below(sheet.size());
        const Cell old = std::exchange(sheet[edited], anyCell(edited));

        std::vector<int> expected(sheet.size());
        std::set<Uid> affected;
        for (Uid index = sheet.size(); index-- > 0;) {
            expected[index] = sheet[index].own;
            for (const Uid added : sheet[index].adds) {
                expected[index] = std::min(expected[index] + expected[added], ceiling);
                if (expected[added] != before[added]) {
                    affected.insert(index);
                }
            }
        }
        if (old != sheet[edited]) {
            affected.insert(edited);
        }
        REQUIRE(recalculate(graph, sheet).sums == expected);
        REQUIRE(summedAgain(graph) == affected);
        before = expected;
    }
}

TEST_CASE("A problem is reported for as long as its node is kept, and no longer", "[stage]") {
    Graph graph;
    Sheet sheet{{-1}, {2}};
    CHECK(recalculate(graph, sheet).messages == std::vector<std::string>{"0"});
    sheet[1].own = 3;
    CHECK(recalculate(graph, sheet).messages == std::vector<std::string>{"0"});
    CHECK(summedAgain(graph) == std::set<Uid>{1});
    sheet[0].own = 1;
    CHECK(recalculate(graph, sheet).messages.empty());
}

TEST_CASE("A circle is named once and cut, unless one of it yields", "[stage]") {
    Sheet sheet{{1, {1}}, {10, {2}}, {100, {0}}, {1000, {0}}};
    const Outcome cut = calculate(sheet);
    CHECK(cut.messages == std::vector<std::string>{"circular sum: c0 -> c1 -> c2 -> c0"});
    CHECK(cut.sums == std::vector{111, 110, 100, 1111});

    sheet[1].response = CircleRole::Response::Yield;
    const Outcome yielded = calculate(sheet);
    CHECK(yielded.messages.empty());
    CHECK(yielded.sums == std::vector{11, 10, 111, 1011});
}

TEST_CASE("Circles come and go in a kept graph just as in a new one", "[stage]") {
    Random random(71);
    Sheet sheet(12);
    Graph graph;
    std::size_t circles = 0;
    for (int step = 0; step < 2000; ++step) {
        Cell& cell = sheet[random.below(sheet.size())];
        cell = {static_cast<int>(random.below(9)) - 1};
        while (random.chance(0.55)) {
            cell.adds.push_back(random.below(sheet.size()));
        }
        cell.response = random.chance(0.3) ? CircleRole::Response::Yield : CircleRole::Response::Cut;
        const Outcome fresh = calculate(sheet);
        REQUIRE((recalculate(graph, sheet) == fresh));
        circles += static_cast<std::size_t>(std::ranges::count_if(
            fresh.messages, [](const std::string& message) { return contains(message, "circular"); }));
    }
    CHECK(circles > 200);
}

TEST_CASE("A chain far longer than the stack is computed, checked, and cut if it closes", "[stage]") {
    constexpr int length = 20'000;
    Sheet sheet(length, {1});
    for (Uid index = 0; index + 1 < sheet.size(); ++index) {
        sheet[index].adds = {index + 1};
    }
    Graph graph;
    CHECK(recalculate(graph, sheet).sums.front() == length);
    sheet.back().own = 2;
    CHECK(recalculate(graph, sheet).sums.front() == length + 1);
    sheet.back().adds = {0};
    const Outcome closed = recalculate(graph, sheet);
    CHECK(closed.sums.front() == length + 1);
    REQUIRE(closed.messages.size() == 1);
    CHECK(closed.messages.front().ends_with("c19 -> ... -> c0"));
}

TEST_CASE("A list that grows in two ways leaves both, and the shorter one, as they were", "[stage]") {
    const GrowingList<int> start = GrowingList<int>().with(1).with(2);
    const GrowingList<int> first = start.with(3);
    const GrowingList<int> second = start.with(4).with(5);
    CHECK(std::ranges::equal(start.items(), std::array{1, 2}));
    CHECK(std::ranges::equal(first.items(), std::array{1, 2, 3}));
    CHECK(std::ranges::equal(second.items(), std::array{1, 2, 4, 5}));
    CHECK(first.items().data() == start.items().data());
}

} // namespace hitmark::test
