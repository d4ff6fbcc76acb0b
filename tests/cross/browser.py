"""Runs Emscripten's programs in headless Chromium, from a page served on localhost.

usage: browser.py test PROGRAM.js [ARGUMENT...]       prints what it prints, and exits as it does
       browser.py crowd PAGE.html ART.png SHOT.png    checks the crowd example's pixels, and keeps a screenshot
       browser.py check-gpu PAGE.html                 prints the page's report, which must have no failure
"""

import base64
import contextlib
import functools
import http.server
import io
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops  # type: ignore[import]

PATIENCE = 900  # Seconds.
FLAGS = """--headless --remote-debugging-pipe --use-angle=swiftshader --enable-unsafe-swiftshader --disable-gpu-watchdog
    --no-first-run --disable-background-networking --disable-component-update --disable-sync --disable-quic
    --hide-scrollbars""".split()


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


class Page:
    """One tab, driven by the DevTools protocol."""

    def __init__(self, chromium: subprocess.Popen[bytes]) -> None:
        assert chromium.stdin and chromium.stdout
        self.commands, self.replies = chromium.stdin, chromium.stdout
        self.session: dict[str, str] = {}
        self.complaints: list[str] = []
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Emulation.setDeviceMetricsOverride", width=1280, height=720, deviceScaleFactor=1, mobile=False)
        for domain in ("Page", "Runtime", "Log"):
            self.call(f"{domain}.enable")

    def receive(self) -> Any:
        text = bytearray()
        while (byte := self.replies.read(1)) != b"\0":
            text += byte or sys.exit("Chromium has gone")
        message = json.loads(text)
        event, details = message.get("method"), message.get("params")
        if event == "Runtime.consoleAPICalled":
            print(*(argument.get("value", "") for argument in details["args"]), flush=True)
        elif event == "Runtime.exceptionThrown":
            sys.exit(f"the page threw {details['exceptionDetails'].get('exception')}")
        elif event == "Log.entryAdded" and "INVALID_" in details["entry"]["text"]:
            self.complaints.append(details["entry"]["text"])
            print(self.complaints[-1])
        return message

    def call(self, method: str, **params: Any) -> Any:
        self.commands.write(json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode() + b"\0")
        self.commands.flush()
        while "id" not in (message := self.receive()):
            pass
        return message["result"] if "result" in message else sys.exit(f"{method}: {message['error']}")

    def go(self, url: str) -> None:
        self.call("Page.navigate", url=url)
        while self.receive().get("method") != "Page.loadEventFired":
            pass

    def wait_for(self, promise_body: str) -> Any:
        """Runs the JavaScript, and returns what it passes to `done`."""
        promise = f"new Promise(done => {{ {promise_body} }})"
        reply = self.call("Runtime.evaluate", expression=promise, awaitPromise=True)
        return reply["result"].get("value")


@contextlib.contextmanager
def browse(folder: Path) -> Iterator[tuple[Page, str]]:
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietHandler, directory=str(folder)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    program = shutil.which("chromium") or shutil.which("chromium-browser") or sys.exit("chromium is not on the PATH")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = [*FLAGS, f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        # It takes commands on descriptor 3 and replies on 4.
        with subprocess.Popen(["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags],
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as chromium:
            try:
                yield Page(chromium), f"http://localhost:{server.server_port}/"
            finally:
                chromium.terminate()


def run_test(program: Path, arguments: list[str]) -> int:
    with browse(program.parent) as (page, site):
        page.go(site)
        status = page.wait_for(f"""
            window.Module = {{arguments: {json.dumps(arguments)}, onExit: done, onAbort: () => done(134)}};
            document.body.appendChild(document.createElement("script")).src = {json.dumps(program.name)};""")
        return int(status)


def opaque_colours(image: Image.Image) -> set[Any]:
    return {colour for _, colour in image.convert("RGBA").getcolors(2**24) or [] if colour[3] == 255}


def check_crowd(html: Path, art: Path, screenshot: Path) -> int:
    shots = []
    with browse(html.parent) as (page, site):
        # A frame of 100,000 sprites takes seconds without a GPU, so the page gets its frames one at a time.
        page.call("Page.addScriptToEvaluateOnNewDocument",
                  source="nextPaint = requestAnimationFrame; requestAnimationFrame = turn => { window.turn = turn; };")
        page.go(site + html.name)
        for _ in range(2):
            page.wait_for("const poll = () => window.turn ? nextPaint(() => done(turn())) : setTimeout(poll); poll()")
            shots.append(Image.open(io.BytesIO(base64.b64decode(page.call("Page.captureScreenshot")["data"]))))
    early, late = (shot.convert("RGB") for shot in shots)
    late.save(screenshot)

    # The front rows are enlarged, so the art's own colours show there unmixed. The sky is the host's, and still.
    front, sky = (0, 360, 1280, 720), (0, 40, 1280, 100)
    palette = opaque_colours(Image.open(art))
    shown = len(palette & opaque_colours(late.crop(front))) / len(palette)
    change = ImageChops.difference(early, late).convert("L")
    changed = 1 - change.crop(front).histogram()[0] / (1280 * 360)
    checks = {
        f"ShowsTheColoursOfItsArt ({shown:.0%})": shown > 0.5,
        f"Moves ({changed:.0%} of the front changed)": changed > 0.2,
        "LeavesTheSkyAlone": change.crop(sky).getbbox() is None and len(opaque_colours(late.crop(sky))) == 1,
        "CausesNoWebGlError": not page.complaints,
    }
    for name, passed in checks.items():
        print(f"[{'       OK ' if passed else '  FAILED  '}] Crowd.{name}")
    return 0 if all(checks.values()) else 1


def check_gpu(html: Path) -> int:
    with browse(html.parent) as (page, site):
        page.go(site + html.name)
        report = page.wait_for("""const poll = () => document.body.dataset.done
            ? done(document.getElementById("report").textContent) : setTimeout(poll, 100); poll()""")
    passed = "checks passed" in report and "FAILED" not in report and not page.complaints
    print(f"{report}[{'       OK ' if passed else '  FAILED  '}] CheckGpu.PassesInTheBrowser")
    return 0 if passed else 1


if __name__ == "__main__":
    signal.signal(signal.SIGALRM, lambda *_: sys.exit(f"no result after {PATIENCE} seconds"))
    signal.alarm(PATIENCE)
    match sys.argv[1:]:
        case ["test", program_file, *rest]:
            sys.exit(run_test(Path(program_file), rest))
        case ["crowd", page_file, art_file, shot_file]:
            sys.exit(check_crowd(Path(page_file), Path(art_file), Path(shot_file)))
        case ["check-gpu", page_file]:
            sys.exit(check_gpu(Path(page_file)))
    sys.exit(__doc__)
