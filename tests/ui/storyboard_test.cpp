#include "output/arrow_stroke.h"
#include "output/camera_stands.h"
#include "output/label_layout.h"
#include "output/panel_story.h"
#include "output/projector.h"
#include "output/set_plan.h"
#include "output/travel_projector.h"
#include "stage/features/frame/subject.h"
#include "support/playing.h"

#include <QLineF>

namespace hitmark::test {

namespace {

Names captionsOfFirstShot(const std::string& body) {
    const Stage compiled = stageOf(body);
    INFO(problemsOf(compiled));
    REQUIRE(problemsOf(compiled).empty());
    const Stage stage = simulated(compiled, compiled.duration);
    const ListedShot shot = listShots(stage, {0, stage.lastFrame()}).at(0);
    Names captions;
    for (const PanelStory& story : storiesOf(stage, shot, panelsOf(stage, shot))) {
        captions.push_back(story.happening);
    }
    return captions;
}

/// What is printed under each shot's panels, less their headings.
std::vector<Names> paragraphsOf(const Stage& stage) {
    std::vector<Names> all;
    for (const ListedShot& shot : listShots(stage, {0, stage.lastFrame()})) {
        const std::vector<ShotPanel> panels = panelsOf(stage, shot);
        const std::vector<PanelStory> stories = storiesOf(stage, shot, panels);
        Names& words = all.emplace_back();
        for (std::size_t i = 0; i < panels.size(); ++i) {
            for (const auto& each : inStoryOrder(stage, stories[i].besides, panels[i].dialogue)) {
                words.push_back(each.index() == 0 ? std::get<Remark>(each).words : std::get<Utterance>(each).text);
            }
        }
    }
    return all;
}

/// Every piece goes on toward the end.
bool strokeGoesOneWay(const QPolygonF& stroke) {
    for (qsizetype i = 1; i < stroke.size(); ++i) {
        if (QPointF::dotProduct(stroke[i] - stroke[i - 1], stroke.back() - stroke.front()) <= 0) {
            return false;
        }
    }
    return true;
}

} // namespace

TEST_CASE("An arrow's stroke starts with the way, never doubles back, and keeps clear", "[ui][boards]") {
    const QPolygonF hairpin{{0, 0}, {20, 0}, {40, 0}, {20, 4}, {0, 8}, {-20, 12}, {-45, 16}};
    const QPolygonF out = strokeAlong(hairpin, {}, 10, 70);
    REQUIRE(!out.isEmpty());
    CHECK(out.front() == QPointF(0, 0));
    CHECK(out.back() == QPointF(40, 0));
    CHECK(strokeAlong(hairpin, std::array{QRectF(8, -5, 10, 10)}, 10, 70).isEmpty());

    Random random(11);
    const auto within = [&](std::size_t most) {
        return static_cast<double>(random.below(2 * most)) - static_cast<double>(most);
    };
    int drawn = 0;
    for (int trial = 0; trial < 300; ++trial) {
        QPolygonF way{{0, 0}};
        for (int step = 0; step < 12; ++step) {
            way << way.back() + QPointF(within(20), within(20));
        }
        const QRectF face(within(30), within(30), 15, 15);
        const QPolygonF stroke = strokeAlong(way, std::array{face}, 10, 50);
        if (!stroke.isEmpty()) {
            ++drawn;
            REQUIRE(strokeGoesOneWay(stroke));
            REQUIRE(QLineF(way.front(), stroke.front()).length() < 23);
            REQUIRE(QLineF(stroke.front(), stroke.back()).length() < 55);
            REQUIRE(std::ranges::none_of(stroke, [&](const QPointF& point) { return face.contains(point); }));
        }
    }
    CHECK(drawn > 150);
}

TEST_CASE("An arrow goes beside a head that it would cross", "[ui][boards]") {
    const Stage stage = stageOf(R"(<actor id="a" model="man"/><camera id="c" lens="35" position="0 1.4 4"/>)");
    const Camera camera = Projector::viewAt(stage, 0, {1600, 900});
    const QRectF picture(0, 0, 1600, 900);
    const Travel upward{actorNamed(stage, "a"), {{0, 0.9, 0}, {0, 1.6, -1}, {0, 2.3, -2}}};
    const QPolygonF stroke = TravelProjector(picture, stage, 0, camera, {}).strokeOf(upward);
    REQUIRE(!stroke.isEmpty());
    CHECK(stroke.back().y() < stroke.front().y());
    Evaluator evaluator(stage, 0);
    const Vec3 eyes = pointOfInterest(evaluator, {upward.actor});
    const Vec2 face = must(camera.project(eyes));
    for (const QPointF& point : stroke) {
        REQUIRE(glm::distance(Vec2(point.x(), point.y()), face) * camera.metresPerPixelAt(eyes) > 0.15);
    }
    CHECK(TravelProjector(picture, stage, 0, camera, std::array{picture}).strokeOf(upward).isEmpty());
}

TEST_CASE("A door that opens is a beat, and nobody is named before they are seen", "[ui][boards]") {
    const auto captionsFrom = [](std::string_view camera, std::string_view look) {
        return captionsOfFirstShot(fmt::format(
            R"(<wall points="-6 0 0; 6 0 0"><door id="door" position="0 0 0"/></wall><camera id="c" {}/>
            <actor id="jon" model="man" {}><path><AP p0="0 0 -2" hold="1"/><open target="door"/><AP p0="1 0 2" hold="1"/>
            </path></actor>)",
            camera, look));
    };
    const Names ahead = captionsFrom(R"(lens="24" position="0 1.3 7")", "");
    REQUIRE(ahead.size() >= 3);
    CHECK(ahead[0].empty());
    CHECK(ahead[1] == "Jon opens the door");
    CHECK(ahead.back() == "Jon stops");
    CHECK(captionsFrom(R"(lens="24" position="0 1.3 7")", R"(opacity="0")") == Names{"the door opens"});
    CHECK(captionsFrom(R"(position="0 1.3 7" euler="0 180 0")", "") == Names{""});
}

TEST_CASE("An open door hides what is behind its leaf", "[ui][boards]") {
    int hidden = 0;
    for (const double side : {-0.5, 0.5}) {
        const Stage stage = stageOf(fmt::format(
            R"(<wall points="-6 0 0; 6 0 0"><door id="door" position="0 0 0" angle="90"/></wall>
            <camera id="c" position="-4 1.3 {}" euler="0 -90 0"/>)",
            side));
        const WallScreen screen(stage, 0, Projector::viewAt(stage, 0, {160, 90}));
        hidden += screen.hides({2, 1.3, side}) ? 1 : 0;
        CHECK_FALSE(screen.hides({-2, 1.3, side}));
    }
    // It swings to one side only.
    CHECK(hidden == 1);
}

TEST_CASE("Getting up, backing away and the stairs each have one panel", "[ui][boards]") {
    const Names captions = captionsOfFirstShot(
        R"(<camera id="c" lens="20" position="1 1.5 9"/><actor id="jon" model="man" position="-3 0 1"/>
        <actor id="seat" model="chair" position="-1 0 0"/><stairs position="3 0 -1" euler="0 180 0" steps="5"/>
        <floor points="2.5 0.875 -2.4; 3.5 0.875 -2.4; 3.5 0.875 -3.6; 2.5 0.875 -3.6"/>
        <actor id="mara" model="woman"><path><sit target="seat" hold="2"/><stand/><AP p0="-1 0 1" speed="0"/>
          <AP p0="2 0 1" speed="0" facing="jon"/><AP p0="3 0.875 -3" hold="1"/></path></actor>)");
    CHECK(captions == Names{"", "Mara gets up", "Mara backs away from Jon", "Mara climbs the stairs",
                            "Mara stops at the top of the stairs"});
}

TEST_CASE("One gets into a vehicle and out of it", "[ui][boards]") {
    const Names captions = captionsOfFirstShot(
        R"(<camera id="c" lens="20" position="8 1.5 0" euler="0 90 0"/><actor id="taxi" model="car"/>
        <actor id="mara" model="woman"><path><AP p0="3 0 2"/><sit target="taxi" hold="3"/><AP p0="3 0 -2"/></path></actor>)");
    CHECK(std::ranges::count(captions, "Mara gets into the car") == 1);
    CHECK(std::ranges::count(captions, "Mara gets out of the car") == 1);
}

TEST_CASE("A leg is told by the way that the walker faces", "[ui][boards]") {
    const auto captionsFacing = [](std::string_view model, std::string_view place) {
        return captionsOfFirstShot(fmt::format(
            R"(<camera id="c" lens="24" position="0 1.5 9"/><actor id="jon" model="{}" position="{}"/>
            <actor id="mara" model="woman"><path><AP p0="-1 0 0" toward="jon" hold="1"/><AP p0="1 0 0" facing="jon"/></path></actor>)",
            model, place));
    };
    CHECK(std::ranges::count(captionsFacing("man", "0 0 -5"), "Mara steps sideways, facing Jon") == 1);
    CHECK(std::ranges::count(captionsFacing("chair", "-4 0 0"), "Mara walks backwards") == 1);
    for (const std::string& caption : captionsFacing("man", "5 0 0")) {
        CHECK_FALSE((contains(caption, "back") || contains(caption, "sideways")));
    }
}

TEST_CASE("A long plain walk has three panels, and a shot that opens on a beat has it once", "[ui][boards]") {
    CHECK(captionsOfFirstShot(R"(<camera id="c" lens="20" position="0 1.5 14"/>
        <actor id="tom" model="man"><path><AP p0="-10 0 0"/><AP p0="10 0 0" hold="1"/></path></actor>)") ==
          Names{"Tom walks to the right", "Tom is still walking to the right", "Tom stops"});

    const Stage stage = stageOf(R"(<camera id="c" position="0 1.5 9"/><actor id="table1" model="table"/>
        <actor id="mug1" model="mug" position="0 0.75 0.3"/>
        <actor id="tom" model="man"><path><AP p0="0 0 2"/><take id="take" target="mug1"/><AP p0="2 0 2"/></path></actor>
        <shot camera="c"/><shot camera="c" start="tom.take.beat-0.3"/>)");
    const ListedShot shot = listShots(stage, {0, stage.lastFrame()}).at(1);
    CHECK(storiesOf(stage, shot, panelsOf(stage, shot)).at(0).happening == "Tom takes the mug");
}

TEST_CASE("Captions say how someone goes, and who goes with them", "[ui][boards]") {
    const auto captionsAt = [](double bens, double adas, double adasEnd) {
        return captionsOfFirstShot(
            fmt::format(R"(<camera id="c" lens="20" position="0 1.5 14"/><shot camera="c" subject="ben"/>
            <actor id="ben" model="man"><path cruise="{}"><AP p0="0 0 1" hold="1"/><AP p0="9 0 1" hold="1"/></path></actor>
            <actor id="ada" model="woman"><path cruise="{}"><AP p0="0 0 0" hold="1"/><AP p0="{} 0 0"/></path></actor>)",
                        bens, adas, adasEnd));
    };
    const Names together = captionsAt(3.5, 3.5, 9);
    CHECK(together.front() == "Ben and Ada run off to the right");
    CHECK(together.back() == "Ben and Ada stop");
    CHECK(captionsAt(2.5, 2.5, 8).front() == "Ben and Ada jog to the right");
    CHECK(captionsAt(3.5, 1.2, 8).front() == "Ben runs off to the right");
    CHECK(captionsAt(1.4, 1.4, -3).front() == "Ben walks to the right");
}

TEST_CASE("Of two who meet, it is the later who reaches the other", "[ui][boards]") {
    const Names captions =
        captionsOfFirstShot(R"(<camera id="c" lens="20" position="0 1.5 14"/><shot camera="c" subject="ada"/>
        <actor id="ada" model="woman"><path cruise="2.5"><AP p0="4 0 0"/><AP p0="0.7 0 0"/></path></actor>
        <actor id="ben" model="man"><path cruise="1"><AP p0="-4.2 0 0"/><AP p0="-0.7 0 0"/></path></actor>)");
    CHECK(captions.back() == "Ben reaches Ada");
}

TEST_CASE("A shot that tracks says where its subject goes", "[ui][boards]") {
    CHECK(captionsOfFirstShot(R"(<actor id="crate" model="box"><path><AP p0="0 0 0"/><AP p0="0 0 9"/></path></actor>
        <camera id="c"><frame subject="crate" size="full" follow="track" angle="10"/></camera>)")
              .front() == "the crate comes toward the camera");
    const Names errand = captionsOfFirstShot(R"(<actor id="seat" model="chair" position="0 0 14"/>
        <actor id="jon" model="man"><path><AP p0="0 0 0"/><sit target="seat"/></path></actor>
        <camera id="c"><frame subject="jon" size="full" follow="track" angle="90"/></camera>)");
    CHECK(errand.at(0) == "Jon walks to the chair");
    for (const std::string& caption : errand) {
        CHECK((contains(caption, "chair") || contains(caption, "sits") || caption == "ends on Jon"));
    }
    CHECK(captionsOfFirstShot(R"(<wall points="-6 0 8; 6 0 8"><door id="way_out" position="0 0 8" angle="90"/></wall>
        <actor id="jon" model="man"><path><AP p0="0 0 0"/><AP p0="0 0 11"/></path></actor>
        <camera id="c"><frame subject="jon" size="full" follow="track" angle="150"/></camera>)")
              .front() == "Jon walks to the door");
}

TEST_CASE("A look is told where it is seen, in its turn among the lines", "[ui][boards]") {
    const auto paragraphsWith = [](std::string_view start) {
        return paragraphsOf(stageOf(fmt::format(
            R"(<actor id="jon" model="man"><look target="mara" bone="head" start="{}" end="12"/></actor>
            <actor id="mara" model="woman"><path><AP p0="2 0 0" hold="8"/><AP p0="9 0 0"/></path></actor>
            <say actor="jon" voice="none" text="It used to." start="1" end="2"/>
            <camera id="his" position="0 1.5 2"/><camera id="away" position="0 1.5 2" euler="0 180 0"/>
            <shot camera="his"/><shot camera="away" start="4"/><shot camera="his" start="6"/>
            <shot camera="away" start="7"/><shot camera="his" start="10"/>)",
            start)));
    };
    const Names watches{"Jon watches Mara go"};
    CHECK(paragraphsWith("2") == std::vector<Names>{{"It used to.", "Jon looks at Mara"}, {}, {}, {}, watches});
    CHECK(paragraphsWith("0.5") == std::vector<Names>{{"Jon looks at Mara", "It used to."}, {}, {}, {}, watches});
    CHECK(paragraphsWith("4.5") == std::vector<Names>{{"It used to."}, {}, {"Jon looks at Mara"}, {}, watches});
}

TEST_CASE("A panel keeps clear of a blink", "[ui][boards]") {
    const Stage stage =
        stageOf(R"(<actor id="a" model="woman"/><camera id="c" position="0 1.5 1.5"/><cue id="end" time="8"/>)");
    const Names& morphs = stage.actors[0].model->morphNames;
    const auto blink = static_cast<std::size_t>(std::ranges::find(morphs, "blink") - morphs.begin());
    const auto lidsAt = [&](long frame) {
        return evaluate(stage, static_cast<double>(frame) / stage.fps).actors[0].morphWeights.at(blink);
    };
    int blinks = 0;
    for (long middle = 12; middle < 100; ++middle) {
        const long frame = panelsOf(stage, listShots(stage, {middle - 12, middle + 12}).at(0)).at(0).frame;
        blinks += lidsAt(middle) > 0.9 ? 1 : 0;
        CHECK(lidsAt(frame) < 0.1);
        CHECK(std::abs(frame - middle) <= (lidsAt(middle) > 0 ? 4 : 0));
    }
    CHECK(blinks > 0);
}

TEST_CASE("The plan shows an imported house apart from its lawn, whether or not it is of the set", "[ui][boards]") {
    const TempFolder folder;
    // A lawn that is half of a square, and a roof of 2 m by 3 m over it.
    folder.write("house.obj", "v 0 0.1 0\nv 10 0.1 0\nv 0 0.1 10\nf 1 3 2\n"
                              "v 1 3 1\nv 3 3 1\nv 3 3 4\nv 1 3 4\nf 4 7 6 5\n");
    for (const bool isOfSet : {false, true}) {
        const Stage stage =
            stageOf(fmt::format(R"(<model id="m" file="house.obj"/><actor id="house01" model="m" set="{}"/>)", isOfSet),
                    folder.path());
        QImage page(200, 200, QImage::Format_RGB32);
        page.fill(Qt::white);
        QPainter painter(&page);
        const SetPlan plan = paintSetPlan(painter, QTransform::fromScale(20, 20), stage, {});
        const auto greyAt = [&](int x, int z) { return qGray(page.pixel(20 * x, 20 * z)); };
        CHECK(greyAt(8, 8) == 255);
        CHECK(greyAt(6, 2) < 250);
        CHECK(greyAt(2, 2) < greyAt(6, 2) - 25);
        const QRectF roof = plan.landmarks.at(0);
        CHECK(QLineF(roof.topLeft(), {20, 20}).length() < 1);
        CHECK(QLineF(roof.bottomRight(), {60, 80}).length() < 1);
    }
}

TEST_CASE("The last panel says who has gone, and who is down", "[ui][boards]") {
    const std::string camera = R"(<camera id="c" position="0 1.5 7"/><cue id="end" time="9"/>)";
    CHECK(captionsOfFirstShot(camera +
                              R"(<actor id="tom" model="man"><path><AP p0="0 0 0"/><AP p0="8 0 0"/></path></actor>)")
              .back() == "Tom goes out of shot");
    CHECK(captionsOfFirstShot(camera + R"(<actor id="rex" model="man"><ragdoll/></actor><actor id="kit" model="woman">
        <path><AP p0="0 0 1.5"/><strike target="rex" power="3"/></path></actor>)")
              .back() == "Rex is down");
}

TEST_CASE("A camera with step keys stands once in each place, and does not travel between them", "[ui][boards]") {
    const Stage stage = stageOf(R"(<actor id="a" model="man"/><cue id="end" time="8"/>
        <camera id="c"><key time="0" position="0 1 5" ease="step"/><key time="2" position="3 1 4" ease="step"/>
          <key time="4" position="0 1 5" ease="step"/></camera><camera id="d" position="0 1 5"/>
        <shot camera="c"/><shot camera="c" start="2"/><shot camera="c" start="4"/><shot camera="d" start="6"/>)");
    const std::vector<ListedShot> shots = listShots(stage, {0, stage.lastFrame()});
    REQUIRE(shots.size() == 4);
    const std::vector<CameraStand> expected{{shots.data(), &shots[2]}, {&shots[1]}, {&shots[3]}};
    CHECK(cameraStandsOf(stage, shots) == expected);
    for (const ListedShot& shot : shots) {
        const std::vector<Vec3> way = wayOfCamera(stage, shot);
        CHECK(way.front() == way.back());
        CHECK(way.front().x == (shot.number == 2 ? 3 : 0));
    }
}

TEST_CASE("Crowded labels keep off one another and off their marks", "[ui][boards]") {
    const QRectF page(30, 50, 700, 450);
    Random random(3);
    for (int trial = 0; trial < 10; ++trial) {
        LabelLayout layout(page);
        std::vector<QRectF> marks;
        for (int i = 0; i < 10; ++i) {
            const QPointF place(static_cast<double>(random.below(40)), static_cast<double>(random.below(40)));
            layout.addSymbol(marks.emplace_back(QPointF(300, 200) + place, QSizeF(5, 5)));
        }
        std::vector<QRectF> labels;
        for (const QRectF& mark : marks) {
            const QRectF label = layout.place(mark.center(), {44, 8});
            REQUIRE(page.contains(label));
            REQUIRE(std::ranges::none_of(
                labels, [&](const QRectF& other) { return other.adjusted(-1, 0, 1, 0).intersects(label); }));
            REQUIRE(std::ranges::none_of(marks, [&](const QRectF& other) { return label.contains(other.center()); }));
            labels.push_back(label);
        }
    }
}

TEST_CASE("A caption keeps the number of a thing whose name is little else", "[ui][boards]") {
    const Names captions = captionsOfFirstShot(R"(<camera id="c" position="0 2 14"/><shot camera="c"/>
        <actor id="f360" model="box"><path><AP p0="-3 0 0"/><AP p0="3 0 0"/></path></actor>)");
    CHECK(captions.front() == "the f360 moves to the right");
}

TEST_CASE("A shot of a car tells of the car, and not of someone who comes into its background", "[ui][boards]") {
    const Names captions = captionsOfFirstShot(
        R"(<actor id="cab" model="car"><path cruise="6" accel="2.5"><AP p0="-18 0 0"/><AP id="kerb" p0="0 0 0" hold="0.5"/></path></actor>
        <actor id="ben" model="man"><path><AP p0="4 0 -9"/><AP p0="4 0 9"/></path></actor>
        <camera id="c" lens="30"><frame subject="cab" size="full" time="cab.kerb" angle="-60"/></camera>
        <camera id="d" position="0 2 20"/><shot camera="c"/><shot camera="d" start="cab.kerb.leave"/>)");
    CHECK(captions.back() == "the car stops");
    CHECK(std::ranges::none_of(captions, [](const std::string& each) { return each.starts_with("Ben"); }));
}

} // namespace hitmark::test
