#pragma once

#include "support/testing.h"

#include <fmt/format.h>

namespace hitmark::test {

/// One scene with every action in it, after a director's note: all its furniture and marks have been moved by up to
/// 2 m and turned any way, its door has been moved and rehung, and each part has been recast from 1.1 to 2 m tall.
/// Things are kept a body's width from each other and from the walls, as a director would keep them.
class NotedScene {
public:
    explicit NotedScene(std::uint64_t seed) : m_random(seed) {}

    std::string text() {
        std::string scene =
            fmt::format(R"(<wall id="room" points="-7 0 -6; 7 0 -6; 7 0 6; -7 0 6" closed="true">
<door id="front" position="-7 0 {:.2f}" hinge="{}" swing="{}"/></wall>
)",
                        m_door, m_random.chance(0.5) ? "left" : "right", m_random.chance(0.5) ? "in" : "out");
        const std::string dining = thingNear({-2.5, 0, -2.5}, 1.3);
        const std::string sofa = thingNear({3.5, 0, -3}, 1.35);
        const std::string bed = thingNear({3.5, 0, 3}, 1.5);
        const std::string side = thingNear({-2.5, 0, 3}, 0.6);
        const std::string crate = thingNear({0.5, 0, 4}, 0.4);
        scene += fmt::format(R"(<actor id="dining" {}/>
<actor id="top" model="table" parent="dining"/>
<actor id="her_chair" model="chair" parent="dining" position="0 0 -0.85"/>
<actor id="his_chair" model="chair" parent="dining" position="0 0 0.85" euler="0 180 0"/>
<actor id="tea" model="mug" parent="top" position="-0.15 0.75 -0.28"/>
<actor id="couch" model="sofa" {}/>
<actor id="cot" model="bed" {}/>
<actor id="sideboard" model="table" size="0.9 0.6 0.5" {}/>
<actor id="corner" {}/>
<actor id="crate" model="box" parent="corner" position="0 0.14 0" scale="0.34 0.28 0.26"/>
)",
                             dining, sofa, bed, side, crate);
        const Vec3 meeting = placeNear({0.5, 0, 0}, 1.1);
        const Vec3 outside = Vec3(-10.5, 0, 0) + shift();
        const std::string ada = person();
        const std::string ben = person();
        const char* greeting = m_random.chance(0.5) ? "handshake" : "hug";
        const char* blow = std::array{"punch", "kick", "shove"}[m_random.below(3)];
        return scene + fmt::format(R"(<actor id="ada" {}><path>
<sit id="waits" target="her_chair" until="ben.shut.beat"/>
<take id="grab" target="tea"/>
<give id="offer" item="tea" target="ben.meet"/>
<greet id="hello" target="ben.meet" move="{}"/>
<strike id="blow" target="ben.meet" move="{}" bone="hips"/>
<take id="lift" target="crate"/>
<put id="stow" item="crate" target="top"/>
<sit id="rest" target="couch"/>
</path></actor>
<actor id="ben" {}><path>
<AP p0="{:.2f} 0 {:.2f}"/>
<open id="enter" target="front"/>
<close id="shut" target="front"/>
<AP id="meet" p0="{:.2f} 0 {:.2f}"/>
<put id="down" item="tea" target="sideboard"/>
<sit id="joins" target="couch" hold="1"/>
<lie id="sleeps" target="cot"/>
</path></actor>
)",
                                   ada, greeting, blow, ben, outside.x, outside.z, meeting.x, meeting.z);
    }

private:
    Vec3 shift() { return yawRotation(m_random.between(-pi, pi)) * unitZ * (2 * std::sqrt(m_random.between(0, 1))); }

    Vec3 placeNear(const Vec3& usual, double radius) {
        constexpr double passage = 0.75;
        std::pair<double, Vec3> best{-infinity, usual};
        for (int tries = 0; tries < 200 && best.first < passage; ++tries) {
            const Vec3 place = usual + shift();
            double room = std::min(7 - std::abs(place.x), 6 - std::abs(place.z)) - radius;
            for (const auto& [other, size] : m_taken) {
                room = std::min(room, glm::distance(place, other) - radius - size);
            }
            best = room > best.first ? std::pair(room, place) : best;
        }
        m_taken.emplace_back(best.second, radius);
        return best.second;
    }

    std::string thingNear(const Vec3& usual, double radius) {
        const Vec3 place = placeNear(usual, radius);
        return fmt::format(R"(position="{:.2f} 0 {:.2f}" euler="0 {:.0f} 0")", place.x, place.z,
                           m_random.between(-180, 180));
    }

    std::string person() {
        const double height = m_random.between(1.1, 2);
        const char* grown = m_random.chance(0.5) ? "man" : "woman";
        return fmt::format(R"(model="{}" height="{:.2f}")", height < 1.45 ? "child" : grown, height);
    }

    Random m_random;
    double m_door = m_random.between(-2, 2);
    std::vector<std::pair<Vec3, double>> m_taken{{{-7, 0, m_door}, 1}};
};

} // namespace hitmark::test
