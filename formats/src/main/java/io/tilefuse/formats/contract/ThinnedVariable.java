package io.tilefuse.formats.contract;

/**
 * A picture with only every so many of its rows and columns, taken from its {@linkplain DataFile#overviews overviews}.
 * A file that was opened by its location reads it under its {@link #name}, which no variable has.
 */
public record ThinnedVariable(String variable, int step) {
    public static final int MOST_STEP = 1 << 18;

    private static final String MARK = "\0every ";

    /** The name of an ordinary variable gives the step 1. */
    public static ThinnedVariable named(String name) {
        int mark = name.lastIndexOf(MARK);
        String digits = mark < 0 ? "" : name.substring(mark + MARK.length());
        return digits.matches("[1-9]\\d{0,5}")
                ? new ThinnedVariable(name.substring(0, mark), Integer.parseInt(digits))
                : new ThinnedVariable(name, 1);
    }

    public String name() {
        return variable + MARK + step;
    }
}
