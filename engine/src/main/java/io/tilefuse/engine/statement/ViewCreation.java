package io.tilefuse.engine.statement;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.binder.contract.ViewBinding;
import io.tilefuse.formats.listing.FileResolver;
import io.tilefuse.grammar.ViewText;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.storage.contract.Change;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Carries out {@code create view}. */
record ViewCreation(Change change, Evaluator evaluator) {
    void create(Statement.CreateView create) {
        String name = create.name().name();
        if (change.base().view(name).isPresent()) {
            if (!create.replace()) {
                throw ErrorCode.COLLECTION_EXISTS
                        .error("the view %s exists already", name)
                        .advise("To change it, write create or replace view.");
            }
            change.dropView(name);
        }
        requireReadable(create.name(), create.text());
        String text = ViewText.withPaths(create.text(), evaluator::isStructType, this::absolute);
        requireReadable(create.name(), text);
        change.createView(name, text);
        StoredViews.check(create.name(), create.query(), evaluator);
    }

    /** A view has lower limits than the statement that creates it. */
    private void requireReadable(Identifier name, String text) {
        try {
            ViewText.parse(text, evaluator::isStructType, name.position());
        } catch (RasqlException mistake) {
            throw ViewBinding.within(name.name(), mistake);
        }
    }

    /** A view must mean the same files wherever its reader runs. */
    private String absolute(String path) {
        if (FileResolver.isUrl(path) || path.startsWith("/")) {
            return path;
        }
        try {
            return evaluator.files().access().resolve(".").toAbsolutePath().normalize() + "/" + path;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
