package io.tilefuse.jit.run;

/**
 * The primitives that Java has no operator for, on single values. A bool is 0 or 1.
 *
 * <p>Generated code calls these instead of branching. HotSpot compiles a branch that it has never seen taken as a trap,
 * and the first cell that takes it would throw a warmed loop away; here, all loops share one record of the branches.
 */
public final class Arithmetic {
    private Arithmetic() {}

    public static int divide(int a, int b) {
        return b == 0 ? 0 : a / b;
    }

    public static long divide(long a, long b) {
        return b == 0 ? 0 : a / b;
    }

    public static int remainder(int a, int b) {
        return b == 0 ? 0 : a % b;
    }

    public static long remainder(long a, long b) {
        return b == 0 ? 0 : a % b;
    }

    public static int less(int a, int b) {
        return a < b ? 1 : 0;
    }

    public static int less(long a, long b) {
        return a < b ? 1 : 0;
    }

    public static int less(float a, float b) {
        return a < b ? 1 : 0;
    }

    public static int less(double a, double b) {
        return a < b ? 1 : 0;
    }

    public static int lessEqual(int a, int b) {
        return a <= b ? 1 : 0;
    }

    public static int lessEqual(long a, long b) {
        return a <= b ? 1 : 0;
    }

    public static int lessEqual(float a, float b) {
        return a <= b ? 1 : 0;
    }

    public static int lessEqual(double a, double b) {
        return a <= b ? 1 : 0;
    }

    public static int equal(int a, int b) {
        return a == b ? 1 : 0;
    }

    public static int equal(long a, long b) {
        return a == b ? 1 : 0;
    }

    public static int equal(float a, float b) {
        return a == b ? 1 : 0;
    }

    public static int equal(double a, double b) {
        return a == b ? 1 : 0;
    }

    public static int select(int condition, int a, int b) {
        return b ^ ((a ^ b) & -condition);
    }

    public static long select(int condition, long a, long b) {
        return b ^ ((a ^ b) & -condition);
    }

    public static float select(int condition, float a, float b) {
        return Float.intBitsToFloat(select(condition, Float.floatToRawIntBits(a), Float.floatToRawIntBits(b)));
    }

    public static double select(int condition, double a, double b) {
        return Double.longBitsToDouble(select(condition, Double.doubleToRawLongBits(a), Double.doubleToRawLongBits(b)));
    }
}
