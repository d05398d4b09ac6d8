package io.tilefuse.formats.grib.product;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/**
 * A surface, or the layer between two.
 *
 * @param type as cfgrib calls it, such as {@code isobaricInhPa}
 * @param unit of both numbers, or empty
 * @param first 0 for a surface that needs no number, such as the ground
 * @param second the same as the first, unless this is a layer
 */
public record FieldLevel(String type, String unit, double first, double second) {
    static final FieldLevel NONE = new FieldLevel("none", "", 0, 0);

    private static final int ABSENT = 255;

    /** The types that need no number, by their codes from 1, which both editions share as far as GRIB 1 has them. */
    private static final List<String> SURFACES = List.of(
            "surface",
            "cloudBase",
            "cloudTop",
            "isothermZero",
            "adiabaticCondensation",
            "maxWind",
            "tropopause",
            "nominalTop",
            "seaBottom",
            "atmosphere",
            "cumulonimbusBase",
            "cumulonimbusTop");

    /** Both editions have these from NCEP, and other centres have other uses for some of the codes. */
    private static final Map<Integer, String> NCEP_SURFACES = Map.ofEntries(
            Map.entry(200, "atmosphereSingleLayer"),
            Map.entry(204, "highestTroposphericFreezing"),
            Map.entry(211, "boundaryLayerCloudLayer"),
            Map.entry(212, "lowCloudBottom"),
            Map.entry(213, "lowCloudTop"),
            Map.entry(214, "lowCloudLayer"),
            Map.entry(215, "cloudCeiling"),
            Map.entry(220, "planetaryBoundaryLayer"),
            Map.entry(222, "middleCloudBottom"),
            Map.entry(223, "middleCloudTop"),
            Map.entry(224, "middleCloudLayer"),
            Map.entry(232, "highCloudBottom"),
            Map.entry(233, "highCloudTop"),
            Map.entry(234, "highCloudLayer"),
            Map.entry(242, "convectiveCloudBottom"),
            Map.entry(243, "convectiveCloudTop"),
            Map.entry(244, "convectiveCloudLayer"));

    /** From a code of GRIB 2's table 4.5 and a number in SI units, for each of two surfaces. */
    static FieldLevel of(int code, double first, int secondCode, double second, char tables) {
        FieldLevel top = surface(code, Double.isNaN(first) ? 0 : first, tables);
        if (secondCode == ABSENT) {
            return top;
        }
        FieldLevel bottom = surface(secondCode, Double.isNaN(second) ? 0 : second, tables);
        String type = code == secondCode ? top.type.replace("InhPa", "") + "Layer" : top.type + "_" + bottom.type;
        return new FieldLevel(type, top.unit, top.first, bottom.first);
    }

    /** From octets 10 to 12 of GRIB 1's product, whose codes and units are turned into those of GRIB 2. */
    static FieldLevel ofEdition1(int code, int top, int bottom, char tables) {
        int both = top * 256 + bottom;
        return switch (code) {
            case 100 -> surface(100, both * 100.0, tables);
            case 101 -> of(100, top * 1000.0, 100, bottom * 1000.0, tables);
            case 102 -> surface(101, 0, tables);
            case 103 -> surface(102, both, tables);
            case 104 -> of(102, top * 100.0, 102, bottom * 100.0, tables);
            case 105 -> surface(103, both, tables);
            case 106 -> of(103, top * 100.0, 103, bottom * 100.0, tables);
            case 107 -> surface(104, both / 1e4, tables);
            case 108 -> of(104, top / 100.0, 104, bottom / 100.0, tables);
            case 109 -> surface(105, both, tables);
            case 110 -> of(105, top, 105, bottom, tables);
            case 111 -> surface(106, both / 100.0, tables);
            case 112 -> of(106, top / 100.0, 106, bottom / 100.0, tables);
            case 113 -> surface(107, both, tables);
            case 115 -> surface(108, both * 100.0, tables);
            case 116 -> of(108, top * 100.0, 108, bottom * 100.0, tables);
            case 117 -> surface(109, both / 1e9, tables);
            case 160 -> surface(160, both, tables);
            case 114, 120, 121, 128, 141 -> new FieldLevel("layer" + code, "", top, bottom);
            default ->
                code == 210 && tables != 'N'
                        ? surface(100, both, tables)
                        : code < 10 || code >= 200 ? surface(code, both, tables) : at("level" + code, "", both);
        };
    }

    private static FieldLevel surface(int code, double value, char tables) {
        return switch (code) {
            case 20 -> at("isothermal", "K", value);
            case 100 -> at("isobaricInhPa", "hPa", value / 100);
            case 101 -> at("meanSea", "", 0);
            case 102 -> at("heightAboveSea", "m", value);
            case 103 -> at("heightAboveGround", "m", value);
            case 104 -> at("sigma", "1", value);
            case 105 -> at("hybrid", "1", value);
            case 106 -> at("depthBelowLand", "m", value);
            case 107 -> at("theta", "K", value);
            case 108 -> at("pressureFromGround", "hPa", value / 100);
            case 109 -> at("potentialVorticity", "1e-9 K m2 kg-1 s-1", Math.rint(value * 1e12) / 1e3);
            case 150 -> at("generalVertical", "1", value);
            case 151 -> at("soil", "1", value);
            case 160 -> at("depthBelowSea", "m", value);
            default -> {
                String unknown = "level" + code;
                String local = tables == 'N' ? NCEP_SURFACES.getOrDefault(code, unknown) : unknown;
                yield at(code >= 1 && code <= SURFACES.size() ? SURFACES.get(code - 1) : local, "", value);
            }
        };
    }

    /** Adding 0 turns -0 into it. */
    private static FieldLevel at(String type, String unit, double value) {
        return new FieldLevel(type, unit, value + 0.0, value + 0.0);
    }

    public boolean isPressure() {
        return type.startsWith("isobaric");
    }

    /** Such as {@code 850} or {@code 0-0.1}. */
    public String numbers() {
        return first == second ? spell(first) : spell(first) + "-" + spell(second);
    }

    static String spell(double number) {
        return Double.isNaN(number)
                ? ""
                : BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }

    /** Such as {@code 2 m (heightAboveGround)} or {@code surface}. */
    @Override
    public String toString() {
        if (unit.isEmpty() && first == 0 && second == 0) {
            return type;
        }
        return numbers() + (unit.isEmpty() || unit.equals("1") ? "" : " " + unit) + " (" + type + ")";
    }
}
