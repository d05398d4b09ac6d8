package io.tilefuse.cli.demo;

import java.util.List;

/** The statements of {@code rasql demo}, laid out as it prints them. */
final class DemoQueries {
    /** A statement, and what it is for. */
    record Step(String purpose, String statement) {}

    static final String COLLECTION = "create collection terrain FloatSet";

    // Each octave is seven waves, turned by the golden angle so that no direction stands out. The abs makes ridges.
    static final Step TERRAIN = new Step("A landscape of 3.8 million heights, from a formula", """
            insert into terrain values marray p in [0:2399, 0:1599] values (float) (
              condense + over o in [0:7] using 600 / pow(2, o) * (1.55 - abs(
                condense + over k in [0:6] using sin(k * k + 7 * o
                  + pow(2, o) * (k + 5) / 3000 * (p[0] * cos(2.4 * k + o) + p[1] * sin(2.4 * k + o))))))""");

    static final Step EXTREMES =
            new Step("The deepest sea and the highest peak", "select {min_cells(t), max_cells(t)} from terrain as t");

    /** Where {@link DemoFiles} lie, within the demo's folder. */
    static final String WEATHER = "weather";

    static final List<Step> OF_FILES = List.of(
            new Step("Ten yearly files of made-up weather, read in place as one cube. A year in Berlin", """
                    select csv(round(sel(w, point(13.4 52.5), time("2020")))) from "weather/*.csv" as w"""),
            new Step("The globe's warming in a decade, with each cell weighted by its area", """
                    select (float) regr_slope(yearly, coord(yearly, time.year) along time) * 10f
                    from "weather/*.csv" as w
                    let globe = avg_cells(w along (lat, lon) weighted by area),
                        yearly = avg_cells(globe along time every year)"""),
            new Step("The longest frost in Oslo, Rome and Yakutsk, in months", """
                    select csv(longest_run(sel(w, points("MULTIPOINT(10.7 59.9, 12.5 41.9, 129.7 62)" linear)) < 0 along time))
                    from "weather/*.csv" as w"""),
            new Step("Summer in Europe, regridded to cells of 1,000 km in its equal-area projection", """
                    select csv(round(regrid(summer, crs("EPSG:3035"), step(1000000), bounds(3e6 2e6, 6e6 5e6), conservative)))
                    from "weather/*.csv" as w
                    let summer = avg_cells(sel(w, time.month(6:8)) along time)"""));

    static final Step MAP = new Step("A map, coloured by height and shaded by slope", """
            select png((char) (
              scale(case when t < 0   then {85, 170, 200} + t * {0.04, 0.06, 0.045}
                         when t < 20  then {225, 210, 160}
                         when t < 600 then {70, 130, 70} + t * {0.15, 0.06, 0.045}
                         when t < 1150 then {190, 205, 95} + t * {-0.05, -0.07, 0.01}
                         else {250, 250, 255} end, [0:1199, 0:799])
              * scale(0.2 + coalesce(hillshade((t max 0f) / 20), 181) / 255, [0:1199, 0:799])))
            from terrain as t""");

    static final String RACED = """
            select count_cells(t > 0 and 14f - 0.0065f * t > 10f)
            from terrain as t""";

    static final Step EXPLAIN =
            new Step("How much land is mild? All the operations become one loop", "explain " + RACED);

    private DemoQueries() {}
}
