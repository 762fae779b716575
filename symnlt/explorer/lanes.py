"""Work that must not hold up the page. Only the newest question of a lane matters."""

import threading
from collections.abc import Callable

Work = Callable[[], None]

_PATIENCE = 0.25  # seconds, after which a newer question no longer waits for an older one
_ABREAST = 3  # questions of one lane at once; Python cannot stop a thread, so an old one runs to its end


class Lane:
    """Runs work in the background. What has not begun when more arrives is dropped."""

    def __init__(self) -> None:
        self._lock, self._room = threading.Lock(), threading.Semaphore(_ABREAST)
        self._next: Work | None = None
        self._is_open = False

    def ask(self, work: Work) -> None:
        with self._lock:
            self._next = work
            if not self._is_open:
                self._is_open = True
                threading.Thread(target=self._dispatch, daemon=True).start()

    def _dispatch(self) -> None:
        while True:
            self._room.acquire()
            with self._lock:
                work, self._next = self._next, None
                if work is None:
                    self._is_open = False
                    self._room.release()
                    return
            worker = threading.Thread(target=self._run, args=[work], daemon=True)
            worker.start()
            worker.join(_PATIENCE)

    def _run(self, work: Work) -> None:
        try:
            work()
        finally:
            self._room.release()
