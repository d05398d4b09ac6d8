package io.tilefuse.cli.connection;

import io.tilefuse.api.Control;
import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.Description;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.FileDescription;
import io.tilefuse.api.Import;
import io.tilefuse.api.ImportReport;
import io.tilefuse.api.Request;
import io.tilefuse.api.Session;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.client.HttpCall;
import io.tilefuse.client.RemoteDatabase;
import io.tilefuse.client.Response;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Settings;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.Json;
import io.tilefuse.storage.location.Location;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;

/** The database that a command works on: one that this process has open, or a server. */
public sealed interface TargetDatabase extends AutoCloseable
        permits TargetDatabase.Embedded, TargetDatabase.Remote, DeferredTarget {
    /** Opens a database, or goes through the server on this machine that has its folder. */
    static TargetDatabase at(Location location) {
        return at(location, Settings.defaults());
    }

    /** The same, with the settings for a database that this process opens. */
    static TargetDatabase at(Location location, Settings settings) {
        return location.folder()
                .flatMap(RemoteDatabase::holding)
                .<TargetDatabase>map(server -> new Remote(server, true))
                .orElseGet(() -> new Embedded(Database.open(location, settings), location));
    }

    /** Fails at once if a server has the folder, which is not going to let go of it. */
    static Location unserved(Location location) {
        location.folder().flatMap(RemoteDatabase::holding).ifPresent(server -> {
            throw new Failure(
                    "the server at " + server.place() + " has the database in " + location + " open. Stop it first.");
        });
        return location;
    }

    /** Opens the database now if the statement needs it, and says whether it does. */
    default boolean openFor(Request request) {
        return true;
    }

    /** The location, or the server's host and port. */
    String place();

    /** Each element of a result must be taken once, in order, and read before the next is taken. */
    Session session();

    List<Description> collections();

    Description describe(String collection);

    /** Describes files of this machine or, if a server was named, those that it lets its clients read. */
    List<FileDescription> describe(CubeOptions files);

    /** Whether a name that a user gave means a collection, and not a path. A collection wins over a file. */
    default boolean isCollection(String name) {
        return name.matches("[A-Za-z_]\\w*")
                && (Files.notExists(Path.of(name))
                        || collections().stream().anyMatch(each -> each.name().equals(name)));
    }

    ImportReport importFiles(Import files, Control control);

    @Override
    void close();

    record Embedded(Database database, Location location) implements TargetDatabase {
        @Override
        public String place() {
            return location.toString();
        }

        @Override
        public Session session() {
            return database.session();
        }

        @Override
        public List<Description> collections() {
            return database.collections();
        }

        @Override
        public Description describe(String collection) {
            return database.describe(collection, Request.of("describe").withFileAccess(FileAccess.any()));
        }

        @Override
        public List<FileDescription> describe(CubeOptions files) {
            return database.runner().describe(Request.of("describe").withFileAccess(FileAccess.any()), files);
        }

        @Override
        public ImportReport importFiles(Import files, Control control) {
            return database.importFiles(files, control);
        }

        @Override
        public void close() {
            database.close();
        }
    }

    /** A server. One that was found through the folder that it holds sees the same files as this process. */
    record Remote(RemoteDatabase server, boolean holdsFolder) implements TargetDatabase {
        @Override
        public String place() {
            return server.place();
        }

        @Override
        public Session session() {
            return holdsFolder ? server.ownerSession(Path.of("")) : server.session();
        }

        @Override
        public List<Description> collections() {
            return List.of(fetch(Protocol.COLLECTIONS_PATH, Description[].class));
        }

        @Override
        public Description describe(String collection) {
            String asOwner = holdsFolder
                    ? "?" + Protocol.WORKING_FOLDER + "="
                            + escaped(Path.of("").toAbsolutePath().toString())
                    : "";
            return fetch(Protocol.COLLECTIONS_PATH + "/" + escaped(collection) + asOwner, Description.class);
        }

        @Override
        public List<FileDescription> describe(CubeOptions files) {
            StringJoiner query = new StringJoiner("&", Protocol.FILES_PATH + "?", "");
            query.add(Protocol.RAW + (files.raw() ? "=on" : "=off"));
            files.paths().forEach(path -> query.add(Protocol.PATH + "=" + escaped(path)));
            files.variables().forEach(name -> query.add(Protocol.VARIABLE + "=" + escaped(name)));
            files.pattern().ifPresent(text -> query.add(Protocol.PATTERN + "=" + escaped(text)));
            files.mosaic().texts().forEach((option, text) -> query.add(option + "=" + escaped(text)));
            return List.of(fetch(query.toString(), FileDescription[].class));
        }

        private static String escaped(String text) {
            return URLEncoder.encode(text, StandardCharsets.UTF_8);
        }

        private <T> T fetch(String path, Class<T> type) {
            try (Response response = server.send(HttpCall.get(path))) {
                return Json.read(response.text(), type);
            }
        }

        @Override
        public ImportReport importFiles(Import files, Control control) {
            if (holdsFolder) {
                return RemoteImport.asOwner(server, files, control);
            }
            return files.link() || files.paths().stream().anyMatch(path -> path.contains("://"))
                    ? RemoteImport.onServer(server, files, control)
                    : RemoteImport.uploading(server, files, control);
        }

        @Override
        public void close() {}
    }
}
