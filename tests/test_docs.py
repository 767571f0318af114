"""The manual keeps up with the code."""

from pathlib import Path
import re

import pytest

from scripts import state_diagram

ROOT = Path(__file__).parent.parent
PAGES = sorted((*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")))


def prose(page):
    """Leave out code blocks, where a comment looks like a heading."""
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Yield the file and anchor of each relative link and image, in Markdown or HTML."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.findall(r'(?:\]\(|(?:src|href)=")(?!\w+:)([^)"]+)', text):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def broken_links(page):
    return [
        (target.name, anchor)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


def test_the_state_diagram_is_current():
    assert state_diagram.diagram() in state_diagram.PAGE.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    assert broken_links(page) == []


def test_a_broken_link_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `top`\n```sh\n# Comment\n```\n"
        "[a](#the-top) [b](page.md#comment) [c](gone.md) [d](https://example.invalid) "
        '<img src="gone.png">'
    )
    assert broken_links(page) == [("page.md", "comment"), ("gone.md", ""), ("gone.png", "")]


def test_the_readme_leads_to_every_page():
    readme = ROOT / "README.md"
    linked = {target for target, _ in links(readme)}
    assert [page.name for page in PAGES if page != readme and page.resolve() not in linked] == []
