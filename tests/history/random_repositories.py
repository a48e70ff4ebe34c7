"""Whatever else a store holds, and in whatever order it came, a branch's steps and baseline are
those of a store that was given only the branch's first-parent line, oldest first."""

import json
import os
import random
import subprocess
import tempfile
from pathlib import Path

SEEDS = range(4)
COMMITS = 90
os.environ |= {"GIT_CONFIG_GLOBAL": "/dev/null", "GIT_CONFIG_NOSYSTEM": "1"}


def git(folder, *words, text=None):
    return subprocess.check_output(["git", *words], cwd=folder, input=text, text=True).split()


def warpmark(folder, *words):
    command = [os.environ["WARPMARK"], *words]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    assert done.stdout, done.stderr
    return done.stdout


def make_commits(chance):
    """Gives each commit's parents, and each branch's tip."""
    parents, tips = [[]], {"main": 0}

    def commit(branch, *merged):
        parents.append([tips[branch], *merged])
        tips[branch] = len(parents) - 1

    while len(parents) < COMMITS:
        branch, dice = chance.choice(list(tips)), chance.random()
        if dice < 0.08:
            tips[f"branch{len(tips)}"] = chance.randrange(len(parents))
        elif dice < 0.16 and branch != "main":
            commit(*chance.choice([("main", tips[branch]), (branch, tips["main"])]))
        elif dice < 0.22 and branch != "main":
            tips[branch] = tips["main"]  # A rebase leaves the branch's old commits behind.
        for _ in range(chance.randint(1, 3)):
            commit(chance.choice([branch, "main"]))
    return parents, tips


def make_repository(folder, chance, parents, tips):
    """Gives the hashes. The dates are random, since they must not matter."""
    stream = ""
    for number, own in enumerate(parents):
        date = 1_700_000_000 + chance.randrange(10**6)
        stream += f"commit refs/keep/{number}\nmark :{number + 1}\n"
        stream += f"committer test <test@example.invalid> {date} +0000\ndata <<E\n{number}\nE\n"
        for kind, parent in zip(["from", "merge"], own, strict=False):
            stream += f"{kind} :{parent + 1}\n"
    for branch, tip in tips.items():
        stream += f"reset refs/heads/{branch}\nfrom :{tip + 1}\n"
    git(folder, "init", "-q", "-b", "main")
    git(folder, "fast-import", "--quiet", text=stream)
    return git(folder, "rev-parse", *(f"refs/keep/{number}" for number in range(len(parents))))


def write_result(path, chance, levels, commit=None):
    benchmarks = [
        {"name": name, "states": [{"summaries": [summary(level * chance.gauss(1, 0.005))]}]}
        for name, level in levels.items()
    ]
    block = {"version": 1} | ({"commit": commit} if commit else {})
    path.write_text(json.dumps({"warpmark": block, "devices": [], "benchmarks": benchmarks}))
    return path


def summary(time):
    value = {"name": "value", "type": "float64", "value": str(time)}
    return {"tag": "nv/cold/time/cpu/mean", "data": [value]}


def make_runs(folder, chance, parents, hashes):
    """Gives a file for most of the commits. Rows step, come and go."""
    levels, runs = [], {}
    for number, own in enumerate(parents):
        level = dict(levels[own[0]]) if own else dict.fromkeys("abcd", 1e-4)
        if chance.random() < 0.3:
            row = chance.choice("abcdefg")
            level[row] = level.get(row, 1e-4) * chance.choice([0.7, 1.4])
        levels.append(level)
        if not own or chance.random() < 0.85:
            measured = {row: time for row, time in level.items() if chance.random() < 0.95}
            runs[number] = write_result(folder / f"{number}.json", chance, measured, hashes[number])
    return runs


def answers(folder, store, candidate, *options):
    steps = json.loads(warpmark(folder, "history", "steps", store, "--format", "json", *options))
    found = [
        (each["commit"], each["position"], sorted(map(json.dumps, each["steps"])))
        for each in steps["findings"]
    ]
    compare = ["compare", store, candidate, "--fail-above", "5", "--format", "json", *options]
    rows = json.loads(warpmark(folder, *compare))["rows"]
    return steps["commits"], steps["series"], found, sorted(map(json.dumps, rows))


def check(folder, seed):
    chance = random.Random(seed)
    repository, store = folder / "repository", folder / "store"
    repository.mkdir()
    parents, tips = make_commits(chance)
    hashes = make_repository(repository, chance, parents, tips)
    runs = make_runs(folder, chance, parents, hashes)
    candidate = write_result(folder / "new.json", chance, dict.fromkeys("abcdefg", 1e-4))

    files = chance.sample(list(runs.values()), len(runs))
    for start in range(0, len(files), 20):
        if start == 40:  # Git forgets the commits that no branch has.
            deletions = "".join(f"delete refs/keep/{number}\n" for number in range(len(parents)))
            git(repository, "update-ref", "--stdin", text=deletions)
            git(repository, "gc", "--quiet", "--prune=now")
        place = folder if start == 20 else repository
        warpmark(place, "history", "add", store, *files[start : start + 20])

    finding_count = 0
    for branch, tip in tips.items():
        line = [tip]
        while parents[line[0]]:
            line.insert(0, parents[line[0]][0])
        alone = folder / branch
        warpmark(folder, "history", "add", alone, *(runs[each] for each in line if each in runs))
        wanted = answers(folder, alone, candidate)
        git(repository, "symbolic-ref", "HEAD", f"refs/heads/{branch}")
        assert answers(repository, store, candidate) == wanted, f"{branch}, checked out"
        named = [] if branch == "main" else ["--branch", branch]
        assert answers(folder, store, candidate, *named) == wanted, f"{branch}, away from git"
        finding_count += len(wanted[2])
    assert finding_count, "nothing stepped, so the seed tests little"


print(f"1..{len(SEEDS)}")
for each_seed in SEEDS:
    with tempfile.TemporaryDirectory() as scratch:
        check(Path(scratch), each_seed)
    print(f"ok {each_seed + 1} - seed {each_seed}")
