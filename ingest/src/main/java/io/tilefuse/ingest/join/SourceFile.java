package io.tilefuse.ingest.join;

import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.listing.FileList;
import io.tilefuse.ingest.cube.OpenFiles;
import java.util.List;
import java.util.function.Function;

/** A file whose header is wanted. It is open only while it is needed, so there may be any number. Thread-safe. */
public final class SourceFile {
    private final FileList.Member member;
    private final boolean raw;
    private final OpenFiles open;

    SourceFile(FileList.Member member, boolean raw, OpenFiles open) {
        this.member = member;
        this.raw = raw;
        this.open = open;
    }

    public FileLocation location() {
        return member.location();
    }

    /** What a pattern reads. */
    String path() {
        return member.path();
    }

    boolean isRaw() {
        return raw;
    }

    List<String> variables() {
        return ask(DataFile::variables);
    }

    <T> T ask(Function<DataFile, T> question) {
        return open.withFile(location(), question);
    }

    /** A variable, whose cells must not be loaded. */
    Dataset describe(String variable) {
        return with(variable, dataset -> dataset).withMeshFrom(mesh -> new ReopenedMesh(this, variable));
    }

    <T> T with(String variable, Function<Dataset, T> question) {
        return open.withVariable(location(), variable, DataFile.Reading.of(raw), question);
    }

    @Override
    public String toString() {
        return location().toString();
    }
}
