package io.tilefuse.formats.hdf5;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cf.CfLayout;
import io.tilefuse.formats.contract.DefaultNames;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * All of a netCDF-4 file that comes before the cells of its data variables, wherever a {@link CellLayout} puts those.
 * If nothing is compressed, every address is known beforehand and the file can be written as a stream.
 *
 * <pre>
 * superblock | root group | a header for each dataset | heaps | coordinates | cells ...
 * </pre>
 *
 * The parts point at each other, but their sizes do not depend on where they lie. So they are made twice: once to
 * learn the addresses, and once with them.
 */
public final class Preamble {
    private static final int SUPERBLOCK_BYTES = 48;
    private static final int BATCH_BYTES = 32 << 10;

    private final CfLayout layout;
    private final CellLayout cells;
    private final long[] extents;
    private final Map<String, Long> addresses = new LinkedHashMap<>();

    /** The length of each dimension: the array's, and then those along the ends of bounds and the characters of labels. */
    private final Map<String, Long> lengths = new LinkedHashMap<>();

    /** The dimensions of each variable that is not itself one. */
    private final Map<String, List<String>> users = new LinkedHashMap<>();

    private final List<Channel> fixedItems = new ArrayList<>();
    private byte[] head = {};
    private long heapAddress;
    private long fixedAddress;
    private long cellsAddress;

    private Preamble(CfLayout layout, Domain domain, CellLayout cells) {
        this.cells = cells;
        this.layout = layout;
        this.extents = domain.extents();
        layout.dimensions().forEach(name -> lengths.put(name, extents[lengths.size()]));
        layout.data().forEach(variable -> users.put(variable.name(), variable.dimensions()));
        for (CfLayout.Fixed variable : layout.fixed()) {
            if (variable.dimensions().size() > 1) {
                if (!lengths.containsKey(variable.name())) {
                    users.put(variable.name(), variable.dimensions());
                }
                int last = variable.dimensions().size() - 1;
                lengths.put(variable.dimensions().get(last), variable.shape().extent(last));
            }
        }
        lengths.keySet().forEach(name -> addresses.put(name, 0L));
        layout.fixed().forEach(variable -> addresses.put(variable.name(), 0L));
        layout.data().forEach(variable -> addresses.put(variable.name(), 0L));
    }

    /** For data variables that follow each other uncompressed. They must hold real numbers, but not bools. */
    public static Preamble of(CfLayout layout, Domain domain) {
        if (domain.cells() > (1L << 60) / layout.input().cellType().bytes()) {
            throw ErrorCode.LIMIT_EXCEEDED.error("a file cannot hold the cells of %s", domain);
        }
        return of(layout, domain, new ContiguousCells(layout.data(), domain.cells()));
    }

    private record ContiguousCells(List<CfLayout.Data> variables, long count) implements CellLayout {
        @Override
        public long bytes() {
            return before(variables.size());
        }

        private long before(int variable) {
            return count
                    * variables.stream()
                            .limit(variable)
                            .mapToLong(each -> each.type().bytes())
                            .sum();
        }

        @Override
        public void describe(HeaderWriter header, int variable, long cellsAddress) {
            header.contiguous(
                    cellsAddress + before(variable),
                    count * variables.get(variable).type().bytes());
        }
    }

    static Preamble of(CfLayout layout, Domain domain, CellLayout cells) {
        Preamble preamble = new Preamble(layout, domain, cells);
        preamble.make();
        preamble.head = preamble.make().toArray();
        return preamble;
    }

    long size() {
        return cellsAddress;
    }

    /** Coordinates go out as they are, in batches, since those of a curvilinear grid may take a gigabyte. */
    public void writeTo(OutputStream out) throws IOException {
        out.write(head);
        for (Channel each : fixedItems) {
            write(each, ByteBuffer.allocate(BATCH_BYTES), out);
        }
    }

    /** Writes numbers as the file has them, through a buffer. */
    public static void write(Channel channel, ByteBuffer buffer, OutputStream out) throws IOException {
        int batch = buffer.capacity() / channel.type().bytes();
        for (int done = 0; done < channel.length(); done += batch) {
            channel.writeTo(
                    buffer.clear().order(ByteOrder.LITTLE_ENDIAN), done, Math.min(batch, channel.length() - done));
            out.write(buffer.array(), buffer.arrayOffset(), buffer.position());
        }
    }

    private FieldBuffer make() {
        HeapWriter heap = new HeapWriter(heapAddress);
        fixedItems.clear();
        Map<String, HeaderWriter> headers = new LinkedHashMap<>();
        addresses.keySet().forEach(name -> headers.put(name, new HeaderWriter(heap)));
        for (CfLayout.Fixed variable : layout.fixed()) {
            addFixed(Objects.requireNonNull(headers.get(variable.name())), variable, heap);
        }
        lengths.forEach((name, length) -> addScale(Objects.requireNonNull(headers.get(name)), name, length));
        for (int n = 0; n < layout.data().size(); n++) {
            addData(Objects.requireNonNull(headers.get(layout.data().get(n).name())), n, heap);
        }
        HeaderWriter root = new HeaderWriter(heap);
        root.links(addresses);
        addAttributes(root, layout.attributes());

        FieldBuffer file = superblock(cellsAddress + cells.bytes()).add(root.finish());
        headers.forEach((name, header) -> {
            addresses.put(name, (long) file.size());
            file.add(header.finish());
        });
        heapAddress = file.size();
        fixedAddress = file.add(heap.finish()).size();
        cellsAddress = fixedAddress + fixedBytes();
        return file;
    }

    private static FieldBuffer superblock(long end) {
        return new FieldBuffer()
                .add(CheckedStorage.signature())
                .octets(2, Long.BYTES, Long.BYTES, 0)
                .wide(0)
                .wide(CheckedStorage.NOWHERE)
                .wide(end)
                .wide(SUPERBLOCK_BYTES)
                .checksum();
    }

    private void addFixed(HeaderWriter header, CfLayout.Fixed variable, HeapWriter heap) {
        Optional<Channel> numbers = variable.numbers();
        boolean isRows = numbers.isEmpty() && variable.dimensions().size() > 1;
        Channel items = numbers.orElseGet(() ->
                new Channel(Atom.CHAR, (isRows ? rowsOf(variable) : heap.addAll(variable.texts())).toArray(), null));
        FieldBuffer type = numbers.map(channel -> TypeMessages.of(channel.type()))
                .orElseGet(() -> isRows ? TypeMessages.fixedText(1) : TypeMessages.text());
        header.dataset(type, variable.shape().extents(), Optional.empty());
        header.contiguous(fixedAddress + fixedBytes(), bytesOf(items));
        fixedItems.add(items);
        if (users.containsKey(variable.name())) {
            addDimensions(header, variable.dimensions(), heap);
        } else if (isRows) {
            // HDF5 lets no scale have scales of its own, so netCDF lists the dimensions of such a variable by number.
            FieldBuffer listed = new FieldBuffer();
            variable.dimensions().forEach(name -> listed.number(numberOf(name), 4));
            header.attribute("_Netcdf4Coordinates", TypeMessages.of(Atom.LONG), TypeMessages.space(2), listed);
        }
        addAttributes(header, variable.attributes());
    }

    private static FieldBuffer rowsOf(CfLayout.Fixed labels) {
        FieldBuffer rows = new FieldBuffer();
        int width = (int) labels.shape().extent(1);
        labels.texts().forEach(text -> rows.add(Arrays.copyOf(text.getBytes(StandardCharsets.UTF_8), width)));
        return rows;
    }

    private int numberOf(String dimension) {
        return List.copyOf(lengths.keySet()).indexOf(dimension);
    }

    private long fixedBytes() {
        return fixedItems.stream().mapToLong(Preamble::bytesOf).sum();
    }

    private static long bytesOf(Channel items) {
        return (long) items.length() * items.type().bytes();
    }

    private void addScale(HeaderWriter header, String name, long length) {
        if (layout.fixed().stream().noneMatch(variable -> variable.name().equals(name))) {
            header.dataset(TypeMessages.of(Atom.FLOAT), new long[] {length}, Optional.empty());
            header.contiguous(CheckedStorage.NOWHERE, length * Float.BYTES);
            header.attribute(
                    "NAME", Attribute.of(String.format(Locale.ROOT, "%s%10d", Hdf5Object.ONLY_A_DIMENSION, length)));
        } else {
            FieldBuffer text = new FieldBuffer().text(name).octets(0);
            header.attribute("NAME", TypeMessages.fixedText(text.size()), TypeMessages.space(), text);
        }
        header.attribute("CLASS", Attribute.of(Hdf5Object.SCALE));
        header.attribute(
                "_Netcdf4Dimid",
                TypeMessages.of(Atom.LONG),
                TypeMessages.space(),
                new FieldBuffer().number(numberOf(name), 4));
        Map<String, List<String>> own = new LinkedHashMap<>(users);
        own.values().removeIf(dimensions -> !dimensions.contains(name));
        FieldBuffer uses = new FieldBuffer();
        own.forEach((user, dimensions) -> uses.wide(addressOf(user)).number(dimensions.indexOf(name), 4));
        header.attribute("REFERENCE_LIST", TypeMessages.use(), TypeMessages.space(own.size()), uses);
    }

    private void addDimensions(HeaderWriter header, List<String> dimensions, HeapWriter heap) {
        FieldBuffer scales = new FieldBuffer();
        dimensions.forEach(name -> scales.add(heap.add(new FieldBuffer().wide(addressOf(name)), 1)));
        header.attribute("DIMENSION_LIST", TypeMessages.references(), TypeMessages.space(dimensions.size()), scales);
    }

    private void addData(HeaderWriter header, int number, HeapWriter heap) {
        CfLayout.Data variable = layout.data().get(number);
        Optional<FieldBuffer> fill = Optional.ofNullable(variable.attributes().get("_FillValue"))
                .map(value -> HeaderWriter.fieldsOf((Attribute.Values) value));
        header.dataset(TypeMessages.of((Atom) variable.type()), extents, fill);
        cells.describe(header, number, cellsAddress);
        addDimensions(header, variable.dimensions(), heap);
        addAttributes(header, variable.attributes());
    }

    private static void addAttributes(HeaderWriter header, Map<String, Attribute> attributes) {
        DefaultNames names = new DefaultNames();
        Hdf5Object.unreserved(attributes)
                .forEach((name, value) -> header.attribute(names.claim(CfLayout.legal(name)), value));
    }

    private long addressOf(String name) {
        return Objects.requireNonNull(addresses.get(name));
    }
}
