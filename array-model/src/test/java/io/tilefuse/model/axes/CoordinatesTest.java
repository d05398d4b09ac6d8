package io.tilefuse.model.axes;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tile.Channel;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class CoordinatesTest {
    private static final RegularNumbers TENTHS = new RegularNumbers(50.1, 0.1, 3);

    @Test
    void gridsMatchDespiteRoundingButNotWhenShifted() {
        ListedNumbers floats = ListedNumbers.of(new Channel(Atom.FLOAT, new float[] {50.1f, 50.2f, 50.3f}, null));
        assertThat(floats.describe()).isEqualTo("50.1, 50.2, 50.3");
        assertThat(floats.matches(TENTHS)).isTrue();
        assertThat(floats.matches(new RegularNumbers(50.11, 0.1, 3))).isFalse();
        assertThat(floats.matches(TENTHS.reversed())).isFalse();
    }

    @Test
    void onlyEvenNumbersAreKnownPastTheirEnds() {
        assertThat(new ListedNumbers(Atom.DOUBLE, new double[] {2, 4, 6}).window(-1, 3))
                .contains(new RegularNumbers(0, 2, 3));
        assertThat(new ListedNumbers(Atom.DOUBLE, new double[] {2, 4, 7}).window(-1, 3))
                .isEmpty();
        assertThat(new Labels(List.of("a", "b")).window(1, 2)).isEmpty();
    }

    @Test
    void joinedNumbersStayRegularUnlessThereIsAGap() {
        assertThat(TENTHS.followedBy(new RegularNumbers(50.4, 0.1, 2))).contains(new RegularNumbers(50.1, 0.1, 5));
        assertThat(TENTHS.followedBy(new RegularNumbers(51, 0.1, 1))
                        .orElseThrow()
                        .describe())
                .isEqualTo("50.1, 50.2, 50.3, 51");
        assertThat(TENTHS.followedBy(new Labels(List.of("a")))).isEmpty();
    }

    @Test
    void theGregorianCalendarsAgreeOnlySinceTheReform() {
        long[] recent = {0};
        long[] medieval = {Calendar.STANDARD.startOfMonth(1400, 1)};
        assertThat(new Times(Calendar.STANDARD, recent).matches(new Times(Calendar.PROLEPTIC_GREGORIAN, recent)))
                .isTrue();
        assertThat(new Times(Calendar.STANDARD, medieval).matches(new Times(Calendar.PROLEPTIC_GREGORIAN, medieval)))
                .isFalse();
        assertThat(new Times(Calendar.STANDARD, recent).matches(new Times(Calendar.NOLEAP, recent)))
                .isFalse();
    }

    @Test
    void aMarkForMissingCellsIsNoValueOfTheirs() {
        assertThat(Nodata.of(Atom.CHAR, List.of(Band.UNKNOWN))).isEqualTo(new Nodata(Atom.USHORT, List.of(65535L)));
        assertThat(Nodata.of(Atom.SHORT, List.of(new Band("", Map.of(), OptionalLong.of(-9)))))
                .isEqualTo(new Nodata(Atom.SHORT, List.of(-9L)));
    }
}
