"""The values of the options that `column` and the engines share."""

from typing import Literal, get_args

Form = Literal["auto", "host", "url", "dns"]
Field = Literal["host", "kind", "subdomain", "label", "domain", "suffix", "site", "section", "rule", "error"]

FIELDS: tuple[Field, ...] = get_args(Field)
