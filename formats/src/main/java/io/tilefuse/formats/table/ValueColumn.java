package io.tilefuse.formats.table;

import io.tilefuse.api.type.Atom;
import java.util.BitSet;

/** The values of one column of a long table, by row. Their type is known only after the last of them. */
final class ValueColumn {
    private final int column;
    private final boolean truths;
    private final long[] bits;
    private final BitSet present = new BitSet();
    private final BitSet real = new BitSet();
    private Atom type;

    /** @param truths whether it holds true and false, and not numbers */
    ValueColumn(int column, int rows, boolean truths) {
        this.column = column;
        this.truths = truths;
        this.bits = new long[rows];
        this.type = truths ? Atom.BOOL : Atom.LONG;
    }

    void read(TableLine line, int row, Decimals decimals) {
        String field = line.field(column);
        if (FieldKind.isMissing(field)) {
            return;
        }
        present.set(row);
        if (truths) {
            if (!FieldKind.isTruth(field)) {
                throw line.error(
                        "has '%.60s' in column %d, where the rows above have true or false", field, column + 1);
            }
            bits[row] = Boolean.parseBoolean(field) ? 1 : 0;
            return;
        }
        Number number = decimals.read(line, column);
        type = SpooledRows.holding(type, number);
        real.set(row, number instanceof Double);
        bits[row] = number instanceof Double ? Double.doubleToLongBits(number.doubleValue()) : number.longValue();
    }

    Atom type() {
        return type;
    }

    boolean has(int row) {
        return present.get(row);
    }

    /** The number of rows that have a value. */
    int count() {
        return present.cardinality();
    }

    /** A row's value as the {@linkplain Atom bits} of this column's type, or of {@code double}. */
    long get(int row, Atom wanted) {
        return wanted == Atom.DOUBLE && !real.get(row) ? Double.doubleToLongBits((double) bits[row]) : bits[row];
    }
}
