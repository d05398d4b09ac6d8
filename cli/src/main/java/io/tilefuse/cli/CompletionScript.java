package io.tilefuse.cli;

import io.tilefuse.cli.terminal.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;

/** Writes the script that completes {@code rasql}'s commands and options in Bash and Zsh. The build runs this. */
public final class CompletionScript {
    private CompletionScript() {}

    /** The one argument is the file to write. */
    public static void main(String[] arguments) throws IOException {
        Terminal unused = new Terminal(System.in, System.out, System.err, false);
        Files.writeString(Path.of(arguments[0]), AutoComplete.bash("rasql", Commands.all(unused)));
    }
}
