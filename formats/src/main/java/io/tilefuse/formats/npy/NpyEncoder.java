package io.tilefuse.formats.npy;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.contract.Encoder;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.formats.request.EncodeRequest;
import io.tilefuse.model.axes.Nodata;
import io.tilefuse.model.exchange.EncoderInput;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Writes a {@code .npy} file. The format has no place for coordinates, nor for the mark of a missing cell. */
public final class NpyEncoder implements Encoder {
    /** NumPy starts the cells at a multiple of this, so that they can be mapped into memory. */
    private static final int ALIGNMENT = 64;

    private final EncoderInput input;

    public NpyEncoder(EncodeRequest request) {
        CellType type = Dtype.nearest(request.cellType());
        if (type.bands().stream().anyMatch(StructType.class::isInstance)) {
            throw ErrorCode.CONVERSION_FAILED.error("a struct within a struct cannot be written as .npy");
        }
        EncoderInput plain = request.lastAxisFastest(type);
        this.input = request.mayBeMissing()
                ? plain.marking(Nodata.of(type, request.meaning().bands()))
                : plain;
    }

    @Override
    public String mediaType() {
        return "application/x-npy";
    }

    @Override
    public String extension() {
        return "npy";
    }

    @Override
    public EncoderInput input() {
        return input;
    }

    @Override
    public void write(Domain domain, CellSource cells, OutputStream out) throws IOException {
        String header = "{'descr': " + describe(input.cellType()) + ", 'fortran_order': False, 'shape': ("
                + Arrays.stream(domain.extents())
                        .mapToObj(extent -> extent + ", ")
                        .collect(Collectors.joining()) + ")}";
        boolean brief = header.length() < 0xffff - ALIGNMENT;
        ByteBuffer start = ByteBuffer.allocate(brief ? 10 : 12).order(ByteOrder.LITTLE_ENDIAN);
        header += " ".repeat(Math.floorMod(-start.capacity() - header.length() - 1, ALIGNMENT)) + "\n";
        start.put(NpyFile.MAGIC.getBytes(StandardCharsets.ISO_8859_1)).putShort((short) (brief ? 1 : 2));
        out.write((brief ? start.putShort((short) header.length()) : start.putInt(header.length())).array());
        out.write(header.getBytes(StandardCharsets.US_ASCII));
        for (Tile run = cells.next(); run != null; run = cells.next()) {
            RawCells.write(run, out);
        }
    }

    private static String describe(CellType type) {
        return type instanceof StructType struct
                ? struct.fields().stream()
                        .map(field -> "(" + PythonLiteral.quote(field.name()) + ", " + describe(field.type()) + ")")
                        .collect(Collectors.joining(", ", "[", "]"))
                : PythonLiteral.quote(Dtype.spell(type));
    }
}
