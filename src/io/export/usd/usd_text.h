/// The syntax of a .usda layer, passed on as it is written.
#pragma once

#include "base/math.h"

#include <fmt/format.h>

#include <functional>
#include <span>

namespace hitmark {

/// `(1, 2, 3)`, in single precision.
std::string usdTuple(const glm::vec2& value);
std::string usdTuple(const glm::vec3& value);
std::string usdTuple(const glm::vec4& value);
std::string usdMatrix(const Mat4& matrix);
std::string usdString(std::string_view text);
std::string usdNumber(double value);

/// The text of an array's element, or of an attribute's value on a key.
using UsdValueAt = std::function<std::string(std::size_t index)>;

std::string usdArray(std::size_t count, const UsdValueAt& elementAt);

/// An attribute's `declaration` is its type and name, as in `uniform token[] joints`.
class UsdText {
public:
    explicit UsdText(std::function<void(std::string_view)> sink) : m_sink(std::move(sink)) {}

    template <class... Values>
    void line(fmt::format_string<Values...> format, Values&&... values) {
        indent();
        put(fmt::format(format, std::forward<Values>(values)...) + "\n");
    }

    /// `kind` is such as `def Mesh` or `over`. Each prim is ended by `close`.
    void open(std::string_view kind, std::string_view name, std::string_view metadata = {});
    void close();

    void array(std::string_view declaration, std::size_t count, const UsdValueAt& elementAt,
               std::string_view metadata = {});
    /// Time samples, without those inside a hold; or one plain value, if it never changes. On `jumps`, which are in
    /// order, the value does not blend with that of the key before.
    void keyed(std::string_view declaration, std::size_t keys, const UsdValueAt& valueAt,
               std::span<const std::size_t> jumps = {});
    /// The same with a sample on every key, if it changes at all.
    void keyedThroughout(std::string_view declaration, std::size_t keys, const UsdValueAt& valueAt);

    /// Passes on what is still held. Call it last.
    void flush();

private:
    void indent() { m_held.append(2 * m_depth, ' '); }
    void put(std::string_view text);

    std::function<void(std::string_view)> m_sink;
    std::string m_held;
    std::size_t m_depth = 0;
};

} // namespace hitmark
