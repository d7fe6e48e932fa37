"""`column` as a Polars expression."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._column import BatchFunction

if TYPE_CHECKING:
    import polars

    from ._native import List
    from ._options import Field, Form

__all__ = ["expr"]


def expr(
    column: str | polars.Expr,
    field: Field = "domain",
    *,
    form: Form = "auto",
    tidy: bool = False,
    icann_only: bool = False,
    unicode: bool = False,
    list: List | None = None,
) -> polars.Expr:
    """One field of a column, given by its name or as an expression, for eager, lazy and streaming queries.

    The options are those of `psl_trie.column`.
    """
    import polars

    function = BatchFunction(field, form, tidy, icann_only, unicode, list)
    text = polars.col(column) if isinstance(column, str) else column
    return text.map_batches(function, return_dtype=polars.String, is_elementwise=True)
