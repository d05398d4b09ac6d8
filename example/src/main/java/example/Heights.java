package example;

import io.tilefuse.api.Cells;
import io.tilefuse.api.Result;
import io.tilefuse.engine.Database;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;

/** Stores and draws a slope through the embedded API, and then reads it through the JDBC driver. */
public final class Heights {
    private Heights() {}

    /** The one argument is a folder for the database and the picture. */
    public static void main(String[] arguments) throws IOException, SQLException {
        Path folder = Path.of(arguments[0]);
        embedded(folder.resolve("db"), folder.resolve("heights.png"));
        throughJdbc("jdbc:tilefuse:" + folder.resolve("db")); // For a server: jdbc:tilefuse://localhost:7001
    }

    private static void embedded(Path folder, Path picture) throws IOException {
        try (Database database = Database.open(folder)) {
            if (database.collections().isEmpty()) {
                database.execute("create collection heights FloatSet");
                database.execute("insert into heights values marray p in [0:99,0:99] values (float) (p[0] + p[1])");
            }

            try (Result result = database.execute("select count_cells(h > $1) from heights as h", 190)) {
                System.out.println(result.get(0).longValue()); // prints 36
            }

            try (Result result = database.execute("select encode((char) h, \"png\") from heights as h");
                    OutputStream file = Files.newOutputStream(picture)) {
                result.get(0).writeTo(file);
            }
        }
    }

    private static void throughJdbc(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                PreparedStatement query = connection.prepareStatement("select h[1,0:2] * ? from heights as h")) {
            query.setFloat(1, 10);
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    double[] cells = rows.getObject(1, Cells.class).toDoubles();
                    System.out.println(Arrays.toString(cells)); // prints [10.0, 20.0, 30.0]
                }
            }
        }
    }
}
