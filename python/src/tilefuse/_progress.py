"""A line on standard error that shows how far long work has come."""

import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

QUIET_SECONDS = 2.0
_REFRESH_SECONDS = 0.25
_BAR = 24
_TITLE = 36


@dataclass
class Work:
    """One request. `uploaded` is the share of its files that has been sent, for as long as they are being."""

    id: str
    title: str
    ask_server: Callable[[], float | None]
    start: float = field(default_factory=time.monotonic)
    uploaded: float | None = None
    cancelled: bool = False

    def report_upload(self, share: float) -> None:
        self.uploaded = share


def is_watched() -> bool:
    """Whether a person would see the line: at a terminal, or in a notebook."""
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


class ProgressLine:
    """Follows the oldest request. One thread serves a whole run of them, so that a short one pays nothing."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._works: dict[str, Work] = {}
        self._watching = False
        self._width = 0

    def add(self, work: Work) -> None:
        with self._lock:
            self._works[work.id] = work
            if not self._watching:
                self._watching = True
                threading.Thread(target=self._watch, name="tilefuse-progress", daemon=True).start()

    def remove(self, work: Work) -> None:
        with self._lock:
            self._works.pop(work.id, None)
            if self._width and not self._works:
                self._show("")

    def _watch(self) -> None:
        while work := self._next_to_show():
            seconds = time.monotonic() - work.start
            if seconds < QUIET_SECONDS:
                continue
            uploaded = work.uploaded
            share = work.ask_server() if uploaded is None else uploaded
            title = " ".join(work.title.split()) if uploaded is None else "sending"
            with self._lock:
                if share is not None and work.id in self._works:
                    self._show(
                        f"{title:{_TITLE}.{_TITLE}} [{'#' * int(share * _BAR):{_BAR}}] {share:4.0%} {seconds:.0f} s"
                    )

    def _next_to_show(self) -> Work | None:
        time.sleep(_REFRESH_SECONDS)
        with self._lock:
            self._watching = bool(self._works)
            return next(iter(self._works.values()), None)

    def _show(self, line: str) -> None:
        print(f"\r{line:{self._width}}", end="" if line else "\r", file=sys.stderr, flush=True)
        self._width = len(line)
