package io.tilefuse.ingest.join;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.mesh.Mesh;
import io.tilefuse.model.mesh.MeshOutline;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Settles which curvilinear grid each file of a series brings to the join. Thread-safe. */
final class SeriesMeshes {
    private record Likeness(MeshOutline outline, String fingerprint) {}

    private final int files;
    private final boolean regrids;
    private final boolean storedHasNone;
    private final Map<Likeness, Mesh> seen = new ConcurrentHashMap<>();

    /** @param regrids whether the files are put on another grid, for which each needs its own */
    SeriesMeshes(int files, List<Axis> storedAxes, boolean regrids) {
        this.files = files;
        this.regrids = regrids;
        this.storedHasNone = !storedAxes.isEmpty() && MeshAxes.of(storedAxes).isEmpty();
    }

    /** Files with one grid get one mesh. That is found out here, while each is open and on all threads. */
    Metadata admit(Metadata said, Consumer<String> omissions) {
        List<Axis> axes = said.axes();
        Optional<MeshAxes> on = MeshAxes.of(axes);
        if (on.isEmpty()) {
            return said;
        }
        boolean joinsAlongRows = files > 1
                && axes.stream()
                        .anyMatch(axis ->
                                axis.meshLines().isPresent() && axis.times().isPresent());
        if (!regrids && (storedHasNone || joinsAlongRows)) {
            omissions.accept(
                    storedHasNone
                            ? "Its latitudes and longitudes were left out, since the collection has none."
                            : "Its latitudes and longitudes were left out, since the files join along the times of their rows. To keep them, join the files with concat, or give --crs and --step.");
            return said.withAxes(MeshAxes.without(axes));
        }
        Mesh own = on.get().window().mesh();
        return files == 1
                ? said
                : said.withAxes(on.get()
                        .on(seen.computeIfAbsent(new Likeness(own.outline(), own.fingerprint()), key -> own), axes));
    }
}
