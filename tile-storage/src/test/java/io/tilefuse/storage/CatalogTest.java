package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.NullSet;
import io.tilefuse.model.type.SetType;
import io.tilefuse.storage.contract.ArrayWriter;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.listing.TypeListing;
import io.tilefuse.storage.listing.TypeText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CatalogTest extends StoreFixture {
    private static final StructType PAIR = new StructType(
            List.of(new StructType.Field("a", Atom.CHAR), new StructType.Field("b", ComplexType.CFLOAT64)));
    private static final ArrayType STRIP = new ArrayType(
            "T", PAIR, List.of(new ArrayType.Axis("u", new Interval(0, 3)), new ArrayType.Axis("v", Interval.ALL)));
    private static final SetType STRIPS = new SetType(
            "S",
            STRIP,
            new NullSet(List.of(
                    new NullSet.Range(9, 9), new NullSet.Range(5, 7), new NullSet.Range(Double.NaN, Double.NaN))));

    private static void define(Change change) {
        change.createStructType("P", PAIR);
        change.createArrayType(STRIP);
        change.createSetType(STRIPS);
        change.createCollection("c", "S");
    }

    private static long insert(Change change, String collection, CellType type, String domain) {
        ArrayWriter writer = change.insert(collection, type, Domain.parse(domain), Layout.DEFAULT);
        CellSamples.write(writer, (point, channel) -> 0L);
        return writer.oid();
    }

    private List<String> listing(String name) {
        return read(snapshot -> TypeListing.of(snapshot, name).orElseThrow());
    }

    @Test
    void aFreshDatabaseHasThePredefinedTypes() {
        assertThat(listing("RAS_TYPES"))
                .hasSize(75)
                .contains(
                        "CREATE TYPE RGBPixel AS (red char, green char, blue char)",
                        "CREATE TYPE RGBCube AS RGBPixel MDARRAY [x(*:*),y(*:*),z(*:*)]",
                        "CREATE TYPE Gauss1 AS complex MDARRAY [x(*:*)]",
                        "CREATE TYPE FloatSet4 AS SET (FloatCube4)");
        assertThat(TypeListing.of(store.snapshot(), "ras_types")).isEmpty();
    }

    @Test
    void definitionsSurviveReopening() {
        commit(change -> {
            define(change);
            change.createArrayType(new ArrayType("Inline", new StructType(PAIR.fields()), STRIP.axes()));
            change.dropType("GreySet");
        });
        reopen();
        assertThat(store.snapshot().collection("c").type()).isEqualTo(STRIPS);
        assertThat(store.snapshot().setType("GreySet")).isEmpty();
        assertThat(listing("RAS_COLLECTIONNAMES")).containsExactly("c");
        assertThat(listing("RAS_STRUCT_TYPES")).contains("CREATE TYPE P AS (a char, b complexd)");
        assertThat(listing("RAS_MARRAY_TYPES"))
                .contains(
                        "CREATE TYPE T AS P MDARRAY [u(0:3),v(*:*)]",
                        "CREATE TYPE Inline AS (a char, b complexd) MDARRAY [u(0:3),v(*:*)]");
        assertThat(listing("RAS_SET_TYPES"))
                .contains("CREATE TYPE S AS SET (T NULL VALUES [9.000000,5.000000:7.000000,nan])");
    }

    @Test
    void anOpenNullBoundPrintsEveryDigit() {
        assertThat(TypeText.nulls(new NullSet(List.of(new NullSet.Range(-Double.MAX_VALUE, 0)))))
                .startsWith("[-179769313486231570814527423731704356798")
                .endsWith("858368.000000:0.000000]");
    }

    @Test
    void mistakesHaveTheirNumbers() {
        commit(CatalogTest::define);
        commit(change -> insert(change, "c", PAIR, "[0:1,0:1]"));
        assertRefused(969, "S exists", change -> change.createStructType("S", PAIR));
        assertRefused(244, "0 is itself", change -> change.createStructType("N", StructType.numbered(List.of(PAIR))));
        assertRefused(
                10008,
                "u is used twice",
                change -> change.createArrayType(new ArrayType(
                        "A", Atom.CHAR, Collections.nCopies(2, STRIP.axes().get(0)))));
        assertRefused(243, "by the type T", change -> change.dropType("P"));
        assertRefused(243, "by the type S", change -> change.dropType("T"));
        assertRefused(243, "by the collection c", change -> change.dropType("S"));
        assertRefused(968, "Did you mean GreySet?", change -> change.dropType("greyset"));
        assertRefused(955, "c exists", change -> change.createCollection("c", "S"));
        assertRefused(955, "virtual", change -> change.renameCollection("c", "RAS_TYPES"));
        assertRefused(956, "no set type T", change -> change.createCollection("d", "T"));
        assertRefused(957, "no collection d", change -> change.dropCollection("d"));
        assertRefused(355, "Did you mean c?", change -> change.base().collection("C"));
        assertRefused(959, "2-D arrays of char", change -> change.alterCollection("c", "GreySet"));
        assertRefused(959, "are char", change -> insert(change, "c", Atom.CHAR, "[0:1,0:1]"));
        assertRefused(959, "is 1-D", change -> insert(change, "c", PAIR, "[0:1]"));
        assertRefused(959, "bounds [0:3,*:*]", change -> insert(change, "c", PAIR, "[0:4,0:1]"));
        assertRefused(953, "bounds [0:3,*:*]", change -> update(change, "[-1:0,0:0]", (point, channel) -> 0L));
        assertRefused(953, "is 1-D", change -> update(change, "[0:0]", (point, channel) -> 0L));
    }

    @Test
    void stepsSeeEarlierStepsAndArraysTakeTheirCollectionsNames() {
        StructType renamed = StructType.numbered(PAIR.bands());
        commit(change -> {
            define(change);
            insert(change, "c", renamed, "[0:1,0:1]");
            change.renameCollection("c", "d");
            change.createCollection("c", "GreySet");
            insert(change, "d", PAIR, "[0:1,0:1]");
        });
        assertThat(store.snapshot().collection("c").arrays()).isEmpty();
        assertThat(store.snapshot().collection("d").arrays())
                .extracting(StoredArray::cellType)
                .containsExactly(PAIR, PAIR);
        commit(change -> {
            ArrayType type = new ArrayType("T2", renamed, STRIP.axes());
            change.createArrayType(type);
            change.createSetType(new SetType("S2", type, NullSet.NONE));
            change.alterCollection("d", "S2");
            change.dropType("S");
        });
        reopen();
        assertThat(CellSamples.first(store.snapshot(), "d").cellType()).isEqualTo(renamed);
    }

    @Test
    void anAbandonedChangeTakesNoOid() {
        try (Change change = store.change()) {
            define(change);
            insert(change, "c", PAIR, "[0:1,0:1]");
        }
        assertThat(store.snapshot().hasCollection("c")).isFalse();
        commit(CatalogTest::define);
        commit(change -> assertThat(insert(change, "c", PAIR, "[0:1,0:1]")).isEqualTo(513));
        reopen();
        commit(change -> assertThat(insert(change, "c", PAIR, "[0:1,0:1]")).isEqualTo(1025));
    }

    @Test
    void aLargeCollectionKeepsItsOrderAndACommitWritesFewPages() {
        List<Long> oids = new ArrayList<>();
        commit(change -> {
            change.createCollection("c", "GreySet1");
            IntStream.range(0, 2000).forEach(n -> oids.add(insert(change, "c", Atom.CHAR, "[0:0]")));
        });
        Random random = new Random(5);
        commit(change -> change.base().collection("c").arrays().forEach(array -> {
            if (random.nextInt(10) < 7) {
                change.delete(array);
                oids.remove(Long.valueOf(array.oid()));
            }
        }));
        store.collectGarbage();
        array(); // holds the old pages, so that the count only rises
        long pages = CellSamples.rows(store, "pages");
        commit(change -> oids.add(insert(change, "c", Atom.CHAR, "[0:0]")));
        assertThat(CellSamples.rows(store, "pages") - pages).isBetween(2L, 6L);
        assertThat(store.snapshot().collection("c").arrays())
                .extracting(StoredArray::oid)
                .isEqualTo(oids);
    }
}
