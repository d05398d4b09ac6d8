package io.tilefuse.grammar;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.grammar.generated.RasqlLexer;
import io.tilefuse.grammar.generated.RasqlParser.AlignedContext;
import io.tilefuse.grammar.generated.RasqlParser.BoxContext;
import io.tilefuse.grammar.generated.RasqlParser.DirectionalContext;
import io.tilefuse.grammar.generated.RasqlParser.InterestContext;
import io.tilefuse.grammar.generated.RasqlParser.LayoutContext;
import io.tilefuse.grammar.generated.RasqlParser.RegularContext;
import io.tilefuse.grammar.generated.RasqlParser.StatisticContext;
import io.tilefuse.grammar.generated.RasqlParser.TileSizeContext;
import io.tilefuse.grammar.generated.RasqlParser.UnspecifiedContext;
import io.tilefuse.grammar.generated.RasqlParserBaseVisitor;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Layout.Compression;
import io.tilefuse.model.tile.Tiling;
import io.tilefuse.model.tile.Tiling.SizeRule;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads the clauses that say how an array is to be stored. They may come in any order. */
final class LayoutBuilder extends RasqlParserBaseVisitor<Tiling> {
    private static final List<String> INDEXES =
            List.of("rpt_index", "d_index", "rc_index", "a_index", "rd_index", "rrpt_index", "tc_index", "it_index");
    private static final List<Compression> CODECS = List.of(Compression.NONE, Compression.LZ4, Compression.ZSTD);

    private LayoutBuilder() {}

    static Layout build(List<LayoutContext> clauses) {
        Tiling tiling = Layout.DEFAULT.tiling();
        String index = Layout.DEFAULT.index();
        Compression compression = Layout.DEFAULT.compression();
        Set<Integer> seen = new HashSet<>();
        for (LayoutContext clause : clauses) {
            if (!seen.add(clause.start.getType())) {
                throw ErrorCode.UNEXPECTED_TOKEN
                        .error("the %s is given twice", Tokens.lowerCase(clause.start))
                        .advise("Remove one of the two clauses.")
                        .at(Tokens.position(clause.start));
            }
            switch (clause.start.getType()) {
                case RasqlLexer.TILING -> tiling = clause.scheme.accept(new LayoutBuilder());
                case RasqlLexer.INDEX -> index = choose(clause.choice, "an index", INDEXES);
                // Plain cells are the only form that tiles have, so the clause is checked and no more.
                case RasqlLexer.STORAGE -> choose(clause.choice, "a form of storage", List.of("array"));
                default -> compression = choose(clause.choice, "a compression", CODECS);
            }
        }
        return new Layout(tiling, index, compression);
    }

    @Override
    public Tiling visitAligned(AlignedContext tiling) {
        return new Tiling.Aligned(BoxReader.intervals(tiling.proportions), size(tiling.size));
    }

    @Override
    public Tiling visitRegular(RegularContext tiling) {
        return new Tiling.Regular(bounded(tiling.tile), size(tiling.size));
    }

    @Override
    public Tiling visitDirectional(DirectionalContext tiling) {
        List<List<Long>> cuts = tiling.axes.stream()
                .map(axis -> axis.items.stream().map(BoxReader::whole).toList())
                .toList();
        boolean subtiling = tiling.sizeRule != null
                && choose(tiling.sizeRule, "'subtiling'", List.of(SizeRule.SUBTILING)) == SizeRule.SUBTILING;
        return new Tiling.Directional(cuts, subtiling, size(tiling.size));
    }

    @Override
    public Tiling visitInterest(InterestContext tiling) {
        SizeRule rule = tiling.sizeRule == null
                ? SizeRule.SUBTILING
                : choose(tiling.sizeRule, "a rule for the tiles' size", List.of(SizeRule.values()));
        return new Tiling.Interest(areas(tiling.areas), rule, size(tiling.size));
    }

    @Override
    public Tiling visitStatistic(StatisticContext tiling) {
        return new Tiling.Statistic(
                areas(tiling.areas),
                tiling.border == null ? OptionalLong.empty() : OptionalLong.of(LiteralValue.whole(null, tiling.border)),
                tiling.share == null
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(LiteralValue.of(tiling.share).toDouble()),
                size(tiling.size));
    }

    /** rasdaman then makes one tile of the whole array, which no memory would bound. */
    @Override
    public Tiling visitUnspecified(UnspecifiedContext tiling) {
        return Layout.DEFAULT.tiling();
    }

    private static List<Domain> areas(List<BoxContext> boxes) {
        return boxes.stream().map(LayoutBuilder::bounded).toList();
    }

    private static Domain bounded(BoxContext box) {
        List<Interval> sides = BoxReader.intervals(box);
        if (!sides.stream().allMatch(Interval::isBounded)) {
            throw ErrorCode.BAD_TILING
                    .error("this tiling needs both bounds on every axis")
                    .advise("Write a number in place of *, or use tiling aligned.")
                    .at(Tokens.position(box.start));
        }
        return Domain.of(sides);
    }

    private static long size(@Nullable TileSizeContext size) {
        if (size == null) {
            return Tiling.DEFAULT_SIZE;
        }
        long bytes = LiteralValue.whole(null, size.bytes);
        if (bytes == 0) {
            throw ErrorCode.BAD_TILING
                    .error("the tile size cannot be 0")
                    .advise("Give the size in bytes, as in tile size 1048576.")
                    .at(Tokens.position(size.bytes));
        }
        return bytes;
    }

    /** The choice whose name is the word, in any case. */
    private static <T> T choose(Token word, String what, List<T> choices) {
        List<String> names = choices.stream()
                .map(choice -> choice.toString().toLowerCase(Locale.ROOT))
                .toList();
        int chosen = names.indexOf(Tokens.lowerCase(word));
        if (chosen < 0) {
            throw Tokens.unexpected(word, what).advise(Suggestions.forName(word.getText(), names));
        }
        return choices.get(chosen);
    }
}
