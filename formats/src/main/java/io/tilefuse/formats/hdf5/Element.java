package io.tilefuse.formats.hdf5;

import io.jhdf.object.datatype.BitField;
import io.jhdf.object.datatype.CompoundDataType;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.EnumDataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import io.tilefuse.formats.cells.HalfFloat;
import io.tilefuse.model.Atom;
import io.tilefuse.model.CellType;
import io.tilefuse.model.Channel;
import io.tilefuse.model.ComplexType;
import io.tilefuse.model.Domain;
import io.tilefuse.model.StructType;
import io.tilefuse.model.Tile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * How the bytes of one element of a dataset make a cell.
 *
 * @param parts one for each channel
 */
record Element(CellType cellType, int size, List<Part> parts) {
    /** One number. It is narrower than its type if it is a float of half precision. */
    record Part(Atom type, int offset, int size, ByteOrder order) {}

    /** An element of any type as a cell of that many bytes. */
    static final Element BYTE = atom(Atom.CHAR, 1, ByteOrder.LITTLE_ENDIAN);

    /** Empty for a type that no cell has. */
    static Optional<Element> of(DataType type) {
        int size = type.getSize();
        boolean whole = size == 1 || size == 2 || size == 4 || size == 8;
        if (type instanceof FixedPoint integer && whole && integer.getBitPrecision() == size * Byte.SIZE) {
            return Optional.of(atom(Atom.integer(size, integer.isSigned()), size, integer.getByteOrder()));
        }
        if (type instanceof BitField bits && whole && bits.getBitPrecision() == size * Byte.SIZE) {
            return Optional.of(atom(Atom.integer(size, false), size, bits.getByteOrder()));
        }
        if (type instanceof FloatingPoint real && isIeee(real)) {
            return Optional.of(atom(size == 8 ? Atom.DOUBLE : Atom.FLOAT, size, real.getByteOrder()));
        }
        if (type instanceof EnumDataType choice && choice.getBaseType().getSize() == size) {
            boolean bool = size == 1 && choice.getEnumMapping().equals(Map.of(0, "FALSE", 1, "TRUE"));
            return bool ? Optional.of(atom(Atom.BOOL, 1, ByteOrder.LITTLE_ENDIAN)) : of(choice.getBaseType());
        }
        return type instanceof CompoundDataType compound ? ofCompound(compound) : Optional.empty();
    }

    private static boolean isIeee(FloatingPoint type) {
        return switch (type.getSize()) {
            case 2 -> type.getMantissaSize() == 10 && type.getExponentBias() == 15;
            case 4 -> type.getMantissaSize() == 23 && type.getExponentBias() == 127;
            case 8 -> type.getMantissaSize() == 52 && type.getExponentBias() == 1023;
            default -> false;
        };
    }

    private static Element atom(Atom type, int size, ByteOrder order) {
        return new Element(type, size, List.of(new Part(type, 0, size, order)));
    }

    private static Optional<Element> ofCompound(CompoundDataType type) {
        List<StructType.Field> fields = new ArrayList<>();
        List<Part> parts = new ArrayList<>();
        for (CompoundDataType.CompoundDataMember member : type.getMembers()) {
            Optional<Element> field = of(member.getDataType()).filter(each -> !(each.cellType instanceof StructType));
            int[] extents = member.getDimensionSize();
            if (field.isEmpty() || (extents != null && extents.length > 0)) {
                return Optional.empty();
            }
            Objects.checkFromIndexSize(member.getOffset(), field.get().size, type.getSize());
            fields.add(new StructType.Field(member.getName(), field.get().cellType));
            field.get()
                    .parts
                    .forEach(part ->
                            parts.add(new Part(part.type, member.getOffset() + part.offset, part.size, part.order)));
        }
        if (fields.isEmpty()) {
            return Optional.empty();
        }
        StructType struct = new StructType(fields);
        boolean complex = String.join(" ", struct.names()).matches("(?i)r i|re im|real imag")
                && fields.get(0).type().equals(fields.get(1).type());
        Optional<ComplexType> pair =
                complex ? ComplexType.withParts(fields.get(0).type()) : Optional.empty();
        return Optional.of(new Element(pair.isPresent() ? pair.get() : struct, type.getSize(), parts));
    }

    /** The cells of a box whose elements start at the buffer's position. */
    Tile read(ByteBuffer elements, Domain box) {
        Tile tile = Tile.allocate(cellType.channels(), box);
        int cells = tile.cells();
        for (int n = 0; n < parts.size(); n++) {
            Part part = parts.get(n);
            Channel channel = tile.channel(n);
            ByteBuffer bytes = elements.slice().order(part.order);
            if (part.type.bytes() == size && part.size == size && part.type != Atom.BOOL) {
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
