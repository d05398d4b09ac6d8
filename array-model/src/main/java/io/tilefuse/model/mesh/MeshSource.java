package io.tilefuse.model.mesh;

import java.util.Optional;

/** Where the numbers of a mesh come from. It may be asked again for what it has given before. */
public interface MeshSource {
    Degrees read(MeshPart part);

    /** A hash of the centres, if the source has it at hand or can tell it without holding them all. */
    default Optional<String> fingerprint() {
        return Optional.empty();
    }

    /** A hash of all the parts, if the source has it at hand. */
    default Optional<String> digest() {
        return Optional.empty();
    }
}
