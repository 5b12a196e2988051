"""What `compare` and the benchmarks share: demos with their data, and how to start other ports."""

from __future__ import annotations

import argparse
import csv
import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
INSTALLED_WADS = Path("/usr/share/games/doom")
# dsda-doom at its fastest and most vanilla: no rewind snapshots, every overrun emulated.
DSDA_SETTINGS = [
    *("-nodraw", "-nosound", "-assign", "dsda_auto_key_frame_depth=0"),
    *("overrun_donut_emulate=1", "overrun_missedbackside_emulate=1"),
]


@dataclass(frozen=True)
class Case:
    """A demo and the data that it plays on."""

    name: str
    demo: Path
    iwad: Path
    files: tuple[Path, ...]
    patches: tuple[Path, ...]
    complevel: int

    def data(self, dashes: str) -> list[str]:
        """The options that name the files: `--` for tictape, `-` for other ports."""
        words = [dashes + "iwad", str(self.iwad)]
        for flag, paths in (("file", self.files), ("deh", self.patches)):
            if paths or dashes == "--":
                words += [dashes + flag, *(map(str, paths) if paths else ["none"])]
        return words

    def options(self, dashes: str) -> list[str]:
        return [*self.data(dashes), dashes + "complevel", str(self.complevel)]


def fail(message: str) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(2)


def installed(program: str) -> str | None:
    return shutil.which(program, path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))


def headless(home: Path) -> dict[str, str]:
    """An environment in which a port opens no window and keeps its settings in `home`."""
    return {"HOME": str(home), "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}


def parser(description: str | None) -> argparse.ArgumentParser:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # So that `| head` ends a tool quietly.
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("demos", nargs="*", metavar="DEMO", help="demo files; with --cases, patterns of names")
    add("--cases", type=Path, metavar="TSV", help="columns: name demo iwad files deh complevel")
    add("--iwad", help="as for tictape; by default, what each demo's footer names")
    add("--file", nargs="+")
    add("--deh", nargs="+")
    add("--complevel")
    add("--binary", type=Path, default=ROOT / "target/release/tictape", help="tictape itself")
    return parser


def chosen(arguments: argparse.Namespace) -> list[Case]:
    arguments.binary = arguments.binary.resolve()
    if not arguments.binary.is_file():
        fail(f"there is no {arguments.binary}; run `cargo build --release`, or give --binary")
    if arguments.cases:
        patterns = arguments.demos or ["*"]
        table = read_table(arguments.cases)
        cases = [case for case in table if any(fnmatch(case.name, name) for name in patterns)]
    else:
        cases = [as_tictape_finds(Path(demo), arguments) for demo in arguments.demos]
    return cases or fail("no demos; name some, or a table with --cases")


def read_table(path: Path) -> list[Case]:
    """Files are sought from the table's folder, and then among the installed IWADs."""

    def find(name: str) -> Path:
        places = [folder / name for folder in (path.resolve().parent, INSTALLED_WADS)]
        return next(filter(Path.exists, places), None) or fail(f"{path}: there is no {name}")

    def find_all(names: str) -> tuple[Path, ...]:
        return tuple(map(find, names.split()))

    try:
        with path.open(newline="", encoding="utf-8-sig") as table:
            return [
                Case(
                    *(row["name"], find(row["demo"]), find(row["iwad"])),
                    *(find_all(row["files"]), find_all(row["deh"]), int(row["complevel"])),
                )
                for row in csv.DictReader(table, delimiter="\t", restval="")
            ]
    except (OSError, KeyError, ValueError) as cause:
        fail(f"{path} is no table of cases (see --help): {cause!r}")


def as_tictape_finds(demo: Path, arguments: argparse.Namespace) -> Case:
    command: list[str | Path] = [arguments.binary, "info", demo, "--json"]
    for option in ("iwad", "file", "deh", "complevel"):
        if value := getattr(arguments, option):
            command += [f"--{option}", *([value] if isinstance(value, str) else value)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if not demo.is_file() or run.returncode == 2:
        fail(run.stderr.strip().removeprefix("error: ") or f"{demo} is not one demo file")
    info = json.loads(run.stdout)

    def paths(role: str) -> Sequence[Path]:
        found = [need["path"] for need in info["data"] if need["role"] == role]
        builtin = ROOT / "src/doom/setup/builtin.wad"
        return [builtin if path == "builtin" else Path(path).resolve() for path in found]

    files, patches = tuple(paths("pwad")), tuple(paths("patch"))
    return Case(str(demo), demo.resolve(), paths("iwad")[0], files, patches, info["complevel"])
