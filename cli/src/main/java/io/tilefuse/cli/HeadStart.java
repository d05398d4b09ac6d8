package io.tilefuse.cli;

import io.tilefuse.engine.Database;
import java.util.List;

/**
 * Runs a tiny query on another processor while this one reads the command line and opens the database. Most of a cold
 * query's time goes into loading and linking the parser, the planner and the compiler, which are then ready.
 */
final class HeadStart {
    private HeadStart() {}

    /** Does nothing unless the arguments have a query. */
    static void beginFor(List<String> arguments) {
        if (Runtime.getRuntime().availableProcessors() > 1 && arguments.contains("-q")) {
            Thread thread = new Thread(HeadStart::run, "tilefuse-head-start");
            thread.setDaemon(true);
            thread.start();
        }
    }

    static void run() {
        try (Database database = Database.ofFiles()) {
            database.runner().warmUp();
        }
    }
}
