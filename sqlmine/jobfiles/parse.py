"""Reading a job file. Its commands and keys are those of the public functions."""

import inspect
import os
import re
import tomllib
import typing
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import sqlmine
from sqlmine.core.call import Call
from sqlmine.core.errors import InputError, listed, not_found
from sqlmine.core.options import RunOptions
from sqlmine.core.paths import local_path
from sqlmine.core.quoting import Table
from sqlmine.core.redaction import redact, redacting
from sqlmine.engines.addresses import parse_address

_DEFAULT_DB = "sqlmine.duckdb"
_SECTIONS = ("defaults", "jobs")
_VARIABLE = re.compile(r"\$\$\{|\$\{(?:([A-Za-z_]\w*)\})?")
_WORDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text", list: "a list"}


@dataclass(frozen=True)
class PlannedJob:
    name: str
    call: Call
    # The variables that its texts were made from.
    secrets: Mapping[str, str]

    @property
    def into(self) -> str | None:
        return self.call.arguments.get("into")


def read_jobs(path: Path, only: Sequence[str]) -> list[PlannedJob]:
    """The chosen jobs in the file's order, once the whole file has proved sound."""
    with _blaming(str(path)):
        defaults, jobs = _sections(path)
        for name in only:
            if name not in jobs:
                raise not_found(f"--only: no job {name!r}", name, "Jobs", list(jobs))
        with _blaming("[defaults]"):
            known = {
                key for function in _commands().values() for key in inspect.signature(function).parameters
            }
            defaults = _keyed(defaults, sorted(known), "no command takes")
        planned = []
        for name, table in jobs.items():
            is_chosen = name in only or not only
            # A job that is not to run may lack its variables.
            with _blaming(f"job {name!r}"), suppress(*[_UnsetError] * (not is_chosen)):
                planned.append(_planned(name, table, defaults))
        _require_apart(planned)
    return [job for job in planned if job.name in only or not only]


class _UnsetError(InputError):
    """A variable has no value."""


class _Untouched(os.PathLike[str]):
    """Stands for a source or a database, to stop a function that has checked its options."""

    class ReachedError(Exception):
        pass

    def __fspath__(self) -> str:
        raise self.ReachedError


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def _commands() -> dict[str, Callable[..., object]]:
    public = {name: getattr(sqlmine, name) for name in sqlmine.__all__ if name != "run"}
    return {name: value for name, value in public.items() if inspect.isfunction(value)}


def _sections(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    try:
        document = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise InputError(f"not valid TOML: {error}") from None
    for key, value in document.items():
        if not isinstance(value, dict):
            raise InputError(f"{key!r} must stand under [defaults], or under a heading such as [jobs.NAME]")
        if key not in _SECTIONS:
            raise not_found(f"no section {key!r}", key, "Sections", _SECTIONS)
    jobs = document.get("jobs", {})
    if not jobs or not all(isinstance(table, dict) for table in jobs.values()):
        raise InputError("each job needs a heading of its own, such as [jobs.NAME]")
    return document.get("defaults", {}), jobs


def _keyed(table: Mapping[str, Any], parameters: Sequence[str], refusal: str) -> dict[str, Any]:
    """By parameter: min-support and min_support are one key."""
    keyed: dict[str, Any] = {}
    for key, value in table.items():
        parameter = key.replace("-", "_")
        if parameter in keyed:
            raise InputError(f"{key!r} is given twice")
        if parameter not in (*parameters, "command"):
            nearest = get_close_matches(parameter.lower(), [*parameters, "command"], n=1)
            if nearest:
                guess = nearest[0].replace("_", "-") if "-" in key else nearest[0]
                raise InputError(f"{refusal} {key!r}. Did you mean {guess!r}?")
            raise InputError(f"{refusal} {key!r}. Keys: {listed(parameters)}")
        keyed[parameter] = value
    return keyed


def _planned(name: str, table: Mapping[str, Any], defaults: Mapping[str, Any]) -> PlannedJob:
    commands, command = _commands(), table.get("command", defaults.get("command"))
    if command is None:
        _keyed(table, [key for f in commands.values() for key in inspect.signature(f).parameters], "no key")
        raise InputError(f'it needs a command, such as command = "rules". Commands: {listed(list(commands))}')
    if not isinstance(command, str) or command not in commands:
        raise not_found(f"no command {command!r}", str(command), "Commands", list(commands))
    parameters = inspect.signature(commands[command]).parameters
    own = _keyed(table, list(parameters), f"{command} has no key")
    has_source = "source" in parameters and "source" in {**defaults, **own}
    given = {**(defaults if has_source else _without_mining_options(defaults)), **own}
    arguments = {key: parameter.default for key, parameter in parameters.items()}
    if has_source and "into" in parameters:  # two jobs on one source must not replace each other
        arguments["into"] = str(Table(re.sub(r"\W+", "_", name) or "_"))
    if "db" in parameters:
        arguments["db"] = os.environ.get("SQLMINE_DB") or _DEFAULT_DB
    for key in parameters:
        if key not in given and arguments[key] is inspect.Parameter.empty:
            raise InputError(f"{command} needs the key {key!r}")
    secrets: dict[str, str] = {}
    for key, parameter in parameters.items():
        if key in given:
            arguments[key] = _argument(key, given[key], _kinds(parameter.annotation), secrets)
    if isinstance(
        sources := arguments.get("source"), list
    ):  # as on the command line, only files come several
        arguments["source"] = (
            sources[0] if len(sources) == 1 else [local_path(str(each), "source") for each in sources]
        )
    job = PlannedJob(name, Call(commands[command], arguments), secrets)
    _rehearse(job)
    return job


def _without_mining_options(defaults: Mapping[str, Any]) -> dict[str, Any]:
    """A `where` or `min_support` that is meant for the mining must not quietly cut an export short."""
    mining = set(inspect.signature(sqlmine.rules).parameters) - {field.name for field in fields(RunOptions)}
    return {key: value for key, value in defaults.items() if key not in mining}


def _kinds(annotation: object) -> set[type]:
    """The types of TOML that a parameter takes."""
    members = [] if typing.get_origin(annotation) is Sequence else typing.get_args(annotation)
    if members:
        return {kind for member in members for kind in _kinds(member)}
    if annotation is object:
        return {str, int, list}
    if typing.get_origin(annotation) in (Sequence, list):
        return {list}
    if annotation is float:
        return {int, float}
    return {annotation} if annotation in (bool, int) else set() if annotation is type(None) else {str}


def _argument(key: str, value: object, kinds: set[type], secrets: dict[str, str]) -> object:
    if isinstance(value, list) and list in kinds:
        return [_argument(key, element, {str, int}, secrets) for element in value]
    if isinstance(value, str):
        variables: dict[str, str] = {}
        text = _expanded(value, variables)
        if variables and str not in kinds and (typed := _typed(text)) is not None and type(typed) in kinds:
            return typed
        # A threshold is no secret, and `diff` needs it from the history.
        if not (float in kinds and _typed(text.rstrip("% ")) is not None):
            secrets |= variables
        if str in kinds:
            return text
        if kinds == {list}:
            return [text]
    elif type(value) in kinds:
        return value
    wanted = [
        word for kind, word in _WORDS.items() if kind in kinds and (kind, float in kinds) != (int, True)
    ]
    raise InputError(f"{key!r} takes {' or '.join(wanted)}")  # the value may be a password in the wrong place


def _expanded(text: str, used: dict[str, str]) -> str:
    def value(match: re.Match[str]) -> str:
        if match[0] == "$${":
            return "${"
        if not match[1]:
            raise InputError("write a variable as ${NAME}, and the characters ${ themselves as $${")
        # An empty one would quietly turn ${FOLDER}/sales.csv into another file.
        if not os.environ.get(match[1]):
            raise _UnsetError(f"the environment variable {match[1]} is not set, or is empty")
        return used.setdefault(match[1], os.environ[match[1]])

    return _VARIABLE.sub(value, text)


def _typed(text: str) -> object:
    """The number or truth value that a variable spells, if it spells one."""
    for read in (int, float, {"true": True, "false": False}.__getitem__):
        with suppress(ValueError, KeyError):
            return read(text)
    return None


def _rehearse(job: PlannedJob) -> None:
    """Let the function check its own options. Files and tables wait: an earlier job may make them."""
    call = job.call
    untouched = {key: _Untouched() for key in ("source", "db") if call.arguments.get(key) is not None}
    with redacting(job.secrets):
        try:
            parse_address(str(call.take(RunOptions).db))
            if job.into is not None:
                Table.parse(job.into)
            with suppress(_Untouched.ReachedError):
                call.function(**{**call.arguments, **untouched})
        except InputError as error:
            raise InputError(redact(str(error))) from None


def _require_apart(jobs: Sequence[PlannedJob]) -> None:
    writers: dict[object, str] = {}
    for job in jobs:
        if job.into is not None:
            family = "rules" if job.call.command == "itemsets" else job.call.command
            first = writers.setdefault((job.call.arguments["db"], family, job.into.lower()), job.name)
            if first != job.name:
                raise InputError(
                    f"job {job.name!r} would replace the result of {first!r}: give it its own `into`"
                )
