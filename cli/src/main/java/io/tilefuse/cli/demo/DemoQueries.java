package io.tilefuse.cli.demo;

import java.util.List;

/** The statements of {@code rasql demo}, laid out as it prints them. */
final class DemoQueries {
    /** A statement, and what it is for. */
    record Step(String purpose, String statement) {}

    static final List<String> COLLECTIONS =
            List.of("create collection terrain FloatSet", "create collection climate FloatSet3");

    // Each octave is seven waves, turned by the golden angle so that no direction stands out. The abs makes ridges.
    static final Step TERRAIN = new Step("A landscape of 3.8 million heights, from a formula", """
            insert into terrain values marray p in [0:2399, 0:1599] values (float) (
              condense + over o in [0:7] using 600 / pow(2, o) * (1.55 - abs(
                condense + over k in [0:6] using sin(k * k + 7 * o
                  + pow(2, o) * (k + 5) / 3000 * (p[0] * cos(2.4 * k + o) + p[1] * sin(2.4 * k + o))))))""");

    static final Step CLIMATE = new Step("A cube of its temperatures, by month, x and y", """
            select marray p in [0:11, 0:299, 0:199] values (float) (
              6 + p[2] / 25 - 9 * cos(p[0] * 0.5236) - 0.0065 * (t[8 * p[1], 8 * p[2]] max 0f))
            into climate from terrain as t""");

    static final List<Step> QUESTIONS = List.of(
            new Step("The deepest sea and the highest peak", "select {min_cells(t), max_cells(t)} from terrain as t"),
            new Step("A year at one place", "select csv(round(c[*:*, 40, 60])) from climate as c"),
            new Step("The percentage of the map under frost, month by month", """
                    select csv(marray m in [0:11] values round(100 * avg_cells(c[m, *:*, *:*] < 0)))
                    from climate as c"""));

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
