#include "base/numbers.h"
#include "base/text.h"
#include "support/testing.h"

namespace hitmark::test {

TEST_CASE("Any number reads back exactly", "[base]") {
    Random random(1);
    for (int i = 0; i < 2000; ++i) {
        const double value = random.between(-1, 1) * std::pow(10.0, random.between(-12, 12));
        REQUIRE(*parseNumber(formatNumber(value)) == value);
    }
}

TEST_CASE("Numbers are read as people type them, and junk is refused", "[base]") {
    CHECK(*parseNumber(" .5 ") == 0.5);
    CHECK(*parseNumber("+1e-3") == 0.001);
    for (const char* junk : {"", "1.5abc", "nan", "inf", "1e999", "+-1", "0x10"}) {
        CHECK_FALSE(parseNumber(junk));
    }
    CHECK(contains(parseNumber("1,5").error(), "decimal comma"));
    for (const char* list : {"1 2 3", "1,2,3", "1, 2, 3", " 1\t2\n3 ", "1 , 2 , 3"}) {
        CHECK(*parseNumbers(list) == std::vector<double>{1, 2, 3});
    }
    CHECK(contains(parseNumbers("1,5 2").error(), "decimal comma"));
}

TEST_CASE("Text comes to UTF-8 from the ways it is saved", "[base]") {
    using namespace std::string_view_literals;
    CHECK(toUtf8("\xEF\xBB\xBFn\xC3\xA9") == "né");
    CHECK(toUtf8("n\xE9 \x80") == "né €");
    CHECK(toUtf8("\xFF\xFEn\0\xE9\0"sv) == "né");
    CHECK(toUtf8("\0n\0\xE9"sv) == "né");
    CHECK(toUtf8("n\0\xE9\0"sv) == "né");
    CHECK(toUtf8("\xFE\xFF\xD8\x3C\xDF\xAC"sv) == "🎬");
    CHECK(toUtf8("\xEF\xBB\xBFn\xE9\x1A") == "né\x1A");
    CHECK(toUtf8("\xFF\xFEn\0\xE9"sv) == "n\uFFFD");
    CHECK(toUtf8("+/v8 is not UTF-7") == "+/v8 is not UTF-7");
    CHECK(toUtf8({}).empty());
    CHECK(replaceAll("a--b---", "--", "-+-") == "a-+-b-+--");
    CHECK(splitLines("a\r\n\rb\n") == std::vector{"a"sv, ""sv, "b"sv});
}

TEST_CASE("The nearest name is suggested only when it is near", "[base]") {
    const std::vector<std::string> names{"idle", "walk", "upper_arm_l"};
    CHECK(nearestName("Walk", names) == "walk");
    CHECK(nearestName("uperarm_l", names) == "upper_arm_l");
    CHECK(nearestName("somersault", names).empty());
}

} // namespace hitmark::test
