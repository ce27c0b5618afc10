"""Side-by-side timing."""

import statistics
import subprocess
import sys
import time


def race(work, ours, peers, *, rounds=3, seconds=0.25):
    """Print the median time of `ours`, and how many times quicker it is than each of `peers`.

    They take turns, so that a slow spell of the machine hits them all.
    """
    runners = {"ours": ours, **peers}
    times = {name: [] for name in runners}
    for _ in range(rounds):
        for name, runner in runners.items():
            time.sleep(0.15)  # the last runner's threads spin for a while after it ends
            stop = time.perf_counter() + seconds
            while (start := time.perf_counter()) < stop:
                runner()
                times[name].append(time.perf_counter() - start)
    report(work, {name: statistics.median(each) for name, each in times.items()})


def report(work, seconds):
    ours = seconds.pop("ours")
    others = "; ".join(f"{name} {shown(t)} ({t / ours:.2f}×)" for name, t in seconds.items())
    print(f"{work}: {shown(ours)} | {others}", flush=True)


def python(code):
    """A runner for this code in a new process."""
    return lambda: subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def shown(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
