/// Seeded scenes of one shape: Ben comes up to Ada, they talk, something is done, and one of them may go off.
#pragma once

#include "base/numbers.h"
#include "stage/features/say/schema.h"
#include "support/workbench.h"

#include <fmt/ranges.h>

namespace hitmark::test {

class Visit {
public:
    explicit Visit(std::uint64_t seed) : m_random(seed) {
        layOut();
        addBusiness();
        addEnding();
    }

    /// With no cameras.
    std::string body() const {
        const auto person = [](const char* id, const char* model, const std::vector<std::string>& steps) {
            return fmt::format(R"(<actor id="{}" model="{}"><path><{}/></path></actor>)", id, model,
                               fmt::join(steps, "/><"));
        };
        return m_set + person("ada", "woman", m_ada) + person("ben", "man", m_ben) +
               fmt::format(R"(<say id="line1" actor="{0}" text="You are late again." start="ben.there"/>
                   <say id="line2" actor="{1}" text="The road was long, and it was dark."/>
                   <say id="line3" actor="{0}" text="Well, there is one thing to settle."/>
                   <say id="line4" actor="{1}" text="That is very kind of you." start="{2}"/>
                   <say id="line5" actor="{0}" text="Do not mention it."/>)",
                           m_adaStarts ? "ada" : "ben", m_adaStarts ? "ben" : "ada", m_cue);
    }

    /// The table is moved and turned, Ben is later, one of them is a child, and a line is three times as long.
    Scene withNotes(const Workbench& bench) {
        m_taken.erase(m_taken.begin());
        const Vec3 table = freePlace(m_table, 0.6, 1.5, m_sitsAtTable ? 0 : 0.95);
        const auto triple = [](Element& line) {
            line.set(prop::lineText, fmt::format("{0} {0} {0}", line.value(prop::lineText)));
        };
        return bench.scene
            .update(bench.uid("top"),
                    [&](Element& top) {
                        top.set(prop::position, table).set(prop::euler, unitY * m_random.between(-45, 45));
                    })
            .update(bench.uid("far"), [](Element& mark) { mark.setText("hold", "2"); })
            .update(bench.uid(m_random.chance(0.7) ? "ada" : "ben"),
                    [](Element& part) { part.setText("model", "child"); })
            .update(bench.uid(fmt::format("line{}", 1 + m_random.below(5))), triple);
    }

private:
    Vec3 freePlace(const Vec3& centre, double nearest, double farthest, double room) {
        for (;; farthest += 0.01) {
            const Quat turn = yawRotation(m_random.between(-pi, pi));
            const Vec3 place = centre + turn * unitZ * m_random.between(nearest, farthest);
            const auto isClear = [&](const auto& other) {
                return glm::distance(place, other.first) > room + other.second;
            };
            if (std::ranges::all_of(m_taken, isClear)) {
                m_taken.emplace_back(place, room);
                return place;
            }
        }
    }

    void addThing(const char* id, const char* model, const Vec3& place, const Vec3& front = unitZ) {
        m_set += fmt::format(R"(<actor id="{}" model="{}" position="{}" euler="0 {:.0f} 0"/>)", id, model,
                             formatVector(place), glm::degrees(yawOf(front)));
    }

    void layOut() {
        m_taken = {{m_table, 0.95}};
        addThing("top", "table", m_table);
        const double across = m_random.between(-0.4, 0.4);
        m_set += fmt::format(R"(<actor id="mug" model="mug" parent="top" position="{:.2f} 0.75 {:.2f}"/>)", across,
                             m_random.between(-0.2, 0.1));
        const Vec3 home = m_sitsAtTable ? Vec3(0, 0, -0.7) : freePlace(m_table, 1.9, 3.8, 0.5);
        const Vec3 there =
            m_sitsAtTable ? yawRotation(m_random.between(-1.5, 1.5)) * unitZ * 1.5 : freePlace(home, 1.3, 2.8, 0.5);
        const bool sits = m_sitsAtTable || m_random.chance(0.35);
        if (m_sitsAtTable) {
            m_set += R"(<actor id="seat" model="chair" parent="top" position="0 0 -0.7"/>)";
            m_taken.front().second = 1.9;
        } else if (sits) {
            addThing("seat", m_random.chance(0.5) ? "stool" : "chair", home, there - home);
        }
        m_ada = {sits ? R"(sit id="home" target="seat")" : fmt::format(R"(AP id="home" p0="{}")", formatVector(home))};
        m_ben = {fmt::format(R"(AP id="far" p0="{}")", formatVector(freePlace(there, 5, 7, 0.6))),
                 fmt::format(R"(AP id="there" p0="{}"{})", formatVector(there), m_sitsAtTable ? R"( at="top")" : "")};
        addThing("oak", "tree", freePlace(home, 5, 8, 1.5));
        addThing("light", "lamp", freePlace(home, 3, 6, 1));
    }

    void addBusiness() {
        const bool isAdas = m_random.chance(0.65);
        std::vector<std::string>& steps = isAdas ? m_ada : m_ben;
        const std::string partner = isAdas ? R"(target="ben.there")" : R"(target="ada.home")";
        steps.back() += R"( until="line3.end")";
        const std::size_t kind = m_random.below(4);
        if (kind == 0) {
            steps.push_back(R"(greet id="deed" )" + partner);
        } else if (kind == 1) {
            steps.emplace_back(R"(take id="deed" target="mug")");
        } else {
            steps.insert(steps.end(), {R"(take id="get" target="mug")", R"(give id="deed" item="mug" )" + partner});
        }
        m_cue = fmt::format("{}.deed.beat{}", isAdas ? "ada" : "ben", kind == 1 ? "+1" : "");
    }

    void addEnding() {
        const std::size_t kind = m_random.below(4);
        if (kind == 0) {
            return;
        }
        m_ben.back() += R"( until="line5.end")";
        if (kind == 1) {
            m_ben.push_back(fmt::format(R"(AP p0="{}")", formatVector(freePlace(m_table, 6, 8, 0.5))));
            return;
        }
        const Vec3 place = kind == 2 ? freePlace(m_table, 3, 5, 1.6) : freePlace(m_table, 6, 9, 2.8);
        addThing("rest", kind == 2 ? "sofa" : "car", place, -place);
        m_ben.emplace_back(R"(sit target="rest")");
    }

    Random m_random;
    bool m_sitsAtTable = m_random.chance(0.25);
    bool m_adaStarts = m_random.chance(0.5);
    Vec3 m_table{0};
    std::vector<std::pair<Vec3, double>> m_taken; ///< Each with the room that it needs. The first is the table.
    std::string m_set;
    std::vector<std::string> m_ada; ///< Each step, less its angle brackets.
    std::vector<std::string> m_ben;
    std::string m_cue;
};

} // namespace hitmark::test
