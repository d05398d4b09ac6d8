package io.tilefuse.geometry.crs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected places are PROJ's. {@code checks/projections} compares many more. */
class TransformTest {
    private static final String BRITISH_GRID = """
            PROJCS["British_National_Grid",GEOGCS["GCS_OSGB_1936",DATUM["D_OSGB_1936",
            SPHEROID["Airy_1830",6377563.396,299.3249646]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],
            PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",400000.0],PARAMETER["False_Northing",-100000.0],
            PARAMETER["Central_Meridian",-2.0],PARAMETER["Scale_Factor",0.9996012717],
            PARAMETER["Latitude_Of_Origin",49.0],UNIT["Meter",1.0]]""";

    private static double[] placed(Crs crs, double longitude, double latitude) {
        return Transform.between(ReferenceSystems.WGS84, crs).apply(longitude, latitude);
    }

    private static void assertPlacesAs(String right, Crs crs, double longitude, double latitude) {
        assertThat(placed(crs, longitude, latitude))
                .containsExactly(placed(ReferenceSystems.parse(right), longitude, latitude), within(1e-3));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EPSG:32633 | 14 | 50 | 428333.552 | 5539109.815
            EPSG:5041 | 20 | 80 | 2380651.707 | 954168.029
            EPSG:3031 | 100 | -75 | 1613886.439 | -284571.723
            EPSG:5880 | -45 | -15 | 5967687.774 | 8321336.931
            EPSG:8857 | 10 | 50 | 791039.373 | 5985837.899
            ESRI:54008 | 10 | 50 | 716957.536 | 5540847.042
            ESRI:54009 | -100 | -60 | -6485639.305 | -6876758.993
            ESRI:54030 | 100 | 33 | 8976068.749 | 3529492.507
            ESRI:54052 | 130 | -25 | 14575831.498 | -2782987.270
            EPSG:2065 | 15 | 50 | 1058147.274 | 703011.882
            EPSG:5514 | 15 | 50 | -703011.882 | -1058147.274
            EPSG:27700 | -1 | 52 | 468748.556 | 233978.339
            EPSG:27572 | 2 | 47 | 574407.684 | 2222291.959
            EPSG:28992 | 5 | 52 | 128410.085 | 445806.509
            EPSG:2056 | 8 | 47 | 2642695.420 | 1205590.522
            EPSG:3035 | 20 | 60 | 4878271.221 | 4139313.259
            EPSG:5070 | -100 | 40 | -338390.588 | 1894100.140
            EPSG:2263 | -74 | 40.7 | 984250.000 | 194305.339
            EPSG:2053 | 29.5 | -26 | -50059.251 | 2876930.325
            EPSG:3375 | 102 | 4 | 445072.333 | 442508.899
            EPSG:27200 | 175 | -40 | 2680759.483 | 6132035.251
            EPSG:6933 | 100 | 40 | 9648628.025 | 4707084.171
            EPSG:3857 | 100 | 40 | 11131949.079 | 4865942.280
            EPSG:27701 | 30 | -10 | 6569662.927 | 3947689.669
            EPSG:4230 | -4 | 40 | -3.99869054 | 40.00119328
            EPSG:4230 | 30 | 39 | 30.00040229 | 39.00101118
            EPSG:4120 | 21.7 | 40.2 | 21.69823818 | 40.19901259
            EPSG:4805 | 15.03 | 41.24 | 32.69723240 | 41.23975380
            EPSG:4807 | 5 | 47 | 2.95929354 | 52.22226500
            +proj=eqdc +lat_1=30 +lat_2=50 +lat_0=40 +R=6371229 | 3 | 44 | 236729.047 | 448759.579
            +proj=tmerc +lon_0=9 +R=6371229 | 13 | 44 | 319968.131 | 4900517.685
            +proj=geos +h=35786023 +lon_0=-75 +sweep=x +datum=WGS84 | -100 | 40 | -1947935.149 | 3852931.246
            +proj=ortho +lat_0=40 +datum=WGS84 | 30 | 60 | 1598552.293 | 2454930.093
            +proj=cass +lat_0=40 +ellps=intl | 2 | 42 | 165694.026 | 224050.029
            """)
    void aPointGoesThereAndBack(String system, double longitude, double latitude, double x, double y) {
        Crs crs = ReferenceSystems.parse(system);
        Transform transform = Transform.between(ReferenceSystems.WGS84, crs);
        assertThat(transform.apply(longitude, latitude))
                .containsExactly(
                        new double[] {x, y},
                        within(ReferenceSystems.definition(crs).orElseThrow().isGeographic() ? 1e-7 : 0.02));
        assertThat(transform.inverse().apply(x, y)).containsExactly(new double[] {longitude, latitude}, within(1e-6));
        assertPlacesAs(system, ReferenceSystems.parse(ReferenceSystems.wkt(crs)), longitude, latitude);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            EPSG:8441 | labrd
            EPSG:999999 | EPSG:999999
            +proj=longlat +datum=WGS84 +angles=radian | angles
            +proj=tmerc +ellps=clrk66 +nadgrids=conus | nadgrids
            +proj=utm +zone=10 +ellps=clrk66 +nadgrids=conus | nadgrids
            +proj=longlat +ellps=clrk66 +nadgrids=conus | nadgrids
            +proj=lcc +lat_1=30 +lat_2=-30 | no cone
            +proj=aeqd +guam | guam
            """)
    void whatCannotBeComputedIsRefusedByName(String system, String name) {
        Crs crs = ReferenceSystems.parse(system);
        assertThatThrownBy(() -> placed(crs, 0, 0)).hasMessageContaining(name);
        assertThat(ReferenceSystems.caveat(crs).orElseThrow()).contains(name);
        assertThat(Transform.between(crs, crs).apply(1, 2)).containsExactly(1, 2);
    }

    @Test
    void aPointThatAMapDoesNotShowHasNoPlace() {
        assertThat(placed(ReferenceSystems.parse("+proj=geos +h=35785831"), 90, 0)[0])
                .isNaN();
        assertThat(placed(ReferenceSystems.ofCode(32618), 13, -6)[0]).isNaN();
        assertThat(placed(ReferenceSystems.ofCode(3857), 10, 95)[0]).isNaN();
    }

    @Test
    void aDatumIsKnownByEsrisNameForIt() {
        assertPlacesAs("EPSG:27700", ReferenceSystems.parse("\uFEFF" + BRITISH_GRID + "\r\n"), -1, 52);
        assertThat(ReferenceSystems.same(ReferenceSystems.parse(BRITISH_GRID), ReferenceSystems.ofCode(27700)))
                .isTrue();
    }

    @Test
    void anEditedTextLosesItsCode() {
        String text = ReferenceSystems.wkt(ReferenceSystems.ofCode(32633));
        assertThat(ReferenceSystems.parse(text).epsg()).hasValue(32633);
        Crs edited = ReferenceSystems.parse(text.replace("meridian\",15", "meridian\",21"));
        assertThat(edited.epsg()).isEmpty();
        assertPlacesAs("EPSG:32634", edited, 20, 50);
    }

    @Test
    void aStoredCodeOrTextCountsBeforeItsProjString() {
        String unshifted = "+proj=tmerc +lat_0=49 +lon_0=-2 +k=0.9996012717 +x_0=400000 +y_0=-100000 +ellps=airy";
        assertPlacesAs("EPSG:27700", new Crs(OptionalInt.of(27700), unshifted, ""), -1, 52);
        assertPlacesAs("EPSG:27700", new Crs(OptionalInt.empty(), unshifted, BRITISH_GRID), -1, 52);
        assertPlacesAs("EPSG:8857", new Crs(OptionalInt.of(8857), "", ""), 10, 50);
    }

    /** GDAL writes this dialect into a GeoTIFF, which has no keys for the projection. */
    @Test
    void esrisGeostationaryViewHasItsHeight() {
        Crs esri = ReferenceSystems.parse("""
                PROJCS["unknown",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],\
                PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],PROJECTION["Geostationary_Satellite"],\
                PARAMETER["False_Easting",0.0],PARAMETER["False_Northing",0.0],PARAMETER["Longitude_Of_Center",140.7],\
                PARAMETER["Height",35785831.0],PARAMETER["Option",0.0],UNIT["Meter",1.0]]""");
        assertPlacesAs("+proj=geos +h=35785831 +lon_0=140.7 +datum=WGS84", esri, 120, 30);
    }

    @Test
    void scanAnglesAreMetresOverTheSatellitesHeight() {
        Crs metres = ReferenceSystems.parse("+proj=geos +h=35785831 +datum=WGS84");
        Axis angles = new Axis("x", Axis.Role.X, "rad", Optional.empty(), Map.of());
        assertThat(placed(
                                ReferenceSystems.ofAxes(Optional.of(metres), angles, angles)
                                        .orElseThrow(),
                                10,
                                50)[1]
                        * 35785831)
                .isCloseTo(placed(metres, 10, 50)[1], within(1e-3));
    }

    @Test
    void aGridMappingInKilometresKeepsItsFalseOriginWhenWritten() {
        Map<String, Attribute> mapping = Map.of(
                "grid_mapping_name", Attribute.of("lambert_conformal_conic"),
                "standard_parallel", Attribute.of("30, 60"),
                "false_easting", Attribute.of(500.0),
                "earth_radius", Attribute.of(6371.229));
        Crs crs = ReferenceSystems.ofGridMapping(mapping, 1000).orElseThrow();
        assertPlacesAs("+proj=lcc +lat_1=30 +lat_2=60 +x_0=500000 +R=6371229 +units=km", crs, 10, 50);
        assertThat(ReferenceSystems.gridMapping(crs)).containsEntry("false_easting", Attribute.of(500.0));
    }

    @Test
    void anUnknownGridMappingIsKeptAndWrittenBack() {
        Map<String, Attribute> mapping =
                Map.of("grid_mapping_name", Attribute.of("homemade"), "standard_parallel", Attribute.of(30.0, 60.5));
        Crs crs = ReferenceSystems.ofGridMapping(mapping, 1).orElseThrow();
        assertThat(ReferenceSystems.gridMapping(crs)).isEqualTo(mapping);
        assertThatThrownBy(() -> placed(crs, 0, 0)).hasMessageContaining("homemade");
    }
}
