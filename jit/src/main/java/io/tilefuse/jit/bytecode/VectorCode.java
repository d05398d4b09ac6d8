package io.tilefuse.jit.bytecode;

import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;
import static org.objectweb.asm.Type.getObjectType;
import static org.objectweb.asm.Type.getType;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.ir.Instruction.Constant;
import io.tilefuse.jit.ir.MachineType;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** Writes single calls of the Vector API, from locals to a new local. Operators go by their names in that API. */
final class VectorCode {
    private static final int NARROWEST_VECTOR = 64;
    private static final org.objectweb.asm.Type VECTOR = api("Vector");
    private static final org.objectweb.asm.Type MASK = api("VectorMask");
    private static final org.objectweb.asm.Type SPECIES = api("VectorSpecies");

    private final BodyClass body;
    private final GeneratorAdapter code;
    private final ScalarCode scalars;
    private final int lanes;
    private final Map<Constant, Local> constants = new HashMap<>();
    private int reach;

    VectorCode(BodyClass body, int lanes) {
        this.body = body;
        this.code = body.code();
        this.scalars = new ScalarCode(code);
        this.lanes = lanes;
        this.reach = lanes;
    }

    /** The most lanes of any vector so far. */
    int reach() {
        return reach;
    }

    Local broadcast(Local number) {
        pushSpecies(number.type().storage());
        code.loadLocal(number.number());
        code.invokeStatic(
                vector(number.type()),
                method("broadcast", vector(number.type()), SPECIES, ScalarCode.jvm(number.type())));

        return keep(number.type());
    }

    Local constant(MachineType type, long number) {
        return constants.computeIfAbsent(Constant.of(type, number), constant -> {
            scalars.push(type, constant.bits());
            return broadcast(scalars.keep(type));
        });
    }

    /** Narrow cells widen with their sign. */
    Local load(Atom cell, Runnable pushPlace) {
        pushSpecies(cell);
        pushPlace.run();
        code.invokeStatic(vector(cell), method("fromArray", vector(cell), SPECIES, ScalarCode.arrayOf(cell), INT_TYPE));
        castTop(cell, MachineType.of(cell).storage());
        return keep(MachineType.of(cell));
    }

    void store(Atom cell, Local value, Runnable pushPlace) {
        code.loadLocal(value.number());
        castTop(value.type().storage(), cell);
        pinVector(cell);
        pushPlace.run();
        code.invokeVirtual(vector(cell), method("intoArray", VOID_TYPE, ScalarCode.arrayOf(cell), INT_TYPE));
    }

    Local cast(Local value, MachineType type) {
        code.loadLocal(value.number());
        castTop(value.type().storage(), type.storage());
        return keep(type);
    }

    /** The bits of floating lanes, as integers of the same width. */
    Local bitsOf(Local value, MachineType type) {
        code.loadLocal(value.number());
        code.invokeVirtual(vector(value.type()), method("reinterpretAs" + element(type.storage()) + "s", vector(type)));
        return keep(type);
    }

    Local lanewise(String operator, Local a) {
        pushWithOperator(a, operator, "Unary");
        code.invokeVirtual(vector(a.type()), method("lanewise", vector(a.type()), kind("Unary")));
        return keep(a.type());
    }

    Local lanewise(String operator, Local a, Local b) {
        boolean isAssociative = switch (operator) {
            case "ADD", "MUL", "MIN", "MAX", "AND", "OR", "XOR" -> true;
            default -> false;
        };
        pushWithOperator(a, operator, isAssociative ? "Associative" : "Binary");
        code.loadLocal(b.number());
        code.invokeVirtual(vector(a.type()), method("lanewise", vector(a.type()), kind("Binary"), VECTOR));
        return keep(a.type());
    }

    /** Leaves the result on the stack. */
    void reduceLanes(String operator, Local a) {
        pushWithOperator(a, operator, "Associative");
        code.invokeVirtual(vector(a.type()), method("reduceLanes", ScalarCode.jvm(a.type()), kind("Associative")));
    }

    Local compare(String operator, Local a, Local b) {
        pushWithOperator(a, operator, "Comparison");
        code.loadLocal(b.number());
        code.invokeVirtual(vector(a.type()), method("compare", MASK, kind("Comparison"), VECTOR));
        return keepMask(a.type());
    }

    Local blend(Local mask, Local ifTrue, Local ifFalse) {
        code.loadLocal(ifFalse.number());
        code.loadLocal(ifTrue.number());
        code.loadLocal(mask.number());
        code.invokeVirtual(vector(ifTrue.type()), method("blend", vector(ifTrue.type()), VECTOR, MASK));
        return keep(ifTrue.type());
    }

    Local not(Local mask) {
        code.loadLocal(mask.number());
        code.invokeVirtual(MASK, method("not", MASK));
        return keepMask(mask.type());
    }

    Local combineMasks(String name, Local a, Local b) {
        code.loadLocal(a.number());
        code.loadLocal(b.number());
        code.invokeVirtual(MASK, method(name, MASK, MASK));
        return keepMask(a.type());
    }

    Local castMask(Local mask, MachineType type) {
        code.loadLocal(mask.number());
        pushSpecies(type.storage());
        code.invokeVirtual(MASK, method("cast", MASK, SPECIES));

        return keepMask(type);
    }

    private void castTop(Atom from, Atom to) {
        if (!vector(from).equals(vector(to))) {
            pinVector(from);
            code.getStatic(
                    api("VectorOperators"),
                    element(from).charAt(0) + "2" + element(to).charAt(0),
                    kind("Conversion"));
            pushSpecies(to);
            code.push(0);
            code.invokeVirtual(vector(from), method("convertShape", VECTOR, kind("Conversion"), SPECIES, INT_TYPE));
        }
    }

    private void pinVector(Atom cell) {
        pin(cell, "vectorType", vector(cell));
    }

    /**
     * Tells HotSpot the exact class of the value on the stack, which the API keeps private. Without that it guesses
     * from a profile that all loops share, and boxes the value once loops of two widths have run.
     */
    private void pin(Atom cell, String getter, org.objectweb.asm.Type declared) {
        body.pushConstant(element(cell) + getter, getType(Class.class), initializer -> {
            initializer.getStatic(vector(cell), speciesName(cell), SPECIES);
            initializer.invokeInterface(SPECIES, method(getter, getType(Class.class)));
        });
        code.swap();
        code.invokeVirtual(getType(Class.class), Method.getMethod("Object cast(Object)"));
        code.checkCast(declared);
    }

    private void pushSpecies(Atom cell) {
        code.getStatic(vector(cell), speciesName(cell), SPECIES);
    }

    private String speciesName(Atom cell) {
        int laneBits = cell.bytes() * Byte.SIZE;
        int bits = Math.max(NARROWEST_VECTOR, lanes * laneBits);
        reach = Math.max(reach, bits / laneBits);
        return "SPECIES_" + bits;
    }

    private void pushWithOperator(Local receiver, String operator, String kind) {
        code.loadLocal(receiver.number());
        code.getStatic(api("VectorOperators"), operator, kind(kind));
    }

    private Local keep(MachineType type) {
        pinVector(type.storage());
        Local local = new Local(code.newLocal(vector(type)), type);
        code.storeLocal(local.number());
        return local;
    }

    private Local keepMask(MachineType type) {
        pin(type.storage(), "maskType", MASK);
        Local local = new Local(code.newLocal(MASK), type);
        code.storeLocal(local.number());
        return local;
    }

    private static Method method(String name, org.objectweb.asm.Type result, org.objectweb.asm.Type... parameters) {
        return new Method(name, result, parameters);
    }

    private static org.objectweb.asm.Type vector(MachineType type) {
        return vector(type.storage());
    }

    private static org.objectweb.asm.Type vector(Atom cell) {
        return api(element(cell) + "Vector");
    }

    private static String element(Atom cell) {
        String name = ScalarCode.arrayOf(cell).getElementType().getClassName();
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    private static org.objectweb.asm.Type kind(String name) {
        return api("VectorOperators$" + name);
    }

    private static org.objectweb.asm.Type api(String name) {
        return getObjectType(VectorUnit.MODULE.replace('.', '/') + "/" + name);
    }
}
