"""Damages rasql. Most changes keep the syntax right, since the later passes have the most ways to go wrong."""

# ruff: noqa: SIM905 (long lists of words read better as one string)

import re
from collections.abc import Callable, Sequence
from random import Random

from fuzzing.corpus import Script

TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|\d+(?:\.\d+)?(?:e[-+]?\d+)?[a-z]*|\$?\w+|<=|>=|!=|\s+|.', re.DOTALL)
EDGES = [2**bits + near for bits in (7, 8, 15, 16, 24, 31, 32, 48, 53, 60, 62, 63, 64) for near in (-1, 0)]
NUMBERS = [
    *"0 1 2 3 -1 -2 7 33 100 1000 70000".split() * 4,
    *"0.0 -0.0 0.5 1e-320 1e12 1e308 1e999 nan inf -inf nanf 3.5e38f 255c -128o 65535us true *".split(),
    *(f"{sign}{edge}" for edge in EDGES for sign in ("", "-")),
]
OPERATORS = "+ - * / < > <= >= = != and or xor is overlay".split()
JUNK = [
    *"()[]{}<>,;:.\"'\\$%#*",
    "\0",
    "\n",
    "\ufeff",
    "\u202e",
    "é",
    "𝄞",
    "--",
    "/*",
    "%s",
    "$0",
    "$1",
    "$99999999999",
]
WRAPPERS = [
    *(f"{name}_cells(@)" for name in ("add", "avg", "max", "count", "some")),
    *(f"({cell})(@)" for cell in ("bool", "char", "long", "int64", "uint64", "float", "RGBPixel")),
    *(f'decode(encode(@, "{kind}"))' for kind in ("png", "jpeg", "tiff", "netcdf", "npy")),
    *(f'encode(@, "{kind}")' for kind in ("csv", "json", "zarr")),
    *("(@)[#]", "(@)[#:#]", "(@)[#:#,#:#]", "(@)[*:*,#]", "(@).#", "sdom(@)", "{@, #}", "complex(@, #)", "(@) is null"),
    *(
        "shift(@, [#])",
        "shift(@, [#,#])",
        "scale(@, #)",
        "scale(@, [#:#])",
        "scale(@, [#:#,#:#])",
        "(@) null values [#]",
    ),
    *("extend(@, [#:#])", "extend(@, [#:#,#:#])", "(flip @ along #)", "(concat @ with @ along #)", "stddev_samp(@)"),
    *(
        "(marray q in [#:#] values @)",
        "(marray q in [0:3] values (@)[q[0] * # + #])",
        "case when # > # then @ else # end",
    ),
    *("(condense + over q in [#:#] using @)", "(sort @ along 0 as q by #)", "clip(@, polygon((# #, # #, # #)))"),
]


class Mutator:
    """Makes statements that are a few changes away from those of the scripts."""

    def __init__(self, scripts: Sequence[Script], wrappers: Sequence[str] = tuple(WRAPPERS)) -> None:
        self._wrappers = wrappers
        tokens = {
            t for script in scripts for text in script.expressions + script.statements for t in TOKEN.findall(text)
        }
        self._words = sorted(token for token in tokens if token[0].isalpha())
        self._strings = sorted(token for token in tokens if token[0] == '"')
        self._expressions = [text for script in scripts for text in script.expressions]

    def statement(self, script: Script, dice: Random) -> str:
        text = dice.choice(script.expressions + script.statements)
        is_expression = text in script.expressions
        for _ in range(dice.choice((1, 1, 1, 2, 2, 4))):
            if is_expression and dice.random() < 0.25:
                text = self.wrapped(text, dice)
            else:
                text = self.changed(text, script.expressions or self._expressions, dice)
        text = script.select(text) if is_expression else text
        return dice.choices(["", "explain ", "explain analyze "], [30, 1, 1])[0] + text

    def changed(self, text: str, others: Sequence[str], dice: Random) -> str:
        tokens = TOKEN.findall(text) or [""]

        def replace(fits: Callable[[str], bool], by: Callable[[str], str]) -> None:
            place = dice.choice([n for n, token in enumerate(tokens) if token and fits(token)] or range(len(tokens)))
            tokens[place] = by(tokens[place])

        def is_operand(token: str) -> bool:
            return token[0].isdigit() or (token.isalpha() and len(token) <= 2)

        match dice.choices(range(8), [8, 3, 2, 4, 3, 2, 1, 1])[0]:
            case 0:
                replace(lambda token: token[0].isdigit(), lambda _: dice.choice(NUMBERS))
            case 1:
                replace(lambda token: token[0].isalpha(), lambda _: dice.choice(self._words))
            case 2:
                replace(lambda token: token in OPERATORS, lambda _: f" {dice.choice(OPERATORS)} ")
            case 3:
                replace(is_operand, lambda _: f"({dice.choice(others)})")
            case 4:
                replace(is_operand, lambda token: self.wrapped(token, dice))
            case 5:
                replace(lambda token: token[0] == '"', lambda token: self._string(token, dice))
            case 6:
                replace(bool, lambda token: dice.choice(["", token + dice.choice(JUNK)]))
            case _:
                start = dice.randrange(len(tokens))
                end = start + dice.randint(1, 8)
                tokens[start:end] *= dice.choice((0, 2, 2, 40, 2000))
        return "".join(tokens)

    def _string(self, token: str, dice: Random) -> str:
        if dice.random() < 0.3:
            return str(dice.choice(self._strings))
        pieces = re.findall(r"\w+|\W", token[1:-1]) or [""]
        values = [n for n, piece in enumerate(pieces) if piece.isalnum()] or [0]
        pieces[dice.choice(values)] = dice.choice(
            dice.choice([NUMBERS, NUMBERS, self._words, ["", "null", "[]", "{}"]])
        )
        return '"' + "".join(pieces) + '"'

    def wrapped(self, text: str, dice: Random) -> str:
        return re.sub("#", lambda _: dice.choice(NUMBERS), dice.choice(self._wrappers)).replace("@", text)
