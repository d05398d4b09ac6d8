package io.tilefuse.ogc.algebra;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.ogc.coverage.CoverageBand;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Picks bands out of a term, and builds a term of bands. */
public record BandTerms(Position place) {
    /** The number of the band with this name or number. */
    public static int number(CoverageTerm source, String written) {
        List<String> names = source.coverage().bandNames();
        int n = written.matches("\\d{1,9}") ? Integer.parseInt(written) : names.indexOf(written);
        if (n < 0 || n >= names.size()) {
            throw ErrorCode.UNKNOWN_FIELD
                    .error("the coverage has no band %.100s", written)
                    .advise(Suggestions.forName(written, names));
        }
        return n;
    }

    /** A band by its name or number, or else a part of a complex number. */
    public CoverageTerm member(CoverageTerm source, String written) {
        return written.matches("re|im") && !source.coverage().bandNames().contains(written)
                ? source.with(new Expression.Field(place, source.tree(), written))
                : pick(source, number(source, written));
    }

    public CoverageTerm pick(CoverageTerm source, int band) {
        return source.bands().size() == 1
                ? source
                : source.with(new Expression.Field(place, source.tree(), Integer.toString(band)))
                        .withBands(List.of(source.bands().get(band)));
    }

    /** The term whose bands are these, each under its own name. */
    public CoverageTerm build(List<CoverageTerm> members) {
        Set<String> names = new HashSet<>();
        for (CoverageTerm member : members) {
            String name = member.bands().get(0).name();
            if (member.bands().size() > 1) {
                throw ErrorCode.NESTED_CELL
                        .error("the band %s would itself have several", name)
                        .advise("Pick one, as in c.0.");
            }
            if (!names.add(name)) {
                throw ErrorCode.REPEATED_NAME
                        .error("two bands are named %s", name)
                        .advise("Give each a name of its own.");
            }
        }
        if (members.size() == 1) {
            return members.get(0);
        }
        return InducedTerms.paired(
                        new Expression.Struct(place, new InducedTerms(place).aligned(members)), members, members)
                .withBands(members.stream().map(member -> member.bands().get(0)).toList());
    }

    /** The term with another name for its first band. */
    public static CoverageTerm named(String name, CoverageTerm member) {
        List<CoverageBand> bands = new ArrayList<>(member.bands());
        bands.set(0, bands.get(0).renamed(name));
        return member.withBands(bands);
    }
}
