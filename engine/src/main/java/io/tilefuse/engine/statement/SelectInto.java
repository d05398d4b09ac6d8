package io.tilefuse.engine.statement;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.contract.Storable;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.SetType;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.contract.StoredCollection;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Carries out {@code select ... into}, which creates, adds to or replaces a collection, and says which it did. */
record SelectInto(Writes writes, Statement.Select select, Identifier target) {
    UpdateResult run() {
        Combinations combinations = new Combinations(writes.evaluator(), select.from(), select.lets());
        int[] passing = combinations.passing(select.where());
        IntFunction<Storable> array = n -> combinations.planner(n).array(select.result(), ErrorCode.NO_ARRAYS_TO_STORE);
        Optional<Storable> first =
                Arrays.stream(passing).limit(1).mapToObj(array).findFirst();
        Snapshot catalog = writes.change().base();
        Optional<StoredCollection> old =
                Optional.of(target.name()).filter(catalog::hasCollection).map(catalog::collection);
        if (old.isEmpty()) {
            if (combinations.count() == 0) {
                throw ErrorCode.NO_ARRAYS_TO_STORE
                        .error("an empty collection gives no type for %s", target.name())
                        .advise("Create it first, with create collection.")
                        .at(target.position());
            }
            create(first.orElseGet(() -> array.apply(0)));
        } else if (select.replace()) {
            makeRoom(old.get(), first);
        } else if (first.isPresent()) {
            requireNoCube(old.get());
        }
        for (int n = 0; n < passing.length; n++) {
            writes.insert(target, n == 0 ? first.orElseThrow() : array.apply(passing[n]), Layout.DEFAULT);
        }
        String shape = first.map(each -> (passing.length == 1 ? ": " : ", the first ") + shape(each))
                .orElse("");
        return new UpdateResult(passing.length, deed(old, passing.length) + shape + ".");
    }

    private void create(Storable array) {
        Change change = writes.change();
        SetType type = Types.inferred(target.name(), array.plan(), change.base());
        change.createArrayType(type.arrayType());
        change.createSetType(type);
        Statements.at(target, () -> {
            change.createCollection(target.name(), type.name());
            return type;
        });
    }

    /** A collection keeps a type that its owner chose, if that will do. One that was inferred describes the old array. */
    private void makeRoom(StoredCollection collection, Optional<Storable> replacement) {
        ArrayType type = collection.type().arrayType();
        boolean keepsType = replacement
                .map(Storable::plan)
                .map(array -> !Types.isInferred(collection.type())
                        && array.cellType().equals(type.cellType())
                        && type.admits(array.domain()))
                .orElse(true);
        if (keepsType) {
            collection.arrays().forEach(writes.change()::delete);
        } else {
            Types.dropCollection(collection.name(), writes.change());
            create(replacement.orElseThrow());
        }
    }

    /** Whoever has one array with coordinates queries it as one, and a second would give every such query two answers. */
    private void requireNoCube(StoredCollection collection) {
        List<StoredArray> arrays = collection.arrays();
        if (arrays.size() == 1
                && arrays.get(0).linkedFiles().isEmpty() // Storage refuses to add to a link, in its own words.
                && arrays.get(0).metadata().filter(SelectInto::hasCoordinates).isPresent()) {
            throw ErrorCode.COLLECTION_EXISTS
                    .error("%s has an array with coordinates already", target.name())
                    .advise(
                            "To overwrite it, write into %1$s replace. To add a second array, write insert into %1$s values."
                                    .formatted(target.name()))
                    .at(target.position());
        }
    }

    private static boolean hasCoordinates(Metadata metadata) {
        return metadata.axes().stream().anyMatch(axis -> axis.coordinates().isPresent());
    }

    private String deed(Optional<StoredCollection> old, int stored) {
        if (old.isEmpty()) {
            return "Created " + target.name() + " with " + arrays(stored);
        }
        int before = old.get().arrays().size();
        return select.replace()
                ? "Replaced " + arrays(before) + " of " + target.name() + " with " + arrays(stored)
                : "Added " + arrays(stored) + " to the " + before + " of " + target.name();
    }

    private static String arrays(int count) {
        return count + (count == 1 ? " array" : " arrays");
    }

    private static String shape(Storable array) {
        Domain domain = array.plan().domain();
        String axes = array.metadata()
                .filter(SelectInto::hasCoordinates)
                .map(metadata -> IntStream.range(0, domain.dimension())
                        .mapToObj(n -> (metadata.axes().get(n).name() + " " + domain.extent(n)).strip())
                        .collect(Collectors.joining(", ", "[", "]")))
                .orElseGet(domain::toString);
        return axes + " of " + array.plan().cellType();
    }
}
