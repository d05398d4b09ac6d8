package io.tilefuse.cli;

import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Upload;
import io.tilefuse.engine.Database;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs statements in this process, on a database's folder. */
final class EmbeddedConnection implements Connection {
    private final Path folder;
    private final Database database;
    private final List<InputStream> pipes = new ArrayList<>();

    EmbeddedConnection(Path folder) {
        this.folder = folder;
        this.database = Database.open(folder);
    }

    @Override
    public String place() {
        return folder.toString();
    }

    @Override
    public Result execute(Submission submission) {
        List<Upload> uploads = submission.files().stream()
                .map(this::upload)
                .map(upload -> submission
                        .cells()
                        .map(cells -> upload.asCells(cells.domain(), cells.arrayType()))
                        .orElse(upload))
                .toList();
        return database.execute(Request.of(submission.text())
                .withUploads(uploads)
                .withEngine(submission.engine())
                .withFileAccess(FileAccess.any()));
    }

    @Override
    public void close() {
        try (database) {
            for (InputStream pipe : pipes) {
                pipe.close();
            }
        } catch (IOException e) {
            throw Failure.cannot("close a pipe", e);
        }
    }

    private Upload upload(Path file) {
        if (Files.isRegularFile(file)) {
            return Upload.of(file);
        }
        // A pipe, such as /dev/stdin, has no size and can only be read in order.
        try {
            InputStream pipe = Files.newInputStream(file);
            pipes.add(pipe);
            return Upload.of(pipe);
        } catch (IOException e) {
            throw Failure.cannot("read " + file, e);
        }
    }
}
