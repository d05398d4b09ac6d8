package io.tilefuse.formats;

import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.cells.DerivedArray;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.tile.TiledArray;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A file on disk. It owns the open bytes, and puts the file's name into each error, even one met in a late chunk. */
final class NamedFile implements DataFile {
    private final Path path;
    private final DataFile content;
    private final Runnable release;

    private NamedFile(Path path, Format format, Bytes bytes, Workspace workspace, Runnable release) {
        this.path = path;
        this.content = format.open(new OpenRequest(bytes, Optional.of(path), workspace));
        this.release = release;
    }

    static DataFile open(Path path, Workspace workspace) {
        if (Files.isDirectory(path)) {
            return naming(path, () -> new NamedFile(path, Format.ZARR, Bytes.of(new byte[0]), workspace, () -> {}));
        }
        FileBytes bytes = FileBytes.open(path);
        try {
            return naming(
                    path, () -> new NamedFile(path, Signatures.detect(bytes, path), bytes, workspace, bytes::close));
        } catch (RuntimeException e) {
            bytes.close();
            throw e;
        }
    }

    @Override
    public List<String> variables() {
        return naming(path, content::variables);
    }

    @Override
    public Dataset read(String variable, Reading reading) {
        Dataset dataset = naming(path, () -> content.read(variable, reading));
        TiledArray cells = dataset.cells();
        return new Dataset(
                new DerivedArray(cells, cells.cellType(), cells.hasHoles(), tile -> naming(path, tile::load)) {
                    @Override
                    public List<TileRef> tiles(Domain region) {
                        return naming(path, () -> super.tiles(region));
                    }
                },
                dataset.metadata(),
                dataset.unpacked());
    }

    @Override
    public Optional<Axis> scalarTime(String variable) {
        return naming(path, () -> content.scalarTime(variable));
    }

    @Override
    public List<String> omissions(String variable) {
        return naming(path, () -> content.omissions(variable));
    }

    @Override
    public void close() {
        try {
            content.close();
        } finally {
            release.run();
        }
    }

    private static <T> T naming(Path path, Supplier<T> action) {
        try {
            return action.get();
        } catch (RasqlException e) {
            throw e.problem().contains(path.toString()) ? e : e.about(path.toString());
        }
    }
}
