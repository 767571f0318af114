"""Print results as Markdown."""

from collections.abc import Iterable, Sequence


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table under a heading."""
    print(f"\n### {title}\n")
    for row in (headings, ["---"] * len(headings), *rows):
        print("|", " | ".join(map(str, row)), "|", flush=True)


def seconds(value: float) -> str:
    """Return a time to a hundredth of a second."""
    return f"{value:.2f} s"
