package io.tilefuse.formats.stac;

import java.time.Instant;
import java.util.List;

/**
 * What a STAC item says of one of its files.
 *
 *
 * @param bands one for each of the file's, or one for all
 */
public record StacAsset(String key, Instant time, List<StatedBand> bands) {}
