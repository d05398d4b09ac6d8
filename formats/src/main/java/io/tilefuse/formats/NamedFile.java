package io.tilefuse.formats;

import io.tilefuse.formats.cells.DerivedArray;
import io.tilefuse.formats.cells.ThinnedArray;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.contract.ThinnedVariable;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.OpenBytes;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.mesh.Degrees;
import io.tilefuse.model.mesh.Mesh;
import io.tilefuse.model.mesh.MeshPart;
import io.tilefuse.model.mesh.MeshSource;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TileRef;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;

/** A file that has a name. It owns the open bytes, and puts the file's name into each error, even one met in a late chunk. */
final class NamedFile implements DataFile {
    /** Many files may be open at once. */
    private static final long SPOOL_MEMORY = 1 << 20;

    private final FileLocation location;
    private final DataFile content;
    private final OpenBytes bytes;
    private final Deque<Spool> spools = new ConcurrentLinkedDeque<>();

    private NamedFile(FileLocation location, Format format, OpenBytes bytes) {
        this.location = location;
        try {
            this.content = format.open(new OpenRequest(bytes.bytes(), Optional.of(location), this::spool));
        } catch (RuntimeException e) {
            spools.forEach(Spool::close);
            throw e;
        }
        this.bytes = bytes;
    }

    static DataFile open(FileLocation location) {
        return location.naming(() -> {
            if (location.isFolder()) {
                return new NamedFile(location, Format.ZARR, new OpenBytes(Bytes.of(new byte[0]), () -> {}));
            }
            OpenBytes open = location.open();
            try {
                return new NamedFile(location, Signatures.detect(open.bytes(), location.name()), open);
            } catch (RuntimeException e) {
                open.close();
                throw e;
            }
        });
    }

    private Spool spool() {
        Spool spool = new Spool(SPOOL_MEMORY);
        spools.add(spool);
        return spool;
    }

    @Override
    public List<String> variables() {
        return location.naming(content::variables);
    }

    @Override
    public boolean offers(String variable) {
        return location.naming(() -> content.offers(variable));
    }

    @Override
    public Dataset read(String variable, Reading reading) {
        ThinnedVariable wanted = ThinnedVariable.named(variable);
        Dataset dataset = location.naming(() -> content.read(wanted.variable(), reading));
        TiledArray cells = wanted.step() == 1 || dataset.cells().domain().dimension() != 2
                ? dataset.cells()
                : ThinnedArray.of(dataset.cells(), overviews(wanted.variable(), reading), wanted.step());
        return new Dataset(
                        new DerivedArray(
                                cells, cells.cellType(), cells.hasHoles(), tile -> location.naming(tile::load)) {
                            @Override
                            public List<TileRef> tiles(Domain region) {
                                return location.naming(() -> super.tiles(region));
                            }
                        },
                        dataset.metadata(),
                        dataset.unpacked())
                .withMeshFrom(mesh -> new NamedMesh(location, mesh));
    }

    private record NamedMesh(FileLocation location, Mesh mesh) implements MeshSource {
        @Override
        public Degrees read(MeshPart part) {
            return location.naming(() -> mesh.read(part));
        }

        @Override
        public Optional<String> fingerprint() {
            return Optional.of(location.naming(mesh::fingerprint));
        }
    }

    @Override
    public List<TiledArray> overviews(String variable, Reading reading) {
        return location.naming(() -> content.overviews(variable, reading));
    }

    @Override
    public Optional<Axis> scalarTime(String variable) {
        return location.naming(() -> content.scalarTime(variable));
    }

    @Override
    public List<String> omissions(String variable) {
        return location.naming(() -> content.omissions(variable));
    }

    @Override
    public void close() {
        try {
            content.close();
        } finally {
            spools.forEach(Spool::close);
            bytes.close();
        }
    }
}
