package io.tilefuse.jit.source;

import io.tilefuse.jit.ir.Loop;
import io.tilefuse.jit.ir.LoopNest;
import io.tilefuse.jit.run.LoopBody;
import java.util.HashMap;
import java.util.Map;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.SimpleCompiler;

/** Compiles a loop nest's source. Its classes have a loader of their own, and unload together. */
public final class SourceBackEnd {
    private SourceBackEnd() {}

    /** A body for each loop over cells of a nest that was cut for {@link NestWriter#TARGET}. */
    public static Map<Loop, LoopBody> compile(LoopNest nest) {
        SimpleCompiler compiler = new SimpleCompiler();
        compiler.setParentClassLoader(LoopBody.class.getClassLoader());
        Map<Loop, LoopBody> bodies = new HashMap<>();
        try {
            compiler.cook(NestWriter.write(nest));
            for (Loop loop : nest.distinctLoops()) {
                Class<?> compiled = compiler.getClassLoader().loadClass(NestWriter.className(bodies.size()));
                bodies.put(
                        loop,
                        compiled.asSubclass(LoopBody.class).getConstructor().newInstance());
            }
        } catch (CompileException | ReflectiveOperationException e) {
            throw new LinkageError("generated source cannot be compiled", e);
        }
        return bodies;
    }
}
