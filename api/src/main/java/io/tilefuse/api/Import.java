package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Files to bring into a collection, and how. Immutable: each {@code with} method gives a changed copy. */
@PublicApi
public final class Import {
    private final String collection;
    private final List<String> paths;
    private List<String> variables = List.of();
    private Optional<String> pattern = Optional.empty();
    private Optional<String> tiling = Optional.empty();
    private MosaicOptions mosaic = MosaicOptions.NONE;
    private boolean raw;
    private boolean replace;
    private boolean dryRun;
    private boolean link;

    private Import(String collection, List<String> paths) {
        this.collection = collection;
        this.paths = List.copyOf(paths);
    }

    /** The collection is created if there is none. A folder stands for the data files in it, unless it is Zarr. */
    public static Import of(String collection, List<Path> files) {
        return ofPaths(collection, files.stream().map(Path::toString).toList());
    }

    /** The same for paths as the command takes them: each is a file, a folder, a glob or a URL. */
    public static Import ofPaths(String collection, List<String> paths) {
        return new Import(collection, paths);
    }

    /** Chooses variables, such as {@code tas} or {@code forecast/tas}. Several become the fields of a struct. */
    public Import withVariables(List<String> names) {
        return changed(copy -> copy.variables = List.copyOf(names));
    }

    /** Turns parts of the files' names into axes and fields, as {@code {model}_{band}_{time:yyyyMMdd}.tif} does. */
    public Import withPattern(String text) {
        return changed(copy -> copy.pattern = Optional.of(text));
    }

    /** Lays out a new array by what follows {@code tiling} in a statement, such as {@code regular [0:0,0:511,0:511]}. */
    public Import withTiling(String clause) {
        return changed(copy -> copy.tiling = Optional.of(clause));
    }

    /** Says which file counts where several have a cell. The cells that are stored come before all files. */
    public Import withOverlap(Overlap rule) {
        return withMosaic(mosaic.with(MosaicOptions.OVERLAP, rule.name()));
    }

    /** Regrids the files to the map of a collection, or of the file that has this path. */
    public Import withLike(String model) {
        return withMosaic(mosaic.with(MosaicOptions.LIKE, model));
    }

    /** Regrids the files to a system, such as {@code EPSG:3035}. It needs a {@linkplain #withStep step}. */
    public Import withCrs(String system) {
        return withMosaic(mosaic.with(MosaicOptions.CRS, system));
    }

    /** Regrids the files to cells of this size, in the units of the system. */
    public Import withStep(double width, double height) {
        return withMosaic(mosaic.with(MosaicOptions.STEP, width + "," + height));
    }

    /** Regrids by a method of {@code regrid}, such as {@code bilinear}. The default is {@code nearest}. */
    public Import withMethod(String name) {
        return withMosaic(mosaic.with(MosaicOptions.METHOD, name));
    }

    @Internal
    public Import withMosaic(MosaicOptions options) {
        return changed(copy -> copy.mosaic = options);
    }

    /** With true, packed values stay packed. */
    public Import withRaw(boolean on) {
        return changed(copy -> copy.raw = on);
    }

    /** With true, a file that differs from what is stored overwrites it. Otherwise that is error 10031. */
    public Import withReplace(boolean on) {
        return changed(copy -> copy.replace = on);
    }

    /** With true, the report says what would happen, and nothing does. */
    public Import withDryRun(boolean on) {
        return changed(copy -> copy.dryRun = on);
    }

    /**
     * With true, no cell is copied: the collection keeps an index of the files, and queries read them in place. To
     * {@linkplain #withReplace replace} is then to forget the files and the options of earlier links.
     */
    public Import withLink(boolean on) {
        return changed(copy -> copy.link = on);
    }

    private Import changed(Consumer<Import> change) {
        Import copy = new Import(collection, paths);
        copy.variables = variables;
        copy.pattern = pattern;
        copy.tiling = tiling;
        copy.mosaic = mosaic;
        copy.raw = raw;
        copy.replace = replace;
        copy.dryRun = dryRun;
        copy.link = link;
        change.accept(copy);
        return copy;
    }

    @Internal
    public String collection() {
        return collection;
    }

    @Internal
    public List<String> paths() {
        return paths;
    }

    @Internal
    public List<String> variables() {
        return variables;
    }

    @Internal
    public Optional<String> pattern() {
        return pattern;
    }

    @Internal
    public Optional<String> tiling() {
        return tiling;
    }

    @Internal
    public boolean raw() {
        return raw;
    }

    @Internal
    public boolean replace() {
        return replace;
    }

    @Internal
    public CubeOptions cube() {
        return new CubeOptions(paths, pattern, variables, raw, mosaic);
    }

    @Internal
    public boolean link() {
        return link;
    }

    @Internal
    public boolean dryRun() {
        return dryRun;
    }
}
