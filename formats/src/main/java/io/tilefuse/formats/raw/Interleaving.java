package io.tilefuse.formats.raw;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tile.Channel;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Moves cells between one array per channel and little-endian bytes in which the channels take turns. */
public final class Interleaving {
    /** Each channel makes its own pass over the bytes, so a batch should stay in the processor's cache. */
    private static final int BATCH_BYTES = 64 * 1024;

    private static final VarHandle SHORTS = view(short[].class);
    private static final VarHandle INTS = view(int[].class);
    private static final VarHandle LONGS = view(long[].class);
    private static final VarHandle FLOATS = view(float[].class);
    private static final VarHandle DOUBLES = view(double[].class);

    private Interleaving() {}

    /** How many cells of this size are best moved at a time. */
    public static int batchCells(int cellBytes) {
        return Math.max(1, BATCH_BYTES / cellBytes);
    }

    /** Copies {@code count} cells, starting with cell {@code first}, into the bytes at the offset. */
    public static void pack(List<Channel> channels, int first, int count, byte[] bytes, int offset) {
        int stride = cellBytes(channels);
        if (channels.size() == 1) {
            channels.get(0).writeTo(littleEndian(bytes, offset), first, count);
            return;
        }
        int at = offset;
        for (Channel channel : channels) {
            scatter(channel.values(), first, first + count, bytes, at, stride);
            at += channel.type().bytes();
        }
    }

    /** The reverse of {@link #pack}. A bool is true if its byte is not zero. */
    public static void unpack(byte[] bytes, int offset, List<Channel> channels, int first, int count) {
        int stride = cellBytes(channels);
        int at = offset;
        for (Channel channel : channels) {
            if (channels.size() == 1) {
                channel.readFrom(littleEndian(bytes, at), first, count);
            } else {
                gather(bytes, at, stride, channel.values(), first, first + count);
            }
            if (channel.type() == Atom.BOOL) {
                normalize((byte[]) channel.values(), first, first + count);
            }
            at += channel.type().bytes();
        }
    }

    /** Turns big-endian numbers of this width into little-endian ones in place, or the reverse. */
    public static void swapBytes(byte[] bytes, int from, int to, int width) {
        for (int at = from; width > 1 && at < to; at += width) {
            switch (width) {
                case 2 -> SHORTS.set(bytes, at, Short.reverseBytes((short) SHORTS.get(bytes, at)));
                case 4 -> INTS.set(bytes, at, Integer.reverseBytes((int) INTS.get(bytes, at)));
                default -> LONGS.set(bytes, at, Long.reverseBytes((long) LONGS.get(bytes, at)));
            }
        }
    }

    private static void scatter(Object channel, int from, int to, byte[] bytes, int offset, int stride) {
        if (channel instanceof byte[] values) {
            for (int cell = from, at = offset; cell < to; cell++, at += stride) {
                bytes[at] = values[cell];
            }
        } else if (channel instanceof short[] values) {
            for (int cell = from, at = offset; cell < to; cell++, at += stride) {
                SHORTS.set(bytes, at, values[cell]);
            }
        } else if (channel instanceof int[] values) {
            for (int cell = from, at = offset; cell < to; cell++, at += stride) {
                INTS.set(bytes, at, values[cell]);
            }
        } else if (channel instanceof long[] values) {
            for (int cell = from, at = offset; cell < to; cell++, at += stride) {
                LONGS.set(bytes, at, values[cell]);
            }
        } else if (channel instanceof float[] values) {
            for (int cell = from, at = offset; cell < to; cell++, at += stride) {
                FLOATS.set(bytes, at, values[cell]);
            }
        } else if (channel instanceof double[] values) {
            for (int cell = from, at = offset; cell < to; cell++, at += stride) {
                DOUBLES.set(bytes, at, values[cell]);
            }
        }
    }

    private static void gather(byte[] bytes, int offset, int stride, Object channel, int from, int to) {
        if (channel instanceof byte[] values) {
            for (int cell = from, at = offset; cell < to; cell++, at += stride) {
                values[cell] = bytes[at];
            }
        } else if (channel instanceof short[] values) {
            for (int cell = from, at = offset; cell < to; cell++, at += stride) {
                values[cell] = (short) SHORTS.get(bytes, at);
            }
        } else if (channel instanceof int[] values) {
            for (int cell = from, at = offset; cell < to; cell++, at += stride) {
                values[cell] = (int) INTS.get(bytes, at);
            }
        } else if (channel instanceof long[] values) {
            for (int cell = from, at = offset; cell < to; cell++, at += stride) {
                values[cell] = (long) LONGS.get(bytes, at);
            }
        } else if (channel instanceof float[] values) {
            for (int cell = from, at = offset; cell < to; cell++, at += stride) {
                values[cell] = (float) FLOATS.get(bytes, at);
            }
        } else if (channel instanceof double[] values) {
            for (int cell = from, at = offset; cell < to; cell++, at += stride) {
                values[cell] = (double) DOUBLES.get(bytes, at);
            }
        }
    }

    private static void normalize(byte[] bools, int from, int to) {
        for (int cell = from; cell < to; cell++) {
            bools[cell] = (byte) (((bools[cell] & 0xff) + 0xff) >> 8);
        }
    }

    private static int cellBytes(List<Channel> channels) {
        int bytes = 0;
        for (Channel channel : channels) {
            bytes += channel.type().bytes();
        }
        return bytes;
    }

    private static ByteBuffer littleEndian(byte[] bytes, int offset) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(offset);
    }

    private static VarHandle view(Class<?> arrayType) {
        return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.LITTLE_ENDIAN);
    }
}
