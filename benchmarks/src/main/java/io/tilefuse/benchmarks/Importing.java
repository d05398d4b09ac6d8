package io.tilefuse.benchmarks;

import io.tilefuse.benchmarks.rig.BareBlobs;
import io.tilefuse.benchmarks.rig.BenchmarkSetup;
import io.tilefuse.benchmarks.rig.CheckedQuery;
import io.tilefuse.benchmarks.rig.Clock;
import io.tilefuse.benchmarks.rig.EmbeddedDatabase;
import io.tilefuse.benchmarks.rig.Goal;
import io.tilefuse.benchmarks.rig.Soundness;
import io.tilefuse.benchmarks.rig.Table;
import io.tilefuse.model.Folders;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** {@code rasql import} of 2 GB on a heap of 256 MB, against xarray writing Zarr and against H2 storing the bytes. */
final class Importing {
    private static final double MOST_SLOWDOWN = 1.5;
    private static final double SUM_TOLERANCE = 1e-9;

    private Importing() {}

    static Table measure(BenchmarkSetup workspace) throws IOException, SQLException {
        Path cells = workspace.folder().resolve("cells.raw");
        double squares =
                Double.parseDouble(peer("noise", cells, workspace.size(500, 4)).strip());
        double megabytes = (double) Files.size(cells) / 1e6;
        double bare = storeBare(cells, workspace.folder().resolve("bare"));

        Table table = new Table("file", "MB of cells", "xarray s", "bare H2 s", "import s", "ratio", "target", "met");
        for (String name : List.of("noise.nc", "noise.tif")) {
            Path file = workspace.folder().resolve(name);
            Path zarr = workspace.folder().resolve("noise.zarr");
            Path database = workspace.folder().resolve("database");
            peer("write", cells, file);
            double xarray = Clock.once(() -> peer("convert", file, zarr));
            Folders.delete(zarr);
            double ours =
                    Clock.once(() -> run(workspace.launcher(), "import", "--db", database, "--quiet", "noise", file));
            try (EmbeddedDatabase imported = workspace.open("database")) {
                imported.ask(new CheckedQuery(
                        "select add_cells((double) c * (double) c) from noise as c", squares, SUM_TOLERANCE));
            }
            Folders.delete(database);
            Files.delete(file);
            double ratio = ours / Math.max(xarray, bare);
            table.add(
                    name, megabytes, xarray / 1000, bare / 1000, ours / 1000, ratio, Goal.atMost(ratio, MOST_SLOWDOWN));
        }
        return table;
    }

    private static double storeBare(Path cells, Path folder) throws IOException, SQLException {
        try (FileChannel file = FileChannel.open(cells);
                BareBlobs h2 = new BareBlobs(folder.resolve("h2"))) {
            return h2.insert(
                    file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()).load());
        } finally {
            Folders.delete(folder);
        }
    }

    private static String peer(String job, Object from, Object to) {
        return run(Objects.requireNonNull(System.getProperty("python")), "-m", "peers.files", job, from, to);
    }

    /** Runs a program to its end, and gives what it printed. If it is the launcher, its heap is small. */
    private static String run(Object... words) {
        List<String> command = Stream.of(words).map(String::valueOf).toList();
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().merge("JAVA_OPTS", "-Xmx256m", (given, heap) -> given + " " + heap);
        try {
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            Soundness.that(process.onExit().join().exitValue() == 0, command + " failed");
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
