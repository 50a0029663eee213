"""Draws the results of bench_layouts: plot.py RESULTS.json FOLDER. Needs matplotlib."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullFormatter, ScalarFormatter

Record = dict[str, Any]
CODE_NAMES = {"weft": "Weft", "views": "over views", "plain": "by hand"}


def where(rows: list[Record], **wanted: object) -> list[Record]:
    return [row for row in rows if all(row[key] == value for key, value in wanted.items())]


def distinct(rows: list[Record], key: str) -> list[Any]:
    return list(dict.fromkeys(row[key] for row in rows))


def panels(figure: Figure, rows: int, columns: int, **sharing: Any) -> list[Axes]:
    figure.set_size_inches(4.6 * columns, 3.1 * rows + 0.4)
    return list(figure.subplots(rows, columns, squeeze=False, **sharing).flat)


def draw_layouts(figure: Figure, rows: list[Record], device: Record) -> None:
    cases = [(kernel, scalar) for kernel in distinct(rows, "kernel") for scalar in distinct(rows, "scalar")]
    for axes, (kernel, scalar) in zip(panels(figure, 2, 2), cases):
        found = where(rows, kernel=kernel, scalar=scalar)
        layouts, codes = distinct(found, "layout"), distinct(found, "code")
        for place, code in enumerate(codes):
            starts = [i + (place - (len(codes) - 1) / 2) * 0.27 for i in range(len(layouts))]
            times = [row["microseconds"] for row in where(found, code=code)]
            axes.bar_label(axes.bar(starts, times, 0.27, label=CODE_NAMES[code]), fmt="%.0f", fontsize=6)
        axes.set_xticks(range(len(layouts)), layouts)
        axes.set(title=f"{kernel}, {scalar}", ylabel="microseconds")
        axes.margins(y=0.25)
        axes.legend(fontsize=8, ncols=3, loc="upper left")


def draw_widths(figure: Figure, rows: list[Record], device: Record) -> None:
    cases = [(scalar, code) for scalar in distinct(rows, "scalar") for code in ("plain", "weft")]
    for axes, (scalar, code) in zip(panels(figure, 2, 2, sharey=True), cases):
        for layout in distinct(rows, "layout"):
            found = where(rows, scalar=scalar, code=code, layout=layout)
            axes.plot(
                [row["width"] for row in found], [100 * row["share"] for row in found], ".-", label=layout
            )
        axes.axhline(100, color="grey", linewidth=0.7)
        axes.set(
            title=f"{CODE_NAMES[code]}, {scalar}", xlabel="components", ylabel="% of the speed of a copy"
        )
    figure.axes[1].set_ylim(bottom=0)
    figure.axes[1].legend(fontsize=8, ncols=2)


def draw_particles(figure: Figure, rows: list[Record], device: Record) -> None:
    for axes, kernel in zip(panels(figure, 1, 2), distinct(rows, "kernel")):
        found = where(rows, kernel=kernel, code="views")
        predicted = [1e6 * row["model_bytes"] / device["copy_bytes_per_second"] for row in found]
        for row, time, marker in zip(found, predicted, "os^vD"):
            axes.plot(time, row["microseconds"], marker, label=row["layout"], fillstyle="none")
        axes.plot([0, 1.1 * max(predicted)], [0, 1.1 * max(predicted)], color="grey", linewidth=0.7)
        axes.set(title=kernel, xlabel="predicted microseconds", ylabel="measured microseconds")
        axes.legend(fontsize=8)


def draw_numberings(figure: Figure, rows: list[Record], device: Record) -> None:
    cases = [(kernel, code) for kernel in distinct(rows, "kernel") for code in ("plain", "weft")]
    for axes, (kernel, code) in zip(panels(figure, 2, 2, sharey=True), cases):
        for number, order in enumerate(distinct(rows, "order")):
            for layout, line, marker in (("AoS", "-", "*"), ("SoA", ":", "x")):
                found = where(rows, kernel=kernel, code=code, order=order, layout=layout)
                for is_sphere, style in ((True, line), (False, marker)):
                    part = [row for row in found if row["mesh"].startswith("ico") == is_sphere]
                    times = [1e3 * row["microseconds"] / row["items"] for row in part]
                    label = order if layout == "AoS" and is_sphere else None
                    axes.loglog([row["items"] for row in part], times, style, color=f"C{number}", label=label)
        cache = device["cache_bytes"] / 12  # a triangle has half a point, of 24 bytes
        axes.axvline(cache, color="grey", linewidth=0.7)
        axes.text(
            cache, 0.98, " points fill the cache", transform=axes.get_xaxis_transform(), va="top", size=7
        )
        axes.set(title=f"{kernel}, {CODE_NAMES[code]}", xlabel="triangles", ylabel="nanoseconds a triangle")
        axes.yaxis.set_major_formatter(ScalarFormatter())
        axes.yaxis.set_minor_formatter(NullFormatter())
    figure.axes[1].legend(fontsize=7, ncols=2, loc="upper left")
    others = ", ".join(name for name in distinct(rows, "mesh") if not name.startswith("ico"))
    figure.supxlabel(
        "Icospheres in double: AoS solid, SoA dotted." + (f" {others}: AoS *, SoA x." if others else ""),
        size=9,
    )


DRAW: dict[str, Callable[[Figure, list[Record], Record], None]] = {
    "layouts": draw_layouts,
    "widths": draw_widths,
    "particles": draw_particles,
    "numberings": draw_numberings,
}


def main(results: str, folder: str) -> None:
    study = json.loads(Path(results).read_text())
    Path(folder).mkdir(parents=True, exist_ok=True)
    for device in study["devices"]:
        rows = where(study["rows"], device=device["device"])
        for experiment in distinct(rows, "experiment"):
            figure = Figure(layout="constrained")
            DRAW[experiment](figure, where(rows, experiment=experiment), device)
            figure.suptitle(device["hardware"])
            figure.savefig(Path(folder, f"{experiment}_{device['device'].lower()}.png"), dpi=90)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
