"""A box for a pasted stat block."""

from dataclasses import dataclass

from widgets.kit import Block, Facts, listed
from widgets.kit.controls import Control
from wmcore import RuleError, Rules
from wmcore.base.stat_blocks import Game, StatBlock, read_stat_block

SAMPLE = "Ogre: AC 5; HD 4+1; hp 19; #AT 1; D 1-10; Save F4; ML 10; SZ L"


@dataclass
class StatBlockBox(Control[StatBlock]):
    kind = "lines"

    def parse(self, text: str) -> StatBlock:
        block = read_stat_block(text)
        if block.problems:
            raise RuleError(" ".join([*block.problems, self.echo(block)]))
        return block

    def echo(self, value: StatBlock) -> str:
        read = f"Read: {'; '.join(f'{name} {words}' for name, words in value.read)}." if value.read else ""
        return read + (f" Ignored: {listed(f'“{piece}”' for piece in value.ignored)}." if value.ignored else "")

    def ends(self) -> list[str]:
        return ["AC 9, HD ½, D 1", "AC 6 [13], HD 1-1 (3hp), Att 1 × weapon (1d6), THAC0 19 [0], SV D14 W15, ML 7"]


def assumptions(block: StatBlock, game: Game, rules: Rules) -> Block:
    return Facts("Not in the stat block, and so assumed", dict(block.assumed(game, rules=rules)))
