package io.tilefuse.jit.lower;

import io.tilefuse.jit.ir.Instruction;
import io.tilefuse.jit.ir.MachineType;
import io.tilefuse.jit.lower.BackEndLimits.Company;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cuts the work on cells into loops that the target can take.
 *
 * <p>Among the places in the later half of a full loop, the cut falls where the fewest values cross. That saves memory
 * traffic, and it makes the cuts depend on the code around them rather than on a count from the start. So code that
 * repeats is cut into equal loops, which are compiled and warmed only once.
 */
final class LoopSplitting {
    private final Graph graph;
    private final List<Integer> order;
    private final BackEndLimits target;

    /** For each value, its last user's place in the order. */
    private final int[] lastUse;

    private LoopSplitting(Graph graph, List<Integer> order, BackEndLimits target) {
        this.graph = graph;
        this.order = order;
        this.target = target;
        lastUse = new int[graph.size()];
        for (int place = 0; place < order.size(); place++) {
            for (int operand : graph.get(order.get(place)).operands()) {
                lastUse[operand] = place;
            }
        }
    }

    static List<List<Integer>> split(Graph graph, List<Integer> order, BackEndLimits target) {
        LoopSplitting splitting = new LoopSplitting(graph, order, target);
        List<List<Integer>> loops = new ArrayList<>();
        for (int start = 0; start < order.size(); ) {
            int end = splitting.end(start);
            loops.add(order.subList(start, end));
            start = end;
        }
        return loops;
    }

    private int end(int start) {
        Map<Integer, Integer> chains = new HashMap<>();
        Set<Integer> leaving = new HashSet<>();
        Company company = company(order.get(start));
        int cost = 0;
        int best = start + 1;
        int fewest = Integer.MAX_VALUE;
        for (int place = start; place < order.size(); place++) {
            int value = order.get(place);
            // A scalar loop stores its own results, or the next loop would do nothing but copy them.
            boolean stays = company == Company.SCALAR && graph.get(value) instanceof Instruction.Store;
            Company joining = stays ? company : company(value);
            if (!company.admits(joining)) {
                return place;
            }
            company = joining == Company.ANY ? company : joining;
            cost += cost(value);
            int chain = 1;
            for (int operand : graph.get(value).operands()) {
                cost += chains.putIfAbsent(operand, 0) == null ? crossingCost(operand) : 0;
                cost += changesWidth(operand, value) ? crossingCost(operand) : 0;
                chain = Math.max(chain, chains.getOrDefault(operand, 0) + 1);
                if (lastUse[operand] == place) {
                    cost -= leaving.remove(operand) ? crossingCost(operand) : 0;
                }
            }
            chains.put(value, chain);
            if (lastUse[value] > place) {
                leaving.add(value);
                cost += crossingCost(value);
            }
            if (cost > target.budget() || chain > target.longestChain()) {
                return best;
            }
            if (leaving.size() <= fewest) {
                best = place + 1;
                boolean halfFull = cost > target.budget() / 2 || chain > target.longestChain() / 2;
                fewest = halfFull ? leaving.size() : fewest;
            }
        }
        return order.size();
    }

    /** The cost of loading or storing a value. A bool crosses as a number. */
    private int crossingCost(int value) {
        Instruction instruction = graph.get(value);
        if (instruction.isLeaf()) {
            return target.cost(instruction, instruction.type());
        }
        return instruction.type() == MachineType.BOOL ? 4 : 1;
    }

    /** A bool that is used in lanes of another width becomes a number on the way, as one that crosses does. */
    private boolean changesWidth(int operand, int user) {
        return graph.type(operand) == MachineType.BOOL && graph.isWide(operand) != graph.isWide(user);
    }

    private int cost(int value) {
        return target.cost(graph.get(value), operandType(value));
    }

    private Company company(int value) {
        return target.company(graph.get(value), operandType(value));
    }

    private MachineType operandType(int value) {
        List<Integer> operands = graph.get(value).operands();
        return graph.type(operands.get(operands.size() - 1));
    }
}
