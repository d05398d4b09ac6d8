package io.tilefuse.benchmarks.rig;

import io.tilefuse.api.Engine;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The totals that {@code explain analyze} reports. */
public record Analysis(String text) {
    public static String of(String query) {
        return "explain analyze " + query;
    }

    public double compileMillis() {
        return Double.parseDouble(total("compile time: (\\S+) ms"));
    }

    public boolean ranCompiledCode() {
        return !total("engine: (.*)").equals(Engine.INTERPRETER.toString());
    }

    /** The share of the tiles read that came from the tile cache, in percent. */
    public double cacheHitPercent() {
        return 100.0
                * Long.parseLong(total("tiles read: \\d+ \\(cache hits: (\\d+)"))
                / Long.parseLong(total("tiles read: (\\d+)"));
    }

    private String total(String line) {
        Matcher found = Pattern.compile(line).matcher(text);
        Soundness.that(found.find(text.indexOf("\ntotal\n")), "explain analyze reported no " + line);
        return found.group(1);
    }
}
