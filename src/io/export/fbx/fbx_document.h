/// What every FBX has: its header, units and frame rate, and its objects with their properties and connections.
#pragma once

#include "io/export/fbx/fbx_stream.h"
#include "io/export/take.h"
#include "io/import/fbx/fbx_scene.h"

#include <deque>
#include <set>

namespace hitmark {

/// The file is in centimetres, which Maya and Unreal take without scaling anything.
inline constexpr double fbxUnitsInMetre = 100;

/// An object's kind, which names its record, and the class that is added to its name.
struct FbxClass {
    std::string_view kind;
    std::string_view suffix;
};

class FbxDocument : public FbxStream {
public:
    static constexpr FbxId root = 0;

    /// Writes all that comes before the objects.
    FbxDocument(Draft& draft, const Take& take);

    /// Opens its record, which the caller closes.
    FbxId openObject(const FbxClass& objectClass, std::string_view name, std::string_view type = "");
    /// With `property`, `source` drives that property of `target`.
    void connect(FbxId source, FbxId target, std::string_view property = "");

    /// These go in a record named `Properties70`.
    template <class... Values>
    void property(std::string_view name, std::string_view type, std::string_view label, std::string_view flags,
                  const Values&... values) {
        leaf("P", name, type, label, flags, values...);
    }
    void flag(std::string_view name, bool value) { property(name, "bool", "", "", static_cast<int>(value)); }
    void choice(std::string_view name, int value) { property(name, "enum", "", "", value); }
    void integer(std::string_view name, int value) { property(name, "int", "Integer", "", value); }
    void constant(std::string_view name, double value) { property(name, "double", "Number", "", value); }
    void text(std::string_view name, std::string_view value) { property(name, "KString", "", "", value); }
    /// These two can be animated.
    void number(std::string_view name, double value, bool isKeyed = false) {
        property(name, "Number", "", isKeyed ? "A+" : "A", value);
    }
    void color(std::string_view name, const Vec3& value) {
        property(name, "Color", "", "A", value.r, value.g, value.b);
    }

    std::size_t keys() const { return m_keys; }
    std::int64_t ticksOf(std::size_t key) const;
    /// The one layer of the one take, to which all curves belong.
    FbxId layer() const { return m_layer; }

    /// Writes all that comes after the objects.
    void finishObjects();

private:
    struct Connection {
        FbxId source = 0;
        FbxId target = 0;
        const std::string* property = nullptr;
    };
    struct Tally {
        std::size_t offset = 0; ///< Of its count in the definitions.
        std::size_t count = 0;
    };

    void writeHeader();
    void writeSettings(const Environment& environment);
    void writeDefinitions();
    void writeTake();

    std::string m_takeName;
    double m_rate;
    std::size_t m_keys;
    FbxId m_lastId = 1000000;
    FbxId m_layer = 0;
    Tally m_total;
    std::map<std::string_view, Tally> m_tallies;
    std::set<std::string, std::less<>> m_propertyNames;
    std::deque<Connection> m_connections;
};

} // namespace hitmark
