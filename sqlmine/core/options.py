"""Declaring options. The functions, the command line, job files and the history are all made from these.

An option is one attribute of a subclass of `Options`. Callers give it in any form that its type accepts,
and the code that reads the attribute gets the checked and converted value.
"""

import inspect
import re
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import Enum, auto
from typing import Any, ClassVar, Generic, Self, TypeVar, dataclass_transform, overload

from sqlmine.core.errors import InputError, flag

Given = TypeVar("Given")
Value = TypeVar("Value")
Declared = TypeVar("Declared", bound="Option[Any, Any]")

REQUIRED: Any = inspect.Parameter.empty


class Diff(Enum):
    """What it means to `diff` that two runs differ in an option."""

    IGNORED = auto()  # it changes no rule, or it is what tells two periods apart
    NOTED = auto()  # the summary says that they differ
    CHOOSES_ITEMS = auto()  # also, an itemset that one run lacks may yet have been frequent there


@dataclass(eq=False, repr=False)
class Option(Generic[Given, Value]):
    """`caption` names it in a report, which leaves out the options that have none."""

    help: str
    _: KW_ONLY
    metavar: str = "TEXT"
    default: Any = None
    caption: str = ""
    diff: Diff = Diff.NOTED
    is_positional: bool = False
    name: str = field(default="", init=False)
    panel: str = field(default="", init=False)

    # Its annotation in a function's signature, its type on the command line, and its types in TOML.
    accepts: ClassVar[Any] = object
    command_line_type: ClassVar[Any] = str
    toml_types: ClassVar[tuple[type, ...]] = (str,)
    # Whether the history keeps it among a run's options.
    is_recorded: ClassVar[bool] = True

    def convert(self, given: Any) -> Value:
        """Check a value other than None, and raise InputError if it will not do."""
        raise NotImplementedError

    def unset(self) -> Any:
        """Its value where it is not given and has no default."""
        return None

    def plain(self, given: Any, value: Value) -> object:
        """Its value as the history keeps it and a hint repeats it."""
        return given

    def from_text(self, given: Any) -> object:
        """What a Python caller would have given, for what the command line or a job file gives."""
        return given

    def text_default(self) -> Any:
        """Its default on the command line and in a job file."""
        return self.default

    @property
    def label(self) -> str:
        """What messages call it."""
        return self.name.upper() if self.is_positional else flag(self.name)

    def but(self, **changes: Any) -> Self:
        """The same option for another command, where its help or its default differs."""
        other = replace(self, **changes)
        other.panel = self.panel
        return other

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: "Options", owner: type) -> Value: ...
    def __get__(self, instance: "Options | None", owner: type) -> Any:
        return self if instance is None else vars(instance)[self.name]

    def __set__(self, instance: "Options", given: Given) -> None:
        chosen = self.default if given is None and self.default is not REQUIRED else given
        if isinstance(chosen, str) and re.search("[\0\ud800-\udfff]", chosen):
            raise InputError(f"{self.label}: {chosen!r} holds a NUL or a byte that is not UTF-8")
        if chosen is None and self.default is not REQUIRED:
            vars(instance)[self.name] = self.unset()
        else:
            value = vars(instance)[self.name] = self.convert(chosen)
            instance.given[self.name] = self.plain(chosen, value)


def argument(option: Declared, *, kw_only: bool, default: Any = REQUIRED) -> Declared:
    """An option that is given by its position. Type checkers need `kw_only=False` written out."""
    return option.but(is_positional=not kw_only, default=default)


@dataclass_transform(kw_only_default=True, eq_default=False, field_specifiers=(argument,))
class Options:
    """A group of options, under one `panel` of --help. A `command` inherits from the groups that it takes."""

    declared: ClassVar[dict[str, Option[Any, Any]]] = {}
    by_command: ClassVar[dict[str, type["Options"]]] = {}
    command: ClassVar[str] = ""
    # The options that are not None, defaults included, as `Option.plain` has them.
    given: dict[str, Any]

    def __init_subclass__(cls, *, panel: str = "", command: str = "") -> None:
        inherited = [option for base in cls.__bases__ for option in getattr(base, "declared", {}).values()]
        own = [option for option in vars(cls).values() if isinstance(option, Option)]
        for option in own:
            option.panel = option.panel or panel
        options = [getattr(cls, option.name) for option in (*inherited, *own)]
        cls.declared = {option.name: option for option in sorted(options, key=lambda o: not o.is_positional)}
        if command:
            cls.command, cls.by_command[command] = command, cls

    def __init__(self, *arguments: object, **keywords: object) -> None:
        try:
            bound = self.signature().bind(*arguments, **keywords).arguments
        except TypeError as error:
            raise TypeError(f"{self.command or type(self).__name__}() {error}") from None
        self.given = {}
        for name in self.declared:
            setattr(self, name, bound.get(name))
        self.check()

    def check(self) -> None:
        """Refuse options that do not go together. An override calls this one too."""

    @classmethod
    def signature(cls) -> inspect.Signature:
        kinds = {True: inspect.Parameter.POSITIONAL_OR_KEYWORD, False: inspect.Parameter.KEYWORD_ONLY}
        return inspect.Signature(
            [
                inspect.Parameter(name, kinds[o.is_positional], default=o.default, annotation=o.accepts)
                for name, o in cls.declared.items()
            ]
        )

    @classmethod
    def among(cls, given: dict[str, Any]) -> Self:
        """This group, from the options of a command or of a recorded run."""
        return cls(**{name: value for name, value in given.items() if name in cls.declared})

    @property
    def recorded(self) -> dict[str, Any]:
        return {name: value for name, value in self.given.items() if self.declared[name].is_recorded}

    def has(self, name: str) -> bool:
        """It was given, and not as its default or as an empty list."""
        return name in self.given and self.given[name] not in (self.declared[name].default, [], ())

    def require_with(self, name: str, needed: str) -> None:
        if self.has(name) and not self.has(needed):
            raise InputError(f"{flag(name)} needs {flag(needed)}")
