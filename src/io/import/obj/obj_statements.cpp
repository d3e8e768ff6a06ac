#include "io/import/obj/obj_statements.h"

#include "base/limits.h"
#include "base/lines.h"
#include "base/text.h"

namespace hitmark {

void forEachStatement(std::string_view bytes, const std::function<void(const ObjStatement&)>& visit) {
    const std::string text = toUtf8(bytes);
    std::string joined;
    int line = 0;
    for (std::string_view unread = text; !unread.empty();) {
        const int number = ++line;
        std::string_view rest = trim(takeLine(unread));
        if (rest.ends_with('\\') && !rest.starts_with('#')) {
            for (joined = rest; joined.ends_with('\\') && !unread.empty(); ++line) {
                joined.back() = ' ';
                joined += trim(takeLine(unread));
            }
            rest = joined;
        }
        limits::require(rest.size(), limits::modelLineMegabytes << 20, "bytes on one line", number);
        const std::string_view keyword = takeWord(rest);
        // In a name, # starts a comment only as a word of its own: "Material #25" is a name.
        const bool numeric = keyword.size() <= 2 && keyword != "o" && keyword != "g";
        const std::size_t comment = numeric ? rest.find('#') : std::min(rest.find(" # "), rest.find("\t# "));
        if (!keyword.empty() && !keyword.starts_with('#')) {
            visit({lowerCase(keyword), trim(rest.substr(0, comment)), number});
        }
    }
}

} // namespace hitmark
