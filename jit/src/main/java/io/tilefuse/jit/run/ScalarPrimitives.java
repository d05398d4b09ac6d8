package io.tilefuse.jit.run;

/**
 * The primitives that Java has no operator for, on single values. A bool is 0 or 1.
 *
 * <p>Comparisons and selects work on sign bits and masks, since a branch on cells is mispredicted half the time. The
 * branches that remain are here and not in generated code for another reason: HotSpot compiles a branch that it has
 * never seen taken as a trap that throws the warmed loop away, and here all loops share one record of what was taken.
 */
public final class ScalarPrimitives {
    private ScalarPrimitives() {}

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

    /** The sign of the difference, turned round where that overflowed. */
    public static int less(int a, int b) {
        return ((a - b) ^ ((a ^ b) & ((a - b) ^ a))) >>> 31;
    }

    public static int less(long a, long b) {
        return (int) (((a - b) ^ ((a ^ b) & ((a - b) ^ a))) >>> 63);
    }

    /** Adding zero takes the sign from a negative zero. */
    public static int less(float a, float b) {
        return Float.isNaN(a - b) ? 0 : Float.floatToRawIntBits(a - b + 0f) >>> 31;
    }

    public static int less(double a, double b) {
        return Double.isNaN(a - b) ? 0 : (int) (Double.doubleToRawLongBits(a - b + 0d) >>> 63);
    }

    public static int lessEqual(int a, int b) {
        return less(b, a) ^ 1;
    }

    public static int lessEqual(long a, long b) {
        return less(b, a) ^ 1;
    }

    public static int lessEqual(float a, float b) {
        return Float.isNaN(b - a) ? equal(a, b) : less(b, a) ^ 1;
    }

    public static int lessEqual(double a, double b) {
        return Double.isNaN(b - a) ? equal(a, b) : less(b, a) ^ 1;
    }

    public static int equal(int a, int b) {
        return (((a - b) | (b - a)) >>> 31) ^ 1;
    }

    public static int equal(long a, long b) {
        return (int) (((a - b) | (b - a)) >>> 63) ^ 1;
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

    /** HotSpot's own code takes 2^52 - 0.5 for an odd exponent, which shows in the sign where the base is -0 or -inf. */
    public static double pow(double base, double exponent) {
        return base == 0 || base == Double.NEGATIVE_INFINITY
                ? StrictMath.pow(base, exponent)
                : Math.pow(base, exponent);
    }
}
