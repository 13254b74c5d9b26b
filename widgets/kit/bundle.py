"""The kit's script and styles, each joined into one text."""

import os
from pathlib import Path

ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = ("page", "own", "marks", "controls", "actions", "printing", "frame")
_SHEETS = sorted(ASSETS.glob("*.css"), key=lambda path: (path.stem != "kit", path.stem))

# anywidget takes one module, so each file may use what the earlier ones declare.
SCRIPT = "\n".join((ASSETS / f"{name}.js").read_text("utf-8") for name in _SCRIPTS)
STYLES = "\n".join(path.read_text("utf-8") for path in _SHEETS)
_SCRIPT_OF_THE_PAGE = 'export default (await import(document.getElementById("kit-script").href)).default;'


def for_each_widget() -> tuple[str, str]:
    """The book's pages load the script and the styles once. Elsewhere each calculator must bring them."""
    return (_SCRIPT_OF_THE_PAGE, "") if "WMBOOK_KIT_IN_PAGE" in os.environ else (SCRIPT, STYLES)
