package io.tilefuse.engine.statement;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.binder.contract.ViewBinding;
import io.tilefuse.grammar.ViewText;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.grammar.syntax.Statement;
import java.nio.charset.StandardCharsets;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Opens the views that one {@code from} clause names, and those that they name. Each is opened once, against the
 * statement's snapshot and with the statement's access to files, so a view shows its reader nothing that a query of the reader's own could not.
 */
final class StoredViews {
    private static final int MOST_NESTED = 20;

    /** @param height how many views stand on one another here, this one included */
    private record Opened(List<ViewBinding> arrays, int height) {}

    private final Evaluator evaluator;
    private final Map<String, Opened> opened = new HashMap<>();

    /** The views that are being opened, each of which names the next. */
    private final List<String> chain = new ArrayList<>();

    /** The greatest height among the views that the last of the chain has named so far. */
    private int below;

    StoredViews(Evaluator evaluator) {
        this.evaluator = evaluator;
    }

    /** Refuses the query of a view to be, unless it could be read under that name. */
    static void check(Identifier name, Statement.Select query, Evaluator evaluator) {
        StoredViews views = new StoredViews(evaluator);
        views.chain.add(name.name());
        Combinations combinations = new Combinations(evaluator, query.from(), query.lets(), views);
        Arrays.stream(combinations.passing(query.where()))
                .limit(1)
                .forEach(first -> combinations.planner(first).viewOutline(query.result()));
    }

    /** One array for each result of the view's query. */
    List<ViewBinding> arrays(Identifier name, String text) {
        if (chain.contains(name.name())) {
            throw ErrorCode.VIEW_CYCLE
                    .error("the view %s would read itself", name.name())
                    .advise("Drop or replace one of these views: "
                            + String.join(", ", chain.subList(chain.indexOf(name.name()), chain.size())) + ".");
        }
        Opened view = opened.get(name.name());
        if (chain.size() + (view == null ? 1 : view.height()) > MOST_NESTED) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("at most %d views may stand on one another", MOST_NESTED)
                    .advise("Store one of them with select ... into.");
        }
        if (view == null) {
            view = open(name, text);
            opened.put(name.name(), view);
        }
        below = Math.max(below, view.height());
        return view.arrays();
    }

    private Opened open(Identifier name, String text) {
        int beside = below;
        below = 0;
        chain.add(name.name());
        try {
            Statement.Select query = ViewText.parse(text, evaluator::isStructType, name.position());
            Combinations combinations = new Combinations(evaluator, query.from(), query.lets(), this);
            return new Opened(new Results(name.name(), text, query, combinations), below + 1);
        } catch (RasqlException mistake) {
            throw ViewBinding.within(name.name(), mistake);
        } finally {
            chain.remove(chain.size() - 1);
            below = beside;
        }
    }

    /** There may be millions, so each is made when it is asked for. Those who ask for the same one in turn share it. */
    private static final class Results extends AbstractList<ViewBinding> {
        private final String name;
        private final String text;
        private final Statement.Select query;
        private final Combinations combinations;
        private final int[] passing;
        private @Nullable ViewBinding latest;
        private int latestNumber;

        Results(String name, String text, Statement.Select query, Combinations combinations) {
            this.name = name;
            this.text = text;
            this.query = query;
            this.combinations = combinations;
            this.passing = combinations.passing(query.where());
        }

        @Override
        public ViewBinding get(int n) {
            if (latest == null || latestNumber != n) {
                // A digest, since the versions of views that each name the one before twice would double in length.
                byte[] version = (text + '\0' + combinations.versions(passing[n])).getBytes(StandardCharsets.UTF_8);
                latest = new ViewBinding(
                        name,
                        query,
                        combinations.variables(passing[n]),
                        UUID.nameUUIDFromBytes(version).toString());
                latestNumber = n;
            }
            return latest;
        }

        @Override
        public int size() {
            return passing.length;
        }
    }
}
