package io.tilefuse.formats.text;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.formats.request.DecodeRequest;
import io.tilefuse.formats.request.Options;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Reads CSV and JSON as values in cell order. The options give the domain and the type; nesting means nothing. */
public final class TextDecoder {
    public static final List<String> OPTIONS = List.of("domain", "basetype", "decimalSeparator");

    private final WordScanner words;
    private final ValueReader values;
    private final TextAudit audit;
    private final Atom[] channels;

    private TextDecoder(InputStream text, char point, CellType type, Domain domain) throws IOException {
        this.words = new WordScanner(text, point == ',');
        this.values = new ValueReader(words, point);
        this.channels = type.channels().toArray(Atom[]::new);
        this.audit = new TextAudit(domain, channels.length);
    }

    public static TiledArray read(DecodeRequest request) throws IOException {
        Options options = request.options().formatParameters();
        if (!options.has("domain") || !options.has("basetype")) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("reading text needs the format parameters domain and basetype")
                    .advise("Give both, as in decode($1, \"csv\", \"domain=[0:9,0:4];basetype=float\").");
        }
        Domain domain = Domain.parse(options.text("domain", ""));
        CellType type = request.workspace().cellType(options.text("basetype", ""));
        char point = options.choice("decimalSeparator", ".", ",").charAt(0);

        Spool cells = request.workspace().spool();
        new TextDecoder(request.bytes().open(), point, type, domain).copy(domain.cells(), cells);
        return RawCells.over(cells, type, domain);
    }

    private void copy(long cells, Spool out) throws IOException {
        ByteBuffer batch = ByteBuffer.allocate(32 * 1024).order(ByteOrder.LITTLE_ENDIAN);
        boolean more = skipHeadings();
        for (long cell = 0; more && cell < cells; cell++) {
            for (int channel = 0; more && channel < channels.length; channel++) {
                put(channels[channel], values.read(channels[channel]), batch);
                audit.value(words);
                more = words.next();
                if (batch.remaining() < Long.BYTES) {
                    out.write(batch.array(), 0, batch.position());
                    batch.clear();
                }
            }
        }
        out.write(batch.array(), 0, batch.position());

        // What is left over is only counted. Text there is a note or the label of a total.
        for (int channel = 0; more; more = words.next()) {
            if (values.isValue(channels[channel])) {
                audit.value(words);
                channel = (channel + 1) % channels.length;
            } else {
                words.skipLine();
            }
        }
        audit.finish();
    }

    /** Moves to the first word after a table's title and header, if there is one. */
    private boolean skipHeadings() throws IOException {
        while (words.next()) {
            if (words.nested() || values.isValue(channels[0])) {
                return true;
            }
            audit.heading(words);
            words.skipLine();
        }
        return false;
    }

    private static void put(Atom type, long bits, ByteBuffer batch) {
        switch (type) {
            case BOOL, CHAR, OCTET -> batch.put((byte) bits);
            case USHORT, SHORT -> batch.putShort((short) bits);
            case ULONG, LONG -> batch.putInt((int) bits);
            case UINT64, INT64, DOUBLE -> batch.putLong(bits);
            case FLOAT -> batch.putFloat((float) Double.longBitsToDouble(bits));
        }
    }
}
