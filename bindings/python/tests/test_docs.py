"""Every Python example of the manual. Those for Spark run in test_spark.py."""

import shutil

import pytest
from support import LIST_FILE, ROOT, run_examples, sections

import psl_trie

EXAMPLES = sections(ROOT / "docs/python.md") | sections(ROOT / "bindings/python/README.md")


@pytest.mark.parametrize("heading", sorted(EXAMPLES.keys() - {"Spark"}))
def test_examples(heading, tmp_path, monkeypatch):
    shutil.copy(LIST_FILE, tmp_path)
    monkeypatch.chdir(tmp_path)
    run_examples(EXAMPLES[heading], psl_trie=psl_trie)
