package io.tilefuse.storage.backup;

import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.catalog.NamedTypes;
import io.tilefuse.storage.catalog.TypeFormat;
import io.tilefuse.storage.link.LinkedFile;
import io.tilefuse.storage.metadata.MetadataFormat;
import io.tilefuse.storage.record.RecordWriter;
import io.tilefuse.storage.tiles.TileFormat;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** Writes a backup. It holds one tile at a time. */
public final class BackupWriter implements DatabaseSink {
    private final DataOutputStream out;
    private Layout.Compression compression = Layout.Compression.DEFAULT;
    private long records;

    /** The stream is flushed at the end, and left open. */
    public BackupWriter(OutputStream target) {
        out = new DataOutputStream(new BufferedOutputStream(target, 1 << 16));
    }

    @Override
    public void catalog(long nextOid, NamedTypes types, SortedMap<String, String> registry) throws IOException {
        out.write(BackupFormat.FIRST_LINE);
        RecordWriter body = begin(BackupFormat.CATALOG).number(nextOid);
        body.list(
                List.copyOf(types.byName().values()),
                type -> body.text(type.name()).bytes(TypeFormat.write(type)));
        body.list(
                List.copyOf(registry.entrySet()),
                entry -> body.text(entry.getKey()).text(entry.getValue()));
        write(body);
    }

    @Override
    public void collection(String name, String setType) throws IOException {
        write(begin(BackupFormat.COLLECTION).text(name).text(setType));
    }

    @Override
    public void array(ArrayEntry outline, Optional<Metadata> metadata) throws IOException {
        compression = outline.layout().compression();
        RecordWriter body = begin(BackupFormat.ARRAY);
        ArrayEntry.FORMAT.write(body, outline);
        write(body.list(metadata.map(MetadataFormat::write).orElse(List.of()), body::bytes));
    }

    @Override
    public void tile(Domain box, Tile cells) throws IOException {
        write(begin(BackupFormat.TILE).domain(box));
        TileFormat.writeTo(out, records, cells, compression);
    }

    @Override
    public void linkedFile(LinkedFile file) throws IOException {
        RecordWriter body = begin(BackupFormat.LINKED_FILE);
        LinkedFile.FORMAT.write(body, file);
        write(body);
    }

    @Override
    public void end() throws IOException {
        write(begin(BackupFormat.END));
        out.flush();
    }

    private RecordWriter begin(int kind) {
        return new RecordWriter().number(++records).number(kind);
    }

    private void write(RecordWriter body) throws IOException {
        byte[] sealed = body.seal();
        out.writeInt(sealed.length);
        out.writeInt(~sealed.length);
        out.write(sealed);
    }
}
