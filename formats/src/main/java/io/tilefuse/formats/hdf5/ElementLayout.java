package io.tilefuse.formats.hdf5;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.cells.HalfFloat;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Shuffle;
import io.tilefuse.model.tile.Tile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * How the bytes of one element of a dataset make a cell.
 *
 * @param parts one for each channel
 */
record ElementLayout(CellType cellType, int size, List<Part> parts) {
    /** One number. It is narrower than its type if it is a float of half precision. */
    record Part(Atom type, int offset, int size, ByteOrder order) {}

    /** An element of any type as a cell of that many bytes. */
    static final ElementLayout BYTE = atom(Atom.CHAR, 1, ByteOrder.LITTLE_ENDIAN);

    /** A field of a record. */
    record Member(String name, int offset, ElementLayout element) {}

    static ElementLayout atom(Atom type, int size, ByteOrder order) {
        return new ElementLayout(type, size, List.of(new Part(type, 0, size, order)));
    }

    /** A record, or a complex number if its fields are named as h5py or netCDF name those. */
    static ElementLayout compound(List<Member> members, int size) {
        List<StructType.Field> fields = new ArrayList<>();
        List<Part> parts = new ArrayList<>();
        for (Member member : members) {
            Objects.checkFromIndexSize(member.offset, member.element.size, size);
            fields.add(new StructType.Field(member.name, member.element.cellType));
            member.element.parts.forEach(
                    part -> parts.add(new Part(part.type, member.offset + part.offset, part.size, part.order)));
        }
        StructType struct = new StructType(fields);
        boolean complex = String.join(" ", struct.names()).matches("(?i)r i|re im|real imag")
                && fields.get(0).type().equals(fields.get(1).type());
        Optional<ComplexType> pair =
                complex ? ComplexType.withParts(fields.get(0).type()) : Optional.empty();
        return new ElementLayout(pair.isPresent() ? pair.get() : struct, size, parts);
    }

    /** Plain numbers, as most are, go from their shuffled bytes straight into the cells. */
    Tile read(DatasetBlocks.Block block) {
        if (!block.shuffled()
                || !isWhole(parts.get(0))
                || parts.size() > 1
                || parts.get(0).order != ByteOrder.LITTLE_ENDIAN) {
            return read(block.elements(), block.box());
        }
        Tile tile = Tile.allocate(cellType.channels(), block.box());
        Shuffle.join(block.bytes().array(), tile.cells(), tile.channel(0), 0);
        return tile;
    }

    /** Whether a part is all of the element, in the bits of its own type. */
    private boolean isWhole(Part part) {
        return part.type.bytes() == size && part.size == size && part.type != Atom.BOOL;
    }

    /** The cells of a box whose elements start at the buffer's position. */
    Tile read(ByteBuffer elements, Domain box) {
        Tile tile = Tile.allocate(cellType.channels(), box);
        int cells = tile.cells();
        for (int n = 0; n < parts.size(); n++) {
            Part part = parts.get(n);
            Channel channel = tile.channel(n);
            ByteBuffer bytes = elements.slice().order(part.order);
            if (isWhole(part)) {
                channel.readFrom(bytes, 0, cells);
            } else {
                for (int cell = 0; cell < cells; cell++) {
                    channel.set(cell, bitsAt(part, bytes, cell * size + part.offset));
                }
            }
        }
        return tile;
    }

    private static long bitsAt(Part part, ByteBuffer bytes, int at) {
        long bits = switch (part.size) {
            case 1 -> bytes.get(at);
            case 2 -> bytes.getShort(at);
            case 4 -> bytes.getInt(at);
            default -> bytes.getLong(at);
        };
        return switch (part.type) {
            case BOOL -> bits == 0 ? 0 : 1;
            case FLOAT ->
                Double.doubleToRawLongBits(
                        part.size == 2 ? HalfFloat.widen((short) bits) : Float.intBitsToFloat((int) bits));
            default -> bits;
        };
    }
}
