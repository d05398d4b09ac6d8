package io.tilefuse.formats;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.cells.BandedArray;
import io.tilefuse.formats.cells.CachedArray;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.Workspace;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Metadata;
import java.util.List;
import java.util.Optional;

/** A file that was sent with a statement, as an array that has its coordinates and its missing cells. */
public final class LabelledUpload {
    private LabelledUpload() {}

    /**
     * Packed values stay packed. The file holds nothing but the bytes and the workspace's spools, which the query closes.
     *
     * @param variables several become the fields of a struct. With none, all of the file's do
     */
    public static Dataset read(Bytes bytes, List<String> variables, Workspace workspace) {
        DataFile file = Signatures.detect(bytes).open(new OpenRequest(bytes, Optional.empty(), workspace));
        List<String> names = variables.isEmpty() ? file.variables() : variables;
        if (names.isEmpty()) {
            throw ErrorCode.BAD_UPLOAD.error("the file has no variable with data");
        }
        List<Dataset> bands = names.stream()
                .map(name -> file.read(name, DataFile.Reading.RAW))
                .toList();
        Dataset whole = bands.size() == 1 ? bands.get(0) : banded(names, bands);
        return new Dataset(new CachedArray(whole.cells()), whole.metadata());
    }

    private static Dataset banded(List<String> names, List<Dataset> bands) {
        Metadata first = bands.get(0).metadata();
        for (int n = 1; n < bands.size(); n++) {
            if (!axisNames(bands.get(n).metadata()).equals(axisNames(first))) {
                throw ErrorCode.BAD_UPLOAD.error(
                        "%s and %s cannot be bands of one array: their axes are %s and %s",
                        names.get(0),
                        names.get(n),
                        axisNames(first),
                        axisNames(bands.get(n).metadata()));
            }
        }
        return new Dataset(
                new BandedArray(names, bands.stream().map(Dataset::cells).toList()),
                first.withBands(bands.stream()
                        .flatMap(band -> band.metadata().bands().stream())
                        .toList()));
    }

    private static List<String> axisNames(Metadata metadata) {
        return metadata.axes().stream().map(Axis::name).toList();
    }
}
