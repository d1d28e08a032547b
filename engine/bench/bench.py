"""Times Pronk, in CPU time, and prints the tables of docs/speed.md. A missed target is shown; it is not a failure."""

import argparse
import platform
import sys
import textwrap
from pathlib import Path

import features
import races
from results import tables
from runner import ROOT, Failed, Runner
from workloads import MODULUS

ROWS = races.ROWS | features.GROWTH_ROWS | features.ROWS
GROUPS = {
    "w1": [name for name in races.ROWS if name.endswith(("2d", "3d"))],
    "peers": list(races.ROWS),
    "growth": list(features.GROWTH_ROWS),
    "features": list(features.ROWS),
}
DEFAULT_SEED = 12345


def parse_arguments():
    groups = (textwrap.fill(f"{name}: {' '.join(rows)}", 78, subsequent_indent="  ") for name, rows in GROUPS.items())
    parser = argparse.ArgumentParser(
        prog="./dev bench",
        usage="%(prog)s [SEED] [ROW...] [OPTION...]",
        description=textwrap.fill(__doc__, 78),
        epilog="groups, and the rows in them:\n" + textwrap.indent("\n".join(groups), "  "),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="a row or a group; all of them by default")
    parser.add_argument("--no-peers", action="store_true", help="time Pronk alone")
    parser.add_argument("--quick", action="store_true", help="take one pass, not the best of several")
    parser.add_argument("--write-docs", action="store_true", help="put the tables in docs/speed.md")
    arguments = parser.parse_intermixed_args()

    words = arguments.rows
    arguments.seed = int(words.pop(0)) if words and words[0].isdecimal() else DEFAULT_SEED
    if not 0 < arguments.seed < MODULUS:
        parser.error(f"the seed {arguments.seed} is not from 1 to {MODULUS - 1}")
    if arguments.write_docs and (words or arguments.no_peers or arguments.quick):
        parser.error("--write-docs needs a whole run")
    arguments.rows = [name for word in words for name in GROUPS.get(word.lower(), [word.lower()])] or list(ROWS)
    for name in arguments.rows:
        if name not in ROWS:
            parser.error(f'there is no row "{name}"; see --help')
    return arguments


def machine():
    lines = (line.partition(":") for line in Path("/proc/cpuinfo").read_text().splitlines())
    cpu = {key.strip(): value.strip() for key, _, value in lines}
    # A virtual machine's name for its processor may not tell the generation.
    details = [f"{label} {cpu[key]}" for key, label in (("cpu family", "family"), ("model", "model")) if key in cpu]
    cache = Path("/sys/devices/system/cpu/cpu0/cache/index3/size")
    if cache.exists():
        details.append(f"{int(cache.read_text().strip().rstrip('K')) // 1024} MB of L3 cache")
    name = cpu.get("model name", platform.machine()) + (f" ({', '.join(details)})" if details else "")
    return f"one core of {name}, under {platform.freedesktop_os_release()['PRETTY_NAME']}"


def write_docs(report):
    page = ROOT / "docs/speed.md"
    before, start, rest = page.read_text().partition("<!-- figures -->\n")
    _, end, after = rest.partition("<!-- end of figures -->\n")
    if not end:
        sys.exit(f"{page}: the marks around the figures are missing")
    page.write_text(before + start + report + end + after)


def main():
    arguments = parse_arguments()
    runner = Runner(arguments.seed, arguments.quick, not arguments.no_peers)
    results, failed = [], []
    for name in dict.fromkeys(arguments.rows):
        print(f"bench: {name}", file=sys.stderr)
        try:
            for result in ROWS[name](runner):
                results.append(result)
        except (Failed, OSError) as error:
            print(f"bench: {name} failed: {error}", file=sys.stderr)
            failed.append(name)

    heading = textwrap.fill(f"Measured with `./dev bench {arguments.seed}` on {machine()}.", 120)
    report = f"{heading}\n\n{tables(results)}"
    print(report, end="")
    if failed:
        sys.exit(f"bench: failed: {' '.join(failed)}")
    if arguments.write_docs:
        write_docs(report)


if __name__ == "__main__":
    main()
