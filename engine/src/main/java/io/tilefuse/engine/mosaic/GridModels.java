package io.tilefuse.engine.mosaic;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.support.Credentials;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.listing.FileResolver;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.cube.VariableReading;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.contract.StoredArray;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the map that {@code --like} names. A bare word is a collection, and any other text a file. */
public record GridModels(Snapshot catalog, FileAccess access, OpenFiles files) {
    MapFrame named(String name) {
        return (name.matches("[A-Za-z_]\\w*") ? ofCollection(name) : ofFile(name))
                .flatMap(metadata -> MapFrame.of(metadata).stream())
                .filter(map ->
                        (map.x().numbers().isPresent() && map.y().numbers().isPresent())
                                || MeshAxes.ofMap(List.of(map.x(), map.y())).isPresent())
                .findFirst()
                .orElseThrow(() -> ErrorCode.NO_COORDINATES
                        .error(
                                "--like needs a map whose x and y have coordinates, and %s has none",
                                Credentials.quoted(name))
                        .advise("Name another, or give --crs and --step."));
    }

    private Stream<Metadata> ofCollection(String name) {
        List<StoredArray> arrays = catalog.collection(name).arrays();
        if (arrays.size() > 1) {
            throw ErrorCode.BAD_IMPORT.error("--like needs one array, and %s holds several", name);
        }
        return arrays.stream().flatMap(array -> array.metadata().stream());
    }

    private Stream<Metadata> ofFile(String path) {
        FileLocation file = new FileResolver(access)
                .list(List.of(path), Optional.empty())
                .unpacked(List.of())
                .get(0)
                .location();
        return files.withFile(file, DataFile::variables).stream()
                .map(variable ->
                        files.header(file, new VariableReading(variable, false)).metadata());
    }
}
