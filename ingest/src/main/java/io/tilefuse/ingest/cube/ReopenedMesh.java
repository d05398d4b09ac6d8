package io.tilefuse.ingest.cube;

import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.mesh.Degrees;
import io.tilefuse.model.mesh.Mesh;
import io.tilefuse.model.mesh.MeshPart;
import io.tilefuse.model.mesh.MeshSource;
import java.util.Optional;
import java.util.function.Function;

/** The grid of a variable whose file may have been closed by the time that its places are wanted. */
record ReopenedMesh(OpenFiles files, FileLocation location, VariableReading reading) implements MeshSource {
    @Override
    public Degrees read(MeshPart part) {
        return ask(mesh -> mesh.read(part));
    }

    @Override
    public Optional<String> fingerprint() {
        return Optional.of(ask(Mesh::fingerprint));
    }

    private <T> T ask(Function<Mesh, T> question) {
        return files.withVariable(
                location,
                reading,
                dataset -> question.apply(MeshAxes.of(dataset.metadata().axes())
                        .orElseThrow()
                        .window()
                        .mesh()));
    }
}
