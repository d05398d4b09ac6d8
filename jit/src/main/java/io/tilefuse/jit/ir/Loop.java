package io.tilefuse.jit.ir;

import io.tilefuse.api.type.Atom;
import java.util.ArrayList;
import java.util.List;

/**
 * What is done for each cell of a strip. Slots are numbered from 0 in the order of first use, so loops that do the same
 * work on different data are equal, and share their code.
 */
public record Loop(List<Instruction> body) {
    public Loop {
        body = List.copyOf(body);
    }

    public MachineType type(int value) {
        return body.get(value).type();
    }

    /** For each slot, the type of its cells. */
    public List<Atom> slotCells() {
        List<Atom> cells = new ArrayList<>();
        for (Instruction instruction : body) {
            if (instruction instanceof Instruction.Load load) {
                cells.add(load.cell());
            } else if (instruction instanceof Instruction.Store store) {
                cells.add(store.cell());
            } else if (instruction instanceof Instruction.Reduce reduce) {
                cells.add(reduce.type().storage());
            }
        }
        return cells;
    }

    /** For each value, the place of its last user, or 0 if it has none. */
    public int[] lastUses() {
        int[] lastUses = new int[body.size()];
        for (int place = 0; place < lastUses.length; place++) {
            for (int operand : body.get(place).operands()) {
                lastUses[operand] = place;
            }
        }
        return lastUses;
    }

    /** The most values that are alive at once. */
    public int mostAlive() {
        int[] lastUses = lastUses();
        int[] dying = new int[lastUses.length];
        int alive = 0;
        int most = 0;
        for (int place = 0; place < lastUses.length; place++) {
            dying[Math.max(place, lastUses[place])]++;
            alive += 1 - dying[place];
            most = Math.max(most, alive);
        }
        return most;
    }
}
