package io.tilefuse.engine.link;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.listing.FileList;
import io.tilefuse.formats.listing.FileResolver;
import io.tilefuse.formats.stac.StacAsset;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.cube.PlacedFile;
import io.tilefuse.ingest.cube.VariableLayout;
import io.tilefuse.ingest.cube.VariableLayout.StepRun;
import io.tilefuse.storage.link.LinkedFile;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import java.util.Optional;

/**
 * A {@link PlacedFile} as a link keeps it. The order in which it is written is part of the database's format.
 *
 * @param address by which the file is found again, which never holds credentials
 * @param patternPath what a pattern reads for the file, or nothing if that is its own path
 * @param asset what its STAC item said of it
 * @param stamp as {@link LinkStamp} makes it
 */
record FileLink(String address, String patternPath, Optional<StacAsset> asset, String stamp, VariableLayout layout) {
    static FileLink of(PlacedFile placed, FileList.Member member, OpenFiles files) {
        return new FileLink(
                addressOf(placed.file()),
                member.path().equals(placed.file().path()) ? "" : member.path(),
                member.asset(),
                LinkStamp.of(placed, files),
                placed.layout());
    }

    static String addressOf(FileLocation file) {
        return file.address()
                .orElseThrow(() -> ErrorCode.BAD_IMPORT
                        .error("%s cannot be linked, because its URL may hold credentials", file)
                        .advise("Link a URL with no user and no query string, or import the file without --link."));
    }

    /** Tells a file from the others. One that several STAC items name counts once for each. */
    String key() {
        return keyOf(address, asset);
    }

    static String keyOf(FileList.Member member) {
        return keyOf(addressOf(member.location()), member.asset());
    }

    private static String keyOf(String address, Optional<StacAsset> asset) {
        return address + asset.map(use -> "\0" + use.key() + "\0" + use.time()).orElse("");
    }

    FileList.Member member(FileResolver resolver) {
        FileLocation file = resolver.find(address);
        return new FileList.Member(patternPath.isEmpty() ? file.path() : patternPath, file, asset);
    }

    FileLink with(VariableLayout moved) {
        return new FileLink(address, patternPath, asset, stamp, moved);
    }

    LinkedFile stored() {
        RecordWriter out = new RecordWriter().text(address).text(patternPath);
        out.list(asset.stream().toList(), use -> LinkFormat.write(out, use)).text(stamp);
        LinkFormat.write(out, layout.reading());
        out.number(layout.firstChannel()).number(layout.channels());
        out.list(layout.ownAxes(), axis -> out.number(axis))
                .domain(layout.whole())
                .domain(layout.chunk());
        out.number(layout.stepAxis())
                .list(
                        layout.runs(),
                        run -> out.number(run.first()).number(run.index()).number(run.count()));
        return LinkedFile.of(layout.box(), out);
    }

    static FileLink read(LinkedFile stored) {
        RecordReader in = stored.open();
        return new FileLink(
                in.text(),
                in.text(),
                in.list(() -> LinkFormat.asset(in)).stream().findFirst(),
                in.text(),
                new VariableLayout(
                        LinkFormat.reading(in),
                        in.count(),
                        in.count(),
                        in.list(() -> (int) in.number()),
                        in.domain(),
                        in.domain(),
                        stored.box(),
                        in.count(),
                        in.list(() -> new StepRun(in.number(), in.number(), in.number()))));
    }
}
