"""`predict`: a stored tree's answer for every row of a source."""

from sqlmine.core.call import Call
from sqlmine.core.errors import InputError
from sqlmine.core.quoting import Name, Table
from sqlmine.engines.base import Hint, Kind
from sqlmine.output.result import Result, find_result, home_of, name_of
from sqlmine.pipeline import start_job
from sqlmine.sources.base import Parsed, SourceOptions
from sqlmine.sources.choose import choose_source
from sqlmine.store.publish import PREDICTIONS, Part
from sqlmine.trees.options import FAMILY
from sqlmine.trees.reading import NUMERIC, Reading
from sqlmine.trees.tables import PREDICTION
from sqlmine.trees.walking import Input, load_stored_model, predictions


def apply_tree(call: Call) -> Result:
    given = call.arguments["model"]
    if given is None:
        raise InputError("name the tree to apply with --model")
    source = choose_source(call.arguments["source"], call.take(SourceOptions))
    home = home_of(given, call.arguments["db"])
    name = name_of(given)
    into = call.arguments["into"] or f'"{source.default_name.replace(chr(34), "")}_predictions"'
    call = Call(call.function, {**call.arguments, "db": home, "model": name, "into": into})
    with start_job(call, "prediction", source, reads_db=True) as job:
        run, source = job.run, job.source
        job.reserve(PREDICTIONS)
        stored, summary = find_result(run.engine, name, FAMILY)
        if isinstance(given, Result):
            given.require_current(run.engine)
        for column in source.columns:
            if column.name.lower() in PREDICTION:
                raise InputError(
                    f"{source.label} has a column {column.name!r} already: rename it or leave it out"
                )
        with run.engine.snapshot():  # copied, in case the tree is learned anew meanwhile
            tables: dict[str, Table] = {
                part: run.step("core/union_all", tables=[stored.table(part)])
                for part in ("tree", "attributes", "distributions")
                if part in summary.tables
            }
        model = load_stored_model(run.engine, tables, summary.figures)
        readings: dict[str, Reading] = {}
        for attribute in model.attributes:
            for column_name in attribute.columns:
                # A comparison may read its columns more loosely than their own tests do.
                if attribute.other is None or column_name not in readings:
                    readings[column_name] = attribute.reading
        spellings = summary.figures.get("spellings", {})
        tested = [
            Parsed(source.column(name, f"--model {summary.name}"), reading, spellings.get(name))
            for name, reading in readings.items()
        ]
        source.missing = summary.figures["missing"]
        # The rows of a file or frame are known by their position, so the result keeps their order.
        keep_order = source.stored_table is None and run.engine.is_local
        with run.engine.hinted(Hint.KEEP_ORDER if keep_order else Hint.NONE):
            selection = source.select_all(run, tested)
            carried = selection.fields[: len(source.columns)]
            fields = dict(zip(readings, selection.fields[len(carried) :], strict=True))
            run.notes += [
                f"{name!r} is not a numeric column here; what is not a number in it counts as missing."
                for name, field in fields.items()
                if readings[name] in NUMERIC and field.column.kind is Kind.TEXT and field in carried
            ]
            select = predictions(
                run,
                model,
                selection.table,
                inputs={name: Input(field.alias, field.column) for name, field in fields.items()},
                kept=[(f.alias, Name(name)) for f, name in zip(carried, source.column_names, strict=True)],
                may_change=source.stored_table is not None,
                keep_order=keep_order,
            )

            def count_classes() -> None:
                table = job.destination.table(PREDICTIONS)
                classes = {
                    row[0]: row[1] for row in run.fetch("trees/predict/class_counts", predictions=table)
                }
                job.summary.figures |= {
                    "model": summary.name,
                    "rows": sum(classes.values()),
                    "classes": classes,
                }

            part = Part(
                PREDICTIONS,
                "Rows with a tree's predictions.",
                PREDICTION,
                select,
            )
            with source.blamed():
                return job.publish([part], then=count_classes)
