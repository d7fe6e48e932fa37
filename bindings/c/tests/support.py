"""Installs our library, and builds and runs programs on it and on Debian's."""

import atexit
import os
import shlex
import shutil
import subprocess
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path

BINDING = Path(__file__).resolve().parent.parent
LIST = BINDING.parent.parent / "data/public_suffix_list.dat"
DEBIAN_LIST = Path("/usr/share/publicsuffix/public_suffix_list.dat")
DEBIAN_DAFSA = DEBIAN_LIST.with_suffix(".dafsa")

SCRATCH = Path(tempfile.mkdtemp(prefix="psl-trie-c-"))
atexit.register(shutil.rmtree, SCRATCH)

Word = str | Path


def run(*command: Word, env: dict[str, str] | None = None, stdin: bytes = b"", cwd: Path = SCRATCH) -> bytes:
    """Runs a command that must succeed, and gives its output."""
    done = subprocess.run(command, env=os.environ | (env or {}), input=stdin, cwd=cwd, capture_output=True, check=False)
    if done.returncode:
        raise RuntimeError(
            f"{shlex.join(map(str, command))}: {done.returncode}\n{done.stderr.decode(errors='replace')}"
        )
    return done.stdout


def make(*arguments: str) -> None:
    run("make", "-C", BINDING, *arguments)


@dataclass(frozen=True)
class Library:
    """An installed libpsl. Debian's has no prefix."""

    prefix: Path | None = None

    @property
    def env(self) -> dict[str, str]:
        folders = {"LD_LIBRARY_PATH": "lib", "PKG_CONFIG_PATH": "lib/pkgconfig"}
        return {name: str(self.prefix / folder) if self.prefix else "" for name, folder in folders.items()}

    def run(self, *command: Word, stdin: bytes = b"") -> bytes:
        return run(*command, env=self.env, stdin=stdin)

    def pkg_config(self, *options: str) -> list[str]:
        return shlex.split(self.run("pkg-config", *options, "libpsl").decode())

    def build(self, sources: list[Path], *compiler: str, static: bool = False) -> Path:
        program = Path(tempfile.mkdtemp(dir=SCRATCH)) / "program"
        flags = self.pkg_config("--cflags", "--libs", *["--static"] * static) + ["-static"] * static
        warnings = ["-pedantic", "-Wall", "-Wextra", "-Werror"]
        run(*compiler, *warnings, "-O1", "-g", *sources, *flags, "-pthread", "-o", program)
        return program


DEBIANS = Library()


@cache
def ours(*settings: str) -> Library:
    prefix = Path(tempfile.mkdtemp(dir=SCRATCH))
    make("install", f"PREFIX={prefix}", *settings)
    return Library(prefix)


@cache
def dafsa(text: Path) -> Path:
    binary = Path(tempfile.mkdtemp(dir=SCRATCH)) / "list.dafsa"
    run("psl-make-dafsa", "--output-format=binary", text, binary, env={"LC_ALL": "C.UTF-8"})
    return binary


@cache
def dropin(library: Library, language: str = "c89", static: bool = False) -> Path:
    compiler = ["cc", "-std=c89"] if language == "c89" else ["c++", "-x", "c++", f"-std={language}"]
    return library.build(sorted(BINDING.glob("tests/program/*.c")), *compiler, static=static)
