package io.tilefuse.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tilefuse.cli.terminal.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;

/** What the command did, run in this process. */
record CommandOutcome(int exitCode, String out, String err) {
    static CommandOutcome of(String... arguments) {
        return reading(new byte[0], arguments);
    }

    static CommandOutcome reading(byte[] input, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exitCode = Main.run(new Terminal(new ByteArrayInputStream(input), out, err, false), arguments);
        return new CommandOutcome(exitCode, out.toString(UTF_8), err.toString(UTF_8));
    }
}
