package io.tilefuse.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Tiling;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.listing.ArrayReport;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class ArrayReportTest extends StoreFixture {
    private String report(String options) {
        return read(snapshot -> ArrayReport.of(snapshot.collection("c"), CellSamples.first(snapshot, "c"), options));
    }

    @Test
    void describesAnArray() {
        create(
                "RGBSet",
                "[0:1,0:2]",
                CellSamples.layout(new Tiling.Aligned(List.of(new Interval(0, Interval.OPEN_HI), Interval.ALL), 9)),
                (point, channel) -> 1L);
        assertThat(report("")).isEqualTo("""
                {
                 "oid": "513",
                 "baseType": "marray <struct { char red, char green, char blue },[x(*:*),y(*:*)]>",
                 "setTypeName": "RGBSet",
                 "mddTypeName": "RGBImage",
                 "tileNo": "2",
                 "totalSize": "18",
                 "tiling": {
                \t"tilingScheme": "aligned",
                \t"tileSize": "9",
                \t"tileConfiguration": "[0:*,*:*]"
                 },
                 "index": {
                \t"type": "rpt_index",
                \t"PCTmax": "4096",
                \t"PCTmin": "2048"
                 }
                }""");
        assertThat(report("printtiles=json")).isEqualTo("[\"[0:0,0:2]\",\"[1:1,0:2]\"]\n");
        assertThat(report("printtiles=embedded"))
                .containsIgnoringWhitespaces("\"tileDomains\": [\"[0:0,0:2]\",\"[1:1,0:2]\"]}");
        assertThat(report("printtiles=svg")).contains("<rect x=\"1\" y=\"0\" width=\"1\" height=\"3\"");
        assertThatThrownBy(() -> report("printtile=json")).hasMessageContaining("Did you mean printtiles=json?");
    }

    @Test
    void everyLayoutSurvivesReopening() {
        List<Domain> areas = List.of(Domain.parse("[1:2]"));
        List<Layout> layouts = List.of(
                Layout.DEFAULT,
                CellSamples.regular("[-1:0]"),
                new Layout(new Tiling.Aligned(List.of(Interval.ALL), 2), "d_index", Layout.Compression.ZSTD),
                CellSamples.layout(new Tiling.Directional(List.of(List.of(0L, 1L, 3L)), true, 5)),
                CellSamples.layout(new Tiling.Interest(areas, Tiling.SizeRule.REGROUP, 6)),
                CellSamples.layout(new Tiling.Statistic(areas, OptionalLong.empty(), OptionalDouble.of(0.5), 7)),
                CellSamples.layout(new Tiling.Statistic(areas, OptionalLong.of(3), OptionalDouble.empty(), 8)));
        commit(change -> {
            change.createCollection("c", "GreySet1");
            layouts.forEach(layout -> CellSamples.write(
                    change.insert("c", Atom.CHAR, Domain.parse("[0:3]"), layout), (point, channel) -> 1L));
        });
        reopen();
        assertThat(store.snapshot().collection("c").arrays())
                .extracting(StoredArray::layout)
                .isEqualTo(layouts);
    }
}
