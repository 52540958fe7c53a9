"""Files in an object store as a source, through fsspec.

The objects' names are mirrored as empty files, so that patterns, folders and partitions mean just what they
do on this machine. Parquet is then read in place, a column at a time. Other files are downloaded.
"""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import Any

from sqlmine.core.errors import InputError, missing_extra
from sqlmine.core.paths import OBJECT_STORES
from sqlmine.core.quoting import Text
from sqlmine.core.redaction import showing_as
from sqlmine.core.temporary import temporary_folder
from sqlmine.foreign.errors import translated_errors
from sqlmine.sources.base import Source
from sqlmine.sources.deferred import DeferredSource
from sqlmine.sources.delta import DeltaSource
from sqlmine.sources.files.base import label_for, table_name_for
from sqlmine.sources.files.parquet import ParquetSource
from sqlmine.sources.files.table_formats import DELTA_LOG, LOGS
from sqlmine.sources.options import SourceOptions
from sqlmine.steps import Run, progress

_BLOCK_BYTES = 8 * 2**20


class ObjectSource(DeferredSource):
    """`choose` gives the source for paths on this machine."""

    def __init__(
        self, urls: Sequence[str], options: SourceOptions, choose: Callable[[list[Path]], Source]
    ) -> None:
        super().__init__(options)
        self._urls, self._choose = urls, choose
        self._scheme = urls[0].partition("://")[0]
        self.label = label_for(urls)
        self.default_name = table_name_for([Path(url.partition("://")[2]) for url in urls])
        if self._scheme in ("s3", "s3a", "gs", "gcs") and any(
            re.match(r"\w+://[^/]*[:@]", url) for url in urls
        ):
            raise InputError("an object store's keys come from the environment, and not from the URL")

    def resolved(self, run: Run) -> Source:
        progress.debug("Listing %s", self.label)
        self._store, keys = self._connect()
        self._mirror = run.resources.enter_context(temporary_folder()) / "objects"
        # Messages name the objects, and not their stand-ins.
        protocol = f"sqlmine{run.id}"
        shown = dict.fromkeys([f"{self._mirror}{os.sep}", f"{protocol}://"], f"{self._scheme}://")
        run.resources.enter_context(showing_as(shown))
        with self._asking_store():
            if len(keys) == 1 and self._has(f"{keys[0]}/{DELTA_LOG}"):
                return DeltaSource(self._urls[0], self.options)
            for url, key in zip(self._urls, keys, strict=True):
                self._mirror_objects(url, key)
        source = self._choose([self._mirror / key for key in keys])
        source.label = self.label
        if isinstance(source, ParquetSource):
            source.file_system = _under_protocol(self._store, protocol)
            source.address_of = lambda file: Text(f"{protocol}://{self._key(file)}")
        else:
            for file in source.files:
                self._download(run, file)
            source = self._choose([self._mirror / key for key in keys])  # it may look into them
            source.label = self.label
        return source

    def _connect(self) -> tuple[Any, list[str]]:
        try:
            import fsspec

            # A listing from an earlier call in this process may be out of date.
            with self._asking_store():
                store, _ = fsspec.core.url_to_fs(self._urls[0], skip_instance_cache=True)
        except ImportError as error:
            raise missing_extra(self.label, OBJECT_STORES[self._scheme], error) from None
        return store, [store._strip_protocol(url).rstrip("/") for url in self._urls]

    def _mirror_objects(self, url: str, key: str) -> None:
        fixed = re.split(r"[^/]*[*?]", key)[0].rstrip("/")
        if not fixed:
            raise InputError(f"{url} has no bucket, or a pattern in its bucket's name")
        is_one = fixed == key and self._store.isfile(key)
        names = [key] if is_one else [name for name in self._store.find(fixed) if not name.endswith("/")]
        if not names:
            # `find` keeps quiet about a missing bucket or a refused login.
            self._store.ls(fixed.partition("/")[0])
            raise InputError(f"no file {url}")
        # The log of a table format may lie above what was asked for.
        for folder in list(PurePosixPath(fixed).parents)[:-1]:
            for log in LOGS:
                if self._has(f"{folder}/{log}"):
                    names.append(f"{folder}/{log.replace('*', '_')}")
        folders = {str(folder) for name in names for folder in PurePosixPath(name).parents}
        for name in names:
            if {"", ".", ".."} & {*name.split("/")} or "\\" in name:
                raise InputError(f"the name of {self._scheme}://{name} cannot be that of a file: rename it")
            if name not in folders:  # some tools mark a folder by an object of its name
                (self._mirror / name).parent.mkdir(parents=True, exist_ok=True)
                (self._mirror / name).touch()

    def _has(self, pattern: str) -> bool:
        """A login may be allowed only its own prefix."""
        with suppress(PermissionError, FileNotFoundError):
            return bool(self._store.glob(pattern) if "*" in pattern else self._store.exists(pattern))
        return False

    def _key(self, file: Path) -> str:
        return file.relative_to(self._mirror).as_posix()

    def _download(self, run: Run, file: Path) -> None:
        progress.debug("Downloading %s", file.name)
        with (
            self._asking_store(),
            self._store.open(self._key(file), block_size=_BLOCK_BYTES) as there,
            file.open("wb") as here,
        ):
            while block := there.read(_BLOCK_BYTES):
                run.engine.clock.check()
                here.write(block)

    @contextmanager
    def _asking_store(self) -> Iterator[None]:
        with translated_errors(f"cannot read {self.label}", None):
            yield


def _under_protocol(store: Any, name: str) -> Any:
    """The store for DuckDB, under a name that cannot clash with a file system on the caller's connection."""
    import fsspec

    class Objects(fsspec.AbstractFileSystem):  # type: ignore[misc]
        protocol, cachable = name, False

        def info(self, path: str, **_: object) -> Any:
            return store.info(self._strip_protocol(path))

        def glob(self, path: str, **_: object) -> list[str]:
            return [path]

        def modified(self, path: str) -> Any:
            return store.modified(self._strip_protocol(path))

        def _open(self, path: str, mode: str = "rb", **_: object) -> Any:
            return store.open(path, mode, cache_type="none")

    return Objects()
