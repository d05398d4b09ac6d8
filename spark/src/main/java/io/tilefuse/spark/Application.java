package io.tilefuse.spark;

import io.tilefuse.engine.wire.Cluster;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.util.ShutdownHookManager;
import scala.runtime.BoxedUnit;

/** Makes this process the driver of a Spark application, as {@code spark-submit} would. {@code rasql} calls it by name. */
public final class Application {
    private static final Pattern LOCAL_CLUSTER =
            Pattern.compile("local-cluster\\[\\s*(\\d{1,4})\\s*,\\s*(\\d{1,4})\\s*,.*");

    /** What suits the engine's jobs, wherever the operator has not said otherwise. */
    private static final Map<String, String> DEFAULTS = Map.of(
            "spark.app.name", "Tilefuse",
            "spark.ui.enabled", "false",
            // An executor takes the tasks of its own host first, but is never idle while others are left.
            "spark.locality.wait", "0",
            // A first job would otherwise go to whichever executor came first.
            "spark.scheduler.minRegisteredResourcesRatio", "1",
            "spark.scheduler.maxRegisteredResourcesWaitingTime", "120s",
            // The engine bounds what is under way by the memory of a query.
            "spark.driver.maxResultSize", "0",
            "spark.rpc.message.maxSize", "1024",
            // Tiles are arrays of about 1 MB, which G1 treats as humongous on a small heap.
            "spark.executor.extraJavaOptions", "-XX:+UseParallelGC");

    private Application() {}

    /**
     * The application starts when it is first needed, and ends with the process.
     *
     * @param settings Spark's configuration folder
     * @param jar this class's, which the executors need
     */
    public static Cluster on(String master, Path settings, Path jar) {
        Path log = settings.resolve("log4j2.properties");
        System.getProperties()
                .putIfAbsent(
                        "log4j2.configurationFile",
                        Files.exists(log) ? log.toString() : "classpath:io/tilefuse/spark/log4j2.properties");
        return new SparkCluster(() -> start(configuration(master, settings, jar)));
    }

    /** Left to itself, Spark would end local executors first, and then report that it cannot replace them. */
    private static SparkContext start(SparkConf configuration) {
        SparkContext context = new SparkContext(configuration);
        ShutdownHookManager.addShutdownHook(ShutdownHookManager.DEFAULT_SHUTDOWN_PRIORITY() + 1, () -> {
            context.stop();
            return BoxedUnit.UNIT;
        });
        return context;
    }

    /** System properties come first, then {@code spark-defaults.conf}, then our own defaults. */
    private static SparkConf configuration(String master, Path settings, Path jar) {
        SparkConf configuration = new SparkConf().setMaster(master);
        Properties defaults = read(settings.resolve("spark-defaults.conf"));
        defaults.stringPropertyNames()
                .forEach(key -> configuration.setIfMissing(
                        key, defaults.getProperty(key).strip()));
        DEFAULTS.forEach(configuration::setIfMissing);
        Matcher local = LOCAL_CLUSTER.matcher(master);
        if (local.matches()) {
            // Spark waits for its executors only if it is told how many cores to expect.
            int cores = Integer.parseInt(local.group(1)) * Integer.parseInt(local.group(2));
            configuration.setIfMissing("spark.cores.max", Integer.toString(cores));
        }
        String others = configuration.get("spark.jars", "");
        return configuration.set("spark.jars", (others.isEmpty() ? "" : others + ",") + jar.toUri());
    }

    private static Properties read(Path file) {
        Properties properties = new Properties();
        if (Files.exists(file)) {
            try (Reader text = Files.newBufferedReader(file)) {
                properties.load(text);
            } catch (IOException e) {
                throw new UncheckedIOException("cannot read " + file, e);
            }
        }
        return properties;
    }
}
