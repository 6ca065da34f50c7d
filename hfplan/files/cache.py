"""Results that are slow to build, kept between runs. The cache saves time and changes no answer."""

import hashlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from hfplan.files.errors import InputError
from hfplan.files.text import replacing
from hfplan.version import VERSION

_CHECKSUM_BYTES = 32
# Builders live in these packages, and the layers let them import no others.
_BUILDING_CODE = ("files", "rulebook", "board", "ship")
_INSTALL = os.path.dirname(os.path.dirname(__file__))


def cache_folder() -> Path:
    """The folder that HFPLAN_CACHE names, or else the user's own cache folder."""
    if chosen := os.environ.get("HFPLAN_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("hfplan", appauthor=False)


def cached(name: str, sources: Iterable[bytes], build: Callable[[], bytes]) -> bytes:
    """What `build` returns, from the cache if it was last built from these same sources.

    `sources` is the data that the result depends on, and any code above the `ship` package.
    Each install of hfplan has files of its own in the cache.
    """
    key = _digest([_code_digest(), *sources])
    install = _digest([os.fsencode(_INSTALL), sys.version.encode()]).hex()[:8]
    try:
        path = cache_folder() / f"{install}-{name}"
    except (OSError, RuntimeError):  # no home folder
        return build()
    with suppress(OSError):
        stored = path.read_bytes()
        checksum, result = stored[:_CHECKSUM_BYTES], stored[_CHECKSUM_BYTES:]
        if checksum == _digest([key, result]):  # neither stale nor damaged
            return result
    result = build()
    with suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            file.write(_digest([key, result]) + result)
    return result


@cache
def _code_digest() -> bytes:
    folders = (os.path.join(_INSTALL, package) for package in _BUILDING_CODE)
    code = (data for folder in folders for _, data in sorted(_files_in(folder, ".py", True)))
    return _digest([f"{VERSION} {sys.hexversion}".encode(), *code])


def package_folder(package: str) -> Path:
    # A package with a compiled module is always unpacked, and importlib.resources is slow to load.
    return Path(import_module(package).__path__[0])


def package_files(package: str, suffix: str, *, deep: bool = False) -> dict[str, bytes]:
    """The contents of a package's files of one kind, by name. `deep` takes in its folders too."""
    return dict(sorted(_files_in(os.fspath(package_folder(package)), suffix, deep)))


def _files_in(folder: str, suffix: str, deep: bool) -> Iterator[tuple[str, bytes]]:
    # Every command comes here, and Path.glob would take several times as long.
    for name in os.listdir(folder):
        path = os.path.join(folder, name)
        if name.endswith(suffix):
            with open(path, "rb", buffering=0) as file:
                yield name, file.read()
        elif deep and "." not in name and name != "__pycache__" and os.path.isdir(path):
            yield from ((f"{name}/{inner}", data) for inner, data in _files_in(path, suffix, deep))


def _digest(parts: Iterable[bytes]) -> bytes:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(len(part).to_bytes(8))
        digest.update(part)
    return digest.digest()
