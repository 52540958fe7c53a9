"""The Spark engine, put together from a class for each job."""

from sqlmine.engines.spark.results import SparkResults
from sqlmine.engines.spark.transfer import SparkTransfer


class Spark(SparkResults, SparkTransfer):
    """A result is a view of a Parquet table, so that a rerun can switch it over."""
