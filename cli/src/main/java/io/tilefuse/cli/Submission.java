package io.tilefuse.cli;

import io.tilefuse.model.Engine;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A statement and all that goes with it, in a form that suits a folder and a server alike.
 *
 * @param files bound to {@code $1}, {@code $2} and so on
 * @param cells present if the files are raw cells
 * @param formatted whether arrays will be read as rows of numbers, which a server must know beforehand
 */
record Submission(String text, List<Path> files, Optional<Cells> cells, Engine engine, boolean formatted) {
    record Cells(String domain, String arrayType) {}
}
