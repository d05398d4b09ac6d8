package io.tilefuse.server.endpoints;

import io.javalin.http.HttpStatus;
import io.tilefuse.api.FileAccess;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.http.AccessLevel;
import io.tilefuse.server.http.Exchange;
import io.tilefuse.server.http.Refusal;
import java.nio.file.Path;

/**
 * Decides which files a request may read, whatever its route and whether it names them or a link does.
 *
 * @param shared what every client may read
 */
public record ReadableFiles(FileAccess shared) {
    /** The owner gets more only by asking, so that a program which merely holds the token is confined like any other. */
    FileAccess of(Exchange exchange) {
        return exchange.form().get(Protocol.WORKING_FOLDER).isPresent() ? ofOwner(exchange) : shared;
    }

    /** Any file. Relative names start at the request's working folder, or else at the server's. */
    FileAccess ofOwner(Exchange exchange) {
        if (!exchange.caller().may(AccessLevel.OWNER)) {
            throw new Refusal(HttpStatus.FORBIDDEN, "only the server's token may give a working folder");
        }
        String folder = exchange.form().get(Protocol.WORKING_FOLDER).orElse("");
        if (folder.indexOf('\0') >= 0) {
            throw Refusal.badRequest("no folder can have the name in " + Protocol.WORKING_FOLDER);
        }
        return FileAccess.any(Path.of(folder));
    }
}
