"""Where the command line departs from Typer: plain help, no option dropped, no secret in an error."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from typer.core import TyperCommand, TyperGroup, TyperOption

from sqlmine.core.redaction import redact


@contextmanager
def _redacted_errors() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(message := getattr(error, "message", None), str):
            error.message = redact(message)  # type: ignore[attr-defined]
        raise


class _PlainHelp:
    """Typer would show Python's types, such as <bool>, and put a required argument in braces."""

    def get_params(self, ctx: Any) -> list[Any]:
        parameters: list[Any] = super().get_params(ctx)  # type: ignore[misc]
        for parameter in parameters:
            value = parameter.metavar if isinstance(parameter, TyperOption) else None
            parameter.display_type_rich = lambda ctx, value=value: value
        return parameters

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        pieces: list[str] = super().collect_usage_pieces(ctx)  # type: ignore[misc]
        return [piece.replace("{", "").replace("}", "") for piece in pieces]


class StrictCommand(_PlainHelp, TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, mentions = self.make_parser(ctx).parse_args(list(args))
        for option, count in Counter(mentions).items():
            if count > 1 and isinstance(option, TyperOption) and not option.multiple:
                has_one_value = option.is_flag and not option.secondary_opts
                if not has_one_value:
                    ctx.fail(f"{option.opts[0]} takes one value, and is given {count} times.")
        return super().parse_args(ctx, args)


class StrictGroup(_PlainHelp, TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        with _redacted_errors():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with _redacted_errors():
            return super().invoke(ctx)
