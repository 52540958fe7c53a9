"""The Spark engine, put together from a class for each job."""

from sqlmine.engines.spark.results import SparkResults
from sqlmine.engines.spark.settings import SparkSettings
from sqlmine.engines.spark.transfer import SparkTransfer


class Spark(SparkSettings, SparkResults, SparkTransfer):
    """Each step is a Parquet table. A result is a view of one, so that a rerun can switch it over."""
