#include "render/gl_objects.h"

#include <array>
#include <stdexcept>

namespace hitmark::gl {

namespace {

void attachShader(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const std::array parts{"#version 330 core\n", source.c_str()};
    glShaderSource(shader, 2, parts.data(), nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == 0) {
        throw std::runtime_error(std::string("OpenGL 3.3 is needed, and a shader did not compile: ") + log.data());
    }
}

} // namespace

Object::Object(Type type) : m_type(type) {
    switch (type) {
    case Type::Buffer: glGenBuffers(1, &m_name); break;
    case Type::VertexArray: glGenVertexArrays(1, &m_name); break;
    case Type::Texture: glGenTextures(1, &m_name); break;
    case Type::Framebuffer: glGenFramebuffers(1, &m_name); break;
    case Type::Renderbuffer: glGenRenderbuffers(1, &m_name); break;
    case Type::Query: glGenQueries(1, &m_name); break;
    }
}

Object::~Object() {
    switch (m_type) {
    case Type::Buffer: glDeleteBuffers(1, &m_name); break;
    case Type::VertexArray: glDeleteVertexArrays(1, &m_name); break;
    case Type::Texture: glDeleteTextures(1, &m_name); break;
    case Type::Framebuffer: glDeleteFramebuffers(1, &m_name); break;
    case Type::Renderbuffer: glDeleteRenderbuffers(1, &m_name); break;
    case Type::Query: glDeleteQueries(1, &m_name); break;
    }
}

Program::Program(const std::string& vertexSource, const std::string& fragmentSource) : m_name(glCreateProgram()) {
    attachShader(m_name, GL_VERTEX_SHADER, vertexSource);
    attachShader(m_name, GL_FRAGMENT_SHADER, fragmentSource);
    glLinkProgram(m_name);
    GLint linked = 0;
    glGetProgramiv(m_name, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        throw std::runtime_error("OpenGL 3.3 is needed, and a shader did not link");
    }
}

Program& Program::use() {
    glUseProgram(m_name);
    return *this;
}

Program& Program::set(const char* name, int value) {
    glUniform1i(location(name), value);
    return *this;
}

Program& Program::set(const char* name, double value) {
    glUniform1f(location(name), static_cast<float>(value));
    return *this;
}

Program& Program::set(const char* name, const Vec2& value) {
    const glm::vec2 single(value);
    glUniform2fv(location(name), 1, &single[0]);
    return *this;
}

Program& Program::set(const char* name, const Vec3& value) {
    const glm::vec3 single(value);
    glUniform3fv(location(name), 1, &single[0]);
    return *this;
}

Program& Program::set(const char* name, const Vec4& value) {
    const glm::vec4 single(value);
    glUniform4fv(location(name), 1, &single[0]);
    return *this;
}

Program& Program::set(const char* name, const Mat4& value) {
    const glm::mat4 single(value);
    glUniformMatrix4fv(location(name), 1, GL_FALSE, &single[0][0]);
    return *this;
}

Program& Program::set(const char* name, std::span<const glm::vec4> values) {
    if (!values.empty()) {
        glUniform4fv(location(name), static_cast<GLsizei>(values.size()), &values[0][0]);
    }
    return *this;
}

Program& Program::bind(const char* name, int unit, GLuint texture, GLenum type) {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(unit));
    glBindTexture(type, texture);
    glActiveTexture(GL_TEXTURE0);
    return set(name, unit);
}

GLint Program::location(const char* name) {
    const auto [entry, isNew] = m_locations.emplace(name, 0);
    if (isNew) {
        entry->second = glGetUniformLocation(m_name, name);
    }
    return entry->second;
}

Program& Variants::use(const std::string& macros) {
    auto found = m_programs.find(macros);
    if (found == m_programs.end()) {
        found = m_programs.try_emplace(macros, macros + m_vertexSource, macros + m_fragmentSource).first;
    }
    return found->second.use();
}

void Canvas::drawInto(const glm::ivec2& size) {
    glBindFramebuffer(GL_FRAMEBUFFER, m_framebuffer);
    glViewport(0, 0, size.x, size.y);
    if (size == m_size) {
        return;
    }
    const bool isDepth = m_format == GL_DEPTH_COMPONENT16 || m_format == GL_DEPTH_COMPONENT24;
    glBindTexture(GL_TEXTURE_2D, m_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(m_format), size.x, size.y, 0,
                 isDepth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (isDepth) {
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glDrawBuffer(GL_NONE);
        glReadBuffer(GL_NONE);
    }
    setFilter(m_filter);
    glFramebufferTexture2D(GL_FRAMEBUFFER, isDepth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                           m_texture, 0);
    requireCompleteFramebuffer();
    m_size = size;
}

void Canvas::copyDepthsOf(const Canvas& other) {
    drawInto(other.m_size);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, other.m_framebuffer);
    glBlitFramebuffer(0, 0, m_size.x, m_size.y, 0, 0, m_size.x, m_size.y, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

void Canvas::setFilter(GLint filter) {
    m_filter = filter;
    glBindTexture(GL_TEXTURE_2D, m_texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glBindTexture(GL_TEXTURE_2D, 0);
}

void requireCompleteFramebuffer() {
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        throw std::runtime_error("the picture is too large for this OpenGL driver");
    }
}

void floatAttribute(GLuint index, int count, std::size_t stride, std::size_t offset, bool perInstance) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, count, GL_FLOAT, GL_FALSE, static_cast<GLsizei>(stride), bufferOffset(offset));
    glVertexAttribDivisor(index, perInstance ? 1 : 0);
}

} // namespace hitmark::gl
