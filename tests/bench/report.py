"""Turns the benchmark's figures into a table of ratios, and a chart."""

import statistics
from collections.abc import Iterator

Results = dict[str, dict[str, float]]
Row = tuple[str, str, str, str, str]

PEERS = {"sdl2": "SDL2", "sfml_sprites": "SFML sprites", "sfml_array": "SFML vertex array"}
CROWDS = {10: "crowd_10", 1000: "crowd_1000", 10_000: "crowd_10000", 100_000: "crowd", 400_000: "crowd_400000"}
CROWDS |= {1_000_000: "crowd_1000000", 4_000_000: "crowd_4000000"}

# The most that each game may cost with the plain calls, as a multiple of the hand-written time.
GAMES: dict[str, float] = {"plain": 1, "speeds": 1, "sorted": 1, "sorted_24": 1, "styled": 1.5}
GAMES |= {"one_by_one": 2, "churn": 2, "machines": 2, "shadows": 2, "churn_styled": 2, "everything": 2}
# For each job: its large case and size, its small case and size, and the most that their ratio may be.
GROWTH = {
    "step": ("update at 60 frames a second, a step of 34 ms", 34, "of 16 ms", 16, 2.5),
    "markers": ("update, two markers on each frame", 2, "one", 1, 2.5),
    "direction": ("update, in reverse", -1, "forwards", 1, 1.5),
    "scroll": ("scrolling over 1,000,000 tiles", 1_000_000, "15,000", 15_000, 3),
    "map_scroll": ("scrolling over a map of 4096x4096", 4096, "128x128", 128, 1.5),
    "pick": ("a pick among 1,000,000 tiles", 1_000_000, "15,000", 15_000, 3),
    "after_wave": ("100 tiles, after 1,000,000 have gone", 1_000_000, "with no wave", 0, 1.5),
    "respawn_sorted": ("a respawn among 1,000,000 sorted, one attached", 1, "none attached", 0, 2),
    "attach_to_one": ("attaching 5,000 to one sprite", 5000, "500", 500, 15),
    "chain": ("moving a chain of 1,000", 1000, "100", 100, 15),
    "chain_on_one_clock": ("the same, sharing a clock", 1000, "100", 100, 15),
    "add_clip": ("10,000 `add_clip` among as many sprites", 10_000, "1,000", 1000, 15),
    "remove_clip": ("10,000 `remove_clip`", 10_000, "1,000", 1000, 15),
    "add_marker": ("10,000 `add_marker`", 10_000, "1,000", 1000, 15),
    "replace_every_sheet": ("replacing each of 1,000 sheets", 1000, "100", 100, 15),
    "cutout_layers": ("drawing 1,000 cut-out layers", 1000, "100", 100, 15),
}


def show(milliseconds: float) -> str:
    return f"{milliseconds:.3g} ms" if milliseconds >= 0.1 else f"{milliseconds * 1000:.3g} µs"


def verdict(target: str, met: bool) -> str:
    return target if met else f"{target}: **missed**"


def faster(scene: str, ours: float, other: str, theirs: float, least: float | None) -> Row:
    target = "" if least is None else verdict(f"{least:g}× faster", theirs / ours >= least)
    return scene, show(ours), f"{other}, {show(theirs)}", f"{theirs / ours:.3g}× faster", target


def within(scene: str, ours: float, other: str, theirs: float, most: float | None) -> Row:
    target = "" if most is None else verdict(f"within {most:g}×", ours / theirs <= most)
    return scene, show(ours), f"{other}, {show(theirs)}", f"{ours / theirs:.3g}×", target


def at_most(scene: str, value: float, unit: str, most: float) -> Row:
    return scene, f"{value:.0f} {unit}", "", "", verdict(f"at most {most:g}", value <= most)


def game_rows(results: Results) -> Iterator[Row]:
    def row(game: str, contestant: str, most: float) -> Row:
        ours, theirs = (results[f"null/{game}/{name}"]["median_ms"] for name in (contestant, "by_hand"))
        return within(f"{game}, {contestant.replace('_', ' ')}", ours, "by hand", theirs, most)

    for game, most in GAMES.items():
        yield row(game, "plain_calls", most)
        yield row(game, "bulk_calls", 1)
    yield row("plain", "arrays", 1.5)


def growth_rows(results: Results) -> Iterator[Row]:
    def ms(job: str, size: int, counter: str = "median_ms") -> float:
        return results[f"null/growth/{job}/{size}"][counter]

    plain = results["null/plain/plain_calls"]["median_ms"]
    yield within("1,000 hit tests among 100,000 moving", ms("hit_tests", 1000), "a plain frame", plain, 3)
    for job, (title, large, other, small, most) in GROWTH.items():
        yield within(title, ms(job, large), other, ms(job, small), most)
    worst = ms("spawning", 1000, "worst_ms")
    yield within("spawning 1,000 a frame, the worst", worst, "the median", ms("spawning", 1000), None)


def feature_rows(results: Results) -> Iterator[Row]:
    def ms(job: str) -> float:
        return results[f"null/features/{job}"]["median_ms"]

    yield within("100,000 with two tweens each", ms("tweens/100000"), "the plain crowd", ms("plain/100000"), 3)
    yield within("the same, with random easings", ms("mixed_tweens/100000"), "plain", ms("plain/100000"), None)
    yield at_most("allocations with tweens", results["null/features/tweens/100000"]["allocations"], "in all", 0)
    yield within("10,000 numbers of three digits", ms("numbers/10000"), "60,000 plain", ms("plain/60000"), 1)
    for job, other in ("plain", "60,000 plain"), ("plain_churn", "60,000 plain, 1% replaced"):
        yield within("the same, 1% replaced a frame", ms("numbers_churn/10000"), other, ms(f"{job}/60000"), 1)
    yield within("the Python example", ms("python/100000"), "the same in C++", ms("foxes/100000"), 1.5)
    yield at_most("memory, a map", results["null/growth/map_scroll/4096"]["bytes_per_sprite"], "bytes a tile", 8)


def mesa_rows(results: Results) -> Iterator[Row]:
    def ms(name: str) -> float:
        return results[name if name.count("/") == 2 else f"{name}/flipsheet"]["median_ms"]

    def counter(scene: str, name: str) -> float:
        return results[f"null/{scene}/flipsheet"][name]

    cpu = {"crowd": {"sdl2": 25, "sfml_array": 1}, "field": {"sdl2": 30}, "horde": {"sdl2": 6}}
    for scene, targets in cpu.items():
        for peer, title in PEERS.items():
            if (name := f"null/{scene}/{peer}") in results:
                yield faster(f"{scene}, CPU", ms(f"null/{scene}"), title, ms(name), targets.get(peer))
    yield within("scenery, CPU", ms("null/scenery"), "the 1,000 alone", ms("null/scenery_alone"), 2)
    extra = counter("scenery", "uploaded") - counter("scenery_alone", "uploaded")
    yield at_most("scenery, uploaded for still sprites", extra, "bytes", 0)
    for scene in ("crowd", "large"):
        for peer, title in PEERS.items():
            theirs = ms(f"llvmpipe/{scene}/{peer}")
            yield faster(f"{scene}, llvmpipe", ms(f"llvmpipe/{scene}"), title, theirs, 1 if peer == "sdl2" else None)
        cutout = ms(f"llvmpipe/{scene}_cutout")
        yield faster(f"{scene}, cut-out, llvmpipe", cutout, "SDL2", ms(f"llvmpipe/{scene}/sdl2"), 1.4)
    yield within("world, llvmpipe", ms("llvmpipe/world"), "the 2% alone", ms("llvmpipe/world_alone"), 1.5)
    for count, scene in CROWDS.items():
        most = 3 if count >= 100_000 else None
        yield within(f"crowd of {count:,}, CPU", ms(f"null/{scene}"), "32 B a sprite", ms(f"null/copy/{scene}"), most)
    for scene in ("crowd_churn", "horde"):
        yield within(f"{scene}, 99th percentile", counter(scene, "p99_ms"), "the median", ms(f"null/{scene}"), 2)
    yield at_most("memory, animated", counter("crowd", "bytes_per_sprite"), "bytes a sprite", 128)
    yield at_most("memory, still", counter("scenery", "bytes_per_sprite"), "bytes a sprite", 80)
    steady = sum(counter(scene, "allocations") for scene in ("crowd", "field", "scenery", "crowd_churn", "horde"))
    yield at_most("allocations in steady frames", steady, "in all", 0)


def scene_rows(results: Results) -> Iterator[Row]:
    def ms(name: str) -> float:
        return results[f"null/{name}"]["median_ms"]

    plain = ms("update/plain")
    yield faster("update", plain, "the scalar kernel", ms("update/scalar"), None)
    yield within("update, a marker in each loop", ms("update/markers"), "plain", plain, 2)
    yield within("update, each at its own speed", ms("update/speeds"), "plain", plain, None)
    yield within("update, 50,000 idle machines", ms("update/machines_50000"), "plain", ms("update/plain_50000"), 1.5)
    yield faster("update of 1,000,000, two threads", ms("update/two_threads"), "one", ms("update/one_thread"), None)
    for call in ("snapshot", "restore"):
        yield within(f"{call} of 10,000", ms(f"rollback/{call}"), "128 B a sprite", ms("copy/rollback"), 5)


def gpu_rows(results: Results) -> Iterator[Row]:
    for name, figures in results.items():
        if name.startswith("gpu/"):
            yield f"{name.split('/')[1]}, CPU", show(figures["median_ms"]), f"GPU, {show(figures['gpu_ms'])}", "", ""


def rows(results: Results) -> list[Row]:
    if "null/crowd/sdl2" not in results:
        return [*gpu_rows(results), *scene_rows(results)]
    kinds = (game_rows, mesa_rows, feature_rows, scene_rows, growth_rows)
    return [row for kind in kinds for row in kind(results)]


def spread(results: Results) -> str:
    """How far the rounds lie apart."""
    tenths = statistics.quantiles((figures["spread"] - 1 for figures in results.values()), n=10)
    return f"Slowest round over fastest: within {tenths[4]:.0%} for half the times, and {tenths[8]:.0%} for nine in ten"


def table(body: list[Row]) -> str:
    """As Markdown."""
    lines = [("scene", "flipsheet", "beside", "ratio", "target"), *body]
    widths = [max(len(line[column]) for line in lines) for column in range(5)]
    text = ["| " + " | ".join(cell.ljust(width) for cell, width in zip(line, widths)) + " |" for line in lines]
    text.insert(1, "| " + " | ".join("-" * width for width in widths) + " |")
    return "\n".join(text)


def chart(results: Results) -> str:
    """Bars for the CPU cost of a frame, as SVG."""
    contestants = {"flipsheet": "flipsheet", **PEERS}
    bars = [
        (scene, title, results[name]["median_ms"])
        for scene in ("crowd", "field", "horde")
        for key, title in contestants.items()
        if (name := f"null/{scene}/{key}") in results
    ]
    scale = 420 / max(cost for _, _, cost in bars)
    parts = ['<text x="12" y="24" font-weight="bold">CPU cost of a frame of 100,000 sprites (less is better)</text>']
    y = 22
    for scene, title, cost in bars:
        ours = title == "flipsheet"
        y += 34 if ours else 22
        if ours:
            parts.append(f'<text x="12" y="{y}" font-weight="bold">{scene}</text>')
        fill = "#e8590c" if ours else "#adb5bd"
        parts.append(f'<text x="205" y="{y}" text-anchor="end">{title}</text>')
        parts.append(f'<rect x="213" y="{y - 13}" width="{cost * scale:.1f}" height="17" fill="{fill}"/>')
        parts.append(f'<text x="{219 + cost * scale:.1f}" y="{y}">{show(cost)}</text>')
    head = f'<svg xmlns="http://www.w3.org/2000/svg" width="710" height="{y + 18}" font-family="sans-serif"'
    return "\n".join([f'{head} font-size="13">', '<rect width="100%" height="100%" fill="white"/>', *parts, "</svg>\n"])
