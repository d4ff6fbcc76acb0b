"""Builds the wheel, for pip. The environment variable CMAKE_ARGS adds options for CMake.

usage: wheel_backend.py BUILD_FOLDER WHEEL_FOLDER, which packs what the target flipsheet_python has built
"""

import base64
import hashlib
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

from c_header import read_api
from generate import ROOT


def pack(build: Path, wheels: Path) -> str:
    """The package loads its library with ctypes, so one wheel serves every Python on a platform."""
    number = read_api(ROOT / "include").constants["FLS_VERSION"]
    version = f"{number // 10_000}.{number // 100 % 100}.{number % 100}"
    tag = "py3-none-" + re.sub(r"\W", "_", sysconfig.get_platform())
    info = f"flipsheet-{version}.dist-info"
    package = build / "python" / "flipsheet"
    files = {f"flipsheet/{file.name}": file.read_bytes() for file in sorted(package.iterdir()) if file.is_file()}
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: flipsheet\nVersion: {version}\nLicense: MIT\nRequires-Python: >=3.10\n"
        "Summary: Draws very many animated sprites inside an OpenGL program\n").encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: flipsheet\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    record = ""
    for path, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        record += f"{path},sha256={digest},{len(data)}\n"
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    name = f"flipsheet-{version}-{tag}.whl"
    wheels.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(wheels / name, "w", zipfile.ZIP_DEFLATED) as wheel:
        for path, data in files.items():
            wheel.writestr(path, data)
    return name


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: object = None) -> str:
    with tempfile.TemporaryDirectory() as build:
        off = [f"-DFLIPSHEET_{part}=OFF" for part in ("TOOL", "EXAMPLES", "TESTS", "INSTALL")]
        subprocess.run(["cmake", "-S", ROOT, "-B", build, f"-DFLIPSHEET_PYTHON={sys.executable}", *off,
                        *shlex.split(os.environ.get("CMAKE_ARGS", ""))], check=True)
        subprocess.run(["cmake", "--build", build, "--config", "Release", "--target", "flipsheet_python",
                        "--parallel", str(os.cpu_count() or 1)], check=True)
        return pack(Path(build), Path(wheel_directory))


if __name__ == "__main__":
    print(f"wrote {Path(sys.argv[2]) / pack(Path(sys.argv[1]), Path(sys.argv[2]))}")
