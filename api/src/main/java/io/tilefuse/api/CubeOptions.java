package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import java.util.List;
import java.util.Optional;

/**
 * Files as a user names them, and how they are to be joined.
 *
 * @param paths of files and folders, globs, and URLs
 * @param pattern turns parts of the files' names into axes and fields
 * @param variables those that are wanted, or none if that is obvious. Of STAC items, they are the assets
 * @param raw whether packed values stay packed
 */
@Internal
public record CubeOptions(
        List<String> paths, Optional<String> pattern, List<String> variables, boolean raw, MosaicOptions mosaic) {
    public CubeOptions withPattern(Optional<String> other) {
        return new CubeOptions(paths, other, variables, raw, mosaic);
    }

    public CubeOptions withVariables(List<String> others) {
        return new CubeOptions(paths, pattern, others, raw, mosaic);
    }
}
