#include "edit/screenplay/location.h"

#include "base/numbers.h"
#include "edit/screenplay/script_words.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/environment/schema.h"
#include "stage/features/light/schema.h"

namespace hitmark {

namespace {

/// The last word for a time counts, so `NIGHT CLUB - DAY` is by day.
std::optional<Location::Hour> hourIn(const Names& words) {
    for (auto word = words.rbegin(); word != words.rend(); ++word) {
        if (Vocabulary{"night midnight nighttime nuit noche nacht notte noite ночь 夜"}.has(*word)) {
            return Location::Hour::Night;
        }
        if (Vocabulary{"dusk dawn sunset sunrise sundown twilight evening daybreak soir abend вечер"}.has(*word) ||
            (*word == "hour" && Vocabulary{"magic golden"}.hasAny(words))) {
            return Location::Hour::Dusk;
        }
        if (Vocabulary{"day morning noon midday afternoon daytime jour dia tag giorno день утро 昼"}.has(*word)) {
            return Location::Hour::Day;
        }
    }
    return std::nullopt;
}

class SetDresser {
public:
    SetDresser(const Names& words, double reach) : m_words(words), m_half(roundTo(reach + 2.8, 1)) {}

    std::vector<Element> room(bool isDark) {
        const std::vector<Vec3> corners{
            {-m_half, 0, -back()}, {m_half, 0, -back()}, {m_half, 0, m_half + 1.5}, {-m_half, 0, m_half + 1.5}};
        Element wall = named(kinds::wall, "room");
        wall.set(prop::wallPoints, corners).set(prop::closedWall, true).set(prop::wallHeight, 3.2);
        wall.setText(prop::color.name, "#d9d2c3");
        wall.add(named(kinds::door, "door").set(prop::openingPosition, rounded({-m_half, 0, -1.5})));
        wall.add(Element::make(kinds::window)
                     .set(prop::openingPosition, rounded({-0.2, 0, -back()}))
                     .set(prop::windowWidth, 1.6));
        wall.add(Element::make(kinds::window).set(prop::openingPosition, rounded({m_half, 0, 0.2})));
        m_things.push_back(std::move(wall));
        furnish();
        if (isDark) {
            addLight("ceiling_light", 2.8, 32);
        }
        return std::move(m_things);
    }

    std::vector<Element> outdoors(bool isDark) {
        if (mentions("street road alley avenue sidewalk pavement parking driveway city town square")) {
            addStreet();
        } else if (!mentions("beach desert sea ocean roof rooftop space moon deck")) {
            addTrees(mentions("forest woods wood jungle orchard") ? 22 : 9);
        }
        if (isDark) {
            addLight("street_light", 3.4, 32);
        }
        return std::move(m_things);
    }

private:
    bool mentions(std::string_view words) const { return Vocabulary{words}.hasAny(m_words); }
    /// No camera needs the side that the talk is closed to.
    double back() const { return roundTo(m_half - 0.6, 1); }
    static Vec3 rounded(const Vec3& place) { return roundTo(place, 2); }
    static Element named(Kind kind, const std::string& id) { return Element::make(kind).set(prop::id, id); }

    Element& place(const std::string& id, const char* model, const Vec3& position, double heading = 0) {
        Element thing = named(kinds::actor, id).set(prop::model, model).set(prop::position, rounded(position));
        return m_things.emplace_back(heading == 0 ? thing : thing.set(prop::euler, {0, heading, 0}));
    }

    /// Over the open side of the talk, where it lights faces. `lux` is about what reaches them.
    void addLight(const char* id, double height, double lux) {
        const Vec3 position = rounded({0.3, height, m_half - 1.9});
        const Vec3 toFaces = position - Vec3(0, 1.6, 0);
        const double lumens = 100 * std::round(4 * pi * glm::dot(toFaces, toFaces) * lux / 100);
        m_things.push_back(named(kinds::light, id)
                               .set(prop::position, position)
                               .set(prop::lumens, lumens)
                               .setText(prop::color.name, "#ffe2bd"));
    }

    void furnish() {
        const double wall = -back();
        place("shelf", "shelf", {m_half - 0.25, 0, -1.6}, -90);
        place("lamp", "lamp", {-m_half + 0.5, 0, wall + 0.5});
        if (mentions("bedroom hotel motel hospital ward dorm cell")) {
            place("bed", "bed", {1.7, 0, wall + 1.15});
        } else if (mentions("kitchen dining diner cafe restaurant bar pub office study classroom library canteen")) {
            place("table", "table", {1.5, 0, wall + 0.9});
            place("chair1", "chair", {-1, 0, 0}, 90).set(prop::parentThing, {"table"});
            place("chair2", "chair", {1, 0, 0}, -90).set(prop::parentThing, {"table"});
            const bool isForWork = mentions("office study classroom library");
            place(isForWork ? "book" : "mug", isForWork ? "book" : "mug", {-0.3, 0.75, 0.1})
                .set(prop::parentThing, {"table"});
        } else if (!mentions("hall hallway corridor garage warehouse basement cellar elevator stairwell")) {
            place("sofa", "sofa", {1.4, 0, wall + 0.55});
        }
    }

    /// In a ring, but for the side from which the master looks.
    void addTrees(int count) {
        for (int i = 0; i < count; ++i) {
            const double angle = glm::radians(glm::mix(70.0, 290.0, i / (count - 1.0)));
            const double distance = m_half + 4 + 9 * fraction(i * 0.618);
            place("tree" + std::to_string(i + 1), "tree", Vec3(std::sin(angle), 0, std::cos(angle)) * distance,
                  i * 70 % 360);
        }
    }

    void addStreet() {
        const double front = -m_half - 2.5;
        Element wall = named(kinds::wall, "houses");
        wall.set(prop::wallPoints, {rounded({-21, 0, front}), rounded({21, 0, front}), rounded({21, 0, front - 6}),
                                    rounded({-21, 0, front - 6})});
        wall.set(prop::closedWall, true).set(prop::wallHeight, 4.2);
        wall.setText(prop::color.name, "#b58a72");
        for (int bay = -6; bay <= 6; ++bay) {
            const Vec3 foot = rounded({bay * 2.6, 0, front});
            wall.add(Element::make(bay % 3 == 0 ? kinds::door : kinds::window).set(prop::openingPosition, foot));
        }
        m_things.push_back(std::move(wall));
        place("car", "car", {m_half + 2.5, 0, front + 2.4}, 90);
        place("tree1", "tree", {-m_half - 3.5, 0, front + 2.6});
        place("tree2", "tree", {m_half + 10, 0, front + 2.6});
    }

    const Names& m_words;
    double m_half; ///< Of the width that is kept clear.
    std::vector<Element> m_things;
};

} // namespace

Location Location::of(const Screenplay& play, std::size_t scene) {
    Location location;
    for (std::size_t i = 0; i <= scene; ++i) {
        Names words = plainWordsOf(play.scenes[i].heading);
        const std::string first = words.empty() ? "" : words.front();
        const bool isIndoors = Vocabulary{"int i innen инт"}.has(first);
        location.hour = hourIn(words).value_or(location.hour);
        if (isIndoors || Vocabulary{"ext est aussen нат"}.has(first)) {
            location.isIndoors = isIndoors;
            location.isOvercast =
                Vocabulary{"overcast rain rainy raining storm stormy fog foggy mist cloudy snow"}.hasAny(words);
            location.words = std::move(words);
        }
    }
    return location;
}

Element Location::environment() const {
    const char* preset = isOvercast ? "overcast" : "day";
    if (hour == Hour::Night) {
        preset = "night";
    } else if (hour == Hour::Dusk) {
        preset = "dusk";
    } else if (isIndoors) {
        preset = "interior";
    }
    Element made = Element::make(kinds::environment).set(prop::preset, preset).set(prop::grid, false);
    if (!isIndoors && Vocabulary{"park garden field lawn yard backyard meadow forest woods farm"}.hasAny(words)) {
        made.setText(prop::ground.name, "#7c9460");
    } else if (!isIndoors && Vocabulary{"beach desert dunes"}.hasAny(words)) {
        made.setText(prop::ground.name, "#d2bc90");
    }
    return made;
}

std::vector<Element> Location::set(double reach) const {
    SetDresser dresser(words, reach);
    return isIndoors ? dresser.room(hour != Hour::Day) : dresser.outdoors(hour == Hour::Night);
}

} // namespace hitmark
