"""Fuzzes each target in turn, and lists the faults found. The exit status is 1 if there are any."""

import argparse
import subprocess
import sys
from pathlib import Path

from fuzz.corpus import ROOT
from fuzz.targets import TARGETS
from fuzz.trial import cpu_seconds

SHARES = {"guided": 0.8, "repeats": 0.2}  # of a target's time


def main() -> int:
    parser = argparse.ArgumentParser("python -m fuzz", description=__doc__)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--minutes", type=float, default=10, help="of CPU time, for each target")
    parser.add_argument("--folder", type=Path, default=ROOT / "build" / "fuzz")
    options = parser.parse_args()
    if unknown := set(options.targets) - TARGETS.keys():
        parser.error(f"no such target: {', '.join(unknown)}")
    failed = False
    for name in options.targets or TARGETS:
        folder, start = options.folder.resolve() / name, cpu_seconds()
        folder.mkdir(parents=True, exist_ok=True)
        faults = []
        with (folder / "log").open("a") as log:
            for way, share in SHARES.items():
                arguments = [f"fuzz.{way}", name, str(60 * share * options.minutes), str(folder)]
                if subprocess.call([sys.executable, "-m", *arguments], stderr=log, cwd=ROOT):
                    faults.append(folder / "log")
        faults += sorted(folder.glob("faults/*.log"))
        print(f"{name}: {(cpu_seconds() - start) / 60:.1f} CPU minutes", *faults, sep="\n  ")
        failed |= bool(faults)
    return int(failed)


sys.exit(main())
