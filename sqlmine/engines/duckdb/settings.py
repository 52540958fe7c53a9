"""The DuckDB settings that the templates assume, and those that a run or a hint asks for."""

import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from sqlmine.core.interrupts import cancelling_on_interrupt
from sqlmine.core.templates import render
from sqlmine.engines.base import DENSE_KEY_LIMIT, Hint, checking_memory_limit, open_transaction_error
from sqlmine.engines.duckdb.overrides import current_settings, global_settings, session_settings
from sqlmine.engines.duckdb.session import DuckDBSession

# About five times what an entry needs, which leaves room for the tables that the run holds.
_BYTES_PER_ENTRY = 100
# Templates are written in their best join order, which the planner would undo: it cannot guess the size of
# an unnest. The other optimizers find nothing in them, and take a quarter of a small run's time.
_USEFUL_OPTIMIZERS = {
    "expression_rewriter",
    "filter_pushdown",
    "in_clause",
    "deliminator",
    "unused_columns",
    "statistics_propagation",
    "common_subexpressions",
    "column_lifetime",
    "top_n",
    "cte_inlining",
}
# What the templates take for granted, whatever the caller's session says. These are DuckDB's defaults.
_ASSUMED = {
    "default_order": "ASCENDING",
    "default_null_order": "NULLS_LAST",
    "default_collation": "",
    "integer_division": False,
    "ieee_floating_point_ops": True,
    "preserve_identifier_case": "preserve_case",
    "dialect_compatibility_mode": "NONE",
    "disable_timestamptz_casts": False,
    "binary_as_string": False,
    "errors_as_json": False,
    "max_expression_depth": 1000,
}
# A time that becomes text must not depend on the caller's zone. In --where, that zone still applies.
_UNIVERSAL_TIME = {"TimeZone": "UTC", "Calendar": "gregorian"}
_EAGER_ALLOCATOR = {"allocator_flush_threshold": "1MB", "allocator_bulk_deallocation_flush_threshold": "8MB"}
_MINING = {
    "python_enable_replacements": False,
    "enable_progress_bar": False,
    "preserve_insertion_order": False,
}


class DuckDBSettings(DuckDBSession):
    @contextmanager
    def isolated(self) -> Iterator[None]:
        """So that neither the session's settings nor its macros change what a template means."""
        with session_settings(self, _ASSUMED):
            with self.untraced():
                names = self.fetch(render(self.dialect, "engines/duckdb/overridden"))
            overridden = frozenset(name for (name,) in names if name.isidentifier())
            self.dialect = replace(self.dialect, overridden=overridden)
            yield

    @contextmanager
    def mining(self, threads: int | None, memory_limit: str | None) -> Iterator[None]:
        # A BEGIN inside the caller's transaction would abort it, and their work with it.
        if self.execute("SELECT txid_current()") == self.execute("SELECT txid_current()"):
            raise open_transaction_error()
        with ExitStack() as stack:
            # DuckDB looks for signals only between tasks, and one task of a pair count can take minutes.
            stack.enter_context(cancelling_on_interrupt(self.cancel))
            before = stack.enter_context(session_settings(self, _MINING | _UNIVERSAL_TIME))
            self._users_time = {name: before[name] for name in _UNIVERSAL_TIME}
            optimizers = [name for (name,) in self.execute("SELECT name FROM duckdb_optimizers()")]
            self._idle_optimizers = [name for name in optimizers if name not in _USEFUL_OPTIMIZERS]
            disabled = {"disabled_optimizers": ",".join(self._idle_optimizers)}
            self._users_optimizers = stack.enter_context(global_settings(self, disabled))
            if threads is not None:
                stack.enter_context(global_settings(self, {"threads": threads}))
            if memory_limit is not None:
                with checking_memory_limit(memory_limit):
                    stack.enter_context(global_settings(self, {"memory_limit": memory_limit}))
            yield

    @contextmanager
    def hinted(self, hints: Hint) -> Iterator[None]:
        with ExitStack() as stack:
            if Hint.DENSE_KEYS in hints:
                bits = DENSE_KEY_LIMIT.bit_length()
                stack.enter_context(session_settings(self, {"perfect_ht_threshold": bits}))
            if Hint.DENSE_JOINS in hints:
                # This optimizer finds the range of a join's keys, and so lets it use an array.
                names = ",".join(name for name in self._idle_optimizers if name != "join_filter_pushdown")
                stack.enter_context(global_settings(self, {"disabled_optimizers": names}))
            if Hint.KEEP_ORDER in hints:
                stack.enter_context(session_settings(self, {"preserve_insertion_order": True}))
            if Hint.FREE_MEMORY in hints:
                stack.enter_context(global_settings(self, _EAGER_ALLOCATOR))
            if Hint.USERS_SQL in hints:
                stack.enter_context(session_settings(self, self._users_time))
                stack.enter_context(global_settings(self, self._users_optimizers))
            yield

    def partitions_for(self, entries: int) -> int:
        """Lists that are being collected cannot spill to disk."""
        size, unit = str(current_settings(self, "memory_limit")["memory_limit"]).split()
        memory = float(size) * 1024 ** "bKMGTP".index(unit[0])
        return max(math.ceil(entries * _BYTES_PER_ENTRY / memory), 1)
