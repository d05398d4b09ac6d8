package io.tilefuse.engine.random.model;

/** A number whose last digits may vary. It can be moved or summed, but nothing else can be computed from it. */
public final class Approximate extends Number {
    private static final long serialVersionUID = 1;

    private final double centre;
    private final double tolerance;

    Approximate(double centre, double tolerance) {
        this.centre = centre;
        this.tolerance = tolerance;
    }

    public static double centre(Number number) {
        return number instanceof Approximate approximate ? approximate.centre : number.doubleValue();
    }

    public static double tolerance(Number number) {
        return number instanceof Approximate approximate ? approximate.tolerance : 0;
    }

    @Override
    public double doubleValue() {
        throw new Undecided("an operand is inexact");
    }

    @Override
    public float floatValue() {
        return (float) doubleValue();
    }

    @Override
    public long longValue() {
        return (long) doubleValue();
    }

    @Override
    public int intValue() {
        return (int) doubleValue();
    }

    @Override
    public String toString() {
        return centre + " +- " + tolerance;
    }
}
