"""`make bench`. Prints each figure beside its target; where a peer exists, both are timed in this run."""

import argparse

from tests.benchmarks import duels, engine, pages, repaint

parser = argparse.ArgumentParser(prog="make bench ARGS=")
parser.add_argument(
    "only", nargs="*", help="engine, duels, pages, repaint, or part of a chapter's path for its repaints"
)
if __name__ == "__main__":
    only = parser.parse_args().only or ["engine", "duels", "pages", "repaint"]
    for name in only:
        if name in ("engine", "duels", "pages"):
            {"engine": engine, "duels": duels, "pages": pages}[name].report()
        else:
            repaint.report("" if name == "repaint" else name)
