"""The parts that others have made: fetched once by npm and pip, checked against their pins, and cached."""

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
import tomllib
import zipfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from platformdirs import user_cache_path

PINS = Path(__file__).with_name("parts.toml")

_FOR_BROWSERS = (
    *("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--platform=manylinux_2_28_x86_64"),
    *("--only-binary=:all:", "--no-deps", "--quiet", "--disable-pip-version-check"),
)


class SiteError(Exception):
    """The site cannot be built. The message names the cause."""


@dataclass(frozen=True)
class Part:
    registry: str
    name: str
    version: str
    sha256: str
    file: Path
    omit: Sequence[str] = ()
    but: Sequence[str] = ()
    patches: Sequence[Sequence[str]] = ()

    def files(self, wanted: Callable[[str], bool]) -> dict[str, bytes]:
        if self.registry == "pypi":
            with zipfile.ZipFile(self.file) as wheel:
                names = (one.filename for one in wheel.infolist() if not one.is_dir())
                return {name: wheel.read(name) for name in names if wanted(name)}
        with tarfile.open(self.file, "r|gz") as package:
            named = ((member.name.removeprefix("package/"), member) for member in package)
            opened = ((name, package.extractfile(member)) for name, member in named if wanted(name))
            return {name: self._patched(name, file.read()) for name, file in opened if file}

    def _patched(self, name: str, content: bytes) -> bytes:
        for old, new in (map(str.encode, texts) for file, *texts in self.patches if file == name):
            if content.count(old) != 1:
                raise SiteError(f"a patch in {PINS.name} does not fit {name} of {self.name} {self.version}")
            content = content.replace(old, new)
        return content

    def is_shipped(self, name: str) -> bool:
        omitted = any(fnmatchcase(name, pattern) for pattern in (*self.omit, "*.pyi", "*.dist-info/*"))
        return not omitted or any(fnmatchcase(name, pattern) for pattern in self.but)


def default_cache() -> Path:
    return user_cache_path("phase10-companion", appauthor=False) / "site"


def fetch(cache: Path, report: Callable[[str], None]) -> dict[str, Part]:
    cache.mkdir(parents=True, exist_ok=True)
    pins = tomllib.loads(PINS.read_text(encoding="utf-8"))
    parts = {
        name: Part(registry, name, file=cache / pin["sha256"], **pin)
        for registry in ("npm", "pypi")
        for name, pin in pins[registry].items()
    }
    if missing := [part for part in parts.values() if _hash(part.file) != part.sha256]:
        report(f"Fetching {len(missing)} parts into {cache}. This needs the internet once.")
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            _download(missing, Path(scratch))
            arrived = {_hash(file): file for file in Path(scratch).iterdir()}
            for part in missing:
                if part.sha256 not in arrived:
                    raise SiteError(f"{part.name} {part.version} arrived with another hash than is pinned")
                arrived[part.sha256].replace(part.file)
    return parts


def run(program: str, *arguments: str | Path, folder: Path) -> None:
    if not (found := shutil.which(program)):
        raise SiteError(f"{program} is missing; building the site needs Node.js 18 or newer, with npm")
    done = subprocess.run([found, *arguments], cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise SiteError(f"{Path(program).name} failed: {done.stderr.strip()[-600:]}")


def _download(parts: Sequence[Part], folder: Path) -> None:
    if packages := [f"{part.name}@{part.version}" for part in parts if part.registry == "npm"]:
        run("npm", "pack", "--loglevel=error", *packages, folder=folder)
    if wheels := [part for part in parts if part.registry == "pypi"]:
        lines = (f"{part.name}=={part.version} --hash=sha256:{part.sha256}\n" for part in wheels)
        (folder / "wheels.txt").write_text("".join(lines), encoding="utf-8")
        run(sys.executable, "-m", "pip", "download", *_FOR_BROWSERS, "-r", "wheels.txt", folder=folder)


def _hash(file: Path) -> str | None:
    return hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else None
