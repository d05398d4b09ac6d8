package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.listing.FileList;
import io.tilefuse.formats.stac.StacAsset;
import io.tilefuse.formats.stac.StatedBand;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.cube.Recoding;
import io.tilefuse.ingest.cube.VariableReading;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Band;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

    public FileList.Member member() {
        return member;
    }

    /** What a pattern reads. */
    String path() {
        return member.path();
    }

    Optional<StacAsset> asset() {
        return member.asset();
    }

    List<String> variables() {
        return ask(DataFile::variables);
    }

    <T> T ask(Function<DataFile, T> question) {
        return open.withFile(location(), question);
    }

    /** A variable, whose cells must not be loaded, and the way to read them. */
    record Described(VariableReading reading, Dataset dataset) {}

    Described describe(String variable) {
        VariableReading reading = new VariableReading(variable, raw);
        Dataset own = header(reading);
        List<StatedBand> stated = asset().map(StacAsset::bands).orElse(List.of());
        if (stated.stream().allMatch(StatedBand.PLAIN::equals)) {
            return new Described(reading, own);
        }
        // An item speaks of the stored numbers, and mostly repeats the file's own scale, which must not count twice.
        VariableReading ofNumbers = new VariableReading(variable, raw || own.unpacked());
        Dataset numbers = header(ofNumbers);
        Recoding recoding = new Recoding(completed(stated, numbers.metadata().bands(), own.unpacked()), raw);
        return new Described(ofNumbers.then(recoding), recoding.of(numbers));
    }

    /** One for each of the file's bands, with the file's own packing where the item states none. */
    private List<StatedBand> completed(List<StatedBand> stated, List<Band> own, boolean isPacked) {
        if (stated.size() > 1 && stated.size() != own.size()) {
            throw ErrorCode.BAD_IMPORT.error(
                    "%s has %d bands, but its STAC item describes %d", this, own.size(), stated.size());
        }
        List<StatedBand> bands = new ArrayList<>();
        for (Band band : own) {
            StatedBand said = stated.get(Math.min(bands.size(), stated.size() - 1));
            bands.add(
                    said.isPacked() || !isPacked
                            ? said
                            : new StatedBand(
                                    said.nodata(),
                                    number(band, Band.SCALE, 1),
                                    number(band, Band.OFFSET, 0),
                                    said.unit()));
        }
        return List.copyOf(bands);
    }

    private static double number(Band band, String attribute, double otherwise) {
        return band.attributes().get(attribute) instanceof Attribute.Values values
                ? values.type().toDouble(values.bits().get(0))
                : otherwise;
    }

    private Dataset header(VariableReading reading) {
        return open.header(location(), reading);
    }

    @Override
    public String toString() {
        return location().toString();
    }
}
