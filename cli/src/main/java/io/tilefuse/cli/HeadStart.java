package io.tilefuse.cli;

import io.tilefuse.api.Engine;
import io.tilefuse.api.Request;
import io.tilefuse.engine.Database;
import java.util.Collections;
import java.util.List;

/**
 * Runs a tiny query on another processor while this one reads the command line and opens the database. Most of a cold
 * query's time goes into loading and linking the parser, the planner and the compiler, which are then ready.
 */
final class HeadStart {
    private static final String QUERY = "select avg_cells(<[0:1] 1f, 2f>)";

    private HeadStart() {}

    /** Does nothing unless the arguments have a query. */
    static void beginFor(List<String> arguments) {
        if (Runtime.getRuntime().availableProcessors() > 1
                && !Collections.disjoint(arguments, List.of("-q", "--query"))) {
            Thread thread = new Thread(HeadStart::run, "tilefuse-head-start");
            thread.setDaemon(true);
            thread.start();
        }
    }

    static void run() {
        try (Database database = Database.ofFiles()) {
            database.execute(Request.of(QUERY).withEngine(Engine.BYTECODE)).close();
        }
    }
}
