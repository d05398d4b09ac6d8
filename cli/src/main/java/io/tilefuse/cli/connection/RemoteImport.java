package io.tilefuse.cli.connection;

import io.tilefuse.api.Control;
import io.tilefuse.api.Import;
import io.tilefuse.api.ImportReport;
import io.tilefuse.api.Pipe;
import io.tilefuse.api.Upload;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.client.HttpCall;
import io.tilefuse.client.RemoteDatabase;
import io.tilefuse.ingest.FilesToSend;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.Json;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Has a server import files. The one that holds a folder on this machine reads them in place; any other is sent them. */
final class RemoteImport {
    private RemoteImport() {}

    static ImportReport asOwner(RemoteDatabase server, Import request, Control control) {
        return send(
                server, call(request, request.paths()).with(Protocol.WORKING_FOLDER, absolute(Path.of(""))), control);
    }

    /** For links and URLs, which the server must be able to read for itself. */
    static ImportReport onServer(RemoteDatabase server, Import request, Control control) {
        return send(server, call(request, request.paths()), control);
    }

    /** The files go as one zip stream, since a folder of days or of Zarr chunks has more than a form has room for. */
    static ImportReport uploading(RemoteDatabase server, Import request, Control control) {
        FilesToSend found = FilesToSend.of(request.cube());
        List<String> paths = found.files().stream().map(RemoteImport::absolute).toList();
        List<Path> contents = Stream.concat(found.files().stream(), found.sidecars().stream())
                .flatMap(file -> within(file).stream())
                .distinct()
                .toList();
        try (InputStream zip = Pipe.from(out -> pack(contents, out))) {
            ImportReport report = send(
                    server,
                    call(request, paths).with(Protocol.ZIPPED, "on").withFile("files.zip", Upload.of(zip)),
                    control);
            return report.withNotes(Stream.concat(found.notes().stream(), report.notes().stream())
                    .toList());
        } catch (IOException e) {
            throw Failure.cannot("send the files", e);
        }
    }

    private static HttpCall call(Import request, List<String> paths) {
        HttpCall call = HttpCall.post(Protocol.IMPORT_PATH)
                .with(Protocol.COLLECTION, request.collection())
                .with(Protocol.PATHS, Json.write(paths))
                .with(Protocol.LINK, request.link() ? "on" : "off")
                .with(Protocol.RAW, request.raw() ? "on" : "off")
                .with(Protocol.REPLACE, request.replace() ? "on" : "off")
                .with(Protocol.DRY_RUN, request.dryRun() ? "on" : "off");
        request.variables().forEach(name -> call.with(Protocol.VARIABLE, name));
        request.pattern().ifPresent(text -> call.with(Protocol.PATTERN, text));
        request.cube().mosaic().texts().forEach(call::with);
        request.tiling().ifPresent(text -> call.with(Protocol.TILING, text));
        return call;
    }

    private static ImportReport send(RemoteDatabase server, HttpCall call, Control control) {
        return Json.read(server.run(call, control), ImportReport.class);
    }

    private static String absolute(Path file) {
        return file.toAbsolutePath().normalize().toString();
    }

    private static List<Path> within(Path file) {
        try (Stream<Path> paths = Files.walk(file, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(Files::isRegularFile)
                    .map(path -> path.toAbsolutePath().normalize())
                    .toList();
        } catch (IOException e) {
            throw Failure.cannot("read " + file, e);
        }
    }

    private static void pack(List<Path> files, OutputStream out) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(out, 1 << 16))) {
            zip.setLevel(Deflater.NO_COMPRESSION);
            for (Path file : files) {
                zip.putNextEntry(new ZipEntry(file.toString()));
                try (InputStream content = open(file)) {
                    content.transferTo(zip);
                }
            }
        }
    }

    private static InputStream open(Path file) {
        try {
            return Files.newInputStream(file);
        } catch (IOException e) {
            throw Failure.cannot("read " + file, e);
        }
    }
}
