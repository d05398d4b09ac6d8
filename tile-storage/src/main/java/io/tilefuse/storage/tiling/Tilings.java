package io.tilefuse.storage.tiling;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Tiling;
import java.util.List;

/** Cuts domains as a tiling clause says, or refuses the clause. */
public final class Tilings {
    private static final long MOST_TILE_BYTES = 256 << 20;

    /** Cuts and areas make pieces that are all held in memory, as a grid's tiles are not. */
    private static final int MOST_PIECES = 250_000;

    private Tilings() {}

    /** The tiles of a whole array. */
    public static Cutting cut(Tiling tiling, Domain domain, int cellBytes) {
        return checked(new Cutting(patches(tiling, domain, cellBytes)), cellBytes);
    }

    private static List<Patch> patches(Tiling tiling, Domain domain, int cellBytes) {
        if (tiling instanceof Tiling.Aligned aligned) {
            requireDimension(aligned.proportions().size(), domain);
            return List.of(AlignedTiling.cut(aligned, cellBytes, domain));
        }
        if (tiling instanceof Tiling.Regular regular) {
            requireDimension(regular.tile().dimension(), domain);
            return List.of(new Patch(domain, new Grid(regular.tile())));
        }
        if (tiling instanceof Tiling.Directional directional) {
            requireDimension(directional.cuts().size(), domain);
            List<Domain> pieces = DirectionalTiling.pieces(directional.cuts(), domain);
            return subtiled(pieces, directional.subtiling() ? cellsIn(directional.size(), cellBytes) : Long.MAX_VALUE);
        }
        if (tiling instanceof Tiling.Interest interest) {
            return aroundAreas(
                    InterestTiling.within(interest.areas(), domain),
                    interest.rule(),
                    cellsIn(interest.size(), cellBytes),
                    domain);
        }
        if (tiling instanceof Tiling.Statistic statistic) {
            List<Domain> areas = StatisticTiling.areasOfInterest(statistic, domain);
            return aroundAreas(areas, Tiling.SizeRule.SUBTILING, cellsIn(statistic.size(), cellBytes), domain);
        }
        return List.of(new Patch(domain, DefaultGrid.of(domain, cellBytes)));
    }

    /**
     * The tiles of regions that an update adds under an explicit clause. A regular grid goes on. Otherwise each region
     * is cut by itself, and since cuts and areas speak only of the first domain, just their tile size applies.
     */
    public static Cutting cutTerritory(Tiling tiling, List<Domain> regions, int cellBytes) {
        boolean goesOn = tiling instanceof Tiling.Aligned || tiling instanceof Tiling.Regular;
        long cells = Math.max(1, Math.min(tileSize(tiling), MOST_TILE_BYTES) / cellBytes);
        List<Patch> patches = goesOn
                ? regions.stream()
                        .flatMap(region -> patches(tiling, region, cellBytes).stream())
                        .toList()
                : subtiled(regions, cells);
        return checked(new Cutting(patches), cellBytes);
    }

    /** The tile size that the clause names, in bytes. */
    public static long tileSize(Tiling tiling) {
        if (tiling instanceof Tiling.Aligned aligned) {
            return aligned.size();
        }
        if (tiling instanceof Tiling.Regular regular) {
            return regular.size();
        }
        if (tiling instanceof Tiling.Directional directional) {
            return directional.size();
        }
        if (tiling instanceof Tiling.Interest interest) {
            return interest.size();
        }
        return tiling instanceof Tiling.Statistic statistic ? statistic.size() : DefaultGrid.TILE_BYTES;
    }

    private static List<Patch> aroundAreas(List<Domain> areas, Tiling.SizeRule rule, long cells, Domain domain) {
        boolean regroup = rule == Tiling.SizeRule.REGROUP || rule == Tiling.SizeRule.REGROUP_AND_SUBTILING;
        boolean subtile = rule == Tiling.SizeRule.SUBTILING || rule == Tiling.SizeRule.REGROUP_AND_SUBTILING;
        return subtiled(InterestTiling.pieces(areas, domain, regroup ? cells : 0), subtile ? cells : Long.MAX_VALUE);
    }

    private static List<Patch> subtiled(List<Domain> pieces, long cells) {
        return pieces.stream()
                .map(piece -> piece.cells() <= cells ? Patch.whole(piece) : AlignedTiling.inOwnShape(piece, cells))
                .toList();
    }

    static long cellsIn(long size, int cellBytes) {
        if (size < cellBytes) {
            throw ErrorCode.BAD_TILING
                    .error("a tile size of %d bytes has no room for a cell of %d", size, cellBytes)
                    .advise("Give the size in bytes, as in tile size 1048576.");
        }
        return size / cellBytes;
    }

    private static Cutting checked(Cutting cutting, int cellBytes) {
        if (cutting.largestTile() > MOST_TILE_BYTES / cellBytes) {
            throw ErrorCode.BAD_TILING
                    .error("this tiling makes a tile of more than %d MB", MOST_TILE_BYTES >> 20)
                    .advise("Choose smaller tiles or add subtiling. About a megabyte works well.");
        }
        return cutting;
    }

    static void requireDimension(int dimension, Domain domain) {
        if (dimension != domain.dimension()) {
            throw ErrorCode.BAD_TILING
                    .error("the tiling is %d-D, but the array %s is %d-D", dimension, domain, domain.dimension())
                    .advise("Give the tiling one item for each axis.");
        }
    }

    static void requireFewPieces(long pieces) {
        if (pieces > MOST_PIECES) {
            throw ErrorCode.BAD_TILING
                    .error("the tiling's cuts make more than %d pieces", MOST_PIECES)
                    .advise("Use fewer cuts or areas, or a regular tiling.");
        }
    }
}
