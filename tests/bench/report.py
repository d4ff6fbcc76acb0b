"""Turns the benchmark's figures into a table of ratios, and a chart."""

import statistics
from collections.abc import Iterator

Results = dict[str, dict[str, float]]
Row = tuple[str, str, str, str, str]

PEERS = {"sdl2": "SDL2", "sfml_sprites": "SFML sprites", "sfml_array": "SFML vertex array"}
CROWDS = {10: "crowd_10", 1000: "crowd_1000", 10_000: "crowd_10000", 100_000: "crowd", 400_000: "crowd_400000"}
CROWDS |= {1_000_000: "crowd_1000000", 4_000_000: "crowd_4000000"}

GAMES = ("plain", "speeds", "sorted", "sorted_24", "styled", "one_by_one", "churn", "machines", "shadows")
MIXED_GAMES = ("churn_styled", "everything")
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
# For each recipe: what it is, what it is compared with, and the most that their ratio may be.
RECIPES = {
    "pivots": ("a pivot of its own on each of 100,000", "none", 1.3),
    "shadows": ("a shadow in a lower layer under each unit", "none", 3),
    "bars": ("a health bar of two panels over each unit", "none", 4),
    "hidden_bars": ("the same, all hidden", "none", 2),
    "bars_out_of_view": ("the same, with nothing in view", "none", 2),
    "names": ("a name of five letters over each unit", "none", 4),
    "armour": ("armour on each unit, sharing its clock", "none", 3),
    "joints": ("2,000 characters of 30 turned joints", "60,000 turned sprites", 3),
    "still_map": ("a map under a still camera", "its tiles as sprites", 2),
    "panned_map": ("a map under a moving camera", "its tiles as sprites", 2),
    "tiled_panel": ("one tiled panel among those sprites", "none", 2),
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

    for game in GAMES + MIXED_GAMES:
        yield row(game, "plain_calls", 3)
        yield row(game, "bulk_calls", 3)
        yield row(game, "crowd", 1.25 if game == "churn_styled" else 1)
    yield row("churn", "crowd_by_one", 1)
    yield row("plain", "arrays", 1.25)


def recipe_rows(results: Results) -> Iterator[Row]:
    for name, (title, other, most) in RECIPES.items():
        ours, theirs = (results[f"null/recipe/{name}/{case}"]["median_ms"] for case in ("with", "without"))
        yield within(title, ours, other, theirs, most)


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
    yield within("100,000 drawn between two steps", ms("interpolated/100000"), "plain", ms("plain/100000"), None)
    yield faster("400,000 sorted, two threads", ms("two_threads/400000"), "one", ms("one_thread/400000"), 1.5)
    yield within("10,000 numbers of three digits", ms("numbers/10000"), "30,000 plain", ms("plain/30000"), 1)
    for job, title in ("numbers", "the same, 1% replaced a frame"), ("truetype", "the same, in a TrueType font"):
        yield within(title, ms(f"{job}_churn/10000"), "30,000 plain, 1% replaced", ms("plain_churn/30000"), 1)
    bare = results["llvmpipe/upload/bare"]["median_ms"]
    for job, title in ("sheet", "`prepare` of a sheet of 2,048 px, llvmpipe"), ("baked_sheet", "the same, baked"):
        yield within(title, results[f"llvmpipe/upload/{job}"]["median_ms"], "`glTexImage2D`", bare, 2.5)
    yield within("the Python example's calls", ms("python_calls/100000"), "the same in C++",
                 ms("fox_calls/100000"), 1.2)
    yield within("the same, with NumPy's moving", ms("python/100000"), "a loop of C++", ms("foxes/100000"), 1.2)
    yield at_most("memory, a map", results["null/growth/map_scroll/4096"]["bytes_per_sprite"], "bytes a tile", 8)


def skeleton_rows(results: Results) -> Iterator[Row]:
    def ms(job: str) -> float:
        return results[f"null/features/{job}"]["median_ms"]

    for count, poses, most in (2000, "each in its own pose", 4), (20_000, "sampled 30 times a second", 1.5):
        for order in "sorted", "unsorted":
            ours, theirs = ms(f"giants_{order}/{count}"), ms(f"parts_{order}/{22 * count}")
            yield within(f"{count:,} giants, {poses}, {order}", ours, f"{22 * count:,} turned sprites", theirs, most)
    yield within("100,000 giants out of view", ms("unseen_giants/100000"), "sprites", ms("unseen_sprites/100000"), 1.1)


def particle_rows(results: Results) -> Iterator[Row]:
    def ms(job: str) -> float:
        return results[f"null/features/{job}"]["median_ms"]

    by_hand = 10 * results["null/styled/by_hand"]["median_ms"]
    for job, title in ("particles", "1,000,000 particles"), ("moving_particles", "the same, from moving emitters"):
        yield within(title, ms(f"{job}/1000000"), "ten times 100,000 `styled` by hand", by_hand, 1)
    emitters, sprites = ms("unseen_emitters/100000"), ms("unseen_flipbooks/100000")
    yield within("100,000 emitters out of view", emitters, "sprites", sprites, 1.1)


def mesa_rows(results: Results) -> Iterator[Row]:
    def ms(name: str) -> float:
        return results[name if name.count("/") == 2 else f"{name}/flipsheet"]["median_ms"]

    def counter(scene: str, name: str) -> float:
        return results[f"null/{scene}/flipsheet"][name]

    cpu = {"crowd": {"sdl2": 30, "sfml_array": 1}, "field": {"sdl2": 30}, "horde": {"sdl2": 6}}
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
    kinds = (game_rows, recipe_rows, mesa_rows, feature_rows, skeleton_rows, particle_rows, scene_rows, growth_rows)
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
