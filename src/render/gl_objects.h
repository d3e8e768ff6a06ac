/// Owners of OpenGL objects. Their context must be current whenever one is made, used or destroyed.
#pragma once

#include "base/math.h"

#include <epoxy/gl.h>

#include <map>
#include <span>
#include <string>
#include <utility>

namespace hitmark::gl {

enum class Type { Buffer, VertexArray, Texture, Framebuffer, Renderbuffer, Query };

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
    /// The start of an array.
    Program& set(const char* name, std::span<const glm::vec4> values);
    /// Binds a texture to a unit, for the sampler of that name, and leaves the first unit active.
    Program& bind(const char* name, int unit, GLuint texture, GLenum type = GL_TEXTURE_2D);

private:
    GLint location(const char* name);

    GLuint m_name;
    std::map<const char*, GLint> m_locations;
};

/// The programs of one pair of shaders, each compiled when it is first used.
class Variants {
public:
    /// Keeps references to the sources.
    Variants(const std::string& vertexSource, const std::string& fragmentSource)
        : m_vertexSource(vertexSource), m_fragmentSource(fragmentSource) {}

    /// `macros` goes before both sources.
    Program& use(const std::string& macros = "");

private:
    const std::string& m_vertexSource;
    const std::string& m_fragmentSource;
    std::map<std::string, Program> m_programs;
};

/// A texture to draw into, which takes no memory until that is first done.
class Canvas {
public:
    /// `format` is a sized one, of colour or of depth. One of depth is for a shadow sampler.
    explicit Canvas(GLenum format, GLint filter = GL_NEAREST) : m_format(format), m_filter(filter) {}

    /// Binds its framebuffer, and sets the viewport to all of it.
    void drawInto(const glm::ivec2& size);
    /// Takes the size and the depths of another, and is then bound as by `drawInto`.
    void copyDepthsOf(const Canvas& other);
    void setFilter(GLint filter);
    operator GLuint() const { return m_texture; }

private:
    GLenum m_format;
    GLint m_filter;
    glm::ivec2 m_size{0};
    Object m_texture{Type::Texture};
    Object m_framebuffer{Type::Framebuffer};
};

/// Throws `std::runtime_error` unless the bound framebuffer can be drawn into.
void requireCompleteFramebuffer();

/// One triangle, whose vertex shader makes it cover the viewport. Any vertex array must be bound.
inline void drawScreen() {
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

/// Describes floats of the bound array buffer. With `perInstance` they advance once an instance.
void floatAttribute(GLuint index, int count, std::size_t stride, std::size_t offset, bool perInstance = false);

inline const void* bufferOffset(std::size_t bytes) {
    return reinterpret_cast<const void*>(bytes); // NOLINT(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
}

} // namespace hitmark::gl
