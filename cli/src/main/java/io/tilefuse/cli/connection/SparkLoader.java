package io.tilefuse.cli.connection;

import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.engine.wire.Cluster;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Loads Spark and {@code tilefuse-spark.jar} apart from our own libraries, of which Spark needs other versions. They
 * see only the JDK and the classes of Tilefuse itself.
 */
final class SparkLoader extends ClassLoader {
    private SparkLoader() {
        super(ClassLoader.getPlatformClassLoader());
    }

    static Cluster cluster(String master) {
        String home = System.getenv("SPARK_HOME");
        if (home == null || home.isEmpty()) {
            throw new Failure(
                    "--spark needs SPARK_HOME. Set it to the folder of Spark 4.1, or to that of PySpark's package.");
        }
        Path jar = Path.of(System.getProperty("tilefuse.home", "."), "spark", "tilefuse-spark.jar");
        if (!Files.exists(jar)) {
            throw new Failure(
                    "--spark needs " + jar + ", which this release was built without. Build it with mvn package.");
        }
        String configured = System.getenv("SPARK_CONF_DIR");
        Path settings = configured == null || configured.isEmpty() ? Path.of(home, "conf") : Path.of(configured);
        try {
            // It is never closed: Spark stops in a shutdown hook.
            ClassLoader loader = new URLClassLoader(classPath(jar, Path.of(home)), new SparkLoader());
            return (Cluster) loader.loadClass("io.tilefuse.spark.Application")
                    .getMethod("on", String.class, Path.class, Path.class)
                    .invoke(null, master, settings, jar);
        } catch (IOException e) {
            throw Failure.cannot("read Spark's jars in " + Path.of(home, "jars"), e);
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new Failure("SPARK_HOME is " + home + ", which does not hold Spark 4.1: "
                    + Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    private static URL[] classPath(Path jar, Path home) throws IOException {
        List<URL> urls = new ArrayList<>();
        try (DirectoryStream<Path> jars = Files.newDirectoryStream(home.resolve("jars"), "*.jar")) {
            for (Path each : jars) {
                urls.add(each.toUri().toURL());
            }
        }
        urls.add(jar.toUri().toURL());
        return urls.toArray(URL[]::new);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!name.startsWith("io.tilefuse.")) {
            throw new ClassNotFoundException(name);
        }
        return SparkLoader.class.getClassLoader().loadClass(name);
    }
}
