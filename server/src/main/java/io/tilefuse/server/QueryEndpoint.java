package io.tilefuse.server;

import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Upload;
import io.tilefuse.engine.Database;
import io.tilefuse.model.Engine;
import io.tilefuse.model.RasqlException;
import io.tilefuse.storage.StorageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the statement that a request carries, and answers with its result or with why there is none. */
final class QueryEndpoint implements Handler {
    private static final Logger LOG = LoggerFactory.getLogger(QueryEndpoint.class);
    private static final int READ_ONLY_ERROR = 803;

    private final Database database;
    private final FileAccess fileAccess;

    QueryEndpoint(Database database, FileAccess fileAccess) {
        this.database = database;
        this.fileAccess = fileAccess;
    }

    @Override
    public void handle(Context context) {
        Reply reply = new Reply(context);
        try (Form form = new Form()) {
            form.read(context);
            answer(context, form, reply);
        } catch (IOException | RuntimeException | Error failure) {
            // Errors too: left to Javalin, one would end a half-sent result as if it were whole.
            if (!reply.isAbandoned()) {
                reply.fail(explain(failure));
            }
        }
    }

    private void answer(Context context, Form form, Reply reply) throws IOException {
        // Browsers, crawlers and proxies all assume that they may repeat a GET.
        Request request = request(form).withReadOnly(!HandlerType.POST.equals(context.method()));
        String accept = context.header(Header.ACCEPT);
        boolean alwaysParts = accept != null && accept.startsWith(Protocol.MULTIPART);
        ResultWriter writer = new ResultWriter(reply, alwaysParts, isOn(form, Protocol.FORMATTED));
        try (Result result = database.execute(request)) {
            writer.write(result);
            reply.finish();
        }
    }

    private Request request(Form form) {
        String query = form.get(Protocol.QUERY)
                .orElseThrow(() -> Refusal.badRequest("the parameter query is missing. It holds one rasql statement."));
        // No result is cached, so both values mean the same; but a misspelt one is still a mistake.
        isOn(form, Protocol.REUSE);
        return Request.of(query)
                .withUploads(uploads(form))
                .withEngine(form.get(Protocol.ENGINE).map(Engine::named).orElse(Engine.AUTO))
                .withFileAccess(fileAccess);
    }

    private static List<Upload> uploads(Form form) {
        Optional<String> domain = form.get(Protocol.FILE_DOMAIN);
        Optional<String> type = form.get(Protocol.FILE_TYPE);
        if (domain.isPresent() != type.isPresent()) {
            throw Refusal.badRequest("raw cells need both mdddomain and mddtype, such as [0:99,0:49] and GreyImage");
        }
        return form.uploads().stream()
                .map(upload -> domain.isPresent() ? upload.asCells(domain.get(), type.orElseThrow()) : upload)
                .toList();
    }

    private static boolean isOn(Form form, String name) {
        String value = form.get(name).orElse("off");
        if (!value.equals("on") && !value.equals("off")) {
            throw Refusal.badRequest("the parameter " + name + " must be on or off");
        }
        return value.equals("on");
    }

    private static Refusal explain(Throwable failure) {
        if (failure instanceof Refusal refusal) {
            return refusal;
        }
        if (failure instanceof RasqlException mistake) {
            return Refusal.badRequest(
                    mistake.number() == READ_ONLY_ERROR
                            ? mistake.advise("GET only reads. Send the statement by POST.")
                                    .getMessage()
                            : mistake.getMessage());
        }
        LOG.error("A query failed", failure);
        boolean fitForUsers = failure instanceof StorageException || failure instanceof UncheckedIOException;
        return new Refusal(
                HttpStatus.INTERNAL_SERVER_ERROR,
                fitForUsers
                        ? String.valueOf(failure.getMessage())
                        : "Tilefuse failed with " + failure.getClass().getSimpleName()
                                + ". The server's log has the details.");
    }
}
