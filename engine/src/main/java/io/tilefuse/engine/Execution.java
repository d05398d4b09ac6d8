package io.tilefuse.engine;

import io.tilefuse.api.Request;
import io.tilefuse.engine.run.Observer;
import io.tilefuse.engine.run.Resources;
import io.tilefuse.engine.run.Workers;
import io.tilefuse.jit.Kernels;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.RasqlException;
import io.tilefuse.storage.Change;
import io.tilefuse.storage.Snapshot;
import io.tilefuse.storage.Store;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** One statement on its way: the snapshot that it reads, and what it has open. It ends when its result is closed. */
final class Execution implements AutoCloseable {
    private final Request request;
    private final Store store;
    private final DeepStack deepStack;
    private final Scratch scratch;
    private final Snapshot snapshot;
    private final Resources resources;

    Execution(Request request, Store store, DeepStack deepStack, Workers workers, Kernels kernels, long memory) {
        Scratch files = new Scratch(request.fileAccess());
        this.request = request;
        this.store = store;
        this.deepStack = deepStack;
        this.scratch = files;
        this.resources = new Resources(workers, kernels, request.engine(), memory, () -> files.spool(0), Observer.NONE);
        this.snapshot = store.snapshot();
    }

    Request request() {
        return request;
    }

    Snapshot snapshot() {
        return snapshot;
    }

    /** What the statement reads and computes with. */
    Evaluator reader(Observer observer) {
        return new Evaluator(request, snapshot, scratch, resources.observedBy(observer));
    }

    /** Does some writes as one change, which reads the newest state. Either all of it happens or none. */
    <T> T write(BiFunction<Change, Evaluator, T> work) {
        if (request.readOnly()) {
            throw ErrorCode.READ_ONLY
                    .error("this request may only read")
                    .advise("Over HTTP, send a statement that writes with POST.");
        }
        try (Change change = store.change()) {
            T outcome = work.apply(change, new Evaluator(request, change.base(), scratch, resources));
            change.commit();
            return outcome;
        }
    }

    /** Does work that may recurse over the statement, and shows the statement in any mistake that it finds. */
    <T> T attempt(Supplier<T> work) {
        try {
            return deepStack.call(work);
        } catch (RasqlException mistake) {
            throw quoted(mistake);
        }
    }

    RasqlException quoted(RasqlException mistake) {
        return mistake.quoting(request.text());
    }

    @Override
    public void close() {
        scratch.close();
        snapshot.close();
    }
}
