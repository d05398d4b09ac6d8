package io.tilefuse.cli;

import io.tilefuse.api.Control;
import java.util.Timer;
import java.util.TimerTask;

/** Shows on standard error how far a long command is: in one line for a person, and at each tenth for a log. */
final class ProgressLine implements AutoCloseable {
    private static final long FIRST_MILLIS = 1000;
    private static final long EVERY_MILLIS = 250;

    private final Terminal terminal;
    private final String activity;
    private final Control control;
    private final Timer timer = new Timer("progress", true);
    private int shown = -1;
    private boolean closed;

    ProgressLine(Terminal terminal, String activity, Control control) {
        this.terminal = terminal;
        this.activity = activity;
        this.control = control;
    }

    void start() {
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        show((int) (100 * control.progress()));
                    }
                },
                FIRST_MILLIS,
                EVERY_MILLIS);
    }

    private synchronized void show(int percent) {
        if (!closed && (terminal.isInteractive() ? percent > shown : percent / 10 > shown / 10)) {
            shown = percent;
            terminal.status(activity + ": " + percent + "%");
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        timer.cancel();
        if (shown >= 0 && terminal.isInteractive()) {
            terminal.status("");
        }
    }
}
