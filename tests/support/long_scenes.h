/// The bodies of scenes that have many of one thing, for the tests and the benchmarks alike.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <string>

namespace hitmark::test {

inline std::string timesOver(int count, const std::function<std::string(int)>& each) {
    std::string text;
    for (int i = 0; i < count; ++i) {
        text += each(i) + "\n";
    }
    return text;
}

/// A mannequin that has `element` every 2 s, with that time for its `{}`, and a small box `b` within its reach.
inline std::string everyTwoSeconds(int count, const std::string& element) {
    return R"(<actor id="b" model="box" position="-0.2 1.1 0.3" scale="0.1"/><actor id="a" model="mannequin">)" +
           timesOver(count, [&](int i) { return fmt::format(fmt::runtime(element), 2 * i); }) + "</actor>";
}

/// Each box rides on the one before it, 2 m to its side, and the first goes 10 m along Z.
inline std::string chainOfBoxes(int links) {
    return R"(<actor id="a0" model="box"><path face="none"><AP p0="0 0 0"/><AP p0="0 0 10"/></path></actor>)" +
           timesOver(links, [](int i) {
               return fmt::format(R"(<actor id="a{}" model="box" position="{} 0 0"><attach to="a{}"/></actor>)", i + 1,
                                  2 * i + 2, i);
           });
}

/// Each trails from the tip of the one before it, and the first from a walker's head.
inline std::string chainOfTentacles(int links) {
    return R"(<actor id="a0" model="mannequin"><path><AP p0="0 0 0"/><AP p0="10 0 0"/></path></actor>)" +
           timesOver(links, [](int i) {
               return fmt::format(
                   R"(<actor id="a{0}" position="{0} 0 0"><tentacle id="t" follow="1"/><attach to="a{1}:{2}"/></actor>)",
                   i + 1, i, i == 0 ? "head" : "t_8");
           });
}

/// Mannequins 8 m apart, each criss-crossing a ring of its own for about `seconds`.
inline std::string pacers(int count, int seconds) {
    return timesOver(count, [&](int actor) {
        const int row = actor / 5;
        const std::string marks = timesOver(seconds / 4, [&](int mark) {
            return fmt::format(R"(<AP p0="{:.2f} 0 {:.2f}"/>)", 8 * (actor % 5) + 3 * std::cos(1.9 * mark),
                               8 * row + 3 * std::sin(1.9 * mark));
        });
        return fmt::format(R"(<actor id="w{}" model="mannequin"><path>{}</path></actor>)", actor, marks);
    });
}

/// Two people take turns, and no two lines are the same.
inline std::string longTalk(int lines) {
    return R"(<actor id="a" model="man" euler="0 90 0"/><actor id="b" model="woman" position="1.5 0 0" euler="0 -90 0"/>)" +
           timesOver(lines, [](int i) {
               return fmt::format(R"(<say actor="{}" text="I asked you {} times."/>)", i % 2 == 0 ? "a" : "b", i + 2);
           });
}

} // namespace hitmark::test
