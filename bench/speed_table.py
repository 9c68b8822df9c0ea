"""The speed benchmark's figures, beside their targets."""

Figures = dict[str, float]
Row = tuple[str, str, str, str, str, bool | None]

# For each stage: its label, and how many times faster than the libraries it is to be.
STAGES = {
    "whole": ("whole cold run; matinee's with Prefect's start, the backtest and the report", 5),
    "reading": ("read, clean, top titles, features", 3),
    "lsh": ("shingle to LSH lists", 40),
    "segments": ("FAMD to evaluation", 3),
    "scoring": ("scoring 10 titles for every viewer; the libraries' is ALS, with its fit", 1),
}
COMMAND_SECONDS = {"help": ("`--help`", 0.3), "check": ("`check`, small file", 1.5), "recommend": ("`recommend`", 0.7)}
MOST_GB, MOST_INERTIA_EXCESS, MOST_RERUN_EXCESS_SECONDS = 2, 0.005, 2


def speed_table(ours: Figures, theirs: Figures) -> str:
    def race(label: str, seconds: float, rival: float, times: int | None = None) -> Row:
        ratio = rival / seconds
        target, met = (f"{times}× or more", ratio >= times) if times else ("", None)
        return label, f"{rival:.2f} s", f"{seconds:.2f} s", f"{ratio:.1f}×", target, met

    stage = {name: race(label, ours[name], theirs[name], times) for name, (label, times) in STAGES.items()}
    rows = [
        stage["whole"],
        _memory("its peak memory, all processes", ours["whole_gb"], theirs["whole_gb"]),
        race("the very first run, in which Numba compiles", ours["first"], theirs["whole"]),
        _memory("its peak memory, all processes", ours["first_gb"], theirs["whole_gb"]),
        stage["reading"],
        stage["lsh"],
        stage["segments"],
        _inertia(ours),
        stage["scoring"],
        ("training the ranker, with its lists for the backtest", "", f"{ours['training']:.2f} s", "", "", None),
        _rerun(ours),
        *(
            (label, "", f"{ours[name]:.2f} s", "", f"{most} s", ours[name] <= most)
            for name, (label, most) in COMMAND_SECONDS.items()
        ),
    ]
    lines = [("work", "libraries", "matinee", "ratio", "target", "met"), ("---", *["---:"] * 3, "---", "---")]
    lines += [(*cells, {True: "yes", False: "no", None: ""}[met]) for *cells, met in rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _memory(label: str, ours_gb: float, theirs_gb: float) -> Row:
    return label, f"{theirs_gb:.2f} GB", f"{ours_gb:.2f} GB", "", f"{MOST_GB} GB", ours_gb <= MOST_GB


def _inertia(ours: Figures) -> Row:
    excess = ours["inertia"] / ours["rival_inertia"] - 1
    return (
        f"inertia at k = {ours['k']}, beside scikit-learn's best of ten starts on the same points",
        f"{ours['rival_inertia']:,.0f}",
        f"{ours['inertia']:,.0f}",
        f"{excess:+.2%}",
        f"within {MOST_INERTIA_EXCESS:.1%}",
        excess <= MOST_INERTIA_EXCESS,
    )


def _rerun(ours: Figures) -> Row:
    excess = ours["rerun"] - ours["empty_flow"]
    return (
        "unchanged rerun on a running server, beside an empty Prefect flow",
        f"{ours['empty_flow']:.2f} s",
        f"{ours['rerun']:.2f} s",
        f"{excess:+.2f} s",
        f"within {MOST_RERUN_EXCESS_SECONDS} s",
        excess <= MOST_RERUN_EXCESS_SECONDS,
    )
