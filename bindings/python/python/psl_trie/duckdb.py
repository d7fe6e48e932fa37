"""`column` as SQL functions of DuckDB."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ._column import BatchFunction
from ._options import FIELDS

if TYPE_CHECKING:
    import duckdb

    from ._native import List
    from ._options import Form

__all__ = ["register"]


def register(
    connection: duckdb.DuckDBPyConnection,
    *,
    form: Form = "auto",
    tidy: bool = False,
    icann_only: bool = False,
    unicode: bool = False,
    list: List | None = None,
) -> None:
    """Adds an SQL function for each field: `psl_domain(text)`, `psl_site(text)` and so on.

    The options are those of `psl_trie.column`. A second call on the connection replaces the functions. DuckDB needs
    PyArrow and NumPy to call them.
    """
    import duckdb

    # Only with "special" may a function give null for a row that is not.
    settings: dict[str, Any] = {"type": "arrow", "null_handling": "special"}
    for field in FIELDS:
        name = f"psl_{field}"
        function = BatchFunction(field, form, tidy, icann_only, unicode, list)
        with suppress(duckdb.InvalidInputException):
            connection.remove_function(name)
        connection.create_function(name, function, ["VARCHAR"], "VARCHAR", **settings)
