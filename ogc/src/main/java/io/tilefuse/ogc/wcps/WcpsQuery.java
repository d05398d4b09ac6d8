package io.tilefuse.ogc.wcps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.engine.statement.ForeignStatement;
import io.tilefuse.grammar.TextLimits;
import io.tilefuse.ogc.algebra.CoverageTerm;
import io.tilefuse.ogc.algebra.TreeAssembly;
import io.tilefuse.ogc.algebra.WcpsTerm;
import io.tilefuse.ogc.output.Product;
import io.tilefuse.ogc.output.Products;
import io.tilefuse.ogc.wcps.generated.WcpsParser.BindingContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.ExpressionContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.NameContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.QueryContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.SourceContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.SourceItemContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A whole query, translated for each combination of its coverages. The first variable varies slowest. */
public final class WcpsQuery {
    private static final int MOST_COMBINATIONS = 10_000;
    private static final int MOST_NAMES = 1000;

    private final ForeignStatement statement;
    private final TextLimits limits;
    private final QueryContext query;
    private final List<String> uploads;
    private final List<Product> results = new ArrayList<>();
    private final StringBuilder versions = new StringBuilder();

    private WcpsQuery(ForeignStatement statement, String text, List<String> uploads) {
        this.statement = statement;
        this.limits = statement.limits();
        this.query = statement.read(given -> new GuardedWcpsParser(text, given).query());
        this.uploads = uploads;
    }

    /**
     * Translates the statement's text. Only conditions, and the numbers on which shapes depend, are computed now.
     *
     * @param uploads the names of the statement's arguments, in order
     */
    public static WcpsQuery of(ForeignStatement statement, String text, List<String> uploads) {
        return statement.attempt(() -> new WcpsQuery(statement, text, uploads).translated());
    }

    /** One for each combination that passes {@code where}. */
    public List<Product> results() {
        return results;
    }

    /** A text that changes with the cells of any coverage that was read. */
    public String version() {
        return versions.toString();
    }

    private WcpsQuery translated() {
        Set<String> names = new HashSet<>();
        for (NameContext name : Stream.concat(
                        query.sources.stream().map(SourceContext::name),
                        query.bindings.stream().map(BindingContext::name))
                .toList()) {
            Position place = GuardedWcpsParser.place(name.start);
            if (!names.add(WcpsScope.name(name))) {
                throw ErrorCode.REPEATED_NAME
                        .error("the variable %s is declared twice", name.getText())
                        .at(place);
            }
            GuardedWcpsParser.requireAtMost(MOST_NAMES, names.size(), "variables after for and let", place);
        }
        long count = 1;
        for (SourceContext source : query.sources) {
            count *= source.items.size();
            GuardedWcpsParser.requireAtMost(
                    MOST_COMBINATIONS, count, "combinations of coverages", GuardedWcpsParser.place(source.start));
        }
        for (long combination = 0; combination < count; combination++) {
            translate(sources(combination, count));
        }
        return this;
    }

    private WcpsScope sources(long combination, long count) {
        WcpsScope outermost = new WcpsScope(new TreeAssembly(statement), limits, uploads);
        Map<String, WcpsTerm> coverages = new HashMap<>();
        long stride = count;
        for (SourceContext source : query.sources) {
            stride /= source.items.size();
            SourceItemContext item = source.items.get((int) (combination / stride % source.items.size()));
            coverages.put(WcpsScope.name(source.name()), WcpsScope.at(item.start, () -> source(item, outermost)));
        }
        return outermost.with(name -> Optional.ofNullable(coverages.get(name)));
    }

    private static WcpsTerm source(SourceItemContext item, WcpsScope scope) {
        Position place = GuardedWcpsParser.place(item.start);
        if (item.PARAMETER() == null) {
            return scope.source(item.getText(), place);
        }
        if (!item.word().getText().equalsIgnoreCase("decode")) {
            throw ErrorCode.UNEXPECTED_TOKEN.error("a file is read by decode");
        }
        return scope.upload(item.PARAMETER().getText(), place);
    }

    /** A name after {@code let} is translated when it is first used, so {@code where} can guard the others. */
    private void translate(WcpsScope sources) {
        TreeAssembly trees = sources.trees();
        List<LetValue> lets = new ArrayList<>();
        WcpsScope scope = sources;
        for (BindingContext binding : query.bindings) {
            LetValue value = new LetValue(scope, binding.expression());
            lets.add(value);
            scope = scope.with(WcpsScope.name(binding.name()), value);
        }
        if (query.filter == null || scope.term(query.filter, trees::holds)) {
            lets.forEach(LetValue::get);
            results.add(scope.term(query.result, new Products(trees, GuardedWcpsParser.place(query.result.start))::of));
        }
        versions.append(trees.version());
    }

    private static final class LetValue implements Supplier<WcpsTerm> {
        private final WcpsScope scope;
        private final ExpressionContext written;
        private @Nullable WcpsTerm value;

        LetValue(WcpsScope scope, ExpressionContext written) {
            this.scope = scope;
            this.written = written;
        }

        @Override
        public WcpsTerm get() {
            if (value == null) {
                value = scope.term(
                        written,
                        term -> term instanceof CoverageTerm cells
                                ? scope.trees().shared(cells)
                                : term);
            }
            return value;
        }
    }
}
