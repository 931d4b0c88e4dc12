"""What only other systems and drivers would show."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from queue import Queue

from cavort.platform.render3d.message_pump import keep_pumping


def test_the_edges_of_every_smoothstep_rise():
    """GLSL leaves the result undefined otherwise, though Mesa happens to mirror the curve."""
    shaders = "".join(
        each.read_text("utf-8") for each in (files("cavort.platform.render3d") / "shaders").iterdir()
    )
    edges = re.findall(r"smoothstep\((-?[0-9.]+), (-?[0-9.]+),", shaders)
    assert len(edges) > 10 and [(low, high) for low, high in edges if float(low) >= float(high)] == []


class User32:
    def __init__(self):
        self.posted, self.dispatched = Queue(), Queue()

    def PeekMessageW(self, message, window, first, last, remove):
        if self.posted.empty():
            return 0
        assert remove == 1
        message._obj.message = self.posted.get()
        return 1

    def DispatchMessageW(self, message):
        self.dispatched.put((message._obj.message, threading.get_ident()))


def test_an_idle_opengl_thread_answers_its_messages_until_it_ends():
    user32 = User32()
    with ThreadPoolExecutor(1) as thread:
        reminder, owner = keep_pumping(thread, user32), thread.submit(threading.get_ident).result()
        for message in (26, 27):
            user32.posted.put(message)
            assert user32.dispatched.get(timeout=30) == (message, owner)
    reminder.join(30)
    assert not reminder.is_alive()
