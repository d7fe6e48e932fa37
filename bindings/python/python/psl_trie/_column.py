"""`column`: from each library's container to a list or an Arrow stream, and back."""

from __future__ import annotations

import builtins
from typing import TYPE_CHECKING, Any, TypeVar, overload

from ._loaded import is_instance
from ._native import Column, List
from ._options import Field, Form

if TYPE_CHECKING:
    import pandas
    import polars
    import pyarrow

_Values = TypeVar("_Values")
_Cell = TypeVar("_Cell", bound="str | float | None")


@overload
def column(
    values: builtins.list[_Cell],
    field: Field = "domain",
    *,
    form: Form = "auto",
    tidy: bool = False,
    icann_only: bool = False,
    unicode: bool = False,
    list: List | None = None,
) -> builtins.list[str | None]: ...
@overload
def column(
    values: _Values,
    field: Field = "domain",
    *,
    form: Form = "auto",
    tidy: bool = False,
    icann_only: bool = False,
    unicode: bool = False,
    list: List | None = None,
) -> _Values: ...
def column(
    values: Any,
    field: Field = "domain",
    *,
    form: Form = "auto",
    tidy: bool = False,
    icann_only: bool = False,
    unicode: bool = False,
    list: List | None = None,
) -> Any:
    """One field for each host, URL or e-mail address of a column, as a column of the same sort.

    `values` is a list, a pandas or Polars Series, or a PyArrow array or chunked array. Anything else, and a column
    that is not text, is a `TypeError`.

    `field` is "host", "kind", "subdomain", "label", "domain", "suffix", "site", "section", "rule" or "error". Null,
    NaN, blank, `-` and invalid rows give null, and "error" says why a row is invalid.

    `form` and `tidy` are as in `extract`. `icann_only` answers as if the list had no private section, `unicode` gives
    names in Unicode instead of Punycode, and `list` replaces the built-in list.
    """
    return _answer(Column(field, form, tidy, icann_only, unicode, list), values)


class BatchFunction:
    """`column` for an engine to call. It can be pickled, and a bad option is refused before any query runs."""

    def __init__(
        self, field: Field, form: Form, tidy: bool, icann_only: bool, unicode: bool, list: List | None
    ) -> None:
        self.__name__ = f"psl_{field}"
        self._options = field, form, tidy, icann_only, unicode, list
        self([])

    # Spark would take annotations for the sort of function that this is.
    def __call__(self, values):  # type: ignore[no-untyped-def]
        return _answer(Column(*self._options), values)


def _answer(question: Column, values: Any) -> Any:
    if isinstance(values, builtins.list):
        return question.of_list(values)
    if is_instance(values, "pyarrow", "ChunkedArray"):
        return _of_chunked_array(question, values)
    if is_instance(values, "pyarrow", "Array"):
        return _of_array(question, values)
    if is_instance(values, "polars", "Series"):
        return _of_polars(question, values)
    if is_instance(values, "pandas", "Series"):
        return _of_pandas(question, values)
    raise TypeError(
        f"expected a list, a pandas or Polars Series, or a PyArrow array or chunked array, not {type(values).__name__}"
    )


def _of_chunked_array(question: Column, values: pyarrow.ChunkedArray) -> pyarrow.ChunkedArray:
    import pyarrow

    return pyarrow.chunked_array([pyarrow.array(chunk) for chunk in question.of_arrow(values)])


def _of_array(question: Column, values: pyarrow.Array) -> pyarrow.Array:
    import pyarrow

    (chunk,) = question.of_arrow(pyarrow.chunked_array([values]))
    return pyarrow.array(chunk)


def _of_polars(question: Column, values: polars.Series) -> polars.Series:
    import polars

    if values.dtype == polars.Null:
        values = values.cast(polars.String)
    if values.dtype not in (polars.String, polars.Categorical, polars.Enum):
        raise TypeError(f"expected a column of text, not {values.dtype}")
    chunks = [polars.Series(chunk) for chunk in question.of_arrow(values)]
    return polars.concat(chunks, rechunk=False).alias(values.name)


def _of_pandas(question: Column, values: pandas.Series[Any]) -> pandas.Series[Any]:
    import pandas

    dtype: Any = values.dtype
    array: Any = values.array
    answers: Any
    if isinstance(dtype, pandas.CategoricalDtype):
        categories = pandas.Series(dtype.categories)
        answers = _of_pandas(question, categories).array.take(array.codes, allow_fill=True)
        dtype = answers.dtype
    elif isinstance(array, pandas.arrays.ArrowExtensionArray):
        chunks = _of_chunked_array(question, array.__arrow_array__())
        if isinstance(dtype, pandas.ArrowDtype):
            dtype = pandas.ArrowDtype(chunks.type)
        answers = dtype.__from_arrow__(chunks)
    elif pandas.api.types.is_object_dtype(dtype) or isinstance(dtype, pandas.StringDtype):
        answers = question.of_list(values.tolist())
    elif pandas.api.types.is_float_dtype(dtype) and values.isna().all():
        # This is how pandas reads a column of empty cells.
        answers, dtype = [None] * len(values), object
    else:
        raise TypeError(f"expected a column of text, not {dtype}")
    return pandas.Series(answers, index=values.index, name=values.name, dtype=dtype, copy=False)
