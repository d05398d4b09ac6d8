package io.tilefuse.jdbc;

import static io.tilefuse.jdbc.BothWays.fails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.Result;
import io.tilefuse.engine.Database;
import io.tilefuse.server.ServerSettings;
import io.tilefuse.server.Tls;
import io.tilefuse.server.users.Account;
import io.tilefuse.server.users.PasswordHash;
import io.tilefuse.server.users.Role;
import io.tilefuse.server.users.Users;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.sql.SQLTransientConnectionException;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectingTest {
    private static final String PASSWORD = "sé:s&me+%";

    @Test
    void usersLogInOverTls(@TempDir Path folder) throws Exception {
        Path store = folder.resolve("keys.p12");
        Path certificate = selfSigned(store);
        try (LoopbackServer served = LoopbackServer.in(
                folder.resolve("db"), ServerSettings.defaults().withTls(Tls.fromKeyStore(store, "changeit")))) {
            new Users(served.database())
                    .add(new Account("reader", Role.READ_ONLY, PasswordHash.of(PASSWORD, 1)), false);
            String url = served.url() + "?cacert=" + certificate;
            try (Connection connection = DriverManager.getConnection(url + "&user=reader&password=sé:s%26me+%25")) {
                assertThat(connection.getMetaData().getURL()).isEqualTo(served.url());
                assertThat(BothWays.column(connection.createStatement().executeQuery("select 7"), "value"))
                        .containsExactly(7);
                assertThatThrownBy(() -> connection.createStatement().execute("create collection c GreySet"))
                        .isInstanceOf(SQLException.class)
                        .hasMessageContaining("read");
            }
            fails(
                    SQLInvalidAuthorizationSpecException.class,
                    "28000",
                    () -> DriverManager.getConnection(url, "reader", "wrong"));
            fails(SQLInvalidAuthorizationSpecException.class, "28000", () -> DriverManager.getConnection(url));
            SQLException untrusted = fails(
                    SQLException.class,
                    "08001",
                    () -> DriverManager.getConnection(served.url() + "?ssl=true", "reader", PASSWORD));
            assertThat(untrusted.getMessage()).contains("TLS");
        }
    }

    /** Makes a key store, and returns its certificate as a PEM file. */
    private static Path selfSigned(Path store) throws Exception {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Process process = new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-alias",
                        "server",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        "changeit",
                        "-keystore",
                        store.toString())
                .start();
        assertThat(process.waitFor()).isZero();
        byte[] encoded = KeyStore.getInstance(store.toFile(), "changeit".toCharArray())
                .getCertificate("server")
                .getEncoded();
        return Files.write(
                store.resolveSibling("certificate.pem"),
                List.of(
                        "-----BEGIN CERTIFICATE-----",
                        Base64.getMimeEncoder().encodeToString(encoded),
                        "-----END CERTIFICATE-----"));
    }

    @Test
    void aFolderThatAServerHoldsIsReachedThroughIt(@TempDir Path folder) throws IOException, SQLException {
        Connection connection;
        try (LoopbackServer served = LoopbackServer.in(folder, ServerSettings.defaults())) {
            served.server().announceIn(folder);
            connection = DriverManager.getConnection("jdbc:tilefuse:" + folder);
            assertThat(connection.isValid(0)).isTrue();
        }
        assertThat(connection.isValid(1)).isFalse();
        fails(
                SQLTransientConnectionException.class,
                "08006",
                () -> connection.createStatement().execute("select 1"));
        connection.close();
    }

    @Test
    void aUrlWithNoDatabaseQueriesFiles(@TempDir Path folder) throws IOException, SQLException {
        Path table = Files.writeString(folder.resolve("it's \"a\" table?.csv"), "1,2\n3,4\n");
        String sum = "select add_cells(t) from ? as t";
        try (Connection files = DriverManager.getConnection("jdbc:tilefuse:");
                Connection confined = DriverManager.getConnection("jdbc:tilefuse:?dataDir=src");
                PreparedStatement allowed = files.prepareStatement(sum);
                PreparedStatement refused = confined.prepareStatement(sum)) {
            files.setAutoCommit(false);
            allowed.setString(1, table.toString());
            try (ResultSet rows = allowed.executeQuery()) {
                assertThat(rows.next()).isTrue();
                assertThat(rows.getInt(1)).isEqualTo(10);
            }
            files.commit();

            refused.setString(1, table.toString());
            assertThatThrownBy(refused::executeQuery).hasMessageContaining("data folder");
        }
    }

    @Test
    void theLastConnectionLetsGoOfAFolder(@TempDir Path folder) throws SQLException {
        try (Connection last = DriverManager.getConnection("jdbc:tilefuse:" + folder)) {
            DriverManager.getConnection("jdbc:tilefuse:" + folder.resolve(".")).close();
            last.createStatement().execute("create collection kept GreySet");
        }
        try (Database database = Database.open(folder);
                Result names = database.execute("select c from RAS_COLLECTIONNAMES as c")) {
            assertThat(names.get(0).text()).startsWith("kept");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
      jdbc:tilefuse://127.0.0.1:x             | jdbc:tilefuse://host:port
      jdbc:tilefuse://127.0.0.1:70000         | no port 70000
      jdbc:tilefuse://127.0.0.1:70000?tls=on  | user, password, ssl
      jdbc:tilefuse://127.0.0.1:70000?ssl=yes | true or false
      """)
    void aBadUrlSaysWhatIsWrong(String url, String advice) {
        assertThat(fails(SQLException.class, "08001", () -> DriverManager.getConnection(url))
                        .getMessage())
                .contains(advice);
    }
}
