"""The statements of the engine's query files, which between them use the whole language."""

import re
from dataclasses import dataclass, field
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[2] / "engine/src/test/resources/queries"
CASE = re.compile(r"^(given|statement|query|error|value) (.*(?:\n +.*)*)", re.MULTILINE)
GIVEN = re.compile(r"(\w+)(?: in (\w+))?.*? = (.*)", re.DOTALL)


@dataclass
class Script:
    """One file: the statements that make its collections, its other statements, and its bare expressions."""

    collections: list[str] = field(default_factory=list)
    setup: list[str] = field(default_factory=list)
    statements: list[str] = field(default_factory=list)
    expressions: list[str] = field(default_factory=list)

    def select(self, expression: str) -> str:
        words = set(re.findall(r"\w+", expression))
        named = [name for name in dict.fromkeys(self.collections) if name in words]
        return f"select {expression}" + (" from " + ", ".join(named) if named else "")


def read(file: Path) -> Script:
    script = Script()
    for word, rest in CASE.findall(file.read_text(encoding="utf-8")):
        text = rest.partition("-->")[0].strip()
        if word == "given" and (given := GIVEN.match(text)):
            name, set_type, array = given.groups()
            script.collections.append(name)
            script.setup += [f"create collection {name} {set_type}"] if set_type else []
            script.setup.append(f"select {array} into {name}")
        elif word == "value":
            script.expressions.append(text)
        else:
            script.statements.append(text)
    return script


def scripts() -> list[Script]:
    return [read(file) for file in sorted(FOLDER.glob("*.rasql"))]
