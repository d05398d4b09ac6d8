package io.tilefuse.ingest.cube;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.ingest.cube.CubeOutline.ChannelGroup;
import io.tilefuse.model.LazyLists;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.CellOrigin;
import io.tilefuse.model.array.Overview;
import io.tilefuse.model.array.ReadPlan;
import io.tilefuse.model.array.SourceAddress;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Joined files as one array. Making it opens none of them. */
public final class FileCube implements ArraySource {
    private final CubeOutline outline;
    private final FileIndex index;
    private final ChunkDecoder decoder;

    /** All of the outline's, unless this is one of the {@link #parts} of another cube. */
    private final List<ChannelGroup> groups;

    private final Optional<PlannedChunks> planned;

    private final Optional<Overview> overview;

    public FileCube(CubeOutline outline, FileIndex index, OpenFiles files) {
        this(outline, index, files, Optional.empty());
    }

    FileCube(CubeOutline outline, FileIndex index, OpenFiles files, Optional<Overview> overview) {
        this(
                outline,
                index,
                new ChunkDecoder(outline.cellType().channels(), files),
                outline.parts(),
                Optional.empty(),
                overview);
    }

    private FileCube(
            CubeOutline outline,
            FileIndex index,
            ChunkDecoder decoder,
            List<ChannelGroup> groups,
            Optional<PlannedChunks> planned,
            Optional<Overview> overview) {
        this.overview = overview;
        this.planned = planned;
        this.outline = outline;
        this.index = index;
        this.decoder = decoder;
        this.groups = groups;
    }

    public CubeOutline outline() {
        return outline;
    }

    public FileIndex index() {
        return index;
    }

    private boolean isWhole() {
        return groups.size() == outline.parts().size();
    }

    @Override
    public String identity() {
        return isWhole()
                ? outline.identity()
                : outline.identity() + "#" + groups.get(0).first();
    }

    @Override
    public String version() {
        return outline.version();
    }

    @Override
    public Optional<Metadata> metadata() {
        return isWhole() ? Optional.of(outline.metadata()) : Optional.empty();
    }

    @Override
    public CellType cellType() {
        if (isWhole()) {
            return outline.cellType();
        }
        ChannelGroup group = groups.get(0);
        return typeOf(outline.cellType().channels().subList(group.first(), group.first() + group.count()));
    }

    static CellType typeOf(List<Atom> channels) {
        return channels.size() == 1 ? channels.get(0) : StructType.numbered(List.copyOf(channels));
    }

    @Override
    public Domain domain() {
        return outline.domain();
    }

    @Override
    public boolean hasHoles() {
        return outline.hasHoles();
    }

    @Override
    public Grid grid() {
        return planned.map(PlannedChunks::grid)
                .orElseGet(() -> new Grid(groups.get(0).chunk()));
    }

    @Override
    public long cellBytes() {
        return (long) ((double) domain().cells() * cellType().bytes());
    }

    @Override
    public int readsAtOnce() {
        return outline.readsAtOnce();
    }

    @Override
    public List<TiledArray> parts() {
        return groups.stream().<TiledArray>map(this::part).toList();
    }

    FileCube part(ChannelGroup group) {
        Optional<Overview> ofPart = overview.map(
                whole -> new Overview(whole.lattice(), whole.cells().parts().get(groups.indexOf(group))));
        return new FileCube(outline, index, decoder, List.of(group), Optional.empty(), ofPart);
    }

    @Override
    public ArraySource forMaps() {
        return isWhole()
                ? new FileCube(
                        outline, index, decoder, groups, planned, FileOverviews.of(outline, index, decoder.files()))
                : this;
    }

    @Override
    public Optional<Overview> overview() {
        return overview;
    }

    private List<PlacedFile> filesIn(Domain region) {
        return index.search(region).stream()
                .filter(file -> groups.stream().anyMatch(group -> group.isFilledBy(file.layout())))
                .toList();
    }

    @Override
    public List<CellOrigin> origins(Domain region) {
        List<CellOrigin> origins = new ArrayList<>();
        for (PlacedFile file : filesIn(region)) {
            VariableLayout layout = file.layout();
            String content = decoder.contentOf(file) + "\0" + layout.firstChannel() + "\0"
                    + outline.arrangement().rule();
            layout.runsIn(region)
                    .forEach(run -> origins.add(new CellOrigin(content + run.first(), layout.placeOf(run))));
        }
        return origins;
    }

    @Override
    public Optional<SourceAddress> address(Domain region) {
        return CubeAddress.of(outline, isWhole() ? List.of() : groups, filesIn(region));
    }

    @Override
    public boolean decodesTiles() {
        return true;
    }

    @Override
    public ArraySource readBy(ReadPlan plan) {
        return groups.size() > 1
                ? this
                : new FileCube(
                        outline,
                        index,
                        decoder,
                        groups,
                        Optional.of(new PlannedChunks(outline, groups.get(0), this::filesIn, decoder, plan)),
                        overview);
    }

    @Override
    public List<TileRef> tiles(Domain region) {
        if (groups.size() == 1 && outline.arrangement().overlapping()) {
            return overlaid(region).all();
        }
        if (planned.isPresent()) {
            return planned.get().tiles(region);
        }
        if (groups.size() > 1) {
            return domain().intersection(region)
                    .map(wanted -> LazyLists.mapped(grid().cut(wanted), box -> TileRef.of(box, () -> allChannels(box))))
                    .orElse(List.of());
        }
        return LazyLists.mapped(chunksIn(region), part -> new ChunkTile(part.widened(), groups.get(0), decoder));
    }

    /** The tiles that several files have cells for. To load them is to see that the files agree, where they must. */
    public List<TileRef> sharedTiles() {
        return LazyLists.joined(groups.stream()
                .map(group -> part(group).overlaid(domain()).shared())
                .toList());
    }

    private OverlaidTiles overlaid(Domain region) {
        ChannelGroup group = groups.get(0);
        return new OverlaidTiles(
                outline,
                group,
                filesIn(region),
                region,
                (file, box) -> planned.isPresent()
                        ? planned.get().tiles(file, box, region)
                        : LazyLists.mapped(
                                ChunkPart.of(file, new Grid(file.layout().chunk()), box),
                                part -> new ChunkTile(part, group, decoder)));
    }

    private List<ChunkPart> chunksIn(Domain region) {
        return LazyLists.joined(filesIn(region).stream()
                .map(file -> ChunkPart.of(file, new Grid(file.layout().chunk()), region))
                .toList());
    }

    private Tile allChannels(Domain box) {
        return new Tile(
                box,
                parts().stream()
                        .flatMap(part -> Tiles.gather(part, box).channels().stream())
                        .toList());
    }

    private record ChunkTile(ChunkPart part, Domain box, ChannelGroup group, ChunkDecoder decoder) implements TileRef {
        ChunkTile(ChunkPart part, ChannelGroup group, ChunkDecoder decoder) {
            this(part, part.inCube(), group, decoder);
        }

        @Override
        public Tile load() {
            return group.selectFrom(decoder.recall(part.file(), part.inFile()), part.file());
        }

        @Override
        public boolean isCached() {
            return false;
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof FileCube cube && decoder == cube.decoder && groups.equals(cube.groups);
    }

    @Override
    public int hashCode() {
        return decoder.hashCode() + groups.get(0).first();
    }
}
