"""The module is a guest in its process, which has threads, signals, a locale and perhaps Qt of its own."""
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import hitmark
from scripting import SCENES, ScriptTest

# Starts the application as a host would, through Qt's own constructor.
START_QT = """
    import ctypes, os
    import hitmark
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = ctypes.create_string_buffer(256)
    count, arguments = ctypes.c_int(1), (ctypes.c_char_p * 2)(b"host", None)
    def start(constructor):
        ctypes.CDLL("libQt6Gui.so.6")[constructor](application, ctypes.byref(count), arguments, 0x060400)
    scene = hitmark.load(SCENES / "first-steps.xml")
"""


class Guest(ScriptTest):
    def test_threads_that_edit_one_scene_lose_nothing(self) -> None:
        scene = hitmark.Scene()

        def work(worker: int) -> None:
            for number in range(25):
                actor = scene.add("actor")
                actor.set("position", (worker, 0, number))
                actor.rename(f"a{worker}_{number}")
                self.assertEqual(scene.sample(0)["actors"][actor.id]["position"], [worker, 0, number])

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(work, range(4)))
        self.assertEqual(len(scene.sample(0)["actors"]), 100)

    def test_threads_simulate_and_draw_what_one_would(self) -> None:
        def work(scene: hitmark.Scene, name: str) -> tuple[object, bytes]:
            scene.render(f"{name}.png", frames=70, size=(96, 54), burn_in=True)
            return scene.sample(3, bones=True), Path(f"{name}.png").read_bytes()

        shared = hitmark.load(SCENES / "knock-down.xml")
        with ThreadPoolExecutor(3) as pool:
            together = list(pool.map(work, [shared, shared, shared.copy()], "abc"))
        self.assertTrue(together == [work(hitmark.load(SCENES / "knock-down.xml"), "alone")] * 3)

    def test_ctrl_c_from_another_thread_stops_a_render_and_leaves_no_draft(self) -> None:
        # That thread can only see the draft if the render has let go of the GIL.
        self.assertEqual(self.run_script("""
            import os, signal, threading, time
            import hitmark
            signal.signal(signal.SIGINT, signal.default_int_handler)
            os.mkdir("out")
            def interrupt():
                while not os.listdir("out"):
                    time.sleep(0.01)
                os.kill(os.getpid(), signal.SIGINT)
            threading.Thread(target=interrupt, daemon=True).start()
            scene = hitmark.load(SCENES / "first-steps.xml")
            try:
                scene.render("out/long.mp4", frames=(0, 20000), size=(64, 36))
            except KeyboardInterrupt:
                print(os.listdir("out"), scene.sample(0)["time"])
        """), "[] 0.0\n")

    def test_a_daemon_thread_that_is_still_editing_lets_the_program_end(self) -> None:
        self.assertEqual(self.run_script("""
            import threading
            import hitmark
            actor, started = hitmark.Scene().add("actor"), threading.Event()
            def edit():
                while True:
                    actor.set("position", (1, 2, 3))
                    started.set()
            threading.Thread(target=edit, daemon=True).start()
            print(started.wait())
        """), "True\n")

    def test_a_child_forked_after_a_render_is_refused_and_does_not_hang(self) -> None:
        self.assertEqual(self.run_script("""
            import multiprocessing
            import hitmark
            def draw():
                hitmark.Scene().render("a.png", frames=0, size=(16, 16))
            draw()
            with multiprocessing.get_context("fork").Pool(1) as pool:
                try:
                    pool.apply_async(draw).get(60)
                except hitmark.Error as error:
                    print(error.code)
        """), "refused\n")

    def test_the_process_is_left_as_it_was(self) -> None:
        self.assertEqual(self.run_script("""
            import ctypes, locale, math, os, signal, sys
            os.environ["LC_ALL"] = "C.UTF-8"
            libc = ctypes.CDLL(None)
            libc.getenv.restype = ctypes.c_char_p
            def handler_of(number):
                action = (ctypes.c_void_p * 32)()
                libc.sigaction(number, None, action)
                return action[0]
            def state():
                return (locale.setlocale(locale.LC_ALL), libc.getenv(b"QT_QPA_PLATFORM"),
                        {number: handler_of(number) for number in signal.valid_signals()},
                        [math.sin(number) for number in range(1000)],
                        ctypes.cast(ctypes.CDLL(None).sin, ctypes.c_void_p).value)
            before = state()
            sys.setdlopenflags(os.RTLD_NOW | os.RTLD_GLOBAL)
            import hitmark
            scene = hitmark.load(SCENES / "knock-down.xml")
            scene.render("a.mp4", frames=(0, 1), size=(64, 36), burn_in=True)
            print([(old, new) for old, new in zip(before, state()) if old != new])
        """), "[]\n")

    def test_decimal_commas_change_no_result(self) -> None:
        said = self.run_script("""
            import locale
            import hitmark
            def results():
                scene = hitmark.load(SCENES / "first-steps.xml")
                scene.add("say", actor="ada", text="It is 2.5 m.", start=0.5)
                for name in "a.gltf", "a.usda", "a.csv":
                    scene.bake(name, frames=(12, 13))
                scene.save("a.xml")
                files = sorted(pathlib.Path().glob("a.*"))
                return scene.sample(0.75, bones=True), [file.read_bytes() for file in files]
            plain = results()
            try:
                locale.setlocale(locale.LC_ALL, "de_DE.UTF-8")
                print(results() == plain)
            except locale.Error:
                print("no locale")
        """)
        if said == "no locale\n":
            self.skipTest("scripts/test makes the German locale")
        self.assertEqual(said, "True\n")

    def test_words_are_drawn_with_the_hosts_own_application(self) -> None:
        self.run_script(START_QT + """
    start("_ZN15QGuiApplicationC1ERiPPci")
    scene.render("hosted.png", frames=5, size=(160, 90), burn_in=True)
    os._exit(0)
        """)
        hitmark.load(SCENES / "first-steps.xml").render("own.png", frames=5, size=(160, 90), burn_in=True)
        self.assertEqual(Path("hosted.png").read_bytes(), Path("own.png").read_bytes())

    def test_an_application_with_no_fonts_is_refused_only_words(self) -> None:
        self.assertEqual(self.run_script(START_QT + """
    start("_ZN16QCoreApplicationC1ERiPPci")
    scene.render("plain.mp4", frames=5, size=(64, 36))
    try:
        scene.render("words.png", frames=5, burn_in=True)
    except hitmark.Error as error:
        print(error.code, os.path.exists("plain.mp4"), flush=True)
    os._exit(0)
        """), "refused True\n")


if __name__ == "__main__":
    unittest.main()
