package io.tilefuse.cli;

import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.Terminal;
import java.nio.file.Path;
import java.util.List;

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

    private Rehearsal() {}

    /** The one argument is a folder to work in. */
    public static void main(String[] arguments) {
        String database = Path.of(arguments[0], "db").toString();
        String picture = Path.of(arguments[0], "picture.png").toString();
        STATEMENTS.forEach(statement -> run("--db", database, "--out", "string", "-q", statement));
        run("export", "--db", database, "-q", "select (char) g from grids as g", picture);
        run("import", "--db", database, "pictures", picture);
        run("describe", "--db", database, "pictures");
        for (String name : List.of("grid.tif", "grid.nc", "grid.zarr")) {
            String file = Path.of(arguments[0], name).toString();
            String literal = file.replace("\\", "\\\\").replace("\"", "\\\"");
            run("export", "--db", database, "-q", "select g from grids as g", file);
            run("--out", "string", "-q", "select add_cells(f[1:9,1:9]) from \"" + literal + "\" as f");
        }
        Main.main(new String[] {"list", "--db", database});
    }

    private static void run(String... arguments) {
        if (Main.run(new Terminal(System.in, System.out, System.err, false), arguments) != ExitCode.SUCCESS) {
            System.exit(ExitCode.FAILURE);
        }
    }
}
