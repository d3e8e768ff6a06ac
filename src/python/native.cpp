// `hitmark._native`: the installed C++ API as it is. The names that users see are in hitmark/__init__.py.

#include <hitmark/api/scene.h>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <atomic>
#include <future>

namespace py = pybind11;

namespace pybind11::detail {

template <>
struct type_caster<hitmark::Vec3> : array_caster<hitmark::Vec3, double, false, 3> {
    static handle cast(const hitmark::Vec3& vector, return_value_policy /*policy*/, handle /*parent*/) {
        return make_tuple(vector.x, vector.y, vector.z).release();
    }
};

/// Nothing is converted on the way in, or 1 would be taken for `True`.
template <>
struct type_caster<hitmark::api::Value> {
    using Value = hitmark::api::Value;
    PYBIND11_TYPE_CASTER(Value, const_name("Value"));

    bool load(handle source, bool /*convert*/) {
        make_caster<Value::variant> held;
        if (!held.load(source, false)) {
            return false;
        }
        static_cast<Value::variant&>(value) = cast_op<Value::variant&&>(std::move(held));
        return true;
    }

    static handle cast(const Value::variant& source, return_value_policy policy, handle parent) {
        return make_caster<Value::variant>::cast(source, policy, parent);
    }
};

} // namespace pybind11::detail

namespace {

using namespace hitmark::api;
using Path = std::filesystem::path;

struct Interrupted {};

/// As the interpreter shuts down, it ends a daemon thread that asks for the GIL by unwinding its stack. pybind11's own
/// guard does not let that through, and aborts.
class WithoutGil {
public:
    WithoutGil() = default;
    WithoutGil(const WithoutGil&) = delete;
    ~WithoutGil() noexcept(false) { PyEval_RestoreThread(m_state); }

private:
    PyThreadState* m_state = PyEval_SaveThread();
};

/// Runs `job` on a thread of its own, while this one answers signals. That also leaves alone any OpenGL context that
/// the caller's thread has, as it does in Maya or Blender.
template <class Job>
auto interruptibly(const Job& job) {
    std::atomic<bool> stop = false;
    const Progress progress = [&](double /*done*/) {
        if (stop) {
            throw Interrupted();
        }
    };
    auto result = std::async(std::launch::async, [&] { return job(progress); });
    for (bool done = false; !done;) {
        {
            const WithoutGil released;
            done = result.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
        }
        stop = stop || PyErr_CheckSignals() != 0;
    }
    if (stop) {
        throw py::error_already_set();
    }
    return result.get();
}

/// A file's name need not be UTF-8, and nor need a message that quotes one.
py::str decoded(const std::string& text) {
    return py::bytes(text).attr("decode")("utf-8", "surrogateescape");
}

void raiseAsPython(std::exception_ptr thrown) {
    try {
        std::rethrow_exception(std::move(thrown));
    } catch (const Error& error) {
        const py::object raised = py::module_::import("hitmark").attr("_error_from")(error.diagnostic());
        PyErr_SetObject(raised.get_type().ptr(), raised.ptr());
    }
}

void bindData(const py::module_& module) {
    py::class_<Diagnostic>(module, "Diagnostic")
        .def(py::init([](std::string code, std::string message, int line, std::string fix) {
            return Diagnostic{
                .code = std::move(code), .message = std::move(message), .line = line, .fix = std::move(fix)};
        }))
        .def("file", [](const Diagnostic& diagnostic) { return decoded(diagnostic.file); })
        .def("json", &Diagnostic::json);
    py::class_<ExportOptions>(module, "ExportOptions")
        .def(py::init())
        .def_readwrite("frames", &ExportOptions::frames)
        .def_readwrite("rate", &ExportOptions::rate)
        .def_readwrite("actors", &ExportOptions::actors)
        .def_readwrite("tolerance", &ExportOptions::tolerance)
        .def_readwrite("bones", &ExportOptions::bones)
        .def_readwrite("shots", &ExportOptions::shots)
        .def_readwrite("per_actor", &ExportOptions::perActor)
        .def_readwrite("handles", &ExportOptions::handles)
        .def_readwrite("list_only", &ExportOptions::listOnly)
        .def_readwrite("size", &ExportOptions::size)
        .def_readwrite("camera", &ExportOptions::camera)
        .def_readwrite("burn_in", &ExportOptions::burnIn)
        .def_readwrite("subtitles", &ExportOptions::subtitles)
        .def_readwrite("skip_existing", &ExportOptions::skipExisting)
        .def_readwrite("layout", &ExportOptions::layout)
        .def_readwrite("paper", &ExportOptions::paper);
}

// Even a quick call may have to wait for another thread's compile.
using Released = py::call_guard<WithoutGil>;

void bindElement(const py::module_& module) {
    py::class_<Element>(module, "Element")
        .def("exists", &Element::exists, Released())
        .def("tag", &Element::tag, Released())
        .def("parent", &Element::parent, Released())
        .def("children", &Element::children, Released())
        .def("all", &Element::all, Released())
        .def("with_id", &Element::operator[], Released())
        .def("attributes", &Element::attributes, Released())
        .def("get", &Element::get, Released())
        .def("set", &Element::set, Released())
        .def("add", &Element::add, Released())
        .def("remove", &Element::remove, Released())
        .def("duplicate", &Element::duplicate, Released())
        .def("add_mark", &Element::addMark, Released())
        .def("set_key", &Element::setKey, Released())
        .def("frame", &Element::frame, Released())
        .def("is_same", [](const Element& element, const Element& other) { return element == other; })
        .def("hash", [](const Element& element) { return std::hash<Element>()(element); });
}

void bindScene(const py::module_& module) {
    py::class_<Scene>(module, "Scene")
        .def(py::init())
        .def_static("load", &Scene::load, Released())
        .def(
            "copy", [](const Scene& scene) { return scene; }, Released())
        .def("save", &Scene::save, Released())
        .def("root", &Scene::root, Released())
        .def("duration", &Scene::duration, Released())
        .def("takes", &Scene::takes, Released())
        .def("take", &Scene::take, Released())
        .def("keep_take", &Scene::keepTake, Released())
        .def("open_take", &Scene::openTake, Released())
        .def("rename_take", &Scene::renameTake, Released())
        .def("remove_take", &Scene::removeTake, Released())
        .def("cover_conversation", &Scene::coverConversation, Released())
        .def("import_screenplay", &Scene::importScreenplay, Released())
        .def("insert_time", &Scene::insertTime, Released())
        .def("solve", &Scene::solve, Released())
        .def("fix",
             [](Scene& scene, const Diagnostic& diagnostic) {
                 interruptibly([&](const Progress& progress) { scene.fix(diagnostic, progress); });
             })
        .def("check",
             [](const Scene& scene) {
                 return interruptibly([&](const Progress& progress) { return scene.check(progress); });
             })
        .def("sample",
             [](const Scene& scene, const Time& time, std::vector<std::string> actors, bool bones, bool vertices) {
                 const SampleOptions options{std::move(actors), bones, vertices};
                 return interruptibly([&](const Progress& progress) { return scene.sample(time, options, progress); });
             })
        .def("bake",
             [](const Scene& scene, const Path& file, const ExportOptions& options) {
                 return interruptibly([&](const Progress& progress) { return scene.bake(file, options, progress); });
             })
        .def("render", [](const Scene& scene, const Path& file, const ExportOptions& options) {
            return interruptibly([&](const Progress& progress) { return scene.render(file, options, progress); });
        });
}

} // namespace

PYBIND11_MODULE(_native, module) {
    module.attr("version") = HITMARK_VERSION;
    py::register_local_exception_translator(raiseAsPython);
    bindData(module);
    bindElement(module);
    bindScene(module);
}
