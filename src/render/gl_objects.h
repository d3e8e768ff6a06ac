/// Owners of OpenGL objects. Their context must be current whenever one is made, used or destroyed.
#pragma once

#include "base/math.h"

#include <epoxy/gl.h>

#include <map>
#include <string>
#include <utility>

namespace hitmark::gl {

enum class Type { Buffer, VertexArray, Texture, Framebuffer, Renderbuffer };

/// Owns one OpenGL name.
class Object {
public:
    explicit Object(Type type);
    Object(Object&& other) noexcept : m_type(other.m_type), m_name(std::exchange(other.m_name, 0)) {}
    Object& operator=(Object&&) = delete;
    ~Object();

    operator GLuint() const { return m_name; }

private:
    Type m_type;
    GLuint m_name = 0;
};

class Program {
public:
    Program(const std::string& vertexSource, const std::string& fragmentSource);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() { glDeleteProgram(m_name); }

    Program& use();
    /// The program must be in use. `name` must be a literal, as its address is remembered.
    Program& set(const char* name, int value);
    Program& set(const char* name, double value);
    Program& set(const char* name, const Vec2& value);
    Program& set(const char* name, const Vec3& value);
    Program& set(const char* name, const Vec4& value);
    Program& set(const char* name, const Mat4& value);

private:
    GLint location(const char* name);

    GLuint m_name;
    std::map<const char*, GLint> m_locations;
};

/// Describes floats of the bound array buffer. With `perInstance` they advance once an instance.
void floatAttribute(GLuint index, int count, std::size_t stride, std::size_t offset, bool perInstance = false);

inline const void* bufferOffset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
}

} // namespace hitmark::gl
