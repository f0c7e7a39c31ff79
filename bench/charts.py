"""Draws the charts of docs/performance.md from that page's own tables."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

DOCS = Path(__file__).resolve().parent.parent / "docs"
WINS, LOSES = "#2b6cb0", "#c05621"
PLAIN_NUMBERS = FuncFormatter(lambda number, _: f"{number:,g}")


def table_under(heading: str) -> list[list[str]]:
    """The cells of the first table after a heading, with the header as the first row."""
    section = (DOCS / "performance.md").read_text(encoding="utf-8").split(f"\n## {heading}\n")[1]
    table = next(block for block in section.split("\n\n") if block.startswith("|"))
    header, _, *rows = table.strip().splitlines()
    return [[cell.strip() for cell in row.strip("|").split("|")] for row in (header, *rows)]


def number(cell: str) -> float:
    return float(cell.replace(",", ""))


def draw_ratios() -> Figure:
    rows = table_under("Beside the baselines")[:0:-1]
    ratios = [number(row[-1]) for row in rows]
    figure = Figure(figsize=(8, 0.27 * len(rows) + 0.8), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(
        [row[0] for row in rows],
        [ratio - 1 for ratio in ratios],
        left=1,
        color=[WINS if ratio >= 1 else LOSES for ratio in ratios],
    )
    axes.bar_label(bars, [f"{row[-1]}×" for row in rows], padding=3)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set(xscale="log", xlim=(min(ratios) / 5, max(ratios) * 6), ylim=(-0.7, len(rows) - 0.3))
    axes.set_xlabel("Times as fast as the baseline; left of 1, Wits loses")
    axes.xaxis.set_major_formatter(PLAIN_NUMBERS)
    return figure


def draw_scenes() -> Figure:
    header, *rows = table_under("Scenes")
    sizes = [number(cell) for cell in header[1:4]]
    figure = Figure(figsize=(6.5, 3.8), layout="constrained")
    axes = figure.subplots()
    for row, marker in zip(rows, "os^vD"):
        axes.loglog(sizes, [number(cell) for cell in row[1:4]], marker=marker, label=row[0])
    axes.axhline(1000 / 60, color="grey", linestyle=":")
    axes.text(sizes[0], 1000 / 60, "A frame at 60 Hz", color="grey", va="bottom")
    axes.set(xlabel="Agents", ylabel="Wits's share of a step, ms", ylim=(None, 40))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PLAIN_NUMBERS)
        axis.set_minor_formatter(NullFormatter())
    axes.legend(loc="lower right", frameon=False)
    return figure


def main() -> None:
    # Text stays text, and the same tables give the same bytes.
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "wits", "font.size": 9})
    matplotlib.rcParams.update({"axes.spines.top": False, "axes.spines.right": False})
    for name, figure in (("ratios", draw_ratios()), ("scenes", draw_scenes())):
        figure.savefig(DOCS / "pictures" / f"speed-{name}.svg", metadata={"Date": None})


if __name__ == "__main__":
    main()
