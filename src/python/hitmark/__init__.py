"""Hitmark's scenes from Python: load or start one, edit it, and check, sample, bake or render it.

    scene = hitmark.load("apartment.xml")
    scene["dining"].set("position", (-0.9, 0, 0.9))
    scene.render("out.mp4")

Tags, attributes and their units are the scene file's. The manual's page is python.md.
"""
from __future__ import annotations

import json
import numbers
import os
import warnings
from collections import abc
from typing import Any, Literal, SupportsFloat, Union

from . import _native

__all__ = ["Element", "Error", "NotFound", "Scene", "SceneWarning", "load"]
__version__ = _native.version

_File = Union[str, "os.PathLike[str]"]
_Time = Union[float, str]
_Value = Union[None, bool, SupportsFloat, _File, abc.Iterable[Any]]

_drawing_process: int | None = None


class _Diagnosed(Exception):
    def __init__(self, message: str, code: str = "", file: str = "", line: int = 0) -> None:
        # With all of them in `args`, it can be pickled back from another process.
        super().__init__(message, code, file, line)
        self.message = message
        self.code = code
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else self.file
        return f"{place}: {self.message}" if place else self.message


class Error(_Diagnosed):
    """A refusal, or a scene's first error. An edit that raises it leaves the scene as it was.

    It has a `message`, a `code` such as "bad-value", a `file` (or "") and a `line` (or 0).
    """


class NotFound(Error, KeyError):
    """Nothing has that id."""


class SceneWarning(_Diagnosed, UserWarning):
    """What a command would print as a warning. It has the same fields as an `Error`."""


def _fields_of(diagnostic: _native.Diagnostic) -> tuple[str, str, str, int]:
    fields = json.loads(diagnostic.json())
    return fields["message"], fields["code"], diagnostic.file(), fields["line"]


def _error_from(diagnostic: _native.Diagnostic) -> Error:
    """The native module calls this for whatever it raises."""
    fields = _fields_of(diagnostic)
    return NotFound(*fields) if fields[1] == "not-found" else Error(*fields)


def _warn_of(diagnostics: list[_native.Diagnostic]) -> None:
    for diagnostic in diagnostics:
        warnings.warn(SceneWarning(*_fields_of(diagnostic)), stacklevel=3)


def _attribute_name(keyword: str) -> str:
    """`hair_color` is hair-color, and `from_` is from. A studio's own `studio:shot_id` stays as it is."""
    return keyword if ":" in keyword else keyword.rstrip("_").replace("_", "-")


def _native_value(value: Any) -> object:
    """Floats, and lists of one sort, from any numbers and sequences, such as NumPy's."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, Element):
        return value._name()
    if isinstance(value, os.PathLike):
        return os.path.abspath(value)
    if isinstance(value, SupportsFloat):
        return float(value)
    is_sequence = isinstance(value, abc.Iterable) or hasattr(value, "__getitem__")
    if is_sequence and not isinstance(value, (bytes, abc.Mapping, abc.Set)):
        items = [_native_value(item) for item in value]
        if all(isinstance(item, float) for item in items) or all(isinstance(item, str) for item in items):
            return items
        if all(isinstance(item, list) and [type(number) for number in item] == [float] * 3 for item in items):
            return items
    raise TypeError(f"an attribute takes text, a flag, or numbers, points or names of one sort, not {value!r}")


def _python_value(value: Any) -> Any:
    return tuple(value) if isinstance(value, list) else value


def _time(time: _Time) -> _Time:
    return time if isinstance(time, str) else float(time)


def _ids(actors: str | abc.Iterable[str] | None) -> list[str]:
    if actors is None:
        return []
    ids = actors.replace(",", " ").split() if isinstance(actors, str) else list(actors)
    if not ids:
        raise Error("actors is empty; leave it out to have them all", "bad-argument")
    return ids


def _export_options(frames: int | tuple[int, int] | None, **given: object) -> _native.ExportOptions:
    options = _native.ExportOptions()
    given["frames"] = (frames, frames) if isinstance(frames, numbers.Integral) else frames
    for name, value in given.items():
        try:
            if value is not None:
                setattr(options, name, value)
        except TypeError:
            hints = {"frames": "; give a whole frame, or (first, last)", "size": "; give (width, height) in pixels"}
            raise TypeError(f"{name} cannot be {value!r}{hints.get(name, '')}") from None
    return options


def _claim_opengl() -> None:
    """Its threads do not survive a fork, so a child of a process that has drawn would wait for them for ever."""
    global _drawing_process
    if _drawing_process not in (None, os.getpid()):
        raise Error("this process was forked from one that had rendered, so it cannot; start it with "
                    'multiprocessing.get_context("spawn")', "refused")
    _drawing_process = os.getpid()


class Element:
    """A handle on one element of a scene, which follows it through edits.

    Get one from a `Scene`. Once the element is removed, `exists` is false and the rest raise `Error` with the code
    "removed".
    """

    __slots__ = ("_handle",)

    def __init__(self, handle: _native.Element) -> None:
        self._handle = handle

    def __repr__(self) -> str:
        if not self.exists:
            return "<hitmark.Element, removed>"
        return f"<hitmark.Element {self.tag} {self.id!r}>" if self.id else f"<hitmark.Element {self.tag}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Element) and self._handle.is_same(other._handle)

    def __hash__(self) -> int:
        return self._handle.hash()

    def __getitem__(self, id: str) -> Element:
        """What it holds with that id, such as an actor's mark. Raises `NotFound`."""
        return Element(self._handle.with_id(id))

    def __contains__(self, id: str) -> bool:
        try:
            self[id]
        except NotFound:
            return False
        return True

    def __iter__(self) -> abc.Iterator[Element]:
        """Its children, in file order, as they are now."""
        return map(Element, self._handle.children())

    def _name(self) -> str:
        """How another element refers to it: `jon`, or `jon.beside` for a mark."""
        if not self.id:
            raise Error(f"this <{self.tag}> has no id to be named by", "bad-argument")
        path = self.parent
        actor = path.parent if path and path.tag == "path" else None
        return f"{actor._name()}.{self.id}" if actor else self.id

    @property
    def exists(self) -> bool:
        """Whether it is still in its scene."""
        return self._handle.exists()

    @property
    def tag(self) -> str:
        """Such as "actor", or "AP" for a mark."""
        return self._handle.tag()

    @property
    def id(self) -> str:
        """Empty if it has none."""
        return str(self.attributes.get("id", ""))

    @property
    def parent(self) -> Element | None:
        """The element that it is written in, which is not its `parent` attribute. None for the root."""
        handle = self._handle.parent()
        return Element(handle) if handle else None

    @property
    def attributes(self) -> dict[str, Any]:
        """A copy of those that are written."""
        return {name: _python_value(value) for name, value in self._handle.attributes()}

    def all(self, tag: str) -> list[Element]:
        """All that it holds at any depth with that tag, in file order."""
        return [Element(handle) for handle in self._handle.all(tag)]

    def get(self, name: str) -> Any:
        """A float, a bool, a tuple or text. Where it is not written this is its default, or None if it has none."""
        return _python_value(self._handle.get(name if name in self.attributes else _attribute_name(name)))

    def set(self, name: str, value: _Value) -> None:
        """Sets an attribute as the inspector does, so whatever it contradicts goes. None removes it.

        The value may also be text as the file would have it, an `Element` to name, or a `pathlib.Path`.
        """
        self._handle.set(name if name in self.attributes else _attribute_name(name), _native_value(value))

    def add(self, tag: str, /, **attributes: _Value) -> Element:
        """Adds a child after the others with that tag. Write `hair_color` for hair-color, and `from_` for from."""
        written = [(_attribute_name(name), _native_value(value)) for name, value in attributes.items()]
        return Element(self._handle.add(tag, written))

    def remove(self) -> None:
        """Deletes it as the editor does: what was tied to it keeps its time and place, and what aimed at it goes."""
        self._handle.remove()

    def rename(self, id: str) -> None:
        """Changes its id, and all that refers to it."""
        self._handle.set("id", id)

    def duplicate(self) -> Element:
        """Copies an actor with what is under it, a metre to the side, and returns the copy."""
        return Element(self._handle.duplicate())

    def add_mark(self, position: abc.Iterable[float]) -> Element:
        """Adds a mark to the end of an actor's path, at a point of the world. A new path starts where it stands."""
        point = [float(number) for number in position]
        if len(point) != 3:
            raise TypeError(f"a position is (x, y, z), not {position!r}")
        return Element(self._handle.add_mark(point))

    def set_key(self, name: str, value: _Value, time: _Time, *, part: str = "") -> Element:
        """Adds a key, or changes the one on that frame. `part` is a bone, or for "weight" a morph target."""
        return Element(self._handle.set_key(_attribute_name(name), _native_value(value), _time(time), part))

    def frame(
        self, framing: Literal["wide", "full", "medium", "close", "over", "two", "track"], time: _Time = 0
    ) -> Element:
        """Adds a camera that keeps this actor framed, cuts to it at `time`, and returns it."""
        return Element(self._handle.frame(framing, _time(time)))


class Scene:
    """A scene in memory. `Scene()` is an empty one, whose file paths are relative to the present working folder.

    A time is seconds, or text as the file would have it: "60f", "jon.beside+0.5". Any number of threads may use one
    scene, and a long job works on it as it was when the job began.
    """

    __slots__ = ("_scene",)

    def __init__(self) -> None:
        self._scene = _native.Scene()

    @classmethod
    def _around(cls, native: _native.Scene) -> Scene:
        scene = cls.__new__(cls)
        scene._scene = native
        return scene

    def __getitem__(self, id: str) -> Element:
        """The thing with that id, or for "jon.beside" that actor's mark. Raises `NotFound`."""
        return self.root[id]

    def __contains__(self, id: str) -> bool:
        return id in self.root

    def __iter__(self) -> abc.Iterator[Element]:
        """The root's children, in file order, as they are now."""
        return iter(self.root)

    def __copy__(self) -> Scene:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Scene:
        return self.copy()

    @property
    def root(self) -> Element:
        """The `scene` element, which has the `fps` and the `aspect`."""
        return Element(self._scene.root())

    @property
    def duration(self) -> float:
        """In seconds, whether it is written or not."""
        return self._scene.duration()

    def all(self, tag: str) -> list[Element]:
        """Every element with that tag, in file order."""
        return self.root.all(tag)

    def add(self, tag: str, /, **attributes: _Value) -> Element:
        """Adds an actor, a camera, a shot or another thing. One that needs an id and is given none gets a free one."""
        return self.root.add(tag, **attributes)

    def copy(self) -> Scene:
        """A scene that is edited apart from this one, with handles of its own. No model is read again."""
        return self._around(self._scene.copy())

    def save(self, file: _File) -> None:
        """Writes an .xml file, with its paths made to hold from there. The scene itself is unchanged."""
        self._scene.save(os.fspath(file))

    @property
    def takes(self) -> list[str]:
        """The names of its takes, in order. A scene that has kept none has one, "Take 1"."""
        return self._scene.takes()

    @property
    def take(self) -> str:
        """The name of the current take, which is the one that all else here reads and edits."""
        return self._scene.take()

    def keep_take(self, name: str) -> None:
        """Keeps a copy of the current take under a new name. Later edits leave the copy alone."""
        self._scene.keep_take(name)

    def open_take(self, name: str) -> None:
        """Makes that take current, and keeps the one that was. A handle follows to the element with its id there."""
        self._scene.open_take(name)

    def rename_take(self, name: str, new_name: str) -> None:
        """Gives a take a name that no other has."""
        self._scene.rename_take(name, new_name)

    def remove_take(self, name: str) -> None:
        """Deletes a take. In place of the current one, the one before it is opened, or else the next."""
        self._scene.remove_take(name)

    def cover_conversation(self) -> None:
        """Adds a master, over-the-shoulders and close-ups for those who speak, and cuts among them on the lines."""
        self._scene.cover_conversation()

    def import_screenplay(self, file: _File, scene: int | str | None = None) -> None:
        """Stages a scene of a Fountain script as `hitmark import` does, after any lines that are here already."""
        _warn_of(self._scene.import_screenplay(os.fspath(file), "" if scene is None else str(scene)))

    def insert_time(self, at: _Time, seconds: float) -> None:
        """Opens a gap across the whole scene, or with negative `seconds` cuts out what follows `at`."""
        self._scene.insert_time(_time(at), float(seconds))

    def fix(self, diagnostic: abc.Mapping[str, Any]) -> None:
        """Makes the change that one of `check`'s diagnostics offers as its "fix"."""
        code, message, line = diagnostic["code"], diagnostic["message"], diagnostic["line"]
        self._scene.fix(_native.Diagnostic(code, message, line, diagnostic.get("fix", "")))

    def check(self) -> list[dict[str, Any]]:
        """The errors and warnings, as the "diagnostics" of `hitmark check --json`."""
        return [json.loads(diagnostic.json()) for diagnostic in self._scene.check()]

    def solve(self) -> dict[str, Any]:
        """The "paths", "lines" and "shots" of `hitmark solve --json`."""
        return dict(json.loads(self._scene.solve()))

    def sample(self, time: _Time, *, actors: str | abc.Iterable[str] | None = None, bones: bool = False,
               vertices: bool = False) -> dict[str, Any]:
        """Where everything is, as one line of `hitmark sample`. What is simulated for it is kept for the next."""
        return dict(json.loads(self._scene.sample(_time(time), _ids(actors), bool(bones), bool(vertices))))

    def bake(self, file: _File, *, frames: int | tuple[int, int] | None = None, rate: float | None = None,
             actors: str | abc.Iterable[str] | None = None, tolerance: float = 0, bones: bool = False,
             shots: bool = False, per_actor: bool = False, handles: int = 0, list_only: bool = False,
             size: tuple[int, int] | None = None, burn_in: bool = False, subtitles: bool = False) -> None:
        """Exports the animation as `hitmark bake` does, in the format that the extension names.

        `frames` is one frame, or the first and the last. `handles` and the options after it are for an .edl.
        What the format cannot carry is a `SceneWarning`.
        """
        options = _export_options(frames, rate=rate, actors=_ids(actors), tolerance=tolerance, bones=bones, shots=shots,
                                  per_actor=per_actor, handles=handles, list_only=list_only, size=size, burn_in=burn_in,
                                  subtitles=subtitles)
        if os.fspath(file).lower().endswith(".edl") and not list_only:
            _claim_opengl()
        _warn_of(self._scene.bake(os.fspath(file), options))

    def render(self, file: _File, *, frames: int | tuple[int, int] | None = None, size: tuple[int, int] | None = None,
               camera: str | None = None, burn_in: bool = False, subtitles: bool = False, skip_existing: bool = False,
               layout: str | None = None, paper: str | None = None) -> None:
        """Draws a video, frame_####.png or a storyboard as `hitmark render` does. It needs no display.

        `frames` is one frame, or the first and the last. What the format cannot carry is a `SceneWarning`.
        """
        options = _export_options(frames, size=size, camera=camera, burn_in=burn_in, subtitles=subtitles,
                                  skip_existing=skip_existing, layout=layout, paper=paper)
        _claim_opengl()
        _warn_of(self._scene.render(os.fspath(file), options))


def load(file: _File, take: str | None = None) -> Scene:
    """Reads a scene, and opens `take` if that is given.

    Raises `Error` only where it cannot be read as a scene, or has no such take; `Scene.check` finds other faults.
    """
    scene = Scene._around(_native.Scene.load(os.fspath(file)))
    if take is not None:
        scene.open_take(take)
    return scene
