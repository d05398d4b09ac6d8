package io.tilefuse.geometry.shape;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.Arrays;
import java.util.List;

/** A window of the plane with a bool for each cell, all false at first. */
final class MaskWindow {
    private final Domain window;
    private final byte[] cells;

    MaskWindow(Domain window) {
        this.window = window;
        this.cells = new byte[Math.toIntExact(window.cells())];
    }

    static MaskWindow of(CellFigure figure, Domain window) {
        MaskWindow canvas = new MaskWindow(window);
        figure.paint(canvas);
        return canvas;
    }

    Domain window() {
        return window;
    }

    void set(long row, long column) {
        cells[place(row, column)] = 1;
    }

    void fill(long row, long column, int length, boolean value) {
        int from = place(row, column);
        Arrays.fill(cells, from, from + length, (byte) (value ? 1 : 0));
    }

    /** Sets the cells that are set on a canvas whose window lies within this one's. */
    void add(MaskWindow part) {
        int width = (int) part.window.extent(1);
        for (long row = part.window.lo(0); row <= part.window.hi(0); row++) {
            int from = part.place(row, part.window.lo(1));
            int to = place(row, part.window.lo(1));
            for (int n = 0; n < width; n++) {
                cells[to + n] |= part.cells[from + n];
            }
        }
    }

    /** Whether every cell that is set on another canvas of the same window is set here. */
    boolean includes(MaskWindow other) {
        int lacking = 0;
        for (int n = 0; n < cells.length; n++) {
            lacking |= other.cells[n] & ~cells[n];
        }
        return lacking == 0;
    }

    /** The cells themselves, so nothing may be painted afterwards. */
    Tile toTile() {
        return new Tile(window, List.of(new Channel(Atom.BOOL, cells, null)));
    }

    private int place(long row, long column) {
        return (int) ((row - window.lo(0)) * window.extent(1) + column - window.lo(1));
    }
}
