package io.tilefuse.cli.shell;

import io.tilefuse.api.Control;
import io.tilefuse.api.Description;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.ServerException;
import io.tilefuse.api.Session;
import io.tilefuse.api.StorageException;
import io.tilefuse.cli.connection.TargetDatabase;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.HomePaths;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.engine.Database;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Feeds a {@link Shell} from a keyboard. An error or Ctrl-C ends what was entered together, and the shell goes on. */
public final class KeyboardInput {
    private final Terminal terminal;
    private final TargetDatabase target;
    private final Session session;
    private volatile Control running = new Control();

    public KeyboardInput(Terminal terminal, TargetDatabase target, Session session) {
        this.terminal = terminal;
        this.target = target;
        this.session = session;
    }

    /** Returns when the user leaves. The template has the engine and the files to begin with. */
    public void run(Request template) {
        Path history = HomePaths.home().resolve(".tilefuse").resolve("history");
        try (LineEditor editor = new LineEditor(history, this::catalog, () -> running.cancel())) {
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
}
