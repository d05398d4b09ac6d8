package io.tilefuse.storage.backup;

import io.tilefuse.api.StorageException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.type.SetType;
import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.catalog.NamedTypes;
import io.tilefuse.storage.catalog.TypeEntry;
import io.tilefuse.storage.catalog.TypeFormat;
import io.tilefuse.storage.link.LinkedFile;
import io.tilefuse.storage.metadata.MetadataFormat;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.tiles.TileFormat;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Reads a backup, testing each part before it is passed on. Only a whole one reaches {@link DatabaseSink#end}. */
public final class BackupReader {
    private final DataInputStream in;
    private long records;

    public BackupReader(InputStream source) {
        in = new DataInputStream(new BufferedInputStream(source, 1 << 16));
    }

    public void readInto(DatabaseSink target) {
        try {
            readFirstLine();
            readRecords(target);
        } catch (EOFException cut) {
            throw new StorageException("the backup is cut off, at its record " + records, cut);
        } catch (IOException failure) {
            throw new StorageException(
                    "cannot read record " + records + " of the backup: " + failure.getMessage(), failure);
        }
    }

    private void readFirstLine() throws IOException {
        byte[] line = in.readNBytes(BackupFormat.FIRST_LINE.length);
        if (!BackupFormat.hasTitle(line)) {
            throw new StorageException("this is not a Tilefuse backup. If it is a compressed one, unpack it first.");
        }
        if (line.length == BackupFormat.FIRST_LINE.length && !BackupFormat.isReadable(line)) {
            throw new StorageException(
                    "the backup is in a format that this release cannot read. Use a newer Tilefuse.");
        }
    }

    private void readRecords(DatabaseSink target) throws IOException {
        NamedTypes types = new NamedTypes(new TreeMap<>());
        List<Atom> channels = List.of();
        while (true) {
            RecordReader body = next();
            switch (body.count()) {
                case BackupFormat.CATALOG -> types = readCatalog(body, target);
                case BackupFormat.COLLECTION -> {
                    String name = body.text();
                    SetType type = types.setType(body.text());
                    channels = type.arrayType().cellType().channels();
                    target.collection(name, type.name());
                }
                case BackupFormat.ARRAY -> {
                    ArrayEntry outline = ArrayEntry.FORMAT.read(body);
                    List<byte[]> sections = body.list(body::bytes);
                    target.array(
                            outline,
                            sections.isEmpty() ? Optional.empty() : Optional.of(MetadataFormat.read(sections)));
                }
                case BackupFormat.TILE -> {
                    Domain box = body.domain();
                    target.tile(box, TileFormat.read(in, records, box, channels));
                }
                case BackupFormat.LINKED_FILE -> target.linkedFile(LinkedFile.FORMAT.read(body));
                case BackupFormat.END -> {
                    if (in.read() >= 0) {
                        throw new IOException("more bytes follow the end");
                    }
                    target.end();
                    return;
                }
                default -> throw new IOException("it is of an unknown kind");
            }
        }
    }

    private static NamedTypes readCatalog(RecordReader body, DatabaseSink target) throws IOException {
        long nextOid = body.number();
        SortedMap<String, TypeEntry> byName = new TreeMap<>();
        body.list(() -> TypeFormat.read(body.text(), body.bytes())).forEach(type -> byName.put(type.name(), type));
        SortedMap<String, String> registry = new TreeMap<>();
        for (int left = body.count(); left > 0; left--) {
            registry.put(body.text(), body.text());
        }
        NamedTypes types = new NamedTypes(byName);
        target.catalog(nextOid, types, registry);
        return types;
    }

    private RecordReader next() throws IOException {
        records++;
        int length = in.readInt();
        if (in.readInt() != ~length || length < 0) {
            throw new IOException("its length is damaged");
        }
        byte[] sealed = in.readNBytes(length);
        if (sealed.length < length) {
            throw new EOFException();
        }
        RecordReader body = RecordReader.open(sealed, () -> "record " + records + " of the backup");
        if (body.number() != records) {
            throw new IOException("it is missing");
        }
        return body;
    }
}
