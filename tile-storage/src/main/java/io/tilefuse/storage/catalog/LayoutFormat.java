package io.tilefuse.storage.catalog;

import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Tiling;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** A layout as stored bytes. The tags and the constants' names are part of the database's format. */
final class LayoutFormat {
    private static final int DEFAULT = 0;
    private static final int ALIGNED = 1;
    private static final int REGULAR = 2;
    private static final int DIRECTIONAL = 3;
    private static final int INTEREST = 4;
    private static final int STATISTIC = 5;

    private LayoutFormat() {}

    static void write(RecordWriter out, Layout layout) {
        write(out, layout.tiling());
        out.text(layout.index()).text(layout.compression().name());
    }

    static Layout read(RecordReader in) {
        Layout layout = new Layout(readTiling(in), in.text(), Layout.Compression.valueOf(in.text()));
        return layout.equals(Layout.DEFAULT) ? Layout.DEFAULT : layout;
    }

    private static void write(RecordWriter out, Tiling tiling) {
        if (tiling instanceof Tiling.Aligned aligned) {
            out.number(ALIGNED).list(aligned.proportions(), out::interval).number(aligned.size());
        } else if (tiling instanceof Tiling.Regular regular) {
            out.number(REGULAR).domain(regular.tile()).number(regular.size());
        } else if (tiling instanceof Tiling.Directional directional) {
            out.number(DIRECTIONAL).list(directional.cuts(), cuts -> out.list(cuts, out::number));
            out.flag(directional.subtiling()).number(directional.size());
        } else if (tiling instanceof Tiling.Interest interest) {
            out.number(INTEREST)
                    .list(interest.areas(), out::domain)
                    .text(interest.rule().name())
                    .number(interest.size());
        } else if (tiling instanceof Tiling.Statistic statistic) {
            out.number(STATISTIC).list(statistic.areas(), out::domain);
            out.flag(statistic.borderThreshold().isPresent());
            statistic.borderThreshold().ifPresent(out::number);
            out.flag(statistic.interestThreshold().isPresent());
            statistic.interestThreshold().ifPresent(out::real);
            out.number(statistic.size());
        } else {
            out.number(DEFAULT);
        }
    }

    private static Tiling readTiling(RecordReader in) {
        return switch (in.count()) {
            case ALIGNED -> new Tiling.Aligned(in.list(in::interval), in.number());
            case REGULAR -> new Tiling.Regular(in.domain(), in.number());
            case DIRECTIONAL -> new Tiling.Directional(in.list(() -> in.list(in::number)), in.flag(), in.number());
            case INTEREST -> new Tiling.Interest(in.list(in::domain), Tiling.SizeRule.valueOf(in.text()), in.number());
            case STATISTIC ->
                new Tiling.Statistic(
                        in.list(in::domain),
                        in.flag() ? OptionalLong.of(in.number()) : OptionalLong.empty(),
                        in.flag() ? OptionalDouble.of(in.real()) : OptionalDouble.empty(),
                        in.number());
            default -> new Tiling.Default();
        };
    }
}
