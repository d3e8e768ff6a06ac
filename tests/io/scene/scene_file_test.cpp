#include "stage/features/actor/schema.h"
#include "support/staging.h"

#include <clocale>

namespace hitmark::test {

namespace {

const std::string annotated = R"(<?xml version="1.0" encoding="UTF-8"?>
<!-- Take 3 -->
<scene version="1" fps="24">
  <cue time="1.50" id="first"/> <!-- on the beat -->

  <actor id="a" name="Zoë &amp; &lt;co&gt;&#10;&quot;two&quot;" mood="grim">
    <key time="0" euler="0 720 0"/>
    <!-- between
         two lines -->
    <path>
      <AP p0=".5, 0, 1e-3" speed="oops"/>
    </path>
    <notes by="me">Mind the &lt;step&gt;</notes>
  </actor>
</scene>
)";

FileError failureOf(std::string_view text) {
    try {
        parseScene(text);
    } catch (const FileError& error) {
        return error;
    }
    return FileError("it was read");
}

} // namespace

TEST_CASE("A save keeps comments, order, unknown things and even mistakes", "[io]") {
    const Scene scene = parseScene(annotated);
    CHECK(writeScene(scene) == annotated);
    CHECK(scene.first(kinds::actor)->value(prop::name) == "Zoë & <co>\n\"two\"");
}

TEST_CASE("However a file is laid out, its second save is its first", "[io]") {
    Random random(80);
    const std::vector<std::string> gaps{
        "", " ", "\n", "\n\n", "\r\n\t", "<!-- c -->", "<!-- a\n\nb -->", " loose text "};
    const std::vector<std::string> parts{"<scene>", "<actor id='a'>", "<key time='1'/>", "<odd>",
                                         "</odd>",  "</actor>",       "<cue/>"};
    for (int run = 0; run < 500; ++run) {
        std::string text;
        for (const std::string& part : parts) {
            text += part + random.pick(gaps) + random.pick(gaps) + random.pick(gaps);
        }
        const std::string first = writeScene(parseScene(text + "</scene>"));
        INFO(text);
        REQUIRE(writeScene(parseScene(first)) == first);
    }
}

TEST_CASE("Encodings, line ends, letter case and the locale change nothing", "[io]") {
    const std::string clean = "<scene>\n  <actor id=\"a\" name=\"é\" position=\"1.5 0 0\"/>\n</scene>\n";
    const std::string latin = "<SCENE>\r\n  <Actor ID=\"a\" Name=\"\xE9\" position=\"1.5 0 0\"/>\r\n</SCENE>\r\n";
    std::string utf16 = "\xFF\xFE";
    for (const char c : latin) {
        utf16 += {c, '\0'};
    }
    for (const std::string& saved : {"\xEF\xBB\xBF" + clean, latin, utf16}) {
        CHECK(writeScene(parseScene(saved)) == clean);
    }
    if (std::setlocale(LC_ALL, "de_DE.UTF-8")) {
        CHECK(stageOf(parseScene(clean)).actors[0].own.position.x == 1.5);
        CHECK(formatValue(1.5) == "1.5");
        std::setlocale(LC_ALL, "C");
    }
}

TEST_CASE("A bare list of APs opens as one strict path, with or without brackets and a root", "[io]") {
    const Stage published = stageOf(loadScene(dataFile("three-marks.txt")));
    CHECK(problemsOf(published).empty());
    CHECK(published.duration == Approx(7.71501).margin(2e-4));

    const std::string marks = R"(<AP p0="0 0 0" v0="1 0 0"/><AP p0="4 0 0" speed="3"/>)";
    for (const std::string& text :
         {marks, "<list>" + marks + "</list>", "<?xml version=\"1.0\"?>\n" + marks, "<scene>" + marks + "</scene>"}) {
        const Stage stage = stageOf(parseScene(writeScene(parseScene(text))));
        REQUIRE(stage.actors.size() == 1);
        CHECK(stage.actors[0].id == "actor");
        CHECK(required(stage.actors[0].path).spec.solver == Solver::Strict);
        CHECK(stage.duration == Approx(2));
    }
    CHECK(contains(problemsOf(stageOf(parseScene("AP p0='0 0 0' v0='1 0 0'\nAP p0='4 0 0' speed='3' time='9'"))),
                   "scene:2: warning: mark 2 of 'actor': the strict solver recomputes its time as 2"));
}

TEST_CASE("What is whole in a malformed scene can be salvaged, on its own lines", "[io]") {
    const Scene scene = must(salvageScene("<scene>\n<actor id='a'><path><AP p0='1 0 0'>\n<AP p0=2/>\n<AP p0='3 0 "
                                          "0'/>\n<cue id='c' time='1'/><actor id='b' mod"));
    const Stage stage = stageOf(scene);
    CHECK(placeOf(stage, "a", 99) == Vec3(3, 0, 0));
    CHECK(timeOf(stage, "c") == 1);
    CHECK(problemsOf(stage) == "scene:3: error: <AP> needs 'p0', or 'at'\n");
    for (std::size_t length = annotated.find("<cue"); length < annotated.size(); ++length) {
        REQUIRE(salvageScene(annotated.substr(0, length)));
    }
    CHECK_FALSE(salvageScene("<scene version='2'><actor"));
}

TEST_CASE("One slip of the hand costs a salvaged scene no element but the one that it is in", "[io]") {
    const std::string head = "<?xml version='1.0'?>\n<scene>\n<actor id='a' name='R&D &amp; co'><path>\n";
    const std::string slipped = "<AP p0=\"1 0 0\" speed=\"2\"/></path><key time='1'/><!-- c --></actor>";
    const std::string tail =
        "\n<actor id='b'\n name='&#233;'>\n<key time='2'/></actor>\n<cue id='c' time='1'/></scene>";
    for (std::size_t at = 0; at < slipped.size(); ++at) {
        const std::string text = fmt::format("{}{}{}", head, std::string(slipped).erase(at, 1), tail);
        INFO(text);
        const Scene scene = must(salvageScene(text));
        const std::vector<const Element*> actors = scene.all(kinds::actor);
        REQUIRE(actors.size() >= 2);
        CHECK(actors[0]->value(prop::name) == "R&D & co");
        CHECK(actors.back()->value(prop::name) == "é");
        CHECK(actors.back()->line == 5);
        CHECK(actors.back()->children.at(0)->line == 7);
        CHECK(contains(writeScene(scene), R"(<cue id="c" time="1"/>)"));
    }
}

TEST_CASE("A salvaged element keeps its namespaces, and the first of two attributes of one name", "[io]") {
    CHECK(writeScene(must(salvageScene("<scene xmlns:x='urn:x' x:by='me' fps='25' fps='30'/>"))) ==
          "<scene xmlns:x=\"urn:x\" x:by=\"me\" fps=\"25\"/>\n");
}

TEST_CASE("Salvaging takes no number that is cut short, and reads no other file", "[io]") {
    CHECK(writeScene(must(salvageScene("<scene><cue id='a' time='1'/><cue id='b' time='12"))) ==
          "<scene>\n  <cue id=\"a\" time=\"1\"/>\n</scene>\n");

    const TempFolder folder;
    const FilePath other = folder.write("other.xml", "<cue id='outside'/>");
    const std::string text = "<!DOCTYPE scene [<!ENTITY e SYSTEM '" + other.string() + "'>]><scene>&e;<cue id='a'>";
    CHECK(writeScene(must(salvageScene(text))) == "<scene>\n  <cue id=\"a\"/>\n</scene>\n");
}

TEST_CASE("What strict XML forbids but loses nothing still opens", "[io]") {
    std::string settings;
    for (int i = 0; i < 300; ++i) {
        settings += " x='1'";
    }
    const Scene scene = parseScene("<scene><!-- a -- b </c> &#0;" + settings + " --><notes>" + settings +
                                   "<![CDATA[&#0;</d>]]></notes><actor id='a'name='R&D <1> &nbsp;'/></scene>");
    CHECK(scene.first(kinds::actor)->value(prop::name) == "R&D <1> &nbsp;");
}

TEST_CASE("The limit on an element's attributes is exact, whatever they hold", "[io]") {
    const auto sceneWith = [](int count) {
        std::string text = "<scene>\n<notes";
        for (int i = 0; i < count; ++i) {
            text += " a" + std::to_string(i) + "='<'";
        }
        return text + "/></scene>";
    };
    CHECK_NOTHROW(parseScene(sceneWith(200)));
    for (const int count : {201, 100'000}) {
        const FileError error = failureOf(sceneWith(count));
        CHECK(contains(error.what(), "200 attributes on one element"));
        CHECK(error.line() == 2);
    }
}

TEST_CASE("A file that is no scene is refused with its line and cause", "[io]") {
    CHECK(failureOf("<scene>\n<actor id=a/>\n</scene>").line() == 2);
    CHECK(contains(failureOf("<scene>\n<actor id='a'>\n</scene>").what(), "<actor> is not closed"));
    CHECK(failureOf("<scene/>\n\n<scene/>").line() == 3);
    CHECK(failureOf("<scene>\n\n/scene>").line() == 3);
    CHECK(failureOf("<scene><a></a>\n</scene>\n\n</a>").line() == 4);
    CHECK(contains(failureOf("<scene version='2'/>").what(), "newer Hitmark"));
    CHECK(contains(failureOf("<html/>").what(), "not a scene"));
    CHECK(contains(failureOf("").what(), "empty"));
    for (std::size_t length = 0; length + 2 < annotated.size(); ++length) {
        REQUIRE(failureOf(annotated.substr(0, length)).line() > 0);
    }
}

} // namespace hitmark::test
