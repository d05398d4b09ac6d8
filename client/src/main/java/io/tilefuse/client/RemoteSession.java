package io.tilefuse.client;

import io.tilefuse.api.Argument;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.api.Session;
import io.tilefuse.api.TilefuseException;
import io.tilefuse.api.Upload;
import io.tilefuse.protocol.Protocol;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;

/** Runs statements on a server. All that it remembers between them is the name of its open transaction. */
final class RemoteSession implements Session {

    private static final Set<Integer> TRANSACTION_ERRORS = Set.of(
            ErrorCode.CONFLICT.number(), ErrorCode.TRANSACTION_STATE.number(), ErrorCode.TRANSACTION_EXPIRED.number());

    private final RemoteDatabase database;
    private final Optional<Path> workingFolder;

    private volatile Optional<String> transaction = Optional.empty();

    private volatile boolean closed;

    RemoteSession(RemoteDatabase database, Optional<Path> workingFolder) {
        this.workingFolder = workingFolder;
        this.database = database;
    }

    @Override
    public Result execute(Request request) {
        if (closed) {
            throw ErrorCode.TRANSACTION_STATE.error("the session is closed");
        }
        // After any other failure the name is kept, or the next write would commit by itself.
        boolean ends = StatementKinds.endsTransaction(request.text());
        RemoteQuery query = new RemoteQuery(database, request);
        Response response;
        try {
            response = database.send(call(request, query));
        } catch (RuntimeException failure) {
            query.end();
            if (ends && failure instanceof RasqlException mistake && TRANSACTION_ERRORS.contains(mistake.number())) {
                transaction = Optional.empty();
            }
            throw failure;
        }
        Optional<String> before = transaction;
        transaction = ends
                ? Optional.empty()
                : response.header(Protocol.TRANSACTION_HEADER).or(() -> before);
        return new RemoteResult(response, query);
    }

    private HttpCall call(Request request, RemoteQuery query) {
        HttpCall call = HttpCall.post(Protocol.QUERY_PATH)
                .withHeader("Accept", Protocol.MULTIPART)
                .with(Protocol.QUERY, request.text())
                .with(Protocol.ENGINE, request.engine().toString())
                .with(Protocol.REUSE, request.reuse() ? "on" : "off")
                .with(Protocol.FORMATTED, request.formatted() ? "on" : "off")
                .with(Protocol.READ_ONLY, request.readOnly() ? "on" : "off");
        transaction.ifPresent(name -> call.with(Protocol.TRANSACTION, name));
        request.export()
                .ifPresent(format ->
                        call.with(Protocol.EXPORT, format.name()).with(Protocol.EXPORT_OPTIONS, format.options()));
        workingFolder.ifPresent(folder -> call.with(Protocol.WORKING_FOLDER, folder.toString()));
        query.describeIn(call);
        int number = 0;
        for (Argument argument : request.arguments()) {
            String name = Protocol.VALUE_PREFIX + ++number;
            if (argument instanceof Upload file) {
                call.with(
                                Protocol.FILE_DOMAIN,
                                file.shape().map(Upload.Shape::domain).orElse(""))
                        .with(
                                Protocol.FILE_TYPE,
                                file.shape().map(Upload.Shape::arrayType).orElse(""))
                        .withFile(name, file);
            } else {
                call.with(name, argument.toString());
            }
        }
        return call;
    }

    @Override
    public boolean inTransaction() {
        return transaction.isPresent();
    }

    @Override
    public void close() {
        try {
            if (inTransaction()) {
                execute("rollback").close();
            }
        } catch (TilefuseException serverRollsBackWhatIsIdle) {
            transaction = Optional.empty();
        } finally {
            closed = true;
        }
    }
}
