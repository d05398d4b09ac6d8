package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.array.Overview;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Relocation;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.storage.contract.ArrayWriter;
import io.tilefuse.storage.contract.StoredArray;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each tile here has one value, so that arrays large enough for overviews cost little. */
class OverviewsTest extends StoreFixture {
    private static final Domain WIDE = Domain.parse("[-3:8400,5:604]");

    private void insert(String setType, Domain domain, Layout layout) {
        commit(change -> {
            change.createCollection("c", setType);
            fill(change.insert("c", Atom.DOUBLE, domain, layout));
        });
    }

    private static void fill(ArrayWriter writer) {
        for (Domain box : writer.boxes()) {
            long bits = Atom.DOUBLE.fromDouble(box.hashCode());
            writer.put(box, new Tile(box, List.of(Channel.filled(Atom.DOUBLE, (int) box.cells(), bits))));
        }
        writer.finish();
    }

    private List<String> lattices() {
        return read(snapshot -> Overview.allOf(CellSamples.first(snapshot, "c")).stream()
                .map(overview ->
                        overview.lattice().axes() + " " + overview.cells().domain())
                .toList());
    }

    private void assertSound() {
        assertThat(store.check(() -> {}).problems()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DoubleSet  | [0:2047,0:2047]      |
            DoubleSet  | [0:2048,0:2047]      | [0, 1] [0:256,0:255]
            DoubleSet3 | [0:1099,0:549,0:7]   | [0, 1] [0:137,0:68,0:7]
            """)
    void onlyLargePlanesHaveOne(String setType, String domain, String expected) {
        insert(setType, Domain.parse(domain), Layout.DEFAULT);
        assertThat(lattices()).isEqualTo(Stream.ofNullable(expected).toList());
    }

    @ParameterizedTest
    @ValueSource(ints = {8, 64})
    void theyFollowStepsThatAreDroppedOrPutBetween(int distance) {
        insert("DoubleSet", WIDE, CellSamples.regular("[0:198,0:300]"));
        relocate(Relocation.keeping(WIDE.with(0, WIDE.lo(0) + distance, WIDE.hi(0)), WIDE));
        assertSound();
        Domain now = read(snapshot -> CellSamples.first(snapshot, "c").domain());
        relocate(new Relocation(
                now.with(0, now.lo(0), now.hi(0) + distance),
                List.of(
                        Relocation.runsOf(now.interval(0), index -> index < 8000 ? index : index + distance),
                        Relocation.runsOf(now.interval(1), index -> index))));
        assertSound();
        assertThat(lattices()).containsExactly("[0, 1] [-1:1049,0:74]", "[0, 1] [-1:130,0:9]");
    }

    private void relocate(Relocation relocation) {
        commit(change ->
                change.relocate(CellSamples.first(change.base(), "c"), relocation, Metadata.plain(2, Atom.DOUBLE)));
    }

    @Test
    void theyGoWithTheirArrayOrWhenItShrinks() {
        insert("DoubleSet", WIDE, Layout.DEFAULT);
        relocate(Relocation.keeping(WIDE.with(0, -2, 8000), WIDE));
        assertThat(lattices()).hasSize(1);
        assertSound();
        commit(change -> change.dropCollection("c"));
        store.collectGarbage();
        assertThat(CellSamples.rows(store, "tiles") + CellSamples.rows(store, "pages"))
                .isZero();
    }

    @Test
    void aCheckFindsOneThatDiffers() {
        insert("DoubleSet", WIDE, Layout.DEFAULT);
        // Against the writer's contract, this changes cells outside the update's region.
        commit(change -> {
            ArrayWriter writer = change.update(CellSamples.first(change.base(), "c"), Domain.parse("[0:0,6:6]"));
            Domain box = writer.boxes().get(0);
            writer.put(box, Tile.allocate(List.of(Atom.DOUBLE), box));
            writer.finish();
        });
        assertThat(store.check(() -> {}).problems()).singleElement().asString().contains("has other cells");
    }

    @Test
    void aWriteThatReplacesOnlyTheirTilesMakesAnotherVersion() {
        Domain hole = Domain.parse("[197:396,5:304]");
        commit(change -> {
            change.createCollection("c", "DoubleSet");
            ArrayWriter writer = change.insert("c", Atom.DOUBLE, WIDE, CellSamples.regular("[0:199,0:299]"));
            writer.boxes().stream()
                    .filter(box -> !box.intersects(hole))
                    .forEach(box -> writer.put(box, Tile.allocate(List.of(Atom.DOUBLE), box)));
            writer.finish();
        });
        StoredArray before = array();
        commit(change -> update(change, "[205:205,13:13]", (point, channel) -> null));
        assertThat(array().tileCount()).isEqualTo(before.tileCount());
        assertThat(array().overview()).isNotEqualTo(before.overview());
        assertThat(array().version()).isNotEqualTo(before.version());
    }
}
