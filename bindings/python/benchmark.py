#!/usr/bin/env python3
"""Measures the installed package against its peers in one run, and prints Markdown tables of ratios.

It needs Linux, the packages of requirements-benchmark.txt, and the public data in PSL_TRIE_TEST_DATA. Every peer gets
the project's list with its private section, and nothing to fetch.
"""

import argparse
import multiprocessing
import os
import re
import time
from collections.abc import Callable, Mapping
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pandas
import polars
import pyarrow
from publicsuffixlist import PublicSuffixList
from pydomainextractor import DomainExtractor
from tldextract import TLDExtract

import psl_trie

LIST_FILE = Path(__file__).resolve().parents[2] / "data/public_suffix_list.dat"
CORPORA = {"Hosts": "hosts-umbrella-100k.txt", "URLs": "urls-48k.txt"}
ROUNDS = 7
OURS = "psl-trie"

Reader = Callable[[str], Any]


def corpus(name: str) -> list[str]:
    path = Path(os.environ["PSL_TRIE_TEST_DATA"], "corpus", CORPORA[name])
    return path.read_text(encoding="utf-8-sig").splitlines()


def readers(name: str) -> dict[str, Reader]:
    """Each package's shortest way to a registrable domain. PyDomainExtractor is not charged for joining its parts."""
    text = LIST_FILE.read_text(encoding="utf-8")
    tldextract = TLDExtract(
        suffix_list_urls=[LIST_FILE.as_uri()],
        cache_dir=None,
        fallback_to_snapshot=False,
        include_psl_private_domains=True,
    )
    private_suffix = PublicSuffixList(text).privatesuffix
    extractor = DomainExtractor(text)
    is_url = name == "URLs"
    return {
        OURS: psl_trie.registrable_domain,
        "tldextract": lambda row: tldextract(row).top_domain_under_public_suffix,
        "publicsuffixlist": (lambda row: private_suffix(urlsplit(row).hostname or "")) if is_url else private_suffix,
        "PyDomainExtractor": extractor.extract_from_url if is_url else extractor.extract,
    }


def none_raises(entrants: Mapping[str, Reader], row: str) -> bool:
    try:
        for read in entrants.values():
            read(row)
    except ValueError:
        return False
    return True


def fastest(jobs: Mapping[str, Callable[[], object]], rounds: int = ROUNDS) -> dict[str, float]:
    """Each job's least CPU time, since noise only adds. The jobs take turns, so that they share a slow spell."""
    seconds = dict.fromkeys(jobs, float("inf"))
    for _ in range(rounds):
        for name, job in jobs.items():
            start = time.process_time()
            job()
            seconds[name] = min(seconds[name], time.process_time() - start)
    return seconds


def read_each(read: Reader, rows: list[str]) -> None:
    for row in rows:
        read(row)


def one_at_a_time(name: str) -> dict[str, str]:
    entrants, all_rows = readers(name), corpus(name)
    rows = [row for row in all_rows if none_raises(entrants, row)]
    seconds = fastest({entrant: partial(read_each, read, rows) for entrant, read in entrants.items()})
    ours = seconds.pop(OURS)
    ratios = {f"`{peer}` {version(peer)}": f"{theirs / ours:.1f}" for peer, theirs in seconds.items()}
    return ratios | {"Rows, without those on which a peer raises": f"{len(rows):,} of {len(all_rows):,}"}


def columns(name: str) -> dict[str, str]:
    rows = corpus(name)
    series = pandas.Series(rows, dtype="string[pyarrow]")
    containers = {
        "PyArrow array": pyarrow.array(rows),
        "Polars Series": polars.Series(rows),
        "pandas Series, Arrow-backed": series,
        "pandas Series of objects": pandas.Series(rows, dtype=object),
        "List": rows,
    }
    jobs: dict[str, Callable[[], object]] = {sort: partial(psl_trie.column, rows) for sort, rows in containers.items()}
    # `map` is at its fastest on objects.
    seconds = fastest(jobs | {"map": partial(series.astype(object).map, readers(name)["tldextract"])})
    theirs = seconds.pop("map")
    return {sort: f"{theirs / ours:.0f}" for sort, ours in seconds.items()}


def peak_memory() -> int:
    (kilobytes,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kilobytes)


def cost(name: str, count: int) -> tuple[float, int]:
    """The time and added memory for one array of `count` rows."""
    rows = pyarrow.array(corpus(name))
    values = pyarrow.concat_arrays([rows] * (count // len(rows) + 1))[:count]
    # Resets the peak to what is in use now.
    Path("/proc/self/clear_refs").write_text("5")
    before = peak_memory()
    psl_trie.column(values)
    added = peak_memory() - before
    return fastest({OURS: partial(psl_trie.column, values)}, rounds=3)[OURS], added


def growth(name: str) -> dict[str, str]:
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        small, large = (pool.apply(cost, (name, count)) for count in (1_000_000, 10_000_000))
    return {"Time": f"{large[0] / small[0]:.1f}", "Added memory": f"{large[1] / small[1]:.1f}"}


def print_table(title: str, measure: Callable[[str], dict[str, str]]) -> None:
    results = [measure(name) for name in CORPORA]
    print(f"| {title} | {' | '.join(CORPORA)} |\n|---|{'--:|' * len(CORPORA)}")
    for row in results[0]:
        print(f"| {row} | {' | '.join(result[row] for result in results)} |")
    print(flush=True)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    print_table("`registrable_domain`, times as fast as", one_at_a_time)
    print_table("`column`, times as fast as `Series.map` with `tldextract`", columns)
    print_table("`column` on ten million rows of Arrow, times that on one million", growth)


if __name__ == "__main__":
    main()
