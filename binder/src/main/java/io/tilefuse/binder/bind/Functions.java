package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.cell.CellFunctions;
import io.tilefuse.binder.cell.Condenser;
import io.tilefuse.binder.cell.MissingCells;
import io.tilefuse.binder.cell.PairStatistic;
import io.tilefuse.binder.cell.Pick;
import io.tilefuse.binder.contract.Binding;
import io.tilefuse.binder.map.Terrain;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Reduction;
import io.tilefuse.model.array.MemoryArray;
import io.tilefuse.model.ops.CellOp;
import io.tilefuse.model.ops.Typing;
import io.tilefuse.model.tree.Constant;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The table of everything that a query calls by name. */
final class Functions {
    private record Entry(int fewest, int most, boolean takesClauses, BiFunction<Binder, Expression.Call, Value> body) {}

    private static final int MOST_ALTERNATIVES = 100;
    private static final Map<String, Entry> TABLE = new TreeMap<>();

    static {
        for (String name : CellOp.spellings()) {
            CellOp op = CellOp.spelled(name).orElseThrow();
            if (Character.isLetter(name.charAt(0))
                    && op.typing() != Typing.LOGICAL
                    && op != CellOp.MAX
                    && op != CellOp.MIN) {
                define(
                        name,
                        op.arity(),
                        op.arity(),
                        (binder, call) -> new Induction(binder, call.position()).apply(op, operands(binder, call)));
            }
        }
        for (Condenser condenser : Condenser.functions()) {
            for (String name :
                    List.of(condenser.toString(), condenser.toString().replace("_cells", "_cell"))) {
                defineCondenser(name, 1, reductions -> reductions.condense(condenser));
            }
        }
        defineCondenser("median_cells", 1, CondenserFunctions::median);
        defineCondenser("percentile_cells", 2, CondenserFunctions::percentile);
        defineCondenser("mode_cells", 1, CondenserFunctions::mode);
        defineCondenser("first_cells", 1, functions -> functions.pick(Pick.FIRST));
        defineCondenser("last_cells", 1, functions -> functions.pick(Pick.LAST));
        defineCondenser("min_by", 2, functions -> functions.pickBy(Pick.LEAST));
        defineCondenser("max_by", 2, functions -> functions.pickBy(Pick.GREATEST));
        defineCondenser("longest_run", 1, CondenserFunctions::longestRun);
        for (PairStatistic statistic : PairStatistic.values()) {
            defineCondenser(statistic.toString(), 2, functions -> functions.pairs(statistic));
        }
        for (Terrain terrain : Terrain.values()) {
            define(terrain.toString(), 1, 1, (binder, call) -> terrain.of(binder.array(first(call))));
        }
        defineAlong("lag", 1, 2, functions -> functions.shift(-1));
        defineAlong("lead", 1, 2, functions -> functions.shift(1));
        defineAlong("interpolate", 1, 1, CondenserFunctions::interpolate);
        define("regrid", 1, 5, (binder, call) -> new Regridding(binder, call).regrid());
        define("project", 4, 9, (binder, call) -> new Projecting(binder, call).project());
        define("expand", 2, 2, (binder, call) -> new Expansion(binder, call).expand());
        define("convert_calendar", 2, 2, (binder, call) -> new CalendarFunction(binder, call).convert());
        define("complex", 2, 2, (binder, call) -> {
            Induction induction = new Induction(binder, call.position());
            return induction.apply("complex", induction.narrowScalars(operands(binder, call)), CellFunctions::complex);
        });
        define("coalesce", 2, MOST_ALTERNATIVES, (binder, call) -> {
            Induction induction = new Induction(binder, call.position());
            return induction
                    .apply("coalesce", induction.keptNarrow(operands(binder, call)), MissingCells::coalesce)
                    .withinLengths();
        });
        define(
                "without_coordinates",
                1,
                1,
                (binder, call) -> binder.cells(first(call))
                        .mapAxes(axis -> axis.meaning(axis.meaning().withoutCoordinates())
                                .in(Optional.empty())));
        define("coord", 2, 2, (binder, call) -> new Selections(binder).coord(call.arguments()));
        define("sdom", 1, 1, (binder, call) -> Indexing.sdom(binder.array(first(call), ErrorCode.SDOM_NEEDS_ARRAY)));
        define("shift", 2, 2, (binder, call) -> new DomainFunctions(binder).shift(call.arguments()));
        define("extend", 2, 2, (binder, call) -> new DomainFunctions(binder).extend(call.arguments()));
        define("scale", 2, 2, (binder, call) -> new DomainFunctions(binder).scale(call.arguments()));
        define(
                "encode",
                2,
                3,
                (binder, call) -> new FormatFunctions(binder)
                        .encode(first(call), string(binder, call, 1), string(binder, call, 2)));
        define(
                "decode",
                1,
                3,
                (binder, call) -> new FormatFunctions(binder)
                        .decode(first(call), string(binder, call, 1), string(binder, call, 2)));
        for (String format : List.of("csv", "json", "png", "tiff", "jpeg", "netcdf")) {
            define(
                    format,
                    1,
                    2,
                    (binder, call) -> new FormatFunctions(binder).encode(first(call), format, string(binder, call, 1)));
            define(
                    "inv_" + format,
                    1,
                    2,
                    (binder, call) -> new FormatFunctions(binder).decode(first(call), format, string(binder, call, 1)));
        }
        define(
                "oid",
                1,
                1,
                (binder, call) -> BoundCells.scalar(Constant.of(
                        Atom.DOUBLE, (double) stored(binder, call).oid().orElseThrow())));
        define(
                "dbinfo",
                1,
                2,
                (binder, call) -> characters(stored(binder, call).report().apply(string(binder, call, 1))));
        define(
                "version",
                0,
                0,
                (binder, call) -> characters(binder.environment().version()));
    }

    private static final Set<String> NOT_SUPPORTED = Set.of("polygonize", "dem", "inv_dem");

    private Functions() {}

    private static void define(String name, int fewest, int most, BiFunction<Binder, Expression.Call, Value> body) {
        TABLE.put(name, new Entry(fewest, most, false, body));
    }

    private static void defineCondenser(String name, int arguments, Function<CondenserFunctions, BoundCells> body) {
        defineAlong(name, arguments, arguments, body);
    }

    private static void defineAlong(String name, int fewest, int most, Function<CondenserFunctions, BoundCells> body) {
        TABLE.put(
                name,
                new Entry(fewest, most, true, (binder, call) -> body.apply(new CondenserFunctions(binder, call))));
    }

    static Value call(Binder binder, Expression.Call call) {
        String name = call.function();
        Entry function = TABLE.get(name);
        if (NOT_SUPPORTED.contains(name)) {
            throw ErrorCode.NOT_SUPPORTED
                    .error("%s is not supported", name)
                    .advise("Encode the array as tiff, and use a tool such as GDAL on the file.");
        }
        if (function == null) {
            throw ErrorCode.UNKNOWN_FUNCTION
                    .error("there is no function %s", name)
                    .advise(FunctionAdvice.forUnknown(name, TABLE.keySet()));
        }
        FunctionAdvice.requireNoNamedArguments(binder, call, function.takesClauses());
        int given = call.arguments().size();
        if (given < function.fewest() || given > function.most()) {
            int optional = function.most() - function.fewest();
            String wanted =
                    function.fewest() + (optional == 0 ? "" : (optional == 1 ? " or " : " to ") + function.most());
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("%s takes %s argument%s, not %d", name, wanted, wanted.equals("1") ? "" : "s", given)
                    .advise(FunctionAdvice.forMisuse(name, function.takesClauses()));
        }
        if (!function.takesClauses() && !call.reduction().equals(Reduction.NONE)) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("%s is no condenser, so it takes no clause such as along, every or rolling", name)
                    .advise("A condenser's clauses go inside its own parentheses, as in avg_cells(a along time).")
                    .adviseFirst(FunctionAdvice.forMisuse(name, false));
        }
        return function.body().apply(binder, call);
    }

    private static Expression first(Expression.Call call) {
        return call.arguments().get(0);
    }

    private static List<BoundCells> operands(Binder binder, Expression.Call call) {
        return call.arguments().stream().map(binder::cells).toList();
    }

    /** A string argument, which is empty if the call leaves it out. */
    private static String string(Binder binder, Expression.Call call, int n) {
        return n < call.arguments().size() ? binder.string(call.arguments().get(n)) : "";
    }

    private static Binding stored(Binder binder, Expression.Call call) {
        return binder.binding(first(call))
                .filter(binding -> binding.oid().isPresent())
                .orElseThrow(() -> ErrorCode.BAD_OPERAND
                        .error("%s needs a stored array", call.function())
                        .advise("Give it just a variable of the from clause."));
    }

    private static BoundCells characters(String text) {
        return BoundCells.of(MemoryArray.ofBytes(text.getBytes(StandardCharsets.UTF_8)));
    }

    static Set<String> names() {
        return Collections.unmodifiableSet(TABLE.keySet());
    }
}
