package io.tilefuse.engine.link;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.listing.FileList;
import io.tilefuse.formats.listing.FileResolver;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.cube.PlacedFile;
import io.tilefuse.ingest.cube.VariableLayout;
import io.tilefuse.ingest.cube.VariableLayout.StepRun;
import io.tilefuse.storage.link.LinkedFile;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;

/**
 * A {@link PlacedFile} as a link keeps it. The order in which it is written is part of the database's format.
 *
 * @param address by which the file is found again, which never holds credentials
 * @param patternPath what a pattern reads for the file, or nothing if that is its own path
 * @param stamp as {@link LinkStamp} makes it
 */
record FileLink(String address, String patternPath, String stamp, VariableLayout layout) {
    static FileLink of(PlacedFile placed, String patternPath, OpenFiles files) {
        return new FileLink(
                addressOf(placed.file()),
                patternPath.equals(placed.file().path()) ? "" : patternPath,
                LinkStamp.of(placed, files),
                placed.layout());
    }

    static String addressOf(FileLocation file) {
        return file.address()
                .orElseThrow(() -> ErrorCode.BAD_IMPORT
                        .error("%s cannot be linked, because its URL may hold credentials", file)
                        .advise("Link a URL with no user and no query string, or import the file without --link."));
    }

    FileList.Member member(FileResolver resolver) {
        FileLocation file = resolver.find(address);
        return new FileList.Member(patternPath.isEmpty() ? file.path() : patternPath, file);
    }

    FileLink with(VariableLayout moved) {
        return new FileLink(address, patternPath, stamp, moved);
    }

    LinkedFile stored() {
        RecordWriter out = new RecordWriter().text(address).text(patternPath).text(stamp);
        out.text(layout.variable())
                .flag(layout.raw())
                .number(layout.firstChannel())
                .number(layout.channels());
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
                in.text(),
                new VariableLayout(
                        in.text(),
                        in.flag(),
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
