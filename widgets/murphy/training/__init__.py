"""The training chapter."""

from widgets.murphy.training.courses import chances_table, one_course, prices_table, retries
from widgets.murphy.training.halfway import halfway
from widgets.murphy.training.peers import peers
from widgets.murphy.training.purse import purse
from widgets.murphy.training.roads import road
from widgets.murphy.training.shared import RULINGS
from widgets.murphy.training.story import roll_it
from widgets.murphy.training.switches import switches
from widgets.murphy.training.timeline import timeline

__all__ = [
    "RULINGS",
    "chances_table",
    "halfway",
    "one_course",
    "peers",
    "prices_table",
    "purse",
    "retries",
    "road",
    "roll_it",
    "switches",
    "timeline",
]
