"""Loading several files or sheets into one table."""

from sqlmine.core.quoting import Sql
from sqlmine.steps import Run


class Appender:
    """The rows of several SELECTs in one scratch table, in the order in which they are added."""

    def __init__(self, run: Run, template: str) -> None:
        self._run = run
        self._template = template
        self._is_started = False
        self.table = run.scratch(template)

    def add(self, rows: Sql, /, **values: object) -> None:
        select = self._run.select(self._template, rows=rows, **values)
        if self._is_started:
            self._run.engine.insert(self.table, select)
        else:
            self._run.engine.create_scratch(self.table, select)
            self._is_started = True
