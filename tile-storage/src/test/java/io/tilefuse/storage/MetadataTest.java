package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.CellBounds;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.MetadataGrowth;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.axes.Rotation;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.storage.contract.ArrayWriter;
import io.tilefuse.storage.contract.StoredArray;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MetadataTest extends StoreFixture {
    private static Metadata cube(int days) {
        Times times = new Times(
                Calendar.NOLEAP,
                LongStream.range(-5, days - 5).map(day -> day * Calendar.DAY).toArray());
        return new Metadata(
                List.of(
                        Axis.of(
                                "time",
                                times.within(new CellBounds<>(
                                        times, times.pick(days, n -> Math.min(days - 1, n + 1)), true))),
                        new Axis(
                                "lat",
                                Axis.Role.Y,
                                Axis.NORTH,
                                Optional.of(new RegularNumbers(3.5, -1.2, 4).pick(2, n -> 3 * n)),
                                Map.of("range", Attribute.of(1, 2))),
                        Axis.of("model", new Labels(List.of("é", "")))),
                List.of(new Band("tas", Map.of("units", Attribute.of("K")), OptionalLong.of(255))),
                Optional.of(new Crs(OptionalInt.of(4326), "+proj=longlat", "")),
                Optional.of(new Rotation(1, 2, 3, 4, 5, 6)),
                Map.of("history", Attribute.of("long ".repeat(500))),
                true);
    }

    private void insert(Metadata metadata, int days) {
        commit(change -> {
            change.createCollection("c", "GreySet3");
            finish(change.insert("c", Atom.CHAR, Domain.ofExtents(days, 2, 2), Layout.DEFAULT), metadata);
        });
    }

    private static void finish(ArrayWriter writer, Metadata metadata) {
        writer.describe(metadata);
        writer.finish();
    }

    @Test
    void outlivesRetilingAndReopening() {
        insert(cube(3000), 3000);
        commit(change -> change.retile(CellSamples.first(change.base(), "c"), Layout.DEFAULT)
                .finish());
        store.collectGarbage();
        reopen();
        assertThat(array().metadata()).contains(cube(3000));
    }

    @Test
    void belongsToOneVersion() {
        insert(cube(40_000), 40_000);
        StoredArray old = array();
        commit(change -> finish(change.update(old, Domain.parse("[40000:40000,0:1,0:1]")), cube(40_001)));
        assertThat(old.metadata()).contains(cube(40_000));
        reopen();
        assertThat(array().metadata()).contains(cube(40_001));
    }

    @Test
    void neverFallsBehindTheDomain() {
        insert(cube(2), 2);
        assertThatThrownBy(() -> commit(change ->
                        change.update(array(), Domain.parse("[2:2,0:1,0:1]")).finish()))
                .hasMessageContaining("does not fit");
    }

    @Test
    void onlyRegularCoordinatesGrow() {
        Metadata line = Metadata.plain(1, Atom.CHAR).withAxis(0, Axis.of("x", new RegularNumbers(10, 2, 3)));
        assertThat(MetadataGrowth.afterUpdate(line, Domain.parse("[0:2]"), Domain.parse("[-1:3]"))
                        .axes()
                        .get(0)
                        .coordinates())
                .contains(new RegularNumbers(8, 2, 5));
        assertThatThrownBy(
                        () -> MetadataGrowth.afterUpdate(cube(2), Domain.ofExtents(2, 2, 2), Domain.ofExtents(3, 2, 2)))
                .hasMessageContaining("the axis time has coordinates for 0:1 only");
    }
}
