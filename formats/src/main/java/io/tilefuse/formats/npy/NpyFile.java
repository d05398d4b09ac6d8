package io.tilefuse.formats.npy;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.cells.Coding;
import io.tilefuse.formats.cells.Masking;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.TransposedArray;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;

/** Reads a {@code .npy} file: a Python dictionary, and then the cells. */
public final class NpyFile implements DataFile {
    static final String MAGIC = "\u0093NUMPY";
    private static final int MOST_HEADER_BYTES = 1 << 20;

    private final Dtype type;
    private final TiledArray cells;

    public NpyFile(OpenRequest request) {
        Bytes bytes = request.bytes();
        ByteBuffer start = read(bytes, 0, 12);
        int version = start.get(6);
        if (!StandardCharsets.ISO_8859_1
                .decode(start.duplicate().rewind())
                .toString()
                .startsWith(MAGIC)) {
            throw ErrorCode.CONVERSION_FAILED.error("this is not a .npy file");
        }
        if (version < 1 || version > 3 || start.get(7) != 0) {
            throw ErrorCode.NOT_SUPPORTED.error("version %d.%d of .npy is not known", version, start.get(7));
        }
        int headerStart = version == 1 ? 10 : 12;
        long length = version == 1 ? start.getChar(8) : Integer.toUnsignedLong(start.getInt(8));
        if (length > MOST_HEADER_BYTES) {
            throw damaged("its header claims " + length + " bytes");
        }
        String text = new String(
                read(bytes, headerStart, (int) length).array(),
                version < 3 ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8);
        if (!(PythonLiteral.parse(text) instanceof Map<?, ?> header
                && header.get("fortran_order") instanceof Boolean fortran
                && header.get("shape") instanceof List<?> shape
                && shape.stream().allMatch(Long.class::isInstance)
                && header.containsKey("descr"))) {
            throw damaged("its header does not give descr, fortran_order and shape");
        }
        this.type = Dtype.of(Objects.requireNonNull(header.get("descr")));
        // A lone number is stored as an array of one cell.
        Domain domain = ChunkedArray.domainOf(
                shape.isEmpty()
                        ? new long[] {1}
                        : shape.stream().mapToLong(Long.class::cast).toArray());
        Bytes items = bytes.slice(headerStart + length, bytes.size() - headerStart - length);
        if (items.size() % type.itemBytes() != 0 || items.size() / type.itemBytes() != domain.cells()) {
            throw damaged("%s cells of %d bytes should follow its header, but %d bytes do"
                    .formatted(shape, type.itemBytes(), items.size()));
        }
        List<Integer> reversal = TransposedArray.reversal(domain.dimension());
        this.cells = fortran
                ? new TransposedArray(type.over(items, domain.select(reversal)), reversal)
                : type.over(items, domain);
    }

    @Override
    public List<String> variables() {
        return List.of("");
    }

    @Override
    public Dataset read(String variable, Reading reading) {
        Metadata meaning = Metadata.plain(cells.domain().dimension(), cells.cellType());
        Coding coding = Coding.NONE;
        if (!type.timeUnit().isEmpty()) {
            meaning = meaning.withBands(
                    List.of(new Band("", Map.of("units", Attribute.of(type.timeUnit())), OptionalLong.empty())));
            coding = coding.markingBits(Dtype.NOT_A_TIME);
        }
        return Masking.apply(
                new Dataset(cells, meaning), Collections.nCopies(meaning.bands().size(), coding), reading);
    }

    static RasqlException damaged(String cause) {
        return ErrorCode.CONVERSION_FAILED.error("the .npy file is damaged or cut off: %s", cause);
    }

    private static ByteBuffer read(Bytes bytes, int position, int length) {
        if (position + length > bytes.size()) {
            throw damaged("it ends inside its header");
        }
        ByteBuffer buffer = ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.read(position, buffer);
        return buffer;
    }
}
