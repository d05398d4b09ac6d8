package io.tilefuse.jit;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Reducer;
import org.junit.jupiter.api.Test;

class ScalarFoldingTest {
    @Test
    void foldsConstants() {
        assertThat(ScalarFolding.apply(Primitive.ADD, Atom.ULONG, Atom.ULONG, 0xffff_ffffL, 3))
                .isEqualTo(2);
        assertThat(ScalarFolding.apply(Primitive.LESS, Atom.BOOL, Atom.UINT64, 1, -1))
                .isOne();
        assertThat(ScalarFolding.apply(Primitive.DIVIDE, Atom.LONG, Atom.LONG, 7, 0))
                .isZero();
        assertThat(ScalarFolding.apply(Primitive.SELECT, Atom.OCTET, Atom.OCTET, 0, 5, -6))
                .isEqualTo(-6);
        assertThat(ScalarFolding.apply(Primitive.CONVERT, Atom.FLOAT, Atom.UINT64, -1))
                .isEqualTo(Double.doubleToLongBits(0x1p64));
    }

    @Test
    void mergesPartialResultsCellByCell() {
        float[] into = {1, 5, 0};
        Reducers.merge(
                Reducer.MAX,
                new Channel(Atom.FLOAT, into, null),
                new Channel(Atom.FLOAT, new float[] {2, 4, Float.NaN}, null));

        assertThat(into).containsExactly(2, 5, Float.NaN);
    }
}
