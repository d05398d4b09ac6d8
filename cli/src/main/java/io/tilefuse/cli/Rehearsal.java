package io.tilefuse.cli;

import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.Terminal;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/**
 * Runs the common commands once, on a database of its own. The launcher has the JVM list the classes that this loads,
 * and archives them so that later commands start sooner.
 */
public final class Rehearsal {
    private static final List<String> STATEMENTS = List.of(
            "create collection grids FloatSet",
            "insert into grids values marray p in [0:63,0:63] values (float) (p[0] + p[1])",
            "update grids as g set g[0:0,0:1] assign <[0:0,0:1] 1f, 2f>",
            "select 1 + 1",
            "select avg_cells(g[0:9,*:*] * 2) + count_cells(g > 3) from grids as g where max_cells(g) > 0",
            "select csv(case when g > 1 then sqrt(g) else 0 end) from grids as g",
            "select sdom(g) from grids as g");

    private static final List<String> ANALYSES = List.of(
            "avg_cells(c along time every month)",
            "(float) (c - expand(avg_cells(c along time by month), c))",
            "avg_cells(c along (lat, lon) weighted by area)",
            "count_cells(sel(c, time(\"1970-01\":\"1970-02\")) > 9 along time)",
            "percentile_cells(c, 90 along time)",
            "sel(c, lat(1), lon(1))");

    private static final String DEFLATED = "{\"formatParameters\": {\"COMPRESS\": \"DEFLATE\", \"TILED\": \"YES\"}}";

    private static final int FIRST_JAVA_WITH_AOT_CACHE = 25;

    private final Path folder;

    private Rehearsal(Path folder) {
        this.folder = folder;
    }

    /** The one argument is a folder to work in. */
    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        Rehearsal rehearsal = new Rehearsal(Path.of(arguments[0]));
        rehearsal.plainArrays();
        rehearsal.cubes();
        rehearsal.forecasts();
        loadWholeModules();
        Main.main(new String[] {"list", "--db", rehearsal.file("db")});
    }

    private void plainArrays() {
        STATEMENTS.forEach(statement -> run("--out", "string", "-q", statement));
        export("picture.png", "select (char) g from grids as g");
        run("import", "pictures", file("picture.png"));
        run("describe", "pictures");
        for (String name : List.of("grid.tif", "grid.zarr")) {
            export(name, "select g from grids as g");
            run("--out", "string", "-q", "select add_cells(f[1:9,1:9]) from " + literal(name) + " as f");
        }
        run("export", file("packed.tif"), "--options", DEFLATED, "-q", "select (ushort) g from grids as g");
        export("ratio.tif", "select ((float) f - 1) / ((float) f + 1) from " + literal("packed.tif") + " as f");
    }

    /** We write no GRIB, so the jar has a small file with a field in each packing. */
    private void forecasts() throws IOException {
        try (InputStream sample = Objects.requireNonNull(Rehearsal.class.getResourceAsStream("rehearsal.grib"))) {
            Files.copy(sample, folder.resolve("forecast.grib"));
        }
        export("forecast.nc", "select avg_cells(c along time) from " + literal("forecast.grib") + " as c");
    }

    private void cubes() throws IOException {
        StringBuilder table = new StringBuilder("time,lat,lon,tas\n");
        for (int cell = 0; cell < 90 * 4; cell++) {
            table.append(LocalDate.ofEpochDay(cell / 4) + "," + cell / 2 % 2 + "," + cell % 2 + "," + cell + ".5\n");
        }
        Files.writeString(Path.of(file("cube.csv")), table);
        export("cube.nc", "select (float) c from " + literal("cube.csv") + " as c");
        run("import", "cube", file("cube.nc"));
        for (String analysis : ANALYSES) {
            export("result.nc", "select " + analysis + " from cube as c");
        }
        export("result.nc", "select " + ANALYSES.get(0) + " from " + literal("cube*.nc") + " as c");
        // An ahead-of-time cache cannot be made from a run that has added a module, as loading the Vector API does.
        if (Runtime.version().feature() < FIRST_JAVA_WITH_AOT_CACHE) {
            run("--engine", "bytecode", "-q", "select " + ANALYSES.get(0) + " from cube as c");
            HeadStart.run();
        }
    }

    /** No rehearsal can meet every kind of file and query, so the modules that read and run them are archived whole. */
    private static void loadWholeModules() throws IOException, ClassNotFoundException {
        for (String path : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (path.matches(".*/tilefuse-(array-model|binder|engine|formats|ingest|jit|optimizer|remote)\\.jar")) {
                try (JarFile jar = new JarFile(path)) {
                    for (JarEntry entry : Collections.list(jar.entries())) {
                        if (entry.getName().endsWith(".class")) {
                            String name = entry.getName()
                                    .replaceFirst("\\.class$", "")
                                    .replace('/', '.');
                            Class.forName(name, false, Rehearsal.class.getClassLoader());
                        }
                    }
                }
            }
        }
    }

    private String file(String name) {
        return folder.resolve(name).toString();
    }

    private String literal(String name) {
        return '"' + file(name).replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private void export(String name, String query) {
        run("export", file(name), "-q", query);
    }

    private void run(String... arguments) {
        String[] all = Stream.concat(Stream.of(arguments), Stream.of("--db", file("db")))
                .toArray(String[]::new);
        if (Main.run(new Terminal(System.in, System.out, System.err, false), all) != ExitCode.SUCCESS) {
            System.exit(ExitCode.FAILURE);
        }
    }
}
