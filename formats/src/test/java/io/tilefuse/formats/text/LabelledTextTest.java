package io.tilefuse.formats.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.Fixtures;
import io.tilefuse.formats.Formats;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.type.NullSet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class LabelledTextTest {
    private static final String WITH_COORDINATES = Fixtures.options("{'coordinates': true}");
    private static final Domain DOMAIN = Domain.parse("[0:1,5:6]");
    private static final Axis TIME = Axis.of("time", new Times(Calendar.DAY_360, new long[] {0, 59 * Calendar.DAY}));
    private static final Axis LAT =
            new Axis("lat", Axis.Role.Y, Axis.NORTH, Optional.of(new RegularNumbers(0.3, -0.4, 2)), Map.of());
    private static final Channel HEAT = new Channel(Atom.FLOAT, new float[] {1.5f, 0, 3, 0}, new byte[] {1, 0, 1, 0});
    private static final Channel WET = new Channel(Atom.BOOL, new byte[] {1, 0, 0, 0}, new byte[] {1, 1, 1, 0});
    private static final CellType BOTH =
            new StructType(List.of(new StructType.Field("heat", Atom.FLOAT), new StructType.Field("wet", Atom.BOOL)));

    private static String text(String format, String options, Axis first, Axis second, Channel... channels)
            throws IOException {
        CellType type = channels.length == 1 ? channels[0].type() : BOTH;
        Band band = new Band("tas", Map.of("units", Attribute.of("K")), OptionalLong.empty());
        Metadata meaning = Metadata.plain(2, type)
                .withAxes(List.of(first, second))
                .withBands(Collections.nCopies(channels.length, band));
        Iterator<Tile> runs = List.of(new Tile(DOMAIN, List.of(channels))).iterator();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Formats.encoder(format, options, new ArrayOutline(type, DOMAIN, NullSet.NONE, meaning, true))
                .write(DOMAIN, () -> runs.hasNext() ? runs.next() : null, out);
        return out.toString(StandardCharsets.UTF_8);
    }

    @Test
    void missingCellsAreNullInJsonAndEmptyInCsv() throws IOException {
        assertThat(text("json", "", TIME, LAT, HEAT)).isEqualTo("[[1.5,null],[3,null]]");
        assertThat(text("csv", "", TIME, LAT, HEAT)).isEqualTo("{1.5,},{3,}");
        assertThat(text("csv", "", TIME, LAT, HEAT, WET)).isEqualTo("{\"1.5 t\",\"null f\"},{\"3 f\",}");
        Tile hole = new Tile(Domain.POINT, List.of(new Channel(Atom.LONG, new int[1], new byte[1])));
        assertThat(ScalarText.of(Atom.LONG, hole)).isEqualTo("null");
    }

    @Test
    void jsonHasTheLayoutOfADataArray() throws IOException {
        assertThat(text("json", WITH_COORDINATES, TIME, LAT, HEAT).replace('"', '\''))
                .isEqualTo("{'dims':['time','lat'],'attrs':{'units':'K'},'coords':{"
                        + "'time':{'dims':['time'],'attrs':{'calendar':'360_day'},'data':['1970-01-01','1970-02-30']},"
                        + "'lat':{'dims':['lat'],'attrs':{'units':'degrees_north'},'data':[0.3,-0.1]}},"
                        + "'name':'tas','data':[[1.5,null],[3,null]]}");
        assertThat(text("json", "coordinates=true", Axis.named(""), Axis.named("band"), HEAT, WET)
                        .replace('"', '\''))
                .isEqualTo("{'dims':['dim_0','band','band_'],'attrs':{},'coords':{"
                        + "'band_':{'dims':['band_'],'attrs':{},'data':['heat','wet']}},"
                        + "'name':null,'data':[[[1.5,true],[null,false]],[[3,false],[null,null]]]}");
    }

    @Test
    void csvIsATidyTable() throws IOException {
        assertThat(text("csv", WITH_COORDINATES, TIME, LAT, HEAT).lines())
                .containsExactly(
                        "time,lat,tas",
                        "1970-01-01,0.3,1.5",
                        "1970-01-01,-0.1,",
                        "1970-02-30,0.3,3",
                        "1970-02-30,-0.1,");
        assertThat(text("csv", "coordinates=true;order=inner_outer", Axis.named("y"), TIME, HEAT))
                .startsWith("time,y,tas\n1970-01-01,5,1.5\n1970-01-01,6,\n");
    }

    @Test
    void labelsStayTextInASpreadsheet() throws IOException {
        Axis zone = Axis.of("@zone", new Labels(List.of("=1+1", "a \"b\", c")));
        assertThat(text("csv", WITH_COORDINATES, zone, Axis.named(""), HEAT, WET)
                        .lines())
                .containsExactly(
                        "'@zone,dim_1,heat,wet",
                        "'=1+1,5,1.5,true",
                        "'=1+1,6,,false",
                        "\"a \"\"b\"\", c\",5,3,false",
                        "\"a \"\"b\"\", c\",6,,");
    }
}
