"""Imports: their report, and files on their way to a server that cannot read them where they lie."""

import glob
import json
import os
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ._client import Answer
from ._forms import Form, Sink

# They give a picture its place, its system, its nodata or its mask.
_SIDECAR_ENDINGS = (
    *(".aux.xml", ".aux", ".prj", ".msk", ".tab", ".rpb", "_rpc.txt"),
    *(".wld", ".tfw", ".tifw", ".tiffw", ".pgw", ".pngw", ".jgw", ".jpw", ".jpgw", ".jpegw"),
)


@dataclass(frozen=True)
class ImportReport:
    """How many files brought new cells, overwrote some, or had nothing new. The notes say what may be unexpected."""

    added: int
    replaced: int
    skipped: int
    notes: tuple[str, ...]

    @classmethod
    def read(cls, answer: Answer) -> "ImportReport":
        report = json.load(answer)
        return cls(report["added"], report["replaced"], report["skipped"], tuple(report["notes"]))


def naming(paths: Sequence[str]) -> Form:
    return Form([("paths", json.dumps(paths))])


def sending(paths: Sequence[str]) -> Form:
    """Each file keeps the folders above it, since a pattern may read them."""
    named = [Path(os.path.abspath(match)) for path in paths for match in _matches(path)]  # noqa: PTH100
    files = sorted({file for path in named for file in _files_for(path)})
    names = naming([_in_zip(path) for path in named])
    return Form([*names.fields, ("zipped", "on")], [partial(_write_zip, files)])


def _matches(path: str) -> list[str]:
    matches = [path] if Path(path).exists() else sorted(glob.glob(path, recursive=True))  # noqa: PTH207
    if not matches:
        raise FileNotFoundError(f"there is no file {path}. If it is the server's, pass on_server=True.")
    return matches


def _files_for(path: Path) -> Iterator[Path]:
    if path.is_dir():
        for folder, _, names in os.walk(path, onerror=_raise, followlinks=True):
            yield from (Path(folder, name) for name in names)
        return
    yield path
    endings = (*_SIDECAR_ENDINGS, *map(str.upper, _SIDECAR_ENDINGS))
    beside = (path.with_name(start + ending) for start in (path.stem, path.name) for ending in endings)
    yield from filter(Path.is_file, beside)


def _raise(failure: OSError) -> None:
    raise failure


def _in_zip(path: Path) -> str:
    return path.relative_to(path.anchor).as_posix()


def _write_zip(files: Sequence[Path], sink: Sink, report: Callable[[float], None]) -> None:
    # The server reads the zip as a stream, where only a deflated entry shows its own end.
    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED, compresslevel=0, strict_timestamps=False) as archive:  # type: ignore[call-overload]
        for number, file in enumerate(files):
            report(number / len(files))
            archive.write(file, _in_zip(file))
