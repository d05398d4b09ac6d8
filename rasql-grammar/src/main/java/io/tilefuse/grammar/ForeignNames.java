package io.tilefuse.grammar;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** What xarray, NumPy, pandas and CDO call things, and how rasql writes each, for arrays {@code c} and {@code d}. */
public final class ForeignNames {
    /** Names, rasql's spelling, and what else is worth knowing. A name with {@code nan} before it is found too. */
    private static final String NAMED = """
            mean avg average mean_cells | avg_cells(c along time)
            sum sum_cells | add_cells(c along time)
            max amax | max_cells(c along time) | For the greater of two values, write a max b.
            min amin | min_cells(c along time) | For the lesser of two values, write a min b.
            maximum fmax greatest | c max d
            minimum fmin least | c min d
            std stddev std_cells stddev_cells | stddev_pop(c along time) | There is also stddev_samp.
            var variance var_cells | var_pop(c along time) | There is also var_samp.
            median | median_cells(c along time)
            percentile quantile | percentile_cells(c, 90 along time) | It counts from 0 to 100.
            count | count_cells(c is not null along time)
            count_nonzero | count_cells(c != 0 along time)
            any | some_cells(c > 0 along time)
            all | all_cells(c > 0 along time)
            first | first_cells(c along time)
            last | last_cells(c along time)
            mode | mode_cells(c along time)
            ptp timrange | max_cells(c along time) - min_cells(c along time)
            argmax idxmax timmaxidx | max_by(coord(c, time), c along time) | That gives a coordinate, not an index.
            argmin idxmin timminidx | min_by(coord(c, time), c along time) | That gives a coordinate, not an index.
            cumsum cumulative running timcumsum | add_cells(c along time running)
            cummax | max_cells(c along time running)
            cummin | min_cells(c along time running)
            rolling moving_average | avg_cells(c along time rolling 5) | Any condenser will do, and centered may follow.
            resample | avg_cells(c along time every month) | Any condenser will do.
            groupby | avg_cells(c along time by month) | Any condenser will do.
            coarsen gridboxmean | avg_cells(c along (lat, lon) every 2)
            remapnn reindex_like reproject_match | regrid(c, like(d))
            remapbil interp_like | regrid(c, like(d), bilinear)
            remapbic | regrid(c, like(d), cubic)
            remapcon | regrid(c, like(d), conservative)
            remaplaf | regrid(c, like(d), mode)
            reproject gdalwarp warp | regrid(c, crs("EPSG:3857"), bilinear)
            weighted | avg_cells(c along (lat, lon) weighted by area)
            shift | lag(c, 1 along time) | The other way is lead. rasql's own shift moves indices, and no cells.
            diff deltat | c - lag(c along time)
            polyfit linregress trend regres | regr_slope(c, coord(c, time) along time) | That is per day. There is also regr_intercept.
            detrend | c - regr_slope(c, coord(c, time) along time) * coord(c, time) - regr_intercept(c, coord(c, time) along time)
            corrcoef correlation pearsonr timcor | corr(c, d along time)
            cov covariance | covar_samp(c, d along time) | There is also covar_pop.
            timcovar | covar_pop(c, d along time)
            interpolate_na | interpolate(c along time)
            ffill | last_cells(c along time running)
            fillna nan_to_num setmisstoc ifnull | coalesce(c, 0)
            isnull isnan isna | c is null
            notnull notna | c is not null
            where ifthen | case when d > 0 then c else null end
            consecsum consects eca_cdd | longest_run(c < 1 along time) | That gives the longest spell.
            ymonsub | c - expand(avg_cells(c along time by month), c)
            ydaysub | c - expand(avg_cells(c along time by dayofyear), c)
            isel iloc seltimestep selindexbox | c[time(0:2)] | Brackets take indices from the domain. For degrees and dates, write sel(c, lat(52)).
            loc sellonlatbox | sel(c, lon(-10:100), lat(45:60))
            seldate selyear | sel(c, time("2004"))
            selmon selmonth | sel(c, time.month(1:3))
            selseas selseason | sel(c, time.season("DJF"))
            shape | sdom(c)
            astype | (float) c
            mergetime concatenate | concat c[time(0:1)] with d[time(2:3)] along time
            """;

    /** CDO names a statistic by what it runs over and then by what it is, as in {@code yearmax}. */
    private static final Map<String, String> RANGES = Map.ofEntries(
            Map.entry("tim", "along time"),
            Map.entry("day", "along time every day"),
            Map.entry("mon", "along time every month"),
            Map.entry("seas", "along time every season"),
            Map.entry("year", "along time every year"),
            Map.entry("timsel", "along time every 3"),
            Map.entry("yday", "along time by dayofyear"),
            Map.entry("ymon", "along time by month"),
            Map.entry("yseas", "along time by season"),
            Map.entry("run", "along time rolling 5 centered"),
            Map.entry("fld", "along (lat, lon)"),
            Map.entry("zon", "along lon"),
            Map.entry("mer", "along lat"));

    /** The ranges over which CDO weighs a mean, a variance or a deviation by the cells' areas. */
    private static final Set<String> BY_AREA = Set.of("fld", "mer");

    private static final Map<String, String> WEIGHABLE =
            Map.of("mean", "avg_cells(c", "std", "stddev_pop(c", "var", "var_pop(c");
    private static final Map<String, String> UNWEIGHED = Map.of(
            "sum", "add_cells(c",
            "min", "min_cells(c",
            "max", "max_cells(c",
            "median", "median_cells(c",
            "pctl", "percentile_cells(c, 90");

    private record Translation(String spelling, String note) {}

    private static final Map<String, Translation> TABLE = table();

    private ForeignNames() {}

    private static Map<String, Translation> table() {
        Map<String, Translation> table = new TreeMap<>();
        NAMED.lines().map(row -> row.split(" \\| ", -1)).forEach(row -> {
            String whole = row[1].matches("(?!lag|interpolate|longest)\\w+\\([^()]* along time\\)")
                    ? " Leave out along for all cells."
                    : "";
            for (String name : row[0].split(" ", -1)) {
                table.put(name, new Translation(row[1], whole + (row.length > 2 ? " " + row[2] : "")));
            }
        });
        RANGES.forEach((range, clauses) -> {
            String weights = BY_AREA.contains(range) ? " weighted by area" : "";
            WEIGHABLE.forEach(
                    (name, call) -> table.put(range + name, new Translation(call + " " + clauses + weights + ")", "")));
            UNWEIGHED.forEach((name, call) -> table.put(range + name, new Translation(call + " " + clauses + ")", "")));
        });
        return table;
    }

    /** Sentences that show rasql's way, if another tool has this name for something. */
    public static Optional<String> advice(String name) {
        String word = name.toLowerCase(Locale.ROOT);
        return Optional.ofNullable(TABLE.getOrDefault(word, TABLE.get(word.replaceFirst("^nan", ""))))
                .map(found -> "Write it as in " + found.spelling() + "." + found.note());
    }

    /** Every name, with the expression that is offered for it. */
    public static Map<String, String> spellings() {
        Map<String, String> spellings = new TreeMap<>();
        TABLE.forEach((name, found) -> spellings.put(name, found.spelling()));
        return spellings;
    }
}
