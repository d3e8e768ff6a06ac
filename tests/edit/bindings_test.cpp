#include "edit/bindings.h"
#include "stage/features/keys/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/shot/schema.h"
#include "support/workbench.h"

namespace hitmark::test {

namespace {

Binding rowOf(const Workbench& bench, const std::string& id, std::string_view name, UidSet editable = {}) {
    editable.insert(bench.uid(id));
    for (const BindingSection& section : bindingsFor(bench, {bench.uid(id), "", editable})) {
        for (const Binding& row : section.rows) {
            if (row.info->name == name) {
                return row;
            }
        }
    }
    throw std::logic_error("there is no such row");
}

} // namespace

TEST_CASE("Every keyable number of an actor, a camera or a tentacle is set, keyed and unkeyed by its row", "[edit]") {
    const Workbench start(R"(<actor id="a" model="mannequin"><tentacle id="t"/></actor><camera id="c"/>)");
    int count = 0;
    for (const char* id : {"a", "t", "c"}) {
        const std::vector<BindingSection> sections = bindingsFor(start, {start.uid(id)});
        for (const Binding& row : sections.front().rows) {
            if (!row.key || row.info->type == ValueType::Choice) {
                continue;
            }
            INFO(id << " " << row.label);
            ++count;
            const auto [subject, keyable] = *row.key;
            const auto textAt = [&](double share) {
                return formatComponents(*row.info, Vec3(std::max(row.info->min, 0.0) + share));
            };
            Workbench bench = start;
            bench.apply(required(row.write(bench, textAt(0.25), false)));
            CHECK(bench.all(kinds::key).empty());
            bench.time = 2;
            bench.apply(required(row.write(bench, textAt(0.75), true)));
            CHECK(problemsOf(*bench.stage).empty());
            bench.time = 1;
            CHECK(glm::distance(required(parseComponents(*row.info, row.read(bench).text)),
                                required(parseComponents(*row.info, textAt(0.5)))) < 0.01);
            bench.time = 2;
            bench.apply(toggleKey(bench, subject, keyable));
            CHECK(bench.all(kinds::key).size() == 1);
            CHECK_FALSE(row.write(bench, "many", false));
        }
    }
    CHECK(count >= 12);
}

TEST_CASE("A row shows what was solved, and writing it removes what it contradicts", "[edit]") {
    Workbench bench(
        R"(<actor id="a" name="Ada"><path cruise="2"><AP p0="0 0 0"/><AP id="m" p0="9 0 0"/><AP id="n" p0="18 0 0"/></path></actor>
        <projectile id="p" velocity="1 2 3"/>)");
    const auto write = [&](const char* id, const char* name, const char* text) {
        bench.apply(required(rowOf(bench, id, name, {bench.uid("n")}).write(bench, text, false)));
    };
    CHECK(bindingsFor(bench, {bench.uid("m")}).back().title == "Path of Ada");
    CHECK(rowOf(bench, "a", "position").label == "Off the path");
    CHECK(rowOf(bench, "m", "speed").read(bench).text == "2");
    CHECK_FALSE(rowOf(bench, "m", "speed").read(bench).isWritten);
    write("m", "speed", "1");
    CHECK(contains(bench.xml(), R"(<AP id="n" p0="18 0 0" speed="1"/>)"));
    write("m", "p0", "8 0 0");
    write("m", "v0", "1 0 0");
    CHECK(contains(bench.xml(), R"(<AP id="m" p0="8 0 0" v0="1 0 0"/>)"));
    write("m", "hold", "2");
    CHECK(contains(bench.xml(), R"(<AP id="m" p0="8 0 0" hold="2"/>)"));
    write("p", "target", "a");
    CHECK(contains(bench.xml(), R"(<projectile id="p" target="a"/>)"));
    CHECK_FALSE(rowOf(bench, "m", "p0").write(bench, std::nullopt, false));
}

TEST_CASE("A row offers what its attribute may name", "[edit]") {
    const Workbench bench(R"(<actor id="a"><path><AP p0="0 0 0"/><AP id="m" p0="3 0 0" hold="1"/></path></actor>
        <camera id="eye"/><crowd id="c" count="1"/><cue id="go" time="1"/><shot camera="eye"/>)");
    CHECK(rowOf(bench, "c", "enemy").choices(bench) == Names{"c"});
    CHECK(std::ranges::count(rowOf(bench, "c", "attack").choices(bench), "punch") == 1);
    CHECK(rowOf(bench, "go", "time").choices(bench) == Names{"a.m", "a.m.leave"});
    CHECK(bindingsFor(bench, {bench.all(kinds::shot).at(0)}).front().rows.front().choices(bench) == Names{"eye"});
    CHECK(bindingsFor(bench, {}).front().rows.back().choices(bench).front() == "16/9");
}

} // namespace hitmark::test
