package io.tilefuse.cli.connection;

import io.tilefuse.api.Engine;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Request;
import io.tilefuse.api.Upload;
import io.tilefuse.cli.terminal.Failure;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what to run. */
public final class StatementOptions {
    /** The array type of a file that is taken as it is. */
    private static final String BYTES = "GreyString";

    @Option(
            names = {"-q", "--query"},
            paramLabel = "QUERY",
            description = "The statement to run.")
    private @Nullable String query;

    @Option(names = "--queryfile", paramLabel = "FILE", description = "Reads the statement from a file, in UTF-8.")
    private @Nullable Path queryFile;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Sends a file as $1. Repeat it for $2, $3 and so on.")
    private List<Path> files = new ArrayList<>();

    @Option(
            names = "--mdddomain",
            paramLabel = "DOMAIN",
            description = "The files are raw cells with this domain, such as [0:99,0:49].")
    private @Nullable String domain;

    @Option(
            names = "--mddtype",
            paramLabel = "TYPE",
            description = "Their array type, such as GreyImage. Default: " + BYTES + ".")
    private @Nullable String arrayType;

    @Option(
            names = "--engine",
            paramLabel = "ENGINE",
            description = "auto (the default), interpreter, source or bytecode.")
    private Engine engine = Engine.AUTO;

    @Option(names = "--reuse", paramLabel = "on|off", description = "With off, the cache of results is bypassed.")
    private Switch reuse = Switch.ON;

    private enum Switch {
        ON,
        OFF
    }

    public boolean hasStatement() {
        return query != null || queryFile != null;
    }

    /** Whether files are sent that the query never names, as when a shell has replaced its {@code $1}. */
    public boolean lacksParameters() {
        return !files.isEmpty() && query != null && !query.contains("$");
    }

    /** Checks all that can be checked without a database, which may take long to open. With no statement, the text is empty. */
    public Request request() {
        files.forEach(StatementOptions::requireReadable);
        return Request.of(hasStatement() ? text() : "")
                .withArguments(uploads())
                .withEngine(engine)
                .withReuse(reuse == Switch.ON)
                .withFileAccess(FileAccess.any());
    }

    private String text() {
        if (query != null && queryFile == null) {
            return query;
        }
        if (query != null || queryFile == null) {
            throw new Failure("give either --query or --queryfile");
        }
        try {
            // Editors on Windows begin a file with a byte-order mark.
            return Files.readString(queryFile).replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new Failure(queryFile + " is not text in UTF-8. Save it in that encoding.");
        } catch (IOException e) {
            throw Failure.cannot("read " + queryFile, e);
        }
    }

    private List<Upload> uploads() {
        if (domain == null && (arrayType == null || arrayType.equals(BYTES))) {
            return files.stream().map(Upload::of).toList();
        }
        if (domain == null) {
            throw new Failure("raw cells of the type " + arrayType + " need --mdddomain too, such as [0:99,0:49]");
        }
        List<Upload> uploads = new ArrayList<>();
        for (Path file : files) {
            uploads.add(Upload.of(file).asCells(domain, Objects.requireNonNullElse(arrayType, BYTES)));
        }
        return uploads;
    }

    public static void requireReadable(Path file) {
        if (Files.isDirectory(file)) {
            throw new Failure("cannot read " + file + ": it is a folder");
        }
        try {
            file.getFileSystem().provider().checkAccess(file, AccessMode.READ);
        } catch (IOException e) {
            throw Failure.cannot("read " + file, e);
        }
    }
}
