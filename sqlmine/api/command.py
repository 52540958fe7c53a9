"""Making a public function from the declaration of its options."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ParamSpec, TypeAlias, TypeVar

from sqlmine.core.clock import waiting_by_default
from sqlmine.core.options import Options
from sqlmine.output.answer import Answer
from sqlmine.output.result import Result
from sqlmine.store.options import DatabaseOptions

Outcome: TypeAlias = Result | Answer | Path
Parameters = ParamSpec("Parameters")
Call = TypeVar("Call", bound=Options)
Returned = TypeVar("Returned", bound=Outcome)


@dataclass(frozen=True)
class Command:
    """Making a `call` checks every option, and touches no database."""

    call: type[Options]
    body: Callable[[Any], Outcome]
    example: str

    @property
    def purpose(self) -> str:
        return (inspect.getdoc(self.body) or "").partition("\n")[0]

    def run(self, call: Options) -> Outcome:
        with waiting_by_default(call.wait if isinstance(call, DatabaseOptions) else None):
            return self.body(call)


COMMANDS: dict[str, Command] = {}


def command(
    call: Callable[Parameters, Call], example: str
) -> Callable[[Callable[[Call], Returned]], Callable[Parameters, Returned]]:
    """The function gets the parameters of the class `call`, for type checkers and for `inspect` alike."""
    assert isinstance(call, type) and issubclass(call, Options)

    def register(body: Callable[[Call], Returned]) -> Callable[Parameters, Returned]:
        registered = COMMANDS[call.command] = Command(call, body, example)

        @functools.wraps(body)
        def function(*arguments: Any, **keywords: Any) -> Any:
            return registered.run(call(*arguments, **keywords))

        signature = call.signature().replace(return_annotation=body.__annotations__["return"])
        vars(function)["__signature__"] = signature
        del vars(function)["__wrapped__"]  # an editor would follow it to the body's own parameter
        function.__annotations__ = {name: each.annotation for name, each in signature.parameters.items()}
        function.__annotations__["return"] = signature.return_annotation
        return function

    return register
