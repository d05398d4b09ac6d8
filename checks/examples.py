"""Finds the manual's examples, and runs those in Java. Each `// prints` comment is a line that they must print."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

JAVA = str(Path(os.environ["JAVA_HOME"], "bin", "java")) if os.environ.get("JAVA_HOME") else "java"


def blocks(language: str, *pages: str) -> list[str]:
    """The examples in one language, in the order of the pages."""
    text = "".join(Path(page).read_text(encoding="utf-8") for page in pages)
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", text)


def require_printed(name: str, source: str, command: Sequence[str], folder: Path) -> None:
    expected = re.findall(r"// prints (.*)", source)
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, timeout=300)
    printed = re.sub(r"\x1b\[0m", "", done.stdout).splitlines()  # Maven resets the colour even in a pipe.
    if done.returncode or not expected or printed != expected:
        sys.exit(f"{name} exited with {done.returncode} and printed {printed}, not {expected}.")
    print(f"{name} printed its {len(expected)} lines.")


def run_pages(pages: Sequence[str], around: str, options: Sequence[str], argument: str, folder: Path) -> None:
    """The first example is a program. The others are statements, which take the place of %s in the program `around`."""
    program, *fragments = blocks("java", *pages)
    rest = around % "".join(f"{{\n{fragment}}}\n" for fragment in fragments)
    for name, source in ("First.java", program), ("Rest.java", rest):
        (folder / name).write_text(source, encoding="utf-8")
        require_printed(
            name, source, [JAVA, *os.environ.get("JAVA_OPTS", "").split(), *options, name, argument], folder
        )
