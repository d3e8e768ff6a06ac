#include "stage/features/actor/schema.h"
#include "support/staging.h"

namespace hitmark::test {

TEST_CASE("Each way of writing numbers, line ends and paths gives the clean scene's poses", "[io]") {
    const TempFolder folder;
    folder.write("Модели/管.ms3d", readFile(dataFile("tube.ms3d")));
    const auto placeIn = [&](const std::string& file, const std::string& position, const std::string& gap) {
        const Stage stage = stageOf(fmt::format(R"({2}<model id="m" file="{0}"/>{2}<actor id="a" model="m"{2}
                                                   position="{1}"/>)",
                                                file, position, gap),
                                    folder.path());
        CHECK(problemsOf(stage).empty());
        return placeOf(stage, "a", 0);
    };
    for (const char* position : {"0.5 0.001 -2", ".5,1e-3,-2.", "+0.5, 1E-3, -2", " 0.50\t.001\r\n-02 "}) {
        for (const char* gap : {"\n", "\r\n", "\r", "\f"}) {
            CHECK(placeIn("Модели/管.ms3d", position, gap) == Vec3(0.5, 0.001, -2));
            CHECK(placeIn(".\\Модели\\管.MS3D", position, gap) == Vec3(0.5, 0.001, -2));
        }
    }
}

TEST_CASE("One run reports every mistake, each on its line", "[io]") {
    const std::string problems = problemsOf(stageOf("<actor id='a' position='nan 0 0'/>\r"
                                                    "<actor id='b' scale='2z'/>\r\n"
                                                    "<actor id='c'><path><AP p0='0 0 0' speed='-1'/></path></actor>\n"
                                                    "<actor id='d' position='1 2'/>\n"
                                                    "<actor id='a'/>\n"
                                                    "<actor id='e' position='1,5 0 2'/>\n"
                                                    "<actor id='f' postion='1 0 2'/>\n"
                                                    "<acter id='g'/>"));
    int line = 0;
    for (const char* cause :
         {"error: .*not a number", "error: .*not a number", "error: .*negative", "error: .*3 numbers",
          "error: .*already used", "error: .*decimal comma", "warning: .*'position'", "warning: .*'actor'"}) {
        CHECK_THAT(problems, Catch::Matchers::Matches(fmt::format(R"([\s\S]*scene:{}: {}[\s\S]*)", ++line, cause)));
    }
}

TEST_CASE("What the XML parser would drop in silence is refused, and can be salvaged", "[io]") {
    for (const char* text : {"<scene/>\n</actor><cue/>", "<scene></scene>\n/></scene>", "<scene/>\n<![CDATA[x]]>",
                             "<scene>\n<cue id='&#0;'/></scene>"}) {
        INFO(text);
        CHECK_THROWS_MATCHES(parseScene(text), FileError,
                             Catch::Matchers::Predicate<FileError>([](const FileError& e) { return e.line() == 2; }));
        CHECK(salvageScene(text));
    }
    CHECK_THROWS_AS(parseScene("<AP p0='0 0 0'/></path><AP p0='1 0 0'/>"), FileError);
}

TEST_CASE("A reference to no character is refused, since a save could not keep it", "[io]") {
    for (const std::string reference : {"&#0;", "&#xD800;", "&#x110000;", "&#;", "&#12"}) {
        CHECK_THROWS_AS(sceneOf("<actor id='a' name='" + reference + "'/>"), FileError);
    }
    CHECK(sceneOf("<actor id='a' name='&#233;&#x41;'/><!-- &#0; -->").first(kinds::actor)->value(prop::name) == "éA");
}

} // namespace hitmark::test
