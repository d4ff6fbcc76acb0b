"""Runs the benchmark programs under each driver, and prints one table."""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from report import Results, chart, rows, spread, table

SOFTWARE = {"LIBGL_ALWAYS_SOFTWARE": "1"}
DRIVERS = {
    "null": {**SOFTWARE, "GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0", "FLIPSHEET_BENCH_FRAMES": "200"},
    "llvmpipe": {**SOFTWARE, "FLIPSHEET_BENCH_FRAMES": "5"},
    "gpu": {"FLIPSHEET_BENCH_FRAMES": "200"},
}
TIMES = ("median_ms", "p99_ms", "worst_ms", "gpu_ms")
COUNTERS = (*TIMES, "allocations", "draw_calls", "drawn", "uploaded", "bytes_per_sprite")

# A driver, a program, and the benchmarks to run.
ON_ANY_MACHINE = [("null", "scene", ".")]
ON_MESA = [
    ("null", "games", "^frame/"),
    ("null", "growth", "."),
    ("null", "features", "^features/"),
    ("llvmpipe", "features", "^upload/"),
    ("null", "python", "."),
    ("null", "window", "."),
    ("null", "maps", "."),
    ("null", "recipes", "."),
    ("null", "frames", "^frame/(crowd|field|horde|scenery)(_[0-9]+|_churn|_alone)?/"),
    ("null", "peers", "^frame/(crowd|field|horde)/"),
    ("llvmpipe", "frames", "^frame/(crowd|large|world)(_cutout|_alone)?/"),
    ("llvmpipe", "peers", "^frame/(crowd|large)/"),
]
ON_GPU = [("gpu", "frames", "^frame/")]


def output_of(command: list[str], driver: str) -> str:
    done = subprocess.run(command, env={**os.environ, **DRIVERS[driver]}, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed on the {driver} driver:\n{done.stdout}{done.stderr}")
    return done.stdout


def run_python_example(folder: Path, driver: str) -> Any:
    """It prints the medians of its last 200 frames. The result has the form of Google Benchmark's."""
    example = Path(__file__).parents[2] / "examples" / "python" / "crowd.py"
    said = output_of(["env", f"PYTHONPATH={folder.parents[1] / 'python'}", "xvfb-run", "-a", sys.executable, "-B",
                      str(example), "--frames", "400"], driver)
    found = re.search(r"(\d+) sprites in 1 draw call: ([\d.]+) ms a frame, ([\d.]+) in flipsheet", said)
    assert found, said
    return {"benchmarks": [{"name": f"features/python/{found[1]}", "median_ms": float(found[2])},
                           {"name": f"features/python_calls/{found[1]}", "median_ms": float(found[3])}]}


def run(folder: Path, driver: str, program: str, pattern: str) -> Any:
    if program == "python":
        return run_python_example(folder, driver)
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch) / "out.json"
        command = [str(folder / f"{program}_bench"), f"--benchmark_filter={pattern}", f"--benchmark_out={out}"]
        if program in ("peers", "window"):
            command = ["xvfb-run", "-a", *command]
        output_of(command, driver)
        return json.loads(out.read_text())


def name_of(benchmark: Any) -> str:
    return str(benchmark["name"]).split("/iterations:")[0]


def check_pictures(folder: Path, driver: str, programs: list[str]) -> None:
    """Every contestant, and the cut-out and the culled form of a scene, must draw the same pixels."""
    pictures: dict[str, dict[str, str]] = {}
    pattern = "^picture/(crowd|field|horde|large|world)(_cutout|_alone)?/"
    for program in programs:
        for benchmark in run(folder, driver, program, pattern)["benchmarks"]:
            name = name_of(benchmark)
            if benchmark["covered"] < 0.5:
                sys.exit(f"{name} is mostly empty")
            pictures.setdefault(name.split("/")[1].split("_")[0], {})[name] = benchmark["label"]
    for scene, hashes in pictures.items():
        if len(set(hashes.values())) != 1:
            sys.exit(f"the pictures of {scene} differ: {hashes}")


def check_hand_written(folder: Path) -> None:
    """The hand-written renderer must draw flipsheet's pixels. Only the texels of turned sprites may round apart."""
    for benchmark in run(folder, "llvmpipe", "games", "^difference/")["benchmarks"]:
        name = name_of(benchmark)
        if benchmark["covered"] < 0.25 or benchmark["different"] > (0.01 if "styled" in name else 0):
            sys.exit(f"{name}: {benchmark['different']:.3%} of the pixels differ, of {benchmark['covered']:.0%} drawn")


def measure(folder: Path, plan: list[tuple[str, str, str]], rounds: int) -> Results:
    """Takes turns, so that a slow spell of the machine falls on all alike.

    Other work on the machine can only add time, so a time is that of its fastest round, and a count that of its
    greatest. A time's `spread` is its slowest round over its fastest.
    """
    samples: dict[str, dict[str, list[float]]] = {}
    for number in range(rounds):
        for driver, program, pattern in plan:
            print(f"round {number + 1} of {rounds}: {program}, {driver}", file=sys.stderr)
            for benchmark in run(folder, driver, program, pattern)["benchmarks"]:
                counters = samples.setdefault(f"{driver}/{name_of(benchmark).removeprefix('frame/')}", {})
                for counter in COUNTERS:
                    if counter in benchmark:
                        counters.setdefault(counter, []).append(benchmark[counter])
    results = {name: {key: min(all) if key in TIMES else max(all) for key, all in each.items()}
               for name, each in samples.items()}
    for name, each in samples.items():
        results[name]["spread"] = max(each["median_ms"]) / min(each["median_ms"])
    return results


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.split(":")[1].strip() for line in lines if line.startswith("model name")]
    return f"{names[0] if names else platform.machine()}, {os.cpu_count()} cores"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of the built programs")
    parser.add_argument("--gpu", action="store_true", help="use the real GPU through EGL, without the peers")
    parser.add_argument("--rounds", type=int, default=3, help="how often to run everything (default 3)")
    parser.add_argument("--json", type=Path, help="write every figure here")
    parser.add_argument("--chart", type=Path, help="write an SVG chart of the CPU costs here")
    options = parser.parse_args()

    driver = "gpu" if options.gpu else "llvmpipe"
    renderer = run(options.programs, driver, "frames", "^picture/crowd_10/")["context"]["renderer"]
    if options.gpu == ("llvmpipe" in renderer):
        sys.exit(f"the GL renderer is {renderer}: pass --gpu for a real GPU, and only for one")
    check_pictures(options.programs, driver, ["frames"] if options.gpu else ["frames", "peers"])
    if not options.gpu:
        check_hand_written(options.programs)
    results = measure(options.programs, ON_ANY_MACHINE + (ON_GPU if options.gpu else ON_MESA), options.rounds)

    print(f"Processor: {processor()}\nGL renderer: {renderer}\n{spread(results)}\n\n{table(rows(results))}")
    if options.json:
        everything = {"processor": processor(), "renderer": renderer, "results": results}
        options.json.write_text(json.dumps(everything, indent=1) + "\n")
    if options.chart and not options.gpu:
        options.chart.write_text(chart(results))


if __name__ == "__main__":
    main()
