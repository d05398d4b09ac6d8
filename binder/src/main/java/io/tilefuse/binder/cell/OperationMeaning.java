package io.tilefuse.binder.cell;

import io.tilefuse.binder.value.Lane;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.ops.CellOp;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** What the result of a {@link CellOp} is called, and whether it is still in its operands' units. */
final class OperationMeaning {
    private OperationMeaning() {}

    static Band of(CellOp op, List<Lane> operands) {
        Lane first = operands.get(0);
        Lane last = operands.get(operands.size() - 1);
        // A wind speed that is computed from u and v must not be exported under the name u.
        boolean mixed = operands.stream()
                        .map(each -> each.band().name())
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .count()
                > 1;
        Band bare = new Band(mixed ? "" : first.band().name(), Map.of(), OptionalLong.empty());
        return switch (op) {
            case MAX, MIN -> new Band(bare.name(), Lane.sharedBand(first, last).attributes(), OptionalLong.empty());
            // An anomaly is in kelvin, but it is no air temperature, so the other attributes go.
            case SUBTRACT, ABS ->
                first.band().unitsOfDifferences().equals(last.band().unitsOfDifferences())
                        ? bare.withText(Band.UNITS, first.band().unitsOfDifferences())
                        : bare;
            default -> bare;
        };
    }
}
