#include "io/export/fbx/fbx_document.h"

namespace hitmark {

namespace {

constexpr double fbxTicksInSecond = 46186158000;
constexpr std::string_view fbxCreator = "Hitmark " HITMARK_VERSION;

struct FbxTimeMode {
    int number = 0;
    double rate = 0;
};

/// A rate within rounding of one of NTSC's, as 29.97 is, becomes that, so that the keys fall on a reader's frames.
FbxTimeMode fbxTimeModeOf(double rate) {
    constexpr int custom = 14;
    constexpr std::array<FbxTimeMode, 13> modes{{{1, 120},
                                                 {2, 100},
                                                 {3, 60},
                                                 {4, 50},
                                                 {5, 48},
                                                 {6, 30},
                                                 {9, 30 / 1.001},
                                                 {10, 25},
                                                 {11, 24},
                                                 {13, 24 / 1.001},
                                                 {15, 96},
                                                 {16, 72},
                                                 {17, 60 / 1.001}}};
    const auto found =
        std::ranges::find_if(modes, [&](const FbxTimeMode& mode) { return std::abs(mode.rate - rate) < 1e-4; });
    return found == modes.end() ? FbxTimeMode{custom, rate} : *found;
}

/// A zero byte parts the two.
std::string fbxNameOf(std::string_view name, std::string_view suffix) {
    std::string whole(name);
    std::erase(whole, '\0');
    return whole.append("\0\1", 2).append(suffix);
}

} // namespace

FbxDocument::FbxDocument(Draft& draft, const Take& take)
    : FbxStream(draft), m_takeName(take.stem()), m_rate(fbxTimeModeOf(take.rate).rate), m_keys(take.keys) {
    writeHeader();
    writeSettings(take.stage.environment);
    open("Documents");
    leaf("Count", 1);
    open("Document", ++m_lastId, "Scene", "Scene");
    open("Properties70");
    property("SourceObject", "object", "", "");
    text("ActiveAnimStackName", m_takeName);
    close();
    leaf("RootNode", root);
    close();
    close();
    open("References");
    close();
    writeDefinitions();
    open("Objects");
    writeTake();
}

FbxId FbxDocument::openObject(const FbxClass& objectClass, std::string_view name, std::string_view type) {
    ++m_tallies.at(objectClass.kind).count;
    ++m_total.count;
    open(objectClass.kind, ++m_lastId, fbxNameOf(name, objectClass.suffix), type);
    return m_lastId;
}

void FbxDocument::connect(FbxId source, FbxId target, std::string_view property) {
    m_connections.push_back({source, target, property.empty() ? nullptr : &*m_propertyNames.emplace(property).first});
}

std::int64_t FbxDocument::ticksOf(std::size_t key) const {
    return std::llround(static_cast<double>(key) * fbxTicksInSecond / m_rate);
}

void FbxDocument::finishObjects() {
    close();
    patch(m_total.offset, m_total.count);
    for (const auto& [kind, tally] : m_tallies) {
        patch(tally.offset, tally.count);
    }
    open("Connections");
    for (const Connection& connection : m_connections) {
        if (connection.property) {
            leaf("C", "OP", connection.source, connection.target, *connection.property);
        } else {
            leaf("C", "OO", connection.source, connection.target);
        }
    }
    close();
    open("Takes");
    leaf("Current", m_takeName);
    open("Take", m_takeName);
    leaf("FileName", m_takeName + ".tak");
    leaf("LocalTime", ticksOf(0), ticksOf(m_keys - 1));
    leaf("ReferenceTime", ticksOf(0), ticksOf(m_keys - 1));
    close();
    close();
    finish();
}

void FbxDocument::writeHeader() {
    open("FBXHeaderExtension");
    leaf("FBXHeaderVersion", 1003);
    leaf("FBXVersion", version);
    leaf("EncryptionType", 0);
    open("CreationTimeStamp");
    leaf("Version", 1000);
    leaf("Year", 1970);
    leaf("Month", 1);
    leaf("Day", 1);
    leaf("Hour", 10);
    leaf("Minute", 0);
    leaf("Second", 0);
    leaf("Millisecond", 0);
    close();
    leaf("Creator", fbxCreator);
    open("SceneInfo", fbxNameOf("GlobalInfo", "SceneInfo"), "UserData");
    leaf("Type", "UserData");
    leaf("Version", 100);
    open("MetaData");
    leaf("Version", 100);
    for (const char* field : {"Title", "Subject", "Author", "Keywords", "Revision", "Comment"}) {
        leaf(field, "");
    }
    close();
    open("Properties70");
    for (const char* group : {"Original", "LastSaved"}) {
        property(group, "Compound", "", "");
        text(group + std::string("|ApplicationName"), "Hitmark");
        text(group + std::string("|ApplicationVersion"), HITMARK_VERSION);
    }
    close();
    close();
    close();
    writeIdentity();
    leaf("Creator", fbxCreator);
}

void FbxDocument::writeSettings(const Environment& environment) {
    open("GlobalSettings");
    leaf("Version", 1000);
    open("Properties70");
    // Hitmark's own axes: Y is up, Z is to the front, and they are right-handed.
    for (const auto& [name, axis] : {std::pair{"Up", 1}, {"Front", 2}, {"Coord", 0}, {"OriginalUp", 1}}) {
        integer(name + std::string("Axis"), axis);
        integer(name + std::string("AxisSign"), 1);
    }
    constant("UnitScaleFactor", 1);
    constant("OriginalUnitScaleFactor", 1);
    const Vec3 ambient = srgbToLinear(environment.ambient) * std::exp2(environment.exposure);
    property("AmbientColor", "ColorRGB", "Color", "", ambient.r, ambient.g, ambient.b);
    text("DefaultCamera", "Producer Perspective");
    choice("TimeMode", fbxTimeModeOf(m_rate).number);
    property("TimeSpanStart", "KTime", "Time", "", ticksOf(0));
    property("TimeSpanStop", "KTime", "Time", "", ticksOf(m_keys - 1));
    constant("CustomFrameRate", m_rate);
    close();
    close();
}

// There are no property templates, as each object states all that is not the format's own default.
void FbxDocument::writeDefinitions() {
    const auto addCount = [&](std::size_t count) {
        leaf("Count", 0);
        return Tally{position() - sizeof(std::int32_t), count};
    };
    open("Definitions");
    leaf("Version", 100);
    m_total = addCount(1);
    for (const std::string_view kind :
         {"GlobalSettings", "AnimationStack", "AnimationLayer", "Model", "NodeAttribute", "Geometry", "Material",
          "Texture", "Video", "Deformer", "Pose", "AnimationCurveNode", "AnimationCurve"}) {
        open("ObjectType", kind);
        m_tallies[kind] = addCount(kind == "GlobalSettings" ? 1 : 0);
        close();
    }
    close();
}

void FbxDocument::writeTake() {
    const FbxId stack = openObject({"AnimationStack", "AnimStack"}, m_takeName);
    open("Properties70");
    for (const char* span : {"Local", "Reference"}) {
        property(span + std::string("Start"), "KTime", "Time", "", ticksOf(0));
        property(span + std::string("Stop"), "KTime", "Time", "", ticksOf(m_keys - 1));
    }
    close();
    close();
    m_layer = openObject({"AnimationLayer", "AnimLayer"}, "BaseLayer");
    close();
    connect(m_layer, stack);
}

} // namespace hitmark
