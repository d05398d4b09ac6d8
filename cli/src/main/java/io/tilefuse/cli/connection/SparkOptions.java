package io.tilefuse.cli.connection;

import io.tilefuse.cli.terminal.Amounts;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.engine.Settings;
import io.tilefuse.storage.location.Location;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that send large queries to Spark. */
public final class SparkOptions {
    @Option(
            names = "--spark",
            paramLabel = "MASTER",
            description =
                    "Runs large queries on Spark, which is in $SPARK_HOME. It reads files, links, and collections in PostgreSQL.")
    private @Nullable String master;

    @Option(
            names = "--spark-min-bytes",
            paramLabel = "SIZE",
            description = "A query that reads less stays in this process. Default: 1G.")
    private @Nullable String leastSize;

    /** The settings with Spark as their cluster, if it is asked for. It is not started yet. */
    public Settings applyTo(Settings settings, Location location) {
        if (master != null && location.folder().isPresent()) {
            throw new Failure("--spark needs a database in PostgreSQL, but " + location
                    + " is an embedded one, which only one process can read."
                    + "\n  Move it with rasql backup and rasql restore --db jdbc:postgresql://HOST/NAME.");
        }
        return applyTo(settings);
    }

    /** The same for queries over files, which executors read for themselves. */
    public Settings applyTo(Settings settings) {
        if (master == null) {
            if (leastSize != null) {
                throw new Failure("--spark-min-bytes needs --spark");
            }
            return settings;
        }
        return withLeastBytes(settings).withCluster(SparkLoader.cluster(master));
    }

    boolean isAsked() {
        return master != null;
    }

    void refuseForServer() {
        if (master != null || leastSize != null) {
            throw new Failure("a server decides where its queries run. Give --spark to rasql serve.");
        }
    }

    private Settings withLeastBytes(Settings settings) {
        try {
            return leastSize == null ? settings : settings.withClusterMinBytes(Amounts.size(leastSize));
        } catch (IllegalArgumentException e) {
            throw new Failure("--spark-min-bytes " + leastSize + ": " + e.getMessage());
        }
    }
}
