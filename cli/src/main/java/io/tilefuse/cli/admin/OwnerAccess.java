package io.tilefuse.cli.admin;

import io.tilefuse.api.CheckReport;
import io.tilefuse.api.Control;
import io.tilefuse.cli.connection.TargetDatabase;
import io.tilefuse.client.HttpCall;
import io.tilefuse.client.RemoteDatabase;
import io.tilefuse.client.Response;
import io.tilefuse.engine.Database;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.users.Account;
import io.tilefuse.server.users.PasswordHash;
import io.tilefuse.server.users.Role;
import io.tilefuse.server.users.Users;
import io.tilefuse.storage.location.Location;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.Collectors;

/** What only a database's owner may ask. While a server has the folder, the requests go through it. */
sealed interface OwnerAccess extends AutoCloseable {
    static OwnerAccess of(Location location) {
        TargetDatabase target = TargetDatabase.at(location);
        return target instanceof TargetDatabase.Remote remote
                ? new Served(remote.server())
                : new Direct(((TargetDatabase.Embedded) target).database());
    }

    void backup(OutputStream out) throws IOException;

    CheckReport check();

    void addUser(String name, Role role, String password, boolean replace);

    void removeUser(String name);

    /** A line for each. */
    String users();

    @Override
    void close();

    record Direct(Database database) implements OwnerAccess {
        @Override
        public void backup(OutputStream out) throws IOException {
            database.backup(out, new Control());
        }

        @Override
        public CheckReport check() {
            return database.check(new Control());
        }

        @Override
        public void addUser(String name, Role role, String password, boolean replace) {
            new Users(database).add(new Account(name, role, PasswordHash.of(password)), replace);
        }

        @Override
        public void removeUser(String name) {
            new Users(database).remove(name);
        }

        @Override
        public String users() {
            return new Users(database).listing();
        }

        @Override
        public void close() {
            database.close();
        }
    }

    record Served(RemoteDatabase server) implements OwnerAccess {
        @Override
        public void backup(OutputStream out) throws IOException {
            try (Response response = server.send(HttpCall.post(Protocol.BACKUP_PATH))) {
                response.transferTo(out);
            }
        }

        @Override
        public CheckReport check() {
            return CheckReport.parse(text(HttpCall.post(Protocol.CHECK_PATH)));
        }

        @Override
        public void addUser(String name, Role role, String password, boolean replace) {
            HttpCall call = HttpCall.post(Protocol.USERS_PATH)
                    .with("name", name)
                    .with("role", role.toString())
                    .with(Protocol.PASSWORD, password)
                    .with("replace", replace ? "on" : "off");
            server.send(call).close();
        }

        @Override
        public void removeUser(String name) {
            server.send(HttpCall.delete(Protocol.USERS_PATH + "/" + name)).close();
        }

        @Override
        public String users() {
            return text(HttpCall.get(Protocol.USERS_PATH))
                    .lines()
                    .map(line -> line + "\n")
                    .collect(Collectors.joining());
        }

        private String text(HttpCall call) {
            try (Response response = server.send(call)) {
                return response.text();
            }
        }

        @Override
        public void close() {}
    }
}
