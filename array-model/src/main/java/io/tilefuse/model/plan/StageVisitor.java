package io.tilefuse.model.plan;

/** A pass that must know every kind of {@link Stage}. A new kind fails the build until each such pass handles it. */
public interface StageVisitor<R> {
    R fragment(Fragment fragment);

    R gather(Gather gather);

    R ranking(Ranking ranking);

    R scan(Scan scan);

    R remap(Remap remap);
}
