package io.tilefuse.server.endpoints;

import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Import;
import io.tilefuse.api.ImportReport;
import io.tilefuse.api.MosaicOptions;
import io.tilefuse.api.RasqlException;
import io.tilefuse.engine.Database;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.AccessLevel;
import io.tilefuse.server.http.Endpoint;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Form;
import io.tilefuse.server.http.Json;
import io.tilefuse.server.http.Refusal;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Imports the files that a request carries or those on the server that its sender may read. */
public final class ImportEndpoint implements Endpoint {
    private final Database database;
    private final ReadableFiles readable;
    private final long mostBytes;

    public ImportEndpoint(Database database, ReadableFiles readable, long mostBytes) {
        this.readable = readable;
        this.database = database;
        this.mostBytes = mostBytes;
    }

    @Override
    public void answer(Exchange exchange) throws IOException {
        Form form = exchange.form();
        Optional<List<String>> paths = form.get(Protocol.PATHS).map(ImportEndpoint::paths);
        String report = form.uploads().isEmpty() ? importInPlace(exchange, paths) : importUploads(exchange, paths);
        exchange.reply().json(report);
    }

    private String importInPlace(Exchange exchange, Optional<List<String>> paths) {
        if (paths.isEmpty()) {
            throw Refusal.badRequest("there is no file to import. Send each as a part named file, as curl -F does.");
        }
        FileAccess access =
                exchange.caller().may(AccessLevel.OWNER) ? readable.ofOwner(exchange) : readable.of(exchange);
        return Json.write(run(exchange, paths.get(), access));
    }

    private String importUploads(Exchange exchange, Optional<List<String>> paths) {
        if (exchange.form().isOn(Protocol.LINK)) {
            throw Refusal.badRequest("files that are sent cannot be linked. Name files of the server in paths.");
        }
        try (UploadFolder folder = new UploadFolder()) {
            folder.fill(exchange.form(), mostBytes);
            try {
                List<Path> files = paths.map(
                                names -> names.stream().map(folder::resolve).toList())
                        .orElseGet(() -> folder.named(exchange.form()));
                ImportReport report =
                        run(exchange, files.stream().map(Path::toString).toList(), folder.access(readable.shared()));
                return Json.write(report.withNotes(
                        report.notes().stream().map(folder::asSent).toList()));
            } catch (RasqlException mistake) {
                throw mistake.reworded(folder::asSent);
            }
        }
    }

    private ImportReport run(Exchange exchange, List<String> paths, FileAccess access) {
        Form form = exchange.form();
        Import request = Import.ofPaths(form.required(Protocol.COLLECTION), paths)
                .withLink(form.isOn(Protocol.LINK))
                .withVariables(form.all(Protocol.VARIABLE))
                .withRaw(form.isOn(Protocol.RAW))
                .withMosaic(MosaicOptions.parse(form::get))
                .withReplace(form.isOn(Protocol.REPLACE))
                .withDryRun(form.isOn(Protocol.DRY_RUN));
        request = form.get(Protocol.PATTERN).map(request::withPattern).orElse(request);
        request = form.get(Protocol.TILING).map(request::withTiling).orElse(request);
        exchange.runs(
                "import " + request.collection(), database.runner().settings().timeLimit());
        return database.runner()
                .importFiles(
                        request,
                        options -> options.withFileAccess(access)
                                .withControl(exchange.control())
                                .withOwner(exchange.caller().name())
                                .withId(QueryList.engineId(exchange)));
    }

    private static List<String> paths(String json) {
        return Json.readNames(json, "the parameter paths must be a JSON array of files' names");
    }
}
