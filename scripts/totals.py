"""Usage: totals.py TESTLOG.json...

Counts the single cases in Meson's test logs, where Meson itself counts whole programs.
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A case's line, and the comment lines under it.
TAP_CASE = re.compile(r"^(ok|not ok) \d+(?: -)? ?(.*)((?:\n#.*)*)", re.MULTILINE)
OUTCOMES = {"OK": "passed", "EXPECTEDFAIL": "passed", "SKIP": "skipped"}


def cases(result: str, output: str) -> list[tuple[str, str]]:
    """The outcome and the description of each case of one test program."""
    found = []
    for verdict, text, comments in TAP_CASE.findall(output):
        if "# SKIP" in text:
            found.append(("skipped", text))
        else:
            found.append(("passed" if verdict == "ok" else "failed", text + comments))
    whole = OUTCOMES.get(result, "failed")
    # A crash, a timeout or a leak fails the program without failing any case.
    if not found or (whole == "failed" and whole not in dict(found)):
        found.append((whole, result))
    return found


def read_log(path: Path) -> Iterator[tuple[str, str]]:
    for line in path.read_text().splitlines():
        test = json.loads(line)
        for outcome, text in cases(test["result"], test.get("stdout") or ""):
            yield outcome, f"{test['name']}: {text}"


def main() -> int:
    counts = {"passed": 0, "failed": 0, "skipped": 0}
    for path in map(Path, sys.argv[1:]):
        logged = list(read_log(path)) if path.exists() else []
        for outcome, text in logged or [("failed", f"no test ran for {path}")]:
            counts[outcome] += 1
            if outcome != "passed":
                print(f"{outcome}: {text}")
    print(", ".join(f"{count} {outcome}" for outcome, count in counts.items()))
    return 1 if counts["failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
