package io.tilefuse.jit.bytecode;

import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;
import static org.objectweb.asm.Type.getInternalName;
import static org.objectweb.asm.Type.getType;

import io.tilefuse.jit.ir.LoopNest;
import io.tilefuse.jit.run.LoopBody;
import io.tilefuse.jit.run.StripFrame;
import java.lang.invoke.MethodHandles;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/** A hidden class that implements {@link LoopBody}, while its one method is being written. */
final class BodyClass {
    /** HotSpot's FreqInlineSize: it never inlines a longer method. */
    private static final int LONGEST_INLINED = 325;

    private static final Type FRAME = getType(StripFrame.class);
    private static final Method INITIALIZER = Method.getMethod("void <clinit>()");
    private static final Method CONSTRUCTOR = Method.getMethod("void <init>()");
    private static final Method RUN =
            new Method("run", VOID_TYPE, new Type[] {FRAME, getType(int[].class), INT_TYPE, INT_TYPE});

    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    private final Type self;
    private final GeneratorAdapter initializer;
    private final GeneratorAdapter code;
    private final Set<String> constants = new HashSet<>();

    BodyClass(String name) {
        self = Type.getObjectType(BodyClass.class.getPackageName().replace('.', '/') + "/" + name);
        String[] interfaces = {getInternalName(LoopBody.class)};
        writer.visit(
                Opcodes.V17,
                Opcodes.ACC_FINAL,
                self.getInternalName(),
                null,
                getInternalName(Object.class),
                interfaces);
        GeneratorAdapter constructor = new GeneratorAdapter(Opcodes.ACC_PUBLIC, CONSTRUCTOR, null, null, writer);
        constructor.loadThis();
        constructor.invokeConstructor(getType(Object.class), CONSTRUCTOR);
        constructor.returnValue();
        constructor.endMethod();
        initializer = new GeneratorAdapter(Opcodes.ACC_STATIC, INITIALIZER, null, null, writer);
        code = new GeneratorAdapter(Opcodes.ACC_PUBLIC, RUN, null, null, writer);
        // Inlined into its caller, a loop would share one inlining budget with other loops, and box its vectors.
        for (int i = 0; i < LONGEST_INLINED; i++) {
            code.visitInsn(Opcodes.NOP);
        }
    }

    GeneratorAdapter code() {
        return code;
    }

    /** Pushes a static final field, which HotSpot takes for a constant. The first use of a name defines it. */
    void pushConstant(String name, Type type, Consumer<GeneratorAdapter> pushValue) {
        if (constants.add(name)) {
            writer.visitField(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, name, type.getDescriptor(), null, null);
            pushValue.accept(initializer);
            initializer.putStatic(self, name, type);
        }
        code.getStatic(self, name, type);
    }

    /** Pushes a slot's entry in one of the frame's tables. */
    void pushEntry(String table, Class<?> tableType, int slot) {
        code.loadArg(0);
        code.getField(FRAME, table, getType(tableType));
        code.loadArg(1);
        code.push(slot);
        code.arrayLoad(INT_TYPE);
        code.arrayLoad(getType(tableType.getComponentType()));
    }

    void pushRows() {
        code.loadArg(0);
        code.getField(FRAME, "rows", INT_TYPE);
    }

    void pushFrom() {
        code.loadArg(2);
    }

    /** The mask changes no value. It proves to HotSpot that a loop up to here ends, which unrolling depends on. */
    void pushTo() {
        code.loadArg(3);
        code.push(2 * LoopNest.LONGEST_STRIP - 1);
        code.math(GeneratorAdapter.AND, INT_TYPE);
    }

    /** Ends the method. The class unloads once the instance is unreachable. */
    LoopBody define() {
        initializer.returnValue();
        initializer.endMethod();
        code.returnValue();
        code.endMethod();
        writer.visitEnd();
        try {
            Class<?> defined = MethodHandles.lookup()
                    .defineHiddenClass(writer.toByteArray(), true)
                    .lookupClass();
            return defined.asSubclass(LoopBody.class).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("a generated loop cannot be loaded", e);
        }
    }
}
