package io.tilefuse.engine.statement;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.StructType;
import io.tilefuse.binder.contract.Assignment;
import io.tilefuse.binder.contract.Binding;
import io.tilefuse.binder.contract.FromArray;
import io.tilefuse.binder.contract.Storable;
import io.tilefuse.engine.run.Run;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.From;
import io.tilefuse.grammar.syntax.FromCollection;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.grammar.syntax.Let;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.MetadataGrowth;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.storage.contract.ArrayWriter;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.StoredArray;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The statements that write arrays. Storage says which tiles are to be written, and a plan computes each of them. An insert gives its OIDs, and the others the number of arrays that they changed. */
record Writes(Change change, Evaluator evaluator) {
    long[] insert(Statement.Insert insert) {
        Statements.at(
                insert.collection(),
                () -> change.base().collection(insert.collection().name()));
        Combinations combinations = new Combinations(evaluator, insert.from(), insert.lets());
        return IntStream.range(0, combinations.count())
                .mapToObj(n -> combinations.planner(n).array(insert.values(), ErrorCode.INSERT_NEEDS_ARRAY))
                .mapToLong(array -> insert(insert.collection(), array, insert.layout()))
                .toArray();
    }

    long insert(Identifier collection, Storable storable, Layout layout) {
        Plan array = storable.plan();
        ArrayWriter writer = Statements.at(
                collection, () -> change.insert(collection.name(), array.cellType(), array.domain(), layout));
        storable.metadata().ifPresent(known -> writer.describe(namedByType(known, collection.name())));
        fill(writer, array, array.domain());
        return writer.oid();
    }

    /** An array that has no more than names and units takes the names of its axes and fields from its collection. */
    private Metadata namedByType(Metadata own, String collection) {
        boolean plain = !own.nullFill()
                && own.axes().stream().allMatch(axis -> axis.coordinates().isEmpty());
        if (!plain) {
            return own;
        }
        ArrayType type = change.typeOf(collection).arrayType();
        List<Band> bands = new ArrayList<>(own.bands());
        if (type.cellType() instanceof StructType struct) {
            for (int n = 0; n < bands.size(); n++) {
                String field = struct.fields().get(n).name();
                Band band = bands.get(n);
                bands.set(n, field.matches("\\d+") ? band : new Band(field, band.attributes(), band.nodata()));
            }
        }
        return Metadata.plain(type.axisNames(), type.cellType()).withBands(bands);
    }

    int update(Statement.Update update) {
        String variable = update.target().variable().name();
        if (!update.variable().name().equals(variable)) {
            throw ErrorCode.UNKNOWN_VARIABLE
                    .error(
                            "%s is not the array being updated",
                            update.variable().name())
                    .advise("Write set " + variable + ".")
                    .at(update.variable().position());
        }
        return forEachTarget(update.target(), update.from(), update.lets(), update.where(), (variables, array) -> {
            Binding target = (Binding) Objects.requireNonNull(variables.get(variable));
            Assignment assignment =
                    evaluator.planner(variables, update.lets()).update(target, update.subset(), update.values());
            ArrayWriter writer = Statements.at(update.variable(), () -> change.update(array, assignment.region()));
            Domain before = writer.before().domain();
            writer.before()
                    .metadata()
                    .ifPresent(known -> writer.describe(Statements.at(
                            update.variable(), () -> MetadataGrowth.afterUpdate(known, before, assignment.region()))));
            Domain touched = writer.boxes().stream().reduce(assignment.region(), Domain::hull);
            fill(writer, assignment.result().apply(writer.before()), touched);
            return true;
        });
    }

    int retile(Statement.Retile retile) {
        return forEachTarget(retile.target(), List.of(), List.of(), retile.where(), (variables, array) -> {
            ArrayWriter writer =
                    Statements.at(retile.target().collection(), () -> change.retile(array, retile.layout()));
            fill(writer, evaluator.planner(Map.of(), List.of()).copy(writer.before()), array.domain());
            return true;
        });
    }

    int delete(Statement.Delete delete) {
        return forEachTarget(delete.target(), List.of(), List.of(), delete.where(), (variables, array) -> {
            change.delete(array);
            return true;
        });
    }

    int deleteSteps(Statement.DeleteSteps delete) {
        return forEachTarget(
                delete.target(),
                List.of(),
                List.of(),
                delete.where(),
                (variables, array) -> !Statements.at(delete.axis(), () -> new StepDeletion(delete).apply(change, array))
                        .domain()
                        .equals(array.domain()));
    }

    /** Counts the arrays of which the work says that it changed them. One may be in several combinations. */
    private int forEachTarget(
            FromCollection target,
            List<From> others,
            List<Let> lets,
            Optional<Expression> where,
            BiPredicate<Map<String, FromArray>, StoredArray> work) {
        Statements.at(
                target.collection(),
                () -> change.base().collection(target.collection().name()));
        Combinations combinations = new Combinations(
                evaluator,
                Stream.<From>concat(Stream.of(target), others.stream()).toList(),
                lets);
        Set<Long> changed = new HashSet<>();
        for (int combination : combinations.passing(where)) {
            Map<String, FromArray> variables = combinations.variables(combination);
            StoredArray array = combinations.stored((Binding)
                    Objects.requireNonNull(variables.get(target.variable().name())));
            if (work.test(variables, array)) {
                changed.add(array.oid());
            }
        }
        return changed.size();
    }

    private void fill(ArrayWriter writer, Plan array, Domain region) {
        TileRows rows = new TileRows(array, writer.boxes(), evaluator.resources());
        try (Run run = new Run(array, region, evaluator.resources(), rows.bytes())) {
            run.computeEach(rows.hulls(), (cells, n) -> rows.cut(n, cells, writer::put));
        }
        writer.finish();
    }
}
