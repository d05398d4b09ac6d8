package io.tilefuse.ogc.wcs;

import io.tilefuse.api.Import;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Upload;
import io.tilefuse.engine.Database;
import io.tilefuse.ogc.OgcServices;
import io.tilefuse.ogc.ows.OwsParameters;
import io.tilefuse.ogc.ows.OwsReply;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.views.ViewDocument;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A database of the coverages in {@code resources/coverages}, which the fuzzer loads too, and a client of its WCS. */
final class SampleCoverages {
    static final Path RESOURCES = Path.of("src/test/resources");

    private static @Nullable SampleCoverages shared;

    final Database database;
    private final Path folder;

    private SampleCoverages(Path folder) throws IOException {
        this.folder = folder;
        this.database = Database.open(folder.resolve("database"));
        Path samples = RESOURCES.resolve("coverages");
        for (String table : List.of("cube", "days", "sonde")) {
            database.importFiles(Import.of(table, List.of(samples.resolve(table + ".csv"))));
        }
        for (String picture : List.of("map.tif", "utm.tif", "rgb.png")) {
            load(picture, rasql(Files.readString(samples.resolve(picture + ".rasql"))));
        }
        Files.readAllLines(samples.resolve("statements.rasql"))
                .forEach(statement -> database.execute(statement).close());
    }

    /** One for all tests, which only add to it. It lies in the build's folder, and ends with the JVM. */
    static synchronized SampleCoverages get() throws IOException {
        if (shared == null) {
            shared = new SampleCoverages(
                    Files.createTempDirectory(Files.createDirectories(Path.of("target")), "coverages"));
        }
        return shared;
    }

    /** Imports a file under its name without the ending. */
    void load(String file, byte[] content) throws IOException {
        Path saved = Files.write(folder.resolve(file), content);
        database.importFiles(Import.of(file.substring(0, file.indexOf('.')), List.of(saved)));
    }

    byte[] rasql(String query) {
        try (Result result = database.execute(query)) {
            return result.get(0).bytes();
        }
    }

    /** A query of WCPS, or the parameters of {@code GetCoverage} unless they name another request. Nothing is escaped. */
    ViewDocument ask(String written, Map<String, Upload> files, String... more) throws IOException {
        Map<String, List<String>> parameters = new HashMap<>();
        boolean isQuery = !written.matches("(?s)\\w+=.*");
        Stream.concat(isQuery ? Stream.of("query=" + written) : Stream.of(written.split("&", -1)), Stream.of(more))
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> parameters
                        .computeIfAbsent(pair[0], name -> new ArrayList<>())
                        .add(pair[1]));
        parameters.putIfAbsent("request", List.of(isQuery ? "ProcessCoverages" : "GetCoverage"));
        KeptReply reply = new KeptReply();
        new OgcServices(database)
                .answer(new OwsRequest(new OwsParameters(parameters), files, "http://localhost", Request::of), reply);
        return Objects.requireNonNull(reply.document);
    }

    byte[] bytes(String request) throws IOException {
        return bytes(ask(request, Map.of()));
    }

    static byte[] bytes(ViewDocument answer) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        answer.content().writeTo(out);
        return out.toByteArray();
    }

    String text(String request) throws IOException {
        return new String(bytes(request), StandardCharsets.UTF_8);
    }

    /** A document can be computed only while its statement is open. */
    private static final class KeptReply implements OwsReply {
        @Nullable
        ViewDocument document;

        @Override
        public void document(ViewDocument open) throws IOException {
            byte[] content = bytes(open);
            document = new ViewDocument(open.version(), open.mediaType(), out -> out.write(content));
        }

        @Override
        public void result(Result result) {
            throw new AssertionError("WCS sends only documents");
        }

        @Override
        public OutputStream stream(String mediaType) {
            throw new AssertionError("WCS sends only documents");
        }
    }
}
