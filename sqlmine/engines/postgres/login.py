"""The session as sqlmine found it, and the settings for sqlmine's SQL and for the user's."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

Settings = Mapping[str, str | tuple[str, ...]]
# Without the probes, a run whose network has gone silent would wait for two hours.
CONNECTION = {
    "connect_timeout": 10,
    "keepalives_idle": 60,
    "keepalives_interval": 10,
    "keepalives_count": 6,
}
# How values are read and written, whatever the server, role or session prefers.
_FORMATS = {
    "client_encoding": "UTF8",
    "standard_conforming_strings": "on",
    "quote_all_identifiers": "off",
    "array_nulls": "on",
    "extra_float_digits": "1",  # thresholds are stored as text, and must come back the same
    "bytea_output": "hex",
    "DateStyle": "ISO, YMD",
    "IntervalStyle": "postgres",
    "TimeZone": "UTC",
}
# The planner takes every list for ten elements, and so misjudges joins and sees no work worth sharing.
PLANNER = {
    "enable_nestloop": "off",
    "enable_mergejoin": "off",
    "join_collapse_limit": "1",
    "min_parallel_table_scan_size": "1MB",
    "parallel_tuple_cost": "0",
}
# Those that only some statements change, and that the next must find as the session has them.
_OCCASIONAL = (
    "enable_hashagg",
    "max_parallel_workers_per_gather",
    "parallel_setup_cost",
    "parallel_leader_participation",
    "lock_timeout",
)
WORKER_LIMITS = ("max_parallel_workers", "max_worker_processes")
SETTING_NAMES = (*PLANNER, *_OCCASIONAL, *WORKER_LIMITS, "DateStyle", "TimeZone", "application_name")


@dataclass(frozen=True)
class Login:
    is_pooled: bool
    may_use_temporary: bool
    search_path: Sequence[str]  # with the schemas that are searched implicitly
    default_schema: str | None
    settings: Mapping[str, str]  # the values of SETTING_NAMES

    def standard_settings(self, type_schemas: Collection[str]) -> dict[str, str | tuple[str, ...]]:
        """What every statement of sqlmine's starts from."""
        return {
            **{name: self.settings[name] for name in _OCCASIONAL},
            **_FORMATS,
            "search_path": ("pg_catalog", *sorted(type_schemas), "pg_temp"),
            # Given at the login, this name would stay with a pooler's session.
            "application_name": self.settings["application_name"] or "sqlmine",
        }

    @property
    def users_settings(self) -> Settings:
        """A user's condition, view or trigger means what it would in that user's own query."""
        settings = self.settings
        return {
            **{name: settings[name] for name in (*PLANNER, "TimeZone")},
            "search_path": tuple(self.search_path),
            "DateStyle": f"ISO,{settings['DateStyle'].partition(',')[2]}",  # keeps the order of day and month
        }
