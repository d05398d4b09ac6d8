package io.tilefuse.cli.shell;

import io.tilefuse.api.Control;
import io.tilefuse.api.Request;
import io.tilefuse.api.Session;
import io.tilefuse.cli.connection.TargetDatabase;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.Terminal;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** Feeds a {@link Shell} the script on standard input. The first error ends it. */
public record BatchInput(Terminal terminal, TargetDatabase target, Session session) {
    /** Fails unless the whole script ran. The template has the engine and the files to begin with. */
    public void run(Request template) {
        Shell shell = new Shell(terminal, target, session, ShellOutput.plain(terminal), template);
        Script script = new Script(new InputStreamReader(terminal.in(), StandardCharsets.UTF_8.newDecoder()));
        Optional<Script.Entry> entry = next(script);
        if (entry.isEmpty() && !template.arguments().isEmpty()) {
            // In other databases' commands, -f names the script.
            throw new Failure("there is no statement for the file of -f, which is only sent as $1."
                    + "\n  Give one with -q, or run a script as rasql < FILE.");
        }
        while (entry.isPresent()) {
            run(shell, entry.get());
            entry = shell.hasEnded() ? Optional.empty() : next(script);
        }
        if (session.inTransaction()) {
            throw new Failure("the script ended in a transaction, which is rolled back. End it with commit;");
        }
    }

    private void run(Shell shell, Script.Entry entry) {
        try {
            shell.run(entry, new Control());
        } catch (RuntimeException failure) {
            terminal.report(failure);
            throw new Failure("the script stopped at what begins on its line " + entry.line());
        }
    }

    private static Optional<Script.Entry> next(Script script) {
        try {
            return script.next();
        } catch (CharacterCodingException e) {
            throw new Failure("the script is not text in UTF-8. Save it in that encoding.");
        } catch (IOException e) {
            throw Failure.cannot("read the script", e);
        }
    }
}
