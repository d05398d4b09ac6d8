package io.tilefuse.binder.cell;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.List;

/** A constant colour as one number, so that choosing among colours takes one select for each, not one for each band. */
public final class PackedColours {
    private PackedColours() {}

    /** Whether a cell is a constant of up to four {@code char} bands. */
    public static boolean isColour(Cell cell) {
        return cell.isStruct()
                && cell.lanes().size() <= Integer.BYTES
                && cell.type().bands().stream().allMatch(band -> band == Atom.CHAR)
                && cell.lanes().stream().allMatch(lane -> lane.value() instanceof Constant && !lane.mayBeMissing());
    }

    public static Cell pack(Cell colour) {
        int packed = 0;
        for (int band = 0; band < colour.lanes().size(); band++) {
            packed |= (int) ((Constant) colour.values().get(band)).toDouble() << (Byte.SIZE * band);
        }
        return Cell.of(Constant.of(Atom.LONG, packed));
    }

    public static Cell unpack(Cell packed, CellType type) {
        List<Lane> bands = new ArrayList<>();
        for (int band = 0; band < type.bands().size(); band++) {
            Expr shifted = Exprs.apply(Primitive.SHIFT_RIGHT, packed.value(), Constant.of(Atom.LONG, Byte.SIZE * band));
            bands.add(packed.lane().with(Exprs.convert(Exprs.and(shifted, Constant.of(Atom.LONG, 0xff)), Atom.CHAR)));
        }
        return new Cell(type, bands, NullSet.NONE);
    }
}
