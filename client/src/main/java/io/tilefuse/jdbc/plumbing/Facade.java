package io.tilefuse.jdbc.plumbing;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLClientInfoException;
import java.sql.SQLException;
import java.sql.Wrapper;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes a JDBC interface of an object that has only some of its methods.
 *
 * <p>A call goes to the object's public method of the same signature, and is refused as not supported if there is none.
 * What holds for every method is done here too: a closed object refuses calls, and each failure leaves as an
 * {@link SQLException}. No compiler checks these signatures, so a public method that JDBC lacks fails the first use.
 */
public final class Facade implements InvocationHandler {
    /** An object that can be closed. */
    public interface Closable {
        boolean isClosed();
    }

    private record Pair(Class<?> api, Class<?> worker) {}

    private static final Set<String> ALLOWED_WHEN_CLOSED = Set.of("close", "isClosed", "isValid", "abort");
    private static final Map<Pair, Map<Method, Method>> METHODS = new ConcurrentHashMap<>();

    private final Class<?> api;
    private final Object worker;
    private final Map<Method, Method> methods;
    private final Function<Method, Optional<?>> otherAnswers;

    private Facade(Class<?> api, Object worker, Function<Method, Optional<?>> otherAnswers) {
        this.api = api;
        this.worker = worker;
        this.methods = METHODS.computeIfAbsent(new Pair(api, worker.getClass()), Facade::match);
        this.otherAnswers = otherAnswers;
    }

    public static <T> T of(Class<T> api, Object worker) {
        return of(api, worker, method -> Optional.empty());
    }

    /** With answers for some of the methods that the worker lacks. */
    public static <T> T of(Class<T> api, Object worker, Function<Method, Optional<?>> otherAnswers) {
        return api.cast(Proxy.newProxyInstance(
                Facade.class.getClassLoader(), new Class<?>[] {api}, new Facade(api, worker, otherAnswers)));
    }

    private static Map<Method, Method> match(Pair pair) {
        Map<Method, Method> methods = new HashMap<>();
        for (Method own : pair.worker().getMethods()) {
            if (own.getDeclaringClass() == Object.class) {
                continue;
            }
            try {
                Method wanted = pair.api().getMethod(own.getName(), own.getParameterTypes());
                if (!wanted.getReturnType().isAssignableFrom(own.getReturnType())) {
                    throw new NoSuchMethodException("it returns " + wanted.getReturnType());
                }
                own.setAccessible(true);
                methods.put(wanted, own);
            } catch (NoSuchMethodException e) {
                throw new LinkageError(own + " is no method of " + pair.api(), e);
            }
        }
        return methods;
    }

    @Override
    public @Nullable Object invoke(Object face, Method method, Object[] arguments) throws Throwable {
        if (method.getDeclaringClass() == Object.class || method.getDeclaringClass() == Wrapper.class) {
            return identity(face, method, arguments);
        }
        if (worker instanceof Closable closable
                && closable.isClosed()
                && !ALLOWED_WHEN_CLOSED.contains(method.getName())) {
            throw SqlErrors.closed(api);
        }
        Method own = methods.get(method);
        if (own == null) {
            return lacking(method);
        }
        try {
            return own.invoke(worker, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException() instanceof Exception failure ? SqlErrors.of(failure) : e.getTargetException();
        }
    }

    private @Nullable Object lacking(Method method) throws SQLException {
        Optional<Object> fixed = FixedAnswers.of(method);
        if (fixed.isPresent()) {
            return fixed.filter(answer -> !FixedAnswers.NOTHING.equals(answer)).orElse(null);
        }
        if (method.getName().equals("setClientInfo")) {
            throw new SQLClientInfoException("Tilefuse keeps no client info", "0A000", Map.of());
        }
        return otherAnswers
                .apply(method)
                .orElseThrow(() -> SqlErrors.unsupported(api.getSimpleName() + "." + method.getName()));
    }

    @SuppressWarnings("ReferenceEquality")
    private Object identity(Object face, Method method, Object[] arguments) throws SQLException {
        return switch (method.getName()) {
            case "equals" -> face == arguments[0];
            case "hashCode" -> System.identityHashCode(face);
            case "isWrapperFor" -> ((Class<?>) arguments[0]).isInstance(face);
            case "unwrap" -> unwrap(face, (Class<?>) arguments[0]);
            default -> "Tilefuse " + api.getSimpleName();
        };
    }

    public static <T> T unwrap(Object wrapper, Class<T> wanted) throws SQLException {
        if (!wanted.isInstance(wrapper)) {
            throw SqlErrors.misuse("this wraps no " + wanted.getName());
        }
        return wanted.cast(wrapper);
    }
}
