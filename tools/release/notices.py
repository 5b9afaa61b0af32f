#!/usr/bin/env python3
"""Prints the licences of all that one build of Tengen contains. Equal texts stand once."""

import argparse
import json
import subprocess
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PREFIXES = ("licen", "copying", "copyright", "notice", "unlicense")
RULE = "=" * 79
BESIDE_CRATES = """\
Tengen contains the Rust standard library, which is under MIT or Apache-2.0, and the works below.
Its Go network was distilled from one of KataGo's, by David J. Wu and contributors.
"""


def cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--no-default-features"]
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True, text=True).stdout


def licence_files(folder: Path) -> list[Path]:
    found = (path for path in folder.iterdir() if path.name.lower().startswith(PREFIXES))
    return sorted(file for path in found for file in [path, *path.glob("*")] if file.is_file())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("feature", choices=["desktop", "kms"])
    parser.add_argument("target")
    options = parser.parse_args()

    build = ["--features", options.feature]
    edges = ["--edges", "normal,no-proc-macro", "--prefix", "none", "--target", options.target]
    linked = {tuple(line.split()[:2]) for line in cargo("tree", *build, *edges).splitlines()}
    metadata = cargo("metadata", *build, "--format-version=1", "--filter-platform", options.target)

    users = defaultdict(list)
    users[(ROOT / "assets/fonts/OFL.txt").read_text("utf-8")] = ["Inter, Noto Sans CJK"]
    users[(ROOT / "assets/readings/LICENSE").read_text("utf-8")] = ["Unihan"]
    print(BESIDE_CRATES)
    for crate in json.loads(metadata)["packages"]:
        name = f"{crate['name']} {crate['version']}"
        if crate["name"] == "tengen" or (crate["name"], f"v{crate['version']}") not in linked:
            continue
        files = licence_files(Path(crate["manifest_path"]).parent)
        # Without a file of its own, the usual text applies, in its authors' names.
        credit = "" if files else f", by {', '.join(crate['authors']) or 'its authors'}"
        print(f"{name}: {crate['license']}{credit}")
        for file in files:
            users[file.read_text("utf-8", errors="replace").strip()].append(name)
    for text, names in users.items():
        print(f"\n{RULE}\n{', '.join(names)}\n{RULE}\n\n{text}")


if __name__ == "__main__":
    main()
