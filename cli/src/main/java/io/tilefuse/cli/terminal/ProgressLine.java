package io.tilefuse.cli.terminal;

import io.tilefuse.api.Control;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;

/** Shows on standard error how far a long command is: as a bar for a person, and at each tenth for a log. */
public final class ProgressLine implements AutoCloseable {
    private static final long FIRST_MILLIS = 500;
    private static final long EVERY_MILLIS = 250;
    private static final int BAR_WIDTH = 25;

    private final Terminal terminal;
    private final String activity;
    private final Control control;
    private final Timer timer = new Timer("progress", true);
    private final long started = System.nanoTime();
    private int shown = -1;
    private boolean closed;

    public ProgressLine(Terminal terminal, String activity, Control control) {
        this.terminal = terminal;
        this.activity = activity;
        this.control = control;
    }

    public void start() {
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

    synchronized void show(int percent) {
        if (closed) {
            return;
        }
        if (terminal.isInteractive()) {
            shown = percent;
            int filled = percent * BAR_WIDTH / 100;
            terminal.status(String.format(
                    Locale.ROOT,
                    "%s %s%s %3d%%  %d s",
                    activity,
                    "█".repeat(filled),
                    "░".repeat(BAR_WIDTH - filled),
                    percent,
                    TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - started)));
        } else if (percent / 10 > shown / 10) {
            shown = percent;
            terminal.status(activity + ": " + percent + "%");
        }
    }

    /** Keeps the bar off the screen while something else is printed. */
    public synchronized void makeWayFor(Runnable printing) {
        erase();
        printing.run();
    }

    private void erase() {
        if (shown >= 0 && terminal.isInteractive()) {
            terminal.status("");
            shown = -1;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        timer.cancel();
        erase();
    }
}
