package io.tilefuse.engine.link;

import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.cube.PlacedFile;
import io.tilefuse.ingest.cube.VariableReading;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.storage.metadata.MetadataFormat;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * The text by which a link knows the version of a file. A stamp that is not conclusive may outlast a rewrite, and new
 * cells must not appear under old axes. So it is followed by a digest of the variable's type, coordinates and meaning.
 */
final class LinkStamp {
    private static final String SEPARATOR = "\0";

    private LinkStamp() {}

    static String of(PlacedFile placed, OpenFiles files) {
        String stamp = placed.stamp().text();
        return placed.stamp().conclusive() ? stamp : stamp + SEPARATOR + headerOf(placed, files);
    }

    /** Whether a file is as it was linked. Only one whose stamp was not conclusive then is opened. */
    static boolean matches(String linked, PlacedFile now, OpenFiles files) {
        String stamp = now.stamp().text();
        return linked.startsWith(stamp + SEPARATOR)
                ? linked.equals(stamp + SEPARATOR + headerOf(now, files))
                : linked.equals(stamp);
    }

    private static String headerOf(PlacedFile placed, OpenFiles files) {
        VariableReading reading = placed.layout().reading();
        String variable = files.withVariable(
                placed.file(),
                new VariableReading(reading.variable(), reading.raw()),
                data -> data.cells().cellType() + " " + data.cells().domain() + digestsOf(data.metadata()));
        String instant = files.withFile(placed.file(), file -> file.scalarTime(reading.variable()))
                .map(time -> digestsOf(
                        new Metadata(List.of(time), List.of(), Optional.empty(), Optional.empty(), Map.of(), true)))
                .orElse("");
        return UUID.nameUUIDFromBytes((variable + instant).getBytes(StandardCharsets.UTF_8))
                .toString();
    }

    private static String digestsOf(Metadata metadata) {
        String mesh = MeshAxes.of(metadata.axes())
                .map(on -> on.window().mesh().fingerprint())
                .orElse("");
        return mesh
                + MetadataFormat.write(metadata.withAxes(MeshAxes.without(metadata.axes()))).stream()
                        .map(UUID::nameUUIDFromBytes)
                        .toList()
                        .toString();
    }
}
