package io.tilefuse.views.drawing;

import java.util.HexFormat;

/** Draws numbers. A server often has no fonts, and the JDK then cannot draw text at all. */
final class Numerals {
    static final int HEIGHT = 9;

    /** Of a sign, with the gap after it. */
    static final int ADVANCE = 7;

    private static final String SIGNS = "0123456789.-E<";
    private static final int WIDTH = 5;

    /** Each sign's rows from the top, with the leftmost pixel in the highest of five bits. */
    private static final byte[] ROWS = HexFormat.of()
            .parseHex("0e111111111111110e" + "040c1404040404041f" + "0e110101020408101f" + "0e1101010e0101110e"
                    + "0206060a0a121f0202" + "1f10101e010101110e" + "060810101e1111110e" + "1f0101020204040808"
                    + "0e1111110e1111110e" + "0e1111110f0101020c" + "000000000000000c0c" + "000000001f00000000"
                    + "0000000e111f10110e" + "000102041804020100");

    private Numerals() {}

    /** Draws a text of digits and their signs from its top left corner, which is an offset in the canvas. */
    static void draw(String text, int colour, int[] canvas, int width, int corner) {
        for (int place = 0; place < text.length(); place++) {
            int first = SIGNS.indexOf(text.charAt(place)) * HEIGHT;
            for (int row = 0; row < HEIGHT; row++) {
                for (int column = 0; column < WIDTH; column++) {
                    if (((ROWS[first + row] >> (WIDTH - 1 - column)) & 1) != 0) {
                        canvas[corner + row * width + place * ADVANCE + column] = colour;
                    }
                }
            }
        }
    }
}
