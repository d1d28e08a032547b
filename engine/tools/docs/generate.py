"""Fills the generated parts of the manual: whatever stands between <!-- generated: NAME --> and <!-- end -->."""

import argparse
import difflib
import re
import sys
from pathlib import Path

import api_page
import stock_page

ROOT = Path(__file__).resolve().parents[3]
REGION = re.compile(r"(<!-- generated: ([\w ]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def fill(text, regions):
    return REGION.sub(lambda found: f"{found[1]}\n{regions[found[2]]}\n\n{found[3]}", text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the pronk to ask about the stock moveset")
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a page is out of date")
    options = parser.parse_args()
    changes = []
    for name, regions in [("api", api_page.regions(ROOT)), ("stock", stock_page.regions(options.program))]:
        page = ROOT / f"docs/{name}.md"
        old = page.read_text(encoding="utf-8")
        new = fill(old, regions)
        if options.check:
            changes += difflib.unified_diff(old.splitlines(), new.splitlines(), page.name, page.name, n=0, lineterm="")
        elif new != old:
            page.write_text(new, encoding="utf-8")
    if changes:
        sys.exit("\n".join([*changes, "These pages are out of date: run ./dev docs"]))


if __name__ == "__main__":
    main()
