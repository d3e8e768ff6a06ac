#include "io/export/usd/usd_text.h"

#include <fmt/compile.h>

#include <algorithm>

namespace hitmark {

// Adding 0 turns -0 into 0.
std::string usdTuple(const glm::vec2& value) {
    return fmt::format(FMT_COMPILE("({}, {})"), value.x + 0.0F, value.y + 0.0F);
}

std::string usdTuple(const glm::vec3& value) {
    return fmt::format(FMT_COMPILE("({}, {}, {})"), value.x + 0.0F, value.y + 0.0F, value.z + 0.0F);
}

std::string usdTuple(const glm::vec4& value) {
    return fmt::format(FMT_COMPILE("({}, {}, {}, {})"), value.x + 0.0F, value.y + 0.0F, value.z + 0.0F, value.w + 0.0F);
}

// USD's vectors are rows, so its rows are our columns.
std::string usdMatrix(const Mat4& matrix) {
    const auto row = [&](int i) {
        return fmt::format("({:.12g}, {:.12g}, {:.12g}, {})", matrix[i].x + 0.0, matrix[i].y + 0.0, matrix[i].z + 0.0,
                           i == 3 ? 1 : 0);
    };
    return fmt::format("({}, {}, {}, {})", row(0), row(1), row(2), row(3));
}

std::string usdString(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\') {
            quoted += '\\';
        }
        quoted += static_cast<unsigned char>(c) < ' ' ? fmt::format("\\{:03o}", int{c}) : std::string(1, c);
    }
    return quoted + '"';
}

std::string usdNumber(double value) {
    return fmt::format(FMT_COMPILE("{}"), static_cast<float>(value) + 0.0F);
}

std::string usdArray(std::size_t count, const UsdValueAt& elementAt) {
    std::string text = "[";
    for (std::size_t i = 0; i < count; ++i) {
        text.append(i == 0 ? "" : ", ").append(elementAt(i));
    }
    text += ']';
    return text;
}

void UsdText::open(std::string_view kind, std::string_view name, std::string_view metadata) {
    line("{} \"{}\" {}{{", kind, name, metadata.empty() ? "" : fmt::format("({}) ", metadata));
    ++m_depth;
}

void UsdText::close() {
    --m_depth;
    line("}}");
}

void UsdText::array(std::string_view declaration, std::size_t count, const UsdValueAt& elementAt,
                    std::string_view metadata) {
    indent();
    m_held.append(declaration).append(" = [");
    for (std::size_t i = 0; i < count; ++i) {
        m_held += i == 0 ? "" : ", ";
        put(elementAt(i));
    }
    put(metadata.empty() ? "]\n" : fmt::format("] ({})\n", metadata));
}

void UsdText::keyed(std::string_view declaration, std::size_t keys, const UsdValueAt& valueAt,
                    std::span<const std::size_t> jumps) {
    const auto sample = [&](double time, const std::string& value) { line("{}: {},", time, value); };
    std::string held = valueAt(0);
    std::size_t heldSince = 0;
    for (std::size_t key = 1; key < keys; ++key) {
        std::string value = valueAt(key);
        if (value == held) {
            continue;
        }
        if (heldSince == 0) {
            line("{}.timeSamples = {{", declaration);
            ++m_depth;
            sample(0, held);
        }
        const auto time = static_cast<double>(key);
        if (heldSince + 1 < key) {
            sample(time - 1, held);
        }
        // Between the two frames, where a shutter is closed, so that neither is blurred by it.
        if (std::ranges::binary_search(jumps, key)) {
            sample(time - 0.5, held);
            sample(time - 0.5 + 1.0 / 1024, value);
        }
        sample(time, value);
        held = std::move(value);
        heldSince = key;
    }
    if (heldSince == 0) {
        line("{} = {}", declaration, held);
    } else {
        close();
    }
}

void UsdText::keyedThroughout(std::string_view declaration, std::size_t keys, const UsdValueAt& valueAt) {
    const std::string first = valueAt(0);
    std::size_t change = 1;
    while (change < keys && valueAt(change) == first) {
        ++change;
    }
    if (change >= keys) {
        line("{} = {}", declaration, first);
        return;
    }
    line("{}.timeSamples = {{", declaration);
    ++m_depth;
    for (std::size_t key = 0; key < keys; ++key) {
        line("{}: {},", key, key < change ? first : valueAt(key));
    }
    close();
}

void UsdText::put(std::string_view text) {
    m_held += text;
    if (m_held.size() > std::size_t{1} << 18U) {
        flush();
    }
}

void UsdText::flush() {
    m_sink(m_held);
    m_held.clear();
}

} // namespace hitmark
