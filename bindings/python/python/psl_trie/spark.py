"""`column` as functions of Spark."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from ._column import BatchFunction
from ._options import FIELDS

if TYPE_CHECKING:
    from pyspark.sql import SparkSession
    from pyspark.sql._typing import UserDefinedFunctionLike

    from ._native import List
    from ._options import Field, Form

__all__ = ["register", "udf"]


def udf(
    field: Field = "domain",
    *,
    form: Form = "auto",
    tidy: bool = False,
    icann_only: bool = False,
    unicode: bool = False,
    list: List | None = None,
) -> UserDefinedFunctionLike:
    """A function from a column of text to one of its fields: `df.withColumn("domain", udf()("url"))`.

    The options are those of `psl_trie.column`. Every executor needs this package. A `list` travels with the function,
    and is compiled once in each Python worker.
    """
    from pyspark.sql.pandas import functions
    from pyspark.sql.types import StringType

    # Before 4.1, Spark hands over its Arrow batches only as pandas Series.
    vectorize: Any = getattr(functions, "arrow_udf", functions.pandas_udf)
    function = BatchFunction(field, form, tidy, icann_only, unicode, list)
    return cast("UserDefinedFunctionLike", vectorize(function, StringType()))


def register(
    session: SparkSession,
    *,
    form: Form = "auto",
    tidy: bool = False,
    icann_only: bool = False,
    unicode: bool = False,
    list: List | None = None,
) -> None:
    """Adds an SQL function for each field: `psl_domain(text)`, `psl_site(text)` and so on.

    The options are those of `psl_trie.column`. A second call replaces the functions.
    """
    for field in FIELDS:
        function = udf(field, form=form, tidy=tidy, icann_only=icann_only, unicode=unicode, list=list)
        session.udf.register(f"psl_{field}", function)
