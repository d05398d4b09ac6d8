package io.tilefuse.cli.shell;

import io.tilefuse.api.Control;
import io.tilefuse.api.Description;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.ServerException;
import io.tilefuse.api.Session;
import io.tilefuse.api.StorageException;
import io.tilefuse.cli.connection.Target;
import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.HomePaths;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.engine.Database;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Feeds a {@link Shell} from a keyboard or from a pipe. They differ in what an error means. */
public final class ShellLoops {
    private final Terminal terminal;
    private final Target target;
    private final Session session;
    private final Request template;
    private volatile Control running = new Control();

    public ShellLoops(Terminal terminal, Target target, Session session, Request template) {
        this.terminal = terminal;
        this.target = target;
        this.session = session;
        this.template = template;
    }

    /** An error or Ctrl-C ends what was entered together, and the shell goes on. */
    public int converse() {
        try (LineEditor editor = new LineEditor(history(), this::catalog, () -> running.cancel())) {
            Shell shell = new Shell(terminal, target, session, new ScreenOutput(terminal, editor), template);
            terminal.hint("Tilefuse " + Database.version() + " on " + target.place() + ". Type \\help for help.");
            while (!shell.hasEnded()) {
                runAll(shell, editor.read(session.inTransaction() ? "rasql*> " : "rasql> "));
            }
        } catch (IOException e) {
            throw Failure.cannot("use the terminal", e);
        }
        if (session.inTransaction()) {
            terminal.hint("The open transaction is rolled back.");
        }
        return ExitCode.SUCCESS;
    }

    private void runAll(Shell shell, List<Script.Entry> entries) {
        // One control for them all, so that a Ctrl-C between two statements is not lost.
        running = new Control();
        try {
            for (Script.Entry entry : entries) {
                if (!shell.hasEnded()) {
                    shell.run(entry, running);
                }
            }
        } catch (RasqlException mistake) {
            terminal.warn((running.isCancelled() ? "\r" : "") + mistake.getMessage());
        } catch (RuntimeException failure) {
            terminal.report(failure);
        }
    }

    private List<Description> catalog() {
        try {
            return target.collections();
        } catch (RasqlException | ServerException | StorageException toldByTheNextStatement) {
            return List.of();
        }
    }

    private static Path history() {
        return HomePaths.home().resolve(".tilefuse").resolve("history");
    }

    /** The first error ends the script. */
    public int runScript() {
        Shell shell = new Shell(terminal, target, session, ShellOutput.plain(terminal), template);
        Script script = new Script(new InputStreamReader(terminal.in(), StandardCharsets.UTF_8.newDecoder()));
        while (!shell.hasEnded()) {
            Optional<Script.Entry> entry = next(script);
            if (entry.isEmpty()) {
                break;
            }
            try {
                shell.run(entry.get(), new Control());
            } catch (RuntimeException failure) {
                terminal.report(failure);
                throw new Failure("the script stopped at what begins on its line "
                        + entry.get().line());
            }
        }
        if (session.inTransaction()) {
            throw new Failure("the script ended in a transaction, which is rolled back. End it with commit;");
        }
        return ExitCode.SUCCESS;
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
