"""A club night against `phase10 serve` on loopback: `python scripts/benchmark_load.py`. Needs Linux.

20 tables of six players are ten rounds into their games. Their 140 devices poll each second and fetch the
scoreboard on every change. Every 10 s each table enters a hand, and six 12 MP photos arrive at once: four
hands and two tables. Then come photos of a table at the limit of 64 MP, one at a time.
"""

import io
import re
import statistics
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
import numpy as np
import pillow_heif
from club_night import Night, set_tables, stored_tonight
from PIL import Image

SAMPLES = Path(__file__).parents[1] / "datasets" / "samples"
MOST_MS, ORDINARY_MB, MOST_MB = 150, 400, 1000
PIXELS_12, PIXELS_64 = (4032, 3024), (9232, 6928)
FORMATS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "jpeg": ("JPEG", "RGB", {"quality": 92}),
    "progressive": ("JPEG", "RGB", {"progressive": True}),
    "heic": ("HEIF", "RGB", {"quality": 40, "enc_params": {"preset": "ultrafast"}}),
    "png": ("PNG", "RGBA", {"compress_level": 1}),
    "progressive-cmyk": ("JPEG", "CMYK", {"progressive": True}),
    "avif": ("AVIF", "RGB", {"speed": 10}),
}


def photo(sample: str, size: tuple[int, int], name: str) -> bytes:
    file_format, mode, options = FORMATS[name]
    image = Image.open(SAMPLES / f"{sample}.jpg").convert(mode).resize(size, Image.Resampling.BILINEAR)
    if name == "jpeg":  # A sensor's noise makes the file as large as a camera's.
        noise = np.random.default_rng(0).integers(0, 12, (size[1], size[0], 1), np.uint8)
        image = Image.fromarray(np.minimum(np.asarray(image), 244) + noise)
    output = io.BytesIO()
    image.save(output, file_format, **options)
    return output.getvalue()


@contextmanager
def serving(folder: Path) -> Iterator[tuple[Night, int]]:
    """The server's clients, and its process id."""
    options = ["--host", "127.0.0.1", "--port", "0", "--data", str(folder), "--no-browser"]
    command = [sys.executable, "-m", "webapp", "serve", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            links = (re.search(r":(\d+)/join/(\S+)", line) for line in server.stdout or ())
            port, key = next(filter(None, links)).groups()
            yield Night(int(port), key, folder), server.pid
        finally:
            server.terminate()


def peak_mb(process: int, when: str) -> float:
    (kibibytes,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    megabytes = int(kibibytes) * 1024 / 1e6
    click.echo(f"Peak memory {when}: {megabytes:.0f} MB")
    return megabytes


def p95_while_reading(night: Night, kind: str) -> float:
    photos = night.answered["photo"]
    times = [
        (end - began) * 1000
        for began, end in night.answered[kind]
        if any(sent <= end and began <= read for sent, read in photos)
    ]
    p95 = statistics.quantiles(times, n=20, method="inclusive")[-1] if len(times) > 1 else float("nan")
    click.echo(f"{kind:12}{len(night.answered[kind]):9}{len(times):15}{p95:14.0f}")
    return p95


@click.command(help=__doc__)
@click.option("--seconds", default=25, type=click.IntRange(min=10), show_default=True)
@click.option(
    "--large",
    multiple=True,
    default=tuple(FORMATS),
    type=click.Choice(list(FORMATS)),
    help="A format for the 64 MP photo.  [default: all]",
)
def main(seconds: int, large: tuple[str, ...]) -> None:
    pillow_heif.register_heif_opener()
    hand, table = ((kind, photo(kind, PIXELS_12, "jpeg")) for kind in ("hand", "table"))
    with tempfile.TemporaryDirectory() as name:
        set_tables(folder := Path(name))
        with serving(folder) as (night, server):
            peak_mb(server, "at the start")
            night.play(seconds, [hand, hand, table] * 2)
            click.echo(f"{'':12}{'answered':>9}{'during photos':>15}{'their p95 ms':>14}")
            p95 = {kind: p95_while_reading(night, kind) for kind in ("poll", "scoreboard", "hand", "photo")}
            ordinary = peak = peak_mb(server, "after the night")
            for file_format in large:
                night.send_photo("table", photo("table", PIXELS_64, file_format))
                peak = peak_mb(server, f"after a 64 MP {file_format}")
        hands, photos = stored_tonight(folder)
    lost = (Counter(night.acknowledged) - hands).total() + max(0, len(night.answered["photo"]) - photos)
    doubled = hands.total() - len(hands)
    click.echo(f"Errors: {len(night.errors)}. Entries lost: {lost}. Stored twice: {doubled}.")
    for error, count in Counter(night.errors).items():
        click.echo(f"{count:6} x {error}")
    aims = {
        "no error and nothing lost": not (night.errors or lost or doubled),
        f"the scoreboard within {MOST_MS} ms": p95["scoreboard"] <= MOST_MS,
        f"under {ORDINARY_MB} MB in ordinary use": ordinary < ORDINARY_MB,
        f"under {MOST_MB} MB at the limits": peak < MOST_MB,
    }
    if missed := [aim for aim, met in aims.items() if not met]:
        sys.exit(f"Missed: {'; '.join(missed)}.")


if __name__ == "__main__":
    main()
